//! The row of a marker's or a patch's form that keeps it to some floors. It is folded until it is set.

use egui::Ui;

use crate::editor::widgets;
use hedgerow_core::level::Depths;

/// Returns whether it is unfolded, for the form's other rows that are seldom needed.
pub fn row_ui(ui: &mut Ui, tip: &str, depths: &mut Depths) -> bool {
    let id = egui::Id::unique("more of a marker or a patch");
    let mut shows_all = ui.data(|data| data.get_temp(id)) == Some(true);
    widgets::fold(ui, "More", tip, &mut shows_all);
    ui.data_mut(|data| data.insert_temp(id, shows_all));
    if shows_all || depths.if_limited().is_some() {
        widgets::depths(ui, depths);
    }
    shows_all
}
