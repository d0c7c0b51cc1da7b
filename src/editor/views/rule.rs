//! Where the marker or patch that is picked may go, and what excludes the other cells of its rooms.

use std::collections::BTreeSet;

use egui::{Align2, Color32, FontId, Rect, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::editor::commands::ViewContext;
use crate::editor::widgets::style::{CHALK, GOLD, INK, ROSE, SKY, rgb};
use crate::editor::widgets::{Labels, Pen, Tint};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Exclusion, FurnitureRule, Generator, RuleSurvey};
use hedgerow_document::document::{Picked, Tool};
use hedgerow_document::live::{Derived, Latest, Live};

const ROW_HEIGHT: f32 = 17.0;
const KEY_WIDTH: f32 = 184.0;

type CellVerdict = Option<Exclusion>;

#[derive(Default)]
pub struct RuleMap {
    /// Its key is the serial of the layout.
    judged: Latest<(u64, FurnitureRule), Judged>,
    tint: Tint,
}

struct Judged {
    cells: FxHashMap<Cell, CellVerdict>,
    /// These verdicts are given to at least one cell.
    verdicts: BTreeSet<CellVerdict>,
}

impl Judged {
    fn of(survey: RuleSurvey) -> Self {
        let verdicts = survey.iter().map(|&(_, verdict)| verdict);
        Self {
            verdicts: verdicts.chain([None]).collect(),
            cells: survey.into_iter().collect(),
        }
    }
}

/// Gives the colour, the sign and the words that show a verdict.
fn class(verdict: CellVerdict) -> (Color32, &'static str, &'static str) {
    let violet = rgb(0xb79cff);
    match verdict {
        None => (rgb(0x7fe0b0), "+", "It may go here"),
        Some(Exclusion::NoRoom(_) | Exclusion::NoFloor | Exclusion::DoesNotFit) => {
            (rgb(0x8a90a0), "f", "It does not fit")
        }
        Some(Exclusion::NotItsSpot) => (rgb(0x565c6a), "", "Not its spot"),
        Some(Exclusion::OtherGround) => (rgb(0x565c6a), "g", "Not its ground"),
        Some(Exclusion::NearADoor) => (SKY, "d", "Too near a door"),
        Some(Exclusion::Taken | Exclusion::NearAnother) => (GOLD, "t", "Taken before its turn"),
        Some(Exclusion::CrowdsAMarker) => (violet, "m", "Would crowd a marker"),
        Some(Exclusion::Doorway) => (ROSE, "D", "Would block a door"),
        Some(Exclusion::Partition) => (violet, "b", "Borders on another room"),
        Some(Exclusion::SplitsTheRoom) => (ROSE, "×", "Would cut the room in two"),
        Some(Exclusion::NarrowsTheWay) => (rgb(0xff9f43), "w", "Would narrow a wide way"),
    }
}

fn picked_rule(cx: &ViewContext) -> Option<FurnitureRule> {
    match cx.tools().picked {
        // Tiles are chosen by how they look, which a tint would hide.
        _ if cx.tools().tool == Tool::Tile => None,
        Picked::Patch(index) => Some(FurnitureRule::Patch(index)),
        Picked::Marker(index) => {
            let marker = cx.level().graph.markers.get(index)?;
            let is_just_one = cx.tools().drawn.is_some();
            (!marker.has_own_cell() && !is_just_one).then_some(FurnitureRule::Marker(index))
        }
        _ => None,
    }
}

impl RuleMap {
    pub fn rest(&mut self) {
        self.judged.clear();
        self.tint = Tint::default();
    }

    pub fn paint(&mut self, pen: &Pen, labels: &mut Labels, cx: &ViewContext, derived: &Derived) {
        let Some(rule) = picked_rule(cx) else {
            self.judged.clear();
            return;
        };
        let level = derived.report.generated.plan.clone();
        let is_small = Live::is_small(&level);
        let key = (derived.serial, rule);
        self.judged
            .want_soon(cx.workers(), key, is_small, move |_, job| {
                let stop = || job.progress.is_cancelled();
                Generator::new(&level)
                    .survey(level.settings.seed, rule, &stop)
                    .map(Judged::of)
            });
        let Some(judged) = self
            .judged
            .get(&key)
            .filter(|judged| !judged.cells.is_empty())
        else {
            return;
        };
        self.tint.paint(pen, |cell| match judged.cells.get(&cell) {
            Some(&verdict) => class(verdict).0.gamma_multiply(0.6),
            None => Color32::TRANSPARENT,
        });
        let size = (pen.lens.cell * 0.7).min(16.0);
        for cell in pen.cells_from(9.0).cells() {
            if let Some(&verdict) = judged.cells.get(&cell) {
                pen.letters(pen.lens.screen_from_cell(cell), class(verdict).1, size, INK);
            }
        }
        if let FurnitureRule::Patch(index) = rule {
            let furniture = &derived.report.generated.furniture;
            for patch in &furniture.patches {
                if patch.patch == index {
                    let cells = furniture.cells_of(patch).iter();
                    pen.outline(&cells.map(|&cell| Area::of(cell)).collect(), CHALK);
                }
            }
        }
        paint_key(pen, labels, &judged.verdicts);
    }
}

fn paint_key(pen: &Pen, labels: &mut Labels, verdicts: &BTreeSet<CellVerdict>) {
    let painter = &pen.painter;
    let size = vec2(KEY_WIDTH, verdicts.len() as f32 * ROW_HEIGHT + 10.0);
    let plate = Rect::from_min_size(painter.clip_rect().min + Vec2::splat(8.0), size);
    labels.keep_clear(plate);
    painter.rect_filled(plate, 4, INK.gamma_multiply(0.92));
    let font = FontId::proportional(12.0);
    for (row, &verdict) in verdicts.iter().enumerate() {
        let (colour, sign, meaning) = class(verdict);
        let middle = plate.min + vec2(14.0, 5.0 + (row as f32 + 0.5) * ROW_HEIGHT);
        painter.rect_filled(Rect::from_center_size(middle, Vec2::splat(14.0)), 2, colour);
        painter.text(middle, Align2::CENTER_CENTER, sign, font.clone(), INK);
        painter.text(
            middle + vec2(13.0, 0.0),
            Align2::LEFT_CENTER,
            meaning,
            font.clone(),
            CHALK,
        );
    }
}
