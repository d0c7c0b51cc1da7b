//! The rows of a marker's or a patch's form on how it changes from floor to floor. They are folded until they are set.

use egui::Ui;

use crate::editor::widgets;
use hedgerow_core::level::{Depths, PerDepth};

/// Returns whether they are unfolded, for the form's other rows that are seldom needed. What has no count has no
/// `per_depth`.
pub fn rows_ui(
    ui: &mut Ui,
    tip: &str,
    per_depth: Option<&mut PerDepth>,
    depths: &mut Depths,
) -> bool {
    let id = egui::Id::unique("more of a marker or a patch");
    let mut shows_all = ui.data(|data| data.get_temp(id)) == Some(true);
    widgets::fold(ui, "More", tip, &mut shows_all);
    // A row that is being dragged through 0 must not fold away under the pointer.
    let is_held = ui.input(|input| input.pointer.any_down())
        && ui.data(|data| data.get_temp(id.with("adds"))) == Some(true);
    let adds = per_depth.as_ref().is_some_and(|it| it.if_any().is_some()) || is_held;
    ui.data_mut(|data| {
        data.insert_temp(id, shows_all);
        data.insert_temp(id.with("adds"), adds);
    });
    if let Some(per_depth) = per_depth.filter(|_| shows_all || adds) {
        widgets::per_depth(ui, per_depth);
    }
    if shows_all || depths.if_limited().is_some() {
        widgets::depths(ui, depths);
    }
    shows_all
}
