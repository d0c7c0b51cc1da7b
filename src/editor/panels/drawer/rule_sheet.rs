//! Every wall rule and tunnel pattern in the current theme, with how often the level uses it.

use std::sync::Arc;

use egui::{Align2, Color32, ColorImage, FontId, Rect, ScrollArea, TextureHandle, Ui, Vec2, vec2};

use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
use hedgerow_art::scene::{Layer, Tiles, Window};
use hedgerow_art::theme::Theme;
use hedgerow_art::tiling::Usage;
use hedgerow_art::tiling::{Decorator, Pattern, Quarter, WallRule};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Looks;
use hedgerow_core::words::{count, number};

const PICTURE: f32 = 40.0;

#[derive(Default)]
pub struct RuleSheet {
    /// The theme that the cards were drawn in.
    theme: Option<Arc<Theme>>,
    walls: Vec<Card>,
    tunnels: Vec<Card>,
}

struct Card {
    usage: Usage,
    picture: TextureHandle,
}

impl RuleSheet {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, highlight: Option<Usage>) {
        self.follow(ui.ctx(), cx.theme());
        let census = cx.open.live.newest_census().unwrap_or_default();
        let sections = [
            ("Wall quarters", &self.walls),
            ("Tunnel patterns", &self.tunnels),
        ];
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
            for (caption, cards) in sections {
                widgets::caption(ui, caption);
                ui.horizontal_wrapped(|ui| {
                    for card in cards {
                        let is_on = highlight == Some(card.usage);
                        if card.ui(ui, census.count(card.usage), is_on) {
                            cx.send(Action::Highlight((!is_on).then_some(card.usage)));
                        }
                    }
                });
            }
        });
    }

    /// Draws the cards anew if the theme has changed.
    fn follow(&mut self, ctx: &egui::Context, theme: &Arc<Theme>) {
        if let Some(drawn_in) = &self.theme
            && Arc::ptr_eq(drawn_in, theme)
        {
            return;
        }
        let mut tiles = Tiles::new(theme.clone());
        let mut card = |usage: Usage| Card {
            usage,
            picture: widgets::upload(ctx, None, example(usage, &mut tiles)),
        };
        self.walls = WallRule::ALL
            .into_iter()
            .flat_map(|rule| Quarter::ALL.map(|quarter| Usage::Wall(rule, quarter)))
            .map(&mut card)
            .collect();
        self.tunnels = Pattern::all().map(Usage::Tunnel).map(card).into();
        self.theme = Some(theme.clone());
    }
}

impl Card {
    /// Returns whether it was clicked.
    fn ui(&self, ui: &mut Ui, uses: u32, is_on: bool) -> bool {
        let name = self.name();
        let width = match self.usage {
            Usage::Wall(..) => 128.0,
            Usage::Tunnel(_) => 142.0,
        };
        let response = widgets::area_button(ui, vec2(width, PICTURE + 6.0), &name, is_on);
        self.paint(ui, response.rect, &name, uses);
        let tip = format!(
            "{name}: {}.\n{} in this level. Click to mark them on the map.",
            self.reason(),
            count(uses, "use")
        );
        response.on_hover_text(tip).clicked()
    }

    fn paint(&self, ui: &Ui, rect: Rect, name: &str, uses: u32) {
        let painter = ui.painter();
        let visuals = ui.visuals();
        let picture = Rect::from_min_size(rect.min + Vec2::splat(3.0), Vec2::splat(PICTURE));
        painter.image(self.picture.id(), picture, widgets::WHOLE, Color32::WHITE);

        let beside = picture.right_center() + vec2(5.0, 0.0);
        let small = FontId::proportional(11.0);
        painter.text(
            beside,
            Align2::LEFT_BOTTOM,
            name,
            small,
            visuals.text_color(),
        );
        let colour = if uses > 0 {
            visuals.strong_text_color()
        } else {
            visuals.weak_text_color()
        };
        let large = FontId::proportional(13.0);
        painter.text(beside, Align2::LEFT_TOP, number(uses), large, colour);
    }

    fn name(&self) -> String {
        match self.usage {
            Usage::Wall(rule, quarter) => {
                format!("{} {}", quarter.name(), rule.sprite(quarter).name())
            }
            Usage::Tunnel(pattern) => pattern.name().to_owned(),
        }
    }

    fn reason(&self) -> String {
        match self.usage {
            Usage::Wall(rule, quarter) => rule.reason(quarter),
            Usage::Tunnel(pattern) => format!("pattern {}", pattern as usize),
        }
    }
}

/// The neighbours that are floor around a cell that the rule applies to.
fn open_neighbours(usage: Usage) -> Vec<(i32, i32)> {
    match usage {
        Usage::Tunnel(pattern) => pattern.mouths().iter().map(|side| side.delta()).collect(),
        Usage::Wall(rule, quarter) => {
            let (dx, dy) = quarter.outward();
            match rule {
                WallRule::Corner => vec![(0, dy), (dx, 0), (dx, dy)],
                WallRule::OpenVertically => vec![(0, dy), (dx, dy), (-dx, dy)],
                WallRule::OpenHorizontally => vec![(dx, 0), (dx, dy), (dx, -dy)],
                WallRule::Inner => vec![(dx, dy)],
                WallRule::Enclosed => Vec::new(),
            }
        }
    }
}

/// A wall's one quarter, or a tunnel's cell with half of each neighbour.
fn example(usage: Usage, tiles: &mut Tiles) -> ColorImage {
    let open = open_neighbours(usage);
    let kind = |cell: Cell| match (cell.into(), usage) {
        ((0, 0), Usage::Tunnel(_)) => CellKind::Tunnel,
        (at, _) if open.contains(&at) => CellKind::Floor,
        _ => CellKind::Wall,
    };
    let decorator = Decorator::new(Looks::default().decor, Size::new(1, 1));
    let window = Window::of_kinds(
        decorator,
        Area::of(Cell::default()).grown(1),
        &tiles.theme,
        kind,
    );
    let px = tiles.theme.quarter_px().min(40);
    let whole = tiles.render(&window, &Layer::PICTURE, px);
    let part = match usage {
        Usage::Wall(_, quarter) => {
            let (x, y) = quarter.position();
            whole.cropped((2 + x as u32) * px, (2 + y as u32) * px, px, px)
        }
        Usage::Tunnel(_) => whole.cropped(px, px, 4 * px, 4 * px),
    };
    widgets::image(&part)
}
