//! The gaps that a theme leaves on many seeds of the level, the commonest first.

use std::collections::BTreeMap;
use std::time::Duration;

use egui::{Align2, Color32, Rect, ScrollArea, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use super::forms::{mending_layer_ui, places_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::views::RuleMarks;
use crate::editor::widgets::{self, icons, style};
use hedgerow_art::rules::{Gap, GapKind, Rulebook};
use hedgerow_art::scene::{Layer, Tiles};
use hedgerow_core::level::LevelKey;
use hedgerow_core::store::Schedule;
use hedgerow_core::words::count;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::{FoundGap, FoundGaps, GapSurvey, Latest, ThemeKey};
use hedgerow_document::open_level::OpenTheme;
use hedgerow_document::sweep::SeedRange;

const SEEDS: u32 = 50;
/// The survey waits this long for further edits.
const PATIENCE: Duration = Duration::from_millis(150);
const ROW_HEIGHT: f32 = 68.0;
const PATTERN_SIDE: f32 = 45.0;

#[derive(Default)]
pub struct GapsPage {
    survey: Latest<GapSurvey, FoundGaps>,
    pictures: Option<Pictures>,
    /// The gap that was clicked, until one of its cells has been shown.
    to_show: Option<(Gap, FoundGap)>,
    /// The gap that has just been accepted, until the one after it has been picked.
    accepted: Option<Gap>,
}

/// The pictures of the gaps of one survey.
struct Pictures {
    survey: GapSurvey,
    tiles: Tiles,
    textures: BTreeMap<Gap, TextureHandle>,
}

fn kind_name(kind: GapKind) -> &'static str {
    match kind {
        GapKind::Undrawn => "No rule draws it",
        GapKind::Unshown => "Not in the example",
    }
}

impl GapsPage {
    pub fn rest(&mut self) {
        self.survey.pause();
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        if cx.theme().rules.is_none() {
            return widgets::hint(ui, "A theme without rules has no gaps.");
        }
        if !cx.facts.may_sweep {
            widgets::hint(ui, "Each seed of a map this large takes time and memory.");
            if widgets::button(
                ui,
                "Look for gaps",
                "Other seeds are grown in the background.",
            ) {
                cx.send(Action::AllowSweeps);
            }
            return;
        }
        // Going to another seed to see a gap must not begin the survey anew.
        let mut level = cx.level().clone();
        level.settings.seed = 0;
        let wanted = GapSurvey {
            level: LevelKey::of(&level),
            seeds: SeedRange::counted(0, SEEDS),
            theme: ThemeKey(cx.theme().clone()),
        };
        self.survey
            .want_survey(cx.workers(), Schedule::after(PATIENCE), wanted.clone());
        self.show_clicked(cx, theme, marks);
        let Some((survey, found)) = self.survey.newest() else {
            return widgets::hint(ui, "Looking for gaps…");
        };
        let mut gaps = found.commonest_first();
        // What has been mended or accepted leaves the list before the next survey has ended.
        let is_settled = |gap: &Gap| {
            gap.kind == GapKind::Unshown && theme.book().shown.contains(&gap.neighbourhood)
        };
        let after_accepted = self.accepted.take().map(|accepted| {
            gaps.iter()
                .skip_while(move |(gap, _)| *gap != accepted)
                .skip(1)
        });
        let next =
            after_accepted.and_then(|mut rest| rest.find(|(gap, _)| !is_settled(gap)).copied());
        if let Some((gap, own)) = next {
            self.to_show = Some(pick(cx, gap, own));
        }
        gaps.retain(|(gap, _)| !is_settled(gap));
        let is_done = *survey == wanted && found.tried == u64::from(SEEDS);
        summary_ui(ui, gaps.len(), found.tried, is_done);
        self.pictures.take_if(|pictures| pictures.survey != *survey);
        let pictures = self.pictures.get_or_insert_with(|| Pictures {
            survey: survey.clone(),
            tiles: Tiles::new(survey.theme.0.clone()),
            textures: BTreeMap::new(),
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        let scroll = ScrollArea::vertical().id_salt("gaps").auto_shrink(false);
        scroll.show_rows(ui, ROW_HEIGHT, gaps.len(), |ui, rows| {
            for row in rows {
                let (gap, own) = gaps[row];
                let is_picked =
                    matches!(*theme.picked(), ThemePick::Gap { gap: picked, .. } if picked == gap);
                if pictures.row_ui(ui, row, (gap, own), found.tried, is_picked) {
                    self.to_show = Some(pick(cx, gap, own));
                }
            }
        });
    }

    pub fn form_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        book: &Rulebook,
        (gap, layer): (Gap, usize),
        marks: &RuleMarks,
    ) {
        ui.strong(kind_name(gap.kind));
        widgets::hint(
            ui,
            match gap.kind {
                GapKind::Undrawn => "Click its tile on the sheet, to fill all cells like it.",
                GapKind::Unshown => {
                    "The rules only guess how these cells look. Click the right tile on the sheet, or say that they are right."
                }
            },
        );
        places_ui(ui, cx, marks);
        if let Some(layer) = mending_layer_ui(ui, book, layer) {
            cx.pick_in_theme(ThemePick::Gap { gap, layer });
        }
        if gap.kind == GapKind::Unshown
            && widgets::button(
                ui,
                "It looks right",
                "Take it off the list with no change to a rule, and go to the next.",
            )
        {
            self.accepted = Some(gap);
            cx.edit_rules("Accept a gap", move |book, picked| {
                book.shown.insert(gap.neighbourhood);
                *picked = ThemePick::Nothing;
            });
        }
    }

    /// Shows the clicked gap on this seed if that has it, and else on the first seed that does.
    fn show_clicked(&mut self, cx: &ViewContext, theme: &OpenTheme, marks: &RuleMarks) {
        let Some(uses) = marks.of_picked(cx) else {
            return;
        };
        let Some((gap, found)) = self.to_show.take() else {
            return;
        };
        if !matches!(*theme.picked(), ThemePick::Gap { gap: picked, .. } if picked == gap) {
            return;
        }
        let here = uses.marked.cells().next();
        if here.is_none() {
            cx.send(Action::AdoptSeed(found.example.seed));
        }
        cx.send(Action::ShowPlace(here.unwrap_or(found.example.cell)));
    }
}

fn pick(cx: &ViewContext, gap: Gap, found: &FoundGap) -> (Gap, FoundGap) {
    cx.pick_in_theme(ThemePick::Gap {
        gap,
        layer: found.example.layer,
    });
    (gap, found.clone())
}

fn summary_ui(ui: &mut Ui, gaps: usize, seeds: u64, is_done: bool) {
    ui.horizontal(|ui| {
        if !is_done {
            ui.weak("Looking for gaps…");
        } else if gaps == 0 {
            widgets::icon(ui, icons::TICK, style::good(ui));
            ui.label(format!("No gaps on {}.", count(seeds, "seed")));
        } else {
            ui.label(format!(
                "{} on {}, commonest first",
                count(gaps, "gap"),
                count(seeds, "seed")
            ));
        }
    });
}

impl Pictures {
    /// Returns whether it is clicked.
    fn row_ui(
        &mut self,
        ui: &mut Ui,
        row: usize,
        (gap, found): (Gap, &FoundGap),
        tried: u64,
        is_picked: bool,
    ) -> bool {
        let name = format!("Gap {}: {}", row + 1, kind_name(gap.kind));
        let button = widgets::area_button(
            ui,
            vec2(ui.available_width() - 6.0, ROW_HEIGHT),
            &name,
            false,
        );
        let (painter, inside) = (ui.painter(), button.rect.shrink(4.0));
        let example = &found.example;
        let texture = self.textures.entry(gap).or_insert_with(|| {
            let quarter_px = self.tiles.theme.quarter_px().min(16);
            let picture = self
                .tiles
                .render(&example.window, &Layer::PICTURE, quarter_px);
            widgets::upload(ui.ctx(), None, widgets::image(&picture))
        });
        // At the edge of the map the picture lacks some cells, and the gap stays in the middle all the same.
        let square = Rect::from_min_size(inside.min, Vec2::splat(inside.height()));
        let (side, area) = (square.width() / 5.0, example.window.area);
        let middle = Rect::from_center_size(square.center(), Vec2::splat(side));
        let cells = |x: i32, y: i32| side * vec2(x as f32, y as f32);
        let corner = middle.min + cells(area.left - example.cell.x, area.top - example.cell.y);
        painter.image(
            texture.id(),
            Rect::from_min_size(corner, cells(area.width(), area.height())),
            widgets::WHOLE,
            Color32::WHITE,
        );
        for stroke in [(2.5, style::INK), (1.5, style::GOLD)] {
            painter.rect_stroke(middle, 0, stroke, StrokeKind::Outside);
        }

        let pattern = gap.neighbourhood.pattern();
        let beside = Rect::from_center_size(
            square.right_center() + vec2(6.0 + PATTERN_SIDE / 2.0, 0.0),
            Vec2::splat(PATTERN_SIDE),
        );
        widgets::paint_pattern(ui, &pattern, pattern.reach(), beside);
        let text = inside
            .with_min_x(beside.right() + 6.0)
            .shrink2(vec2(0.0, 6.0));
        let weak = ui.visuals().weak_text_color();
        widgets::paint_line(
            painter,
            text,
            Align2::LEFT_TOP,
            kind_name(gap.kind),
            12.0,
            ui.visuals().text_color(),
        );
        widgets::paint_line(
            painter,
            text,
            Align2::LEFT_CENTER,
            &count(found.cells, "cell"),
            11.0,
            weak,
        );
        widgets::paint_line(
            painter,
            text,
            Align2::LEFT_BOTTOM,
            &format!("on {} of {}", found.seeds, count(tried, "seed")),
            11.0,
            weak,
        );
        if is_picked {
            painter.rect_stroke(button.rect, 4, (1.5, style::picked(ui)), StrokeKind::Inside);
        }
        button
            .on_hover_text("Click to see it on the map, and then pick its tile on the sheet.")
            .clicked()
    }
}
