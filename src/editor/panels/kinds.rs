//! Choosers of kinds, which the tools, the forms and the dialogs share.
//!
//! Each returns whether its user changed the kind, or the name that goes with it.

use egui::{TextEdit, Ui};

pub use super::shape_form::shapes;
use crate::editor::widgets;
use crate::level::{DoorKind, Level, MarkerKind, Text};
use crate::words::capitalised;

/// Whether a marker is in a room.
pub const PLACES: [(bool, &str, &str); 2] = [
    (false, "On a cell", "It stays on one cell."),
    (
        true,
        "In a room",
        "Each seed puts it somewhere in the room.",
    ),
];

/// What the field for a name does when a click makes it appear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewName {
    TakesKeyboard,
    /// Among the tools, the next key is likely to be a tool's.
    Waits,
}

/// What people call the room that has an id.
pub fn room_label<'a>(level: &'a Level, id: &'a str) -> &'a str {
    match level.room(id) {
        Some(room) => room.label(),
        None => id,
    }
}

/// The name for a new lock or key: that of the latest one, so that the two fit without typing.
fn key_name(level: &Level) -> Text {
    const MOST_SEARCHED: usize = 1000;
    let doors = level.doors.iter().rev().map(|door| &door.kind);
    let rooms = level.rooms.iter().rev();
    let gates = rooms.filter_map(|room| room.gate.as_ref());
    if let Some(name) = doors
        .chain(gates)
        .take(MOST_SEARCHED)
        .find_map(DoorKind::key)
    {
        return name.clone();
    }
    for marker in level.markers.iter().rev() {
        if let MarkerKind::Key(name) = &marker.kind {
            return name.clone();
        }
    }
    "brass".into()
}

pub fn door_ui(ui: &mut Ui, kind: &mut DoorKind, level: &Level, new_name: NewName) -> bool {
    let offered = door_kinds(kind, level);
    door_choice_ui(ui, kind, offered, new_name)
}

/// As [`door_ui`], but a gate cannot be sealed.
pub fn gate_ui(ui: &mut Ui, kind: &mut DoorKind, level: &Level) -> bool {
    let mut offered = door_kinds(kind, level);
    offered.retain(|kind| *kind != DoorKind::Sealed);
    door_choice_ui(ui, kind, offered, NewName::TakesKeyboard)
}

fn door_kinds(chosen: &DoorKind, level: &Level) -> Vec<DoorKind> {
    let key = chosen.key().cloned().unwrap_or_else(|| key_name(level));
    DoorKind::all(key).into()
}

fn door_choice_ui(
    ui: &mut Ui,
    kind: &mut DoorKind,
    offered: Vec<DoorKind>,
    new_name: NewName,
) -> bool {
    let before = kind.clone();
    let options = offered
        .into_iter()
        .map(|kind| (kind.clone(), capitalised(kind.name()), door_tip(&kind)));
    widgets::choice(ui, kind, options);
    let takes_keyboard = *kind != before && new_name == NewName::TakesKeyboard;
    if let DoorKind::Locked(key) = kind {
        name_ui(ui, "Key", key, takes_keyboard);
    }
    *kind != before
}

fn door_tip(kind: &DoorKind) -> &'static str {
    match kind {
        DoorKind::Archway => "A gap that is never closed.",
        DoorKind::Door => "Opens when pushed.",
        DoorKind::Secret => "Looks like a partition until it is pushed.",
        DoorKind::Locked(_) => "Opens for whoever holds its key.",
        DoorKind::Sealed => "No door at all.",
        DoorKind::OneWay => "Is passed in one direction only.",
        DoorKind::Shortcut => "Opens from one side, and then stays open.",
        DoorKind::SmallLock => "Uses up a small key.",
    }
}

pub fn marker_ui(ui: &mut Ui, kind: &mut MarkerKind, level: &Level, new_name: NewName) -> bool {
    let before = kind.clone();
    let offered = match before.clone() {
        MarkerKind::Key(name) => MarkerKind::all(name, "chest".into()),
        MarkerKind::Custom(name) => MarkerKind::all(key_name(level), name),
        _ => MarkerKind::all(key_name(level), "chest".into()),
    };
    let options = offered.map(|kind| (kind.clone(), capitalised(kind.word()), marker_tip(&kind)));
    widgets::choice(ui, kind, options);
    let takes_keyboard = *kind != before && new_name == NewName::TakesKeyboard;
    match kind {
        MarkerKind::Key(name) => name_ui(ui, "Key", name, takes_keyboard),
        MarkerKind::Custom(name) => name_ui(ui, "Marker", name, takes_keyboard),
        _ => {}
    }
    *kind != before
}

fn marker_tip(kind: &MarkerKind) -> &'static str {
    match kind {
        MarkerKind::Start => "Where the player begins.",
        MarkerKind::Exit => "Where the player wins.",
        MarkerKind::Key(_) => "Opens the locked doors of its name.",
        MarkerKind::SmallKey => "Opens any one small lock.",
        MarkerKind::Rat => "Wanders about.",
        MarkerKind::Custom(_) => "Whatever your game makes of its name.",
    }
}

fn name_ui(ui: &mut Ui, noun: &str, name: &mut Text, takes_keyboard: bool) {
    let is_in_form = ui.layout().main_wrap();
    if is_in_form {
        ui.end_row();
        ui.weak(noun);
    }
    let label = format!("{noun} name");
    let mut typed = name.to_string();
    let edit = TextEdit::singleline(&mut typed)
        .id_salt(label.as_str())
        .hint_text(label.as_str())
        .desired_width(ui.available_size_before_wrap().x - 12.0);
    let response = ui.add(edit).accessible_name(label);
    if response.changed() {
        *name = typed.into();
    }
    if takes_keyboard {
        widgets::focus(ui, response.id, [0, name.chars().count()]);
    }
}
