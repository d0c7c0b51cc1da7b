//! Where the rule or the gap that is picked in a theme's tab lies on the map, and how often each rule fires.

use egui::Color32;

use crate::editor::commands::ViewContext;
use crate::editor::widgets::style::{GOLD, ROSE};
use crate::editor::widgets::{Pen, Tint};
use hedgerow_art::rules::Gap;
use hedgerow_core::grid::Area;
use hedgerow_document::document::Region;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::{Latest, Live, RuleUses, RuledMap, ThemeKey};

/// The serial of a layout, its theme, and the rule and the gap to mark.
type Wanted = (u64, ThemeKey, Option<u32>, Option<Gap>);

#[derive(Default)]
pub struct RuleMarks {
    uses: Latest<Wanted, RuleUses>,
    tint: Tint,
}

fn marks_of(picked: &ThemePick) -> (Option<u32>, Option<Gap>) {
    match *picked {
        ThemePick::Gap { gap, .. } => (None, Some(gap)),
        _ => (picked.rule_id(), None),
    }
}

impl RuleMarks {
    pub fn rest(&mut self) {
        self.uses.clear();
        self.tint = Tint::default();
    }

    pub fn follow(&mut self, cx: &ViewContext) {
        let (Some(theme), Some(derived)) = (cx.open.open_theme, cx.derived()) else {
            return;
        };
        let (rule, gap) = marks_of(theme.picked());
        let wanted = (derived.serial, ThemeKey(cx.theme().clone()), rule, gap);
        self.uses.want_soon(
            cx.workers(),
            wanted,
            Live::is_small(cx.level()),
            move |(_, theme, ..), _| {
                Some(RuledMap::of(&derived.report.generated, &theme.0)?.uses(rule, gap))
            },
        );
    }

    /// The newest count, which on a large map may be a few edits old.
    pub fn uses(&self) -> Option<&RuleUses> {
        self.uses.newest().map(|(_, uses)| uses)
    }

    /// The newest count, if it has the cells of what is picked on the seed in view.
    pub fn of_picked(&self, cx: &ViewContext) -> Option<&RuleUses> {
        let ((serial, _, rule, gap), uses) = self.uses.newest()?;
        let is_it = (*rule, *gap) == marks_of(cx.open.open_theme?.picked())
            && *serial == cx.derived()?.serial;
        is_it.then_some(uses)
    }

    /// From near by the cells are outlined, which leaves their tiles to be seen.
    pub fn paint(&mut self, pen: &Pen, cx: &ViewContext) {
        let Some(theme) = cx.open.open_theme else {
            return;
        };
        if let ThemePick::Cell { cell, .. } = *theme.picked() {
            pen.frame(Area::of(cell), GOLD);
        }
        let mut tint = std::mem::take(&mut self.tint);
        if let Some(uses) = self.of_picked(cx) {
            let colour = if theme.picked().rule_id().is_some() {
                GOLD
            } else {
                ROSE
            };
            let near = pen.cells_from(6.0);
            if near.is_empty() {
                tint.paint(pen, |cell| {
                    if uses.marked.contains(cell) {
                        colour
                    } else {
                        Color32::TRANSPARENT
                    }
                });
            } else {
                let cells = near.cells().filter(|&cell| uses.marked.contains(cell));
                pen.outline(&cells.map(Area::of).collect::<Region>(), colour);
            }
        }
        self.tint = tint;
    }
}
