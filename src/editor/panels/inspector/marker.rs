//! The form of a marker, which is known by its place in the level's list.

use egui::Ui;

use crate::document::edits::markers;
use crate::document::{How, Picked};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds::{self, NewName};
use crate::editor::panels::props::{TakenName, props_ui};
use crate::editor::widgets::{self, field};
use crate::grid::Cell;
use crate::level::{MAX_ITEMS, Marker, MarkerPlace, Text};

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, index: usize, marker: &Marker) {
    field(ui, "Kind", "What it stands for.", |ui| {
        let mut kind = marker.kind.clone();
        if kinds::marker_ui(ui, &mut kind, cx.level(), NewName::TakesKeyboard) {
            change(cx, index, move |marker| marker.kind = kind);
        }
    });
    let tip = "On one cell, or wherever the seed puts it in a room.";
    field(ui, "Place", tip, |ui| {
        let mut place = marker.place.clone();
        place_kind_ui(ui, cx, index, &mut place);
        ui.end_row();
        place_ui(ui, cx, &mut place);
        if place != marker.place {
            change(cx, index, move |marker| marker.place = place);
        }
    });
    if marker.place.room().is_some() && !marker.kind.is_single() {
        field(ui, "Count", "How many the room gets.", |ui| {
            let mut count = marker.count.max;
            if widgets::number(ui, "Count", &mut count, 1..=MAX_ITEMS as u32) {
                change(cx, index, move |marker| marker.count = count.into());
            }
        });
    }
    properties_ui(ui, cx, index, marker);
    ui.separator();
    if widgets::button(ui, "Delete marker", "Take it out of the level.") {
        cx.send(Action::DeletePicked);
    }
}

/// Queues a change to a marker. It stays picked, though it may move up the list by ousting
/// another start or exit.
fn change(cx: &ViewContext, index: usize, change: impl FnOnce(&mut Marker) + 'static) {
    cx.edit_and_pick("Change marker", How::Extend, move |level| {
        let Some(mut marker) = level.markers.get(index).cloned() else {
            return Picked::Nothing;
        };
        change(&mut marker);
        Picked::Marker(markers::put(level, Some(index), marker))
    });
}

fn properties_ui(ui: &mut Ui, cx: &ViewContext, index: usize, marker: &Marker) {
    widgets::caption(ui, "Properties");
    let mut props = marker.props.clone();
    if let Err(TakenName(name)) = props_ui(ui, ("marker", index), &mut props) {
        cx.warn(format!("This marker already has a property \"{name}\"."));
    }
    if props != marker.props {
        change(cx, index, move |marker| marker.props = props);
    }
}

/// Switches between a cell and a room, keeping the marker near to where it is.
fn place_kind_ui(ui: &mut Ui, cx: &ViewContext, index: usize, place: &mut MarkerPlace) {
    let level = cx.level();
    let was_in_room = place.room().is_some();
    let mut is_in_room = was_in_room;
    ui.add_enabled_ui(!level.rooms.is_empty(), |ui| {
        widgets::choice(ui, &mut is_in_room, kinds::PLACES);
    });
    if is_in_room == was_in_room {
        return;
    }
    let cell = place.cell().or_else(|| drawn_cell(cx, index));
    let cell = cell.unwrap_or(level.size().area().centre());
    *place = if is_in_room {
        MarkerPlace::In(listed_room_at(cx, cell).unwrap_or_else(|| level.rooms[0].id.clone()))
    } else {
        cell.into()
    };
}

/// Where this seed puts a marker.
fn drawn_cell(cx: &ViewContext, index: usize) -> Option<Cell> {
    let derived = cx.derived()?;
    let markers = derived.report.layout().markers();
    let drawn = markers.iter().find(|marker| marker.index == index)?;
    Some(drawn.cell)
}

fn listed_room_at(cx: &ViewContext, cell: Cell) -> Option<Text> {
    let derived = cx.derived()?;
    let grown = derived.report.layout().room_at(cell)?;
    let listed = cx.level().room(&grown.id())?;
    Some(listed.id.clone())
}

fn place_ui(ui: &mut Ui, cx: &ViewContext, place: &mut MarkerPlace) {
    let level = cx.level();
    if let Some(mut cell) = place.cell() {
        widgets::cell(ui, "Marker", &mut cell, level.size());
        *place = cell.into();
        return;
    }
    let chosen = place.room().and_then(|id| level.room_index(id));
    if let Some(room) = widgets::rooms(ui, "Marker's room", level, chosen) {
        *place = MarkerPlace::In(level.rooms[room].id.clone());
    }
}
