//! What the canvas adds to a prefab's draft: its sockets, the cells left to chance, and its rectangle.

use egui::{Align2, Color32};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::style::{self, CHALK, GOLD, INK, ROSE};
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::grid::Area;
use hedgerow_core::level::{Paint, PrefabCell};
use hedgerow_document::document::Draft;

pub fn sign_colour(sign: PrefabCell) -> Color32 {
    match sign {
        PrefabCell::Socket => GOLD,
        PrefabCell::Group(digit) => style::hue(digit.into()),
        PrefabCell::Either | PrefabCell::Nothing | PrefabCell::Floor | PrefabCell::Wall => CHALK,
    }
}

pub fn paint(pen: &Pen, labels: &mut Labels, cx: &ViewContext) {
    let Some(draft) = Draft::in_level(cx.level()) else {
        return;
    };
    let view = pen.cells_from(3.0);
    // The art draws the prefab's own walls as it does the rock round it.
    for cell in view.cells() {
        if cx.level().layers.paint.get(cell) == Some(Paint::Wall) {
            pen.painter
                .rect_filled(pen.rect(cell).shrink(1.0), 2, CHALK.gamma_multiply(0.16));
        }
    }
    for (cell, sign) in draft.signs().filter(|&(cell, _)| view.contains(cell)) {
        let rect = pen.rect(cell).shrink(pen.lens.cell * 0.1);
        pen.painter
            .rect_filled(rect, 2, sign_colour(sign).gamma_multiply(0.8));
        if pen.lens.cell >= 10.0 {
            pen.letters(
                rect.center(),
                &sign.letter().to_string(),
                (0.6 * pen.lens.cell).min(22.0),
                INK,
            );
        }
    }
    let bounds = draft.bounds();
    if !bounds.is_empty() {
        pen.dashed_frame(bounds, CHALK);
        labels.place_above(
            pen.lens.screen_from_area(bounds),
            &bounds.size().to_string(),
        );
    }
    let Some(derived) = cx.derived() else { return };
    let stray = draft.stray_floor(derived.report.layout());
    if let Some(first) = stray.cells().next() {
        pen.outline(&stray, ROSE);
        let at = pen.lens.screen_from_area(Area::of(first)).center_top();
        labels.place(at, Align2::CENTER_BOTTOM, "Cut off, so it will be wall");
    }
}
