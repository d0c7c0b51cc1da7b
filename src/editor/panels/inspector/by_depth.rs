//! The row of a marker's or a patch's form that keeps it to some floors. It is folded until it is set.

use egui::Ui;

use crate::editor::widgets;
use hedgerow_core::level::Depths;

/// Returns whether it is unfolded, for the form's other rows that are seldom needed.
pub fn row_ui(ui: &mut Ui, tip: &str, depths: &mut Depths) -> bool {
    let id = egui::Id::unique("more of a marker or a patch");
    let shows_all = widgets::remembered_fold(ui, id, "More", tip);
    if shows_all || depths.if_limited().is_some() {
        widgets::depths(ui, depths);
    }
    shows_all
}
