//! The form of the rooms in the selection, with what can be set for all of them together.

use egui::{Checkbox, Ui};

use crate::editor::commands::{Command, EditCommand, PatternCommand, RoomCommand, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_core::grid::Size;
use hedgerow_core::level::{Room, Shape, Text};
use hedgerow_core::words::count;
use hedgerow_document::document::edits::{plan, rooms};
use hedgerow_document::document::{Picked, Region};
use hedgerow_document::live::Live;

/// None unless several are in hand. They are not looked for on a large map, where that would take longer than a frame.
pub fn selected(cx: &ViewContext) -> Option<Vec<Room>> {
    if cx.tools().picked != Picked::Nothing || !Live::is_small(cx.level()) {
        return None;
    }
    let ids = cx.open.nodes_in_hand();
    let rooms = ids.iter().filter_map(|id| cx.level().room(id).cloned());
    Some(rooms.collect::<Vec<_>>()).filter(|rooms| rooms.len() > 1)
}

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, selected: Vec<Room>) {
    ui.label(format!("{} selected", count(selected.len(), "room")));
    field(ui, "Shape", "How each gets its cells.", |ui| {
        shape_ui(ui, cx, &selected)
    });
    let tip = "On the other seeds each is left out, and its links start from the room before it.";
    field(ui, "Optional", tip, |ui| optional_ui(ui, cx, &selected));
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        cx.button_ui(ui, Command::Pattern(PatternCommand::Make), "Make pattern");
        cx.button_ui(ui, Command::Room(RoomCommand::Keep), "Keep");
        cx.button_ui(ui, Command::Room(RoomCommand::Float), "Let float");
        cx.button_ui(ui, Command::Edit(EditCommand::Delete), "Delete");
    });
}

fn optional_ui(ui: &mut Ui, cx: &ViewContext, selected: &[Room]) {
    let mut are_optional = selected.iter().all(|room| room.chance.is_some());
    let are_mixed = !are_optional && selected.iter().any(|room| room.chance.is_some());
    let switch = Checkbox::new(&mut are_optional, "Only on some seeds").indeterminate(are_mixed);
    let response = ui
        .add(switch)
        .on_hover_text("Let each seed decide which of them are there.");
    if !response.changed() {
        return;
    }
    change_all(cx, selected, move |room, _| {
        room.chance = are_optional.then_some(room.chance.unwrap_or(plan::USUAL_CHANCE));
    });
}

fn shape_ui(ui: &mut Ui, cx: &ViewContext, selected: &[Room]) {
    let first = &selected[0].shape;
    let is_alike = |room: &Room| {
        room.shape.kind() == first.kind() && room.shape.prefab_name() == first.prefab_name()
    };
    let shared = selected.iter().all(is_alike).then_some(first);
    if let Some((kind, prefab)) = widgets::floating_shape(ui, "Their shape", shared, cx.kit()) {
        change_all(cx, selected, move |room, map| {
            let shape = match &prefab {
                Some(name) => Shape::prefab(name.clone()),
                None if room.shape.kind() == kind => return,
                None => room.shape.changed_to(kind, map),
            };
            rooms::reshape(room, shape);
        });
    }
}

fn change_all(cx: &ViewContext, selected: &[Room], change: impl Fn(&mut Room, Size) + 'static) {
    let ids: Vec<Text> = selected.iter().map(|room| room.id.clone()).collect();
    // The rooms are laid out anew, so other ones would be in the selected cells.
    cx.change_tools(|tools| tools.selection = Region::default());
    cx.edit("Change rooms", move |level| {
        for id in &ids {
            if let Some(mut room) = level.room(id).cloned() {
                change(&mut room, level.size());
                rooms::put(level, room);
            }
        }
    });
}
