//! Every wall rule and tunnel pattern in the current theme, with how often the level uses it.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Rect, ScrollArea, TextureHandle, Ui, Vec2, vec2};

use crate::analysis::Usage;
use crate::editor::canvas::upload;
use crate::editor::{Editor, widgets};
use crate::grid::{Area, Cell, Size};
use crate::layout::CellKind;
use crate::level::Looks;
use crate::scene::{Layer, Tiles, Window};
use crate::theme::Theme;
use crate::tiling::{Decorator, Pattern, Quarter, Rule};
use crate::words::{count, number};

const PICTURE: f32 = 40.0;

type Examples = Vec<(Usage, TextureHandle)>;

#[derive(Default)]
pub struct Sheet(Option<(Arc<Theme>, Examples)>);

/// A cell that the rule applies to, with a quarter of each neighbour for a wall, and half for a tunnel.
fn example(usage: Usage, tiles: &mut Tiles) -> egui::ColorImage {
    let open: Vec<(i32, i32)> = match usage {
        Usage::Tunnel(pattern) => pattern.mouths().iter().map(|side| side.delta()).collect(),
        Usage::Wall(rule, quarter) => {
            let (dx, dy) = quarter.outward();
            [
                &[(0, dy), (dx, 0), (dx, dy)][..],
                &[(0, dy), (dx, dy), (-dx, dy)],
                &[(dx, 0), (dx, dy), (dx, -dy)],
                &[(dx, dy)],
                &[],
            ][rule as usize]
                .into()
        }
    };
    let kind = |cell: Cell| match (cell.into(), usage) {
        ((0, 0), Usage::Tunnel(_)) => CellKind::Tunnel,
        (at, _) if open.contains(&at) => CellKind::Floor,
        _ => CellKind::Wall,
    };
    let window = Window::of_kinds(
        Decorator::new(Looks::default().decor, Size::new(1, 1)),
        Area::of(Cell::default()).grown(1),
        kind,
    );
    let px = tiles.theme.quarter_px().min(40);
    let (left, top, side) = match usage {
        Usage::Wall(_, quarter) => (
            2 + quarter.position().0 as u32,
            2 + quarter.position().1 as u32,
            1,
        ),
        Usage::Tunnel(_) => (1, 1, 4),
    };
    widgets::image(&tiles.render(&window, &Layer::PICTURE, px).cropped(
        left * px,
        top * px,
        side * px,
        side * px,
    ))
}

pub fn sheet_ui(editor: &mut Editor, ui: &mut Ui) {
    let (theme, census) = (
        editor.themes.theme.clone(),
        editor.live.census().unwrap_or_default(),
    );
    let draw = || {
        let walls = Rule::ALL
            .into_iter()
            .flat_map(|rule| Quarter::ALL.map(|quarter| Usage::Wall(rule, quarter)));
        let (usages, mut tiles) = (
            walls.chain(Pattern::all().map(Usage::Tunnel)),
            Tiles::new(theme.clone()),
        );
        (
            theme.clone(),
            usages
                .map(|usage| (usage, upload(ui.ctx(), None, example(usage, &mut tiles))))
                .collect(),
        )
    };
    let sheet = &mut editor.panels.drawer.sheet.0;
    let kept = sheet.take().filter(|(old, _)| Arc::ptr_eq(old, &theme));
    let (_, examples) = sheet.insert(kept.unwrap_or_else(draw));
    let highlight = &mut editor.overlays.highlight;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
        for (caption, examples) in [
            ("Wall quarters", &examples[..20]),
            ("Tunnel patterns", &examples[20..]),
        ] {
            widgets::caption(ui, caption);
            ui.horizontal_wrapped(|ui| {
                for (usage, texture) in examples {
                    if card_ui(
                        ui,
                        *usage,
                        texture,
                        census.count(*usage),
                        *highlight == Some(*usage),
                    ) {
                        *highlight = Some(*usage).filter(|_| *highlight != Some(*usage));
                    }
                }
            });
        }
    });
}

fn card_ui(ui: &mut Ui, usage: Usage, texture: &TextureHandle, uses: u32, is_on: bool) -> bool {
    let (name, reason) = match usage {
        Usage::Wall(rule, quarter) => (
            format!("{} {}", quarter.name(), rule.sprite(quarter).name()),
            rule.reason(quarter),
        ),
        Usage::Tunnel(pattern) => (
            pattern.name().to_owned(),
            format!("pattern {}", pattern as usize),
        ),
    };
    let response = widgets::area_button(
        ui,
        vec2(
            if matches!(usage, Usage::Wall(..)) {
                128.0
            } else {
                142.0
            },
            PICTURE + 6.0,
        ),
        &name,
        is_on,
    );
    let picture = Rect::from_min_size(response.rect.min + Vec2::splat(3.0), Vec2::splat(PICTURE));
    let (painter, beside) = (ui.painter(), picture.right_center() + vec2(5.0, 0.0));
    painter.image(texture.id(), picture, widgets::WHOLE, Color32::WHITE);
    painter.text(
        beside,
        Align2::LEFT_BOTTOM,
        &name,
        FontId::proportional(11.0),
        ui.visuals().text_color(),
    );
    let colour = if uses > 0 {
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    };
    painter.text(
        beside,
        Align2::LEFT_TOP,
        number(uses),
        FontId::proportional(13.0),
        colour,
    );
    response
        .on_hover_text(format!(
            "{name}: {reason}.\n{} in this level. Click to mark them on the map.",
            count(uses, "use")
        ))
        .clicked()
}
