//! The form of the rooms in the selection, with what can be set for all of them together.

use egui::{Checkbox, Ui};

use super::room::USUAL_CHANCE;
use crate::document::Region;
use crate::document::edits::rooms;
use crate::editor::commands::{Command, ViewContext};
use crate::editor::widgets::field;
use crate::level::Room;
use crate::live::Live;
use crate::words::count;

/// None are looked for on a large map, where that would take longer than a frame.
pub fn selected(cx: &ViewContext) -> Vec<Room> {
    let selection = &cx.tools().selection;
    let is_wanted = !selection.is_empty() && Live::is_small(cx.level());
    let Some(derived) = cx.derived().filter(|_| is_wanted) else {
        return Vec::new();
    };
    let generated = &derived.report.generated;
    let ids = rooms::within(generated, selection)
        .into_iter()
        .map(|room| &generated.level.rooms[room].id);
    ids.filter_map(|id| cx.level().room(id).cloned()).collect()
}

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, selected: Vec<Room>) {
    ui.label(format!("{} selected", count(selected.len(), "room")));
    let tip = "On the other seeds each is left out, and its links start from the room before it.";
    field(ui, "Optional", tip, |ui| optional_ui(ui, cx, selected));
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        cx.button_ui(ui, Command::Keep, "Keep");
        cx.button_ui(ui, Command::Float, "Let float");
        cx.button_ui(ui, Command::Delete, "Delete");
    });
}

fn optional_ui(ui: &mut Ui, cx: &ViewContext, selected: Vec<Room>) {
    let mut are_optional = selected.iter().all(|room| room.chance.is_some());
    let are_mixed = !are_optional && selected.iter().any(|room| room.chance.is_some());
    let switch = Checkbox::new(&mut are_optional, "Only on some seeds").indeterminate(are_mixed);
    let response = ui
        .add(switch)
        .on_hover_text("Let each seed decide which of them are there.");
    if !response.changed() {
        return;
    }
    // The rooms are laid out anew, so other ones would be in the selected cells.
    cx.change_tools(|tools| tools.selection = Region::default());
    cx.edit("Change rooms", move |level| {
        for id in selected.iter().map(|room| &room.id) {
            if let Some(mut room) = level.room(id).cloned() {
                room.chance = are_optional.then_some(room.chance.unwrap_or(USUAL_CHANCE));
                rooms::put(level, room);
            }
        }
    });
}
