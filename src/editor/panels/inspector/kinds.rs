//! Choosers of kinds, which the tools and the forms share.

use egui::Ui;

use crate::editor::widgets;
use crate::level::{DoorKind, Level, MarkerKind, ShapeKind, Text};
use crate::words::capitalised;

pub const PLACES: [(bool, &str, &str); 2] = [
    (false, "On a cell", "It stays on one cell."),
    (
        true,
        "In a room",
        "Each seed puts it somewhere in the room.",
    ),
];

pub fn shapes() -> impl Iterator<Item = (ShapeKind, String, &'static str)> {
    ShapeKind::ALL
        .iter()
        .map(|&kind| (kind, capitalised(kind.name()), kind.about().summary))
}

pub fn room_label(level: &Level, id: &str) -> String {
    widgets::brief(level.room(id).map_or(id, |room| room.label()))
}

/// The name for a new lock or key: that of the latest one, so that the two fit without typing.
fn key_name(level: &Level) -> Text {
    let locks = level.doors.iter().rev().map(|door| &door.kind).chain(
        level
            .rooms
            .iter()
            .rev()
            .filter_map(|room| room.gate.as_ref()),
    );
    let keys = level
        .markers
        .iter()
        .rev()
        .filter(|marker| matches!(marker.kind, MarkerKind::Key(_)));
    let mut names = locks
        .take(1000)
        .filter_map(DoorKind::key)
        .chain(keys.filter_map(|marker| marker.kind.name()));
    names.next().cloned().unwrap_or("brass".into())
}

/// Offers the first few of the kinds, and the key's name for a lock.
pub fn door_ui(ui: &mut Ui, kind: &mut DoorKind, kinds: usize, level: &Level) {
    let tips = [
        "A gap that is never closed.",
        "Opens when pushed.",
        "Looks like a partition until it is pushed.",
        "Opens for whoever holds its key.",
        "No door at all.",
    ];
    let all = DoorKind::all(kind.key().cloned().unwrap_or_else(|| key_name(level)));
    widgets::choice(
        ui,
        kind,
        all.into_iter()
            .zip(tips)
            .take(kinds)
            .map(|(kind, tip)| (kind.clone(), capitalised(kind.name()), tip)),
    );
    if let DoorKind::Locked(key) = kind {
        name_ui(ui, "Key name", key);
    }
}

pub fn marker_ui(ui: &mut Ui, kind: &mut MarkerKind, level: &Level) {
    let tips = [
        "Where the player begins.",
        "Where the player wins.",
        "Opens the locked doors of its name.",
        "Wanders about.",
        "Whatever your game makes of its name.",
    ];
    let all = match kind.clone() {
        MarkerKind::Key(name) => MarkerKind::all(name, "chest".into()),
        MarkerKind::Custom(name) => MarkerKind::all(key_name(level), name),
        _ => MarkerKind::all(key_name(level), "chest".into()),
    };
    widgets::choice(
        ui,
        kind,
        all.into_iter()
            .zip(tips)
            .map(|(kind, tip)| (kind.clone(), capitalised(kind.word()), tip)),
    );
    match kind {
        MarkerKind::Key(name) => name_ui(ui, "Key name", name),
        MarkerKind::Custom(name) => name_ui(ui, "Marker name", name),
        _ => {}
    }
}

fn name_ui(ui: &mut Ui, label: &str, name: &mut Text) {
    if ui.layout().main_wrap() {
        ui.end_row();
        ui.weak(label.split(' ').next().unwrap_or(label));
    }
    widgets::text(ui, label, name, label);
}
