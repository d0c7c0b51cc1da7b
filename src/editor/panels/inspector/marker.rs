use egui::Ui;

use super::kinds;
use crate::document::Picked;
use crate::document::edits::markers;
use crate::editor::widgets::{self, field};
use crate::editor::{Editor, icons};
use crate::level::{MAX_ITEMS, Marker, MarkerPlace, Props};

pub fn form_ui(editor: &mut Editor, ui: &mut Ui, index: usize, old: &Marker) {
    let mut marker = old.clone();
    field(ui, "Kind", "What it stands for.", |ui| {
        kinds::marker_ui(ui, &mut marker.kind, editor.level())
    });
    field(
        ui,
        "Place",
        "On one cell, or wherever the seed puts it in a room.",
        |ui| place_ui(editor, ui, index, &mut marker.place),
    );
    if marker.place.room().is_some() && !marker.kind.is_single() {
        field(ui, "Count", "How many the room gets.", |ui| {
            widgets::number(ui, "Count", &mut marker.count, 1..=MAX_ITEMS as u32)
        });
    }
    widgets::caption(ui, "Properties");
    if let Err(name) = props_ui(ui, index, &mut marker.props) {
        editor.warn(format!("This marker already has a property \"{name}\"."));
    }
    if marker != *old {
        let mut place = index;
        editor.adjust("Change marker", |level| {
            place = markers::put(level, Some(index), marker)
        });
        editor.desk.picked = Picked::Marker(place);
    }
    ui.separator();
    if widgets::button(ui, "Delete marker", "Take it out of the level.") {
        editor.delete_picked();
    }
}

fn place_ui(editor: &Editor, ui: &mut Ui, index: usize, place: &mut MarkerPlace) {
    let (level, mut is_in_room) = (editor.level(), place.room().is_some());
    let was_chosen = ui
        .add_enabled_ui(!level.rooms.is_empty(), |ui| {
            widgets::choice(ui, &mut is_in_room, kinds::PLACES)
        })
        .inner;
    if was_chosen && is_in_room != place.room().is_some() {
        let derived = editor.live.derived();
        let layout = derived.as_ref().map(|derived| derived.report.layout());
        let drawn =
            layout.and_then(|layout| layout.markers().iter().find(|marker| marker.index == index));
        let cell = place
            .cell()
            .or(drawn.map(|marker| marker.cell))
            .unwrap_or(level.size().area().centre());
        let room = layout
            .and_then(|layout| level.room(&layout.room_at(cell)?.id()))
            .unwrap_or(&level.rooms[0]);
        *place = if is_in_room {
            MarkerPlace::In(room.id.clone())
        } else {
            cell.into()
        };
    }
    ui.end_row();
    if let Some(mut cell) = place.cell() {
        widgets::cell(ui, "Marker", &mut cell, level.size());
        *place = cell.into();
    } else if let Some(row) = widgets::rooms(
        ui,
        "Marker's room",
        level,
        place.room().and_then(|id| level.room_index(id)),
    ) {
        *place = MarkerPlace::In(level.rooms[row].id.clone());
    }
}

/// Refuses a name that is taken.
fn props_ui(ui: &mut Ui, marker: usize, props: &mut Props) -> Result<(), String> {
    let (width, mut outcome) = ((ui.available_width() - 34.0) / 2.0, Ok(()));
    let id = |part: &str, name: &str| egui::Id::unique(("property", part, marker, name));
    for (name, value) in props.clone().into_iter().take(200) {
        ui.horizontal(|ui| {
            let renamed = widgets::whole_text(ui, "Property name", id("name", &name), &name, width);
            let changed =
                widgets::whole_text(ui, "Property value", id("value", &name), &value, width);
            props.extend(changed.map(|value| (name.clone(), value)));
            match renamed {
                Some(taken) if props.contains_key(&taken) => outcome = Err(taken),
                Some(new) => {
                    // Tab has moved on to the value, whose field now goes by the new name.
                    if ui.memory(|memory| memory.has_focus(id("value", &name))) {
                        widgets::focus(ui, id("value", &new), [0, value.chars().count()]);
                    }
                    props.remove(&name).map(|value| props.insert(new, value));
                }
                None => {}
            }
            if widgets::small_icon_button(ui, icons::CROSS, "Remove property") {
                props.remove(&name);
            }
        });
    }
    if widgets::button(
        ui,
        "Add property",
        "A name and a value, which go into the exports as text.",
    ) {
        let free = (1..)
            .map(|number| format!("property{number}"))
            .find(|name| !props.contains_key(name));
        props.extend(free.map(|name| (name, String::new())));
    }
    outcome
}
