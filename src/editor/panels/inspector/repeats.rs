//! The rows of a room's form that make it a row or copies.

use egui::Ui;

use crate::editor::commands::{Command, PlanCommand, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_core::level::{MAX_MADE_ROOMS, Room};

/// Changes the numbers in `room`. The switches are commands, since they change more than the room.
pub fn rows_ui(ui: &mut Ui, cx: &ViewContext, room: &mut Room) {
    field(
        ui,
        "Repeat",
        "Let it stand for several rooms, as many as each seed draws.",
        |ui| {
            cx.switch_ui(ui, Command::Plan(PlanCommand::Row), "In a row");
            cx.switch_ui(ui, Command::Plan(PlanCommand::Copies), "As copies");
        },
    );
    let allowed = 0..=MAX_MADE_ROOMS as u32;
    if let Some(row) = &mut room.row {
        widgets::amount(ui, "Row of", row, allowed.clone());
    }
    if let Some(count) = &mut room.count {
        widgets::amount(ui, "Copies", count, allowed);
    }
    if room.row.is_some() || room.count.is_some() {
        widgets::per_depth(ui, &mut room.per_depth);
    }
}
