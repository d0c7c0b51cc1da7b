//! The rows that the forms of a marker and of a patch share: where it goes, how many, and how often.

use egui::Ui;

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field};
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{MarkerPlace, Text};
use hedgerow_document::document::edits::references;
use hedgerow_document::document::prefab_draft;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cell,
    Room,
    Each,
}

impl Kind {
    fn of(place: &MarkerPlace) -> Self {
        match place {
            MarkerPlace::At(..) => Kind::Cell,
            MarkerPlace::In(_) | MarkerPlace::Inside => Kind::Room,
            MarkerPlace::Each(_) | MarkerPlace::Any(_) => Kind::Each,
        }
    }
}

/// `drawn` is where this seed has it, which another kind of place keeps near to.
pub fn place_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    place: &mut MarkerPlace,
    drawn: Option<Cell>,
    may_repeat: bool,
) {
    let level = cx.level();
    let tip = "On one cell, wherever the seed puts it in a room, or in each room with a tag.";
    field(ui, "Place", tip, |ui| {
        let mut kinds = vec![(Kind::Cell, "Cell", "It stays on one cell.")];
        if !level.graph.rooms.is_empty() {
            kinds.push((
                Kind::Room,
                "Room",
                "Each seed puts it somewhere in the room.",
            ));
            if may_repeat && !cx.is_draft() {
                kinds.push((Kind::Each, "Each", "Every room with a tag gets its own."));
            }
        }
        let mut kind = Kind::of(place);
        widgets::choice(ui, &mut kind, kinds);
        if kind != Kind::of(place) {
            let cell = place
                .cell()
                .or(drawn)
                .unwrap_or(level.size().area().centre());
            *place = place_near(cx, kind, cell);
        }
        ui.end_row();
        target_ui(ui, cx, place);
    });
}

fn place_near(cx: &ViewContext, kind: Kind, cell: Cell) -> MarkerPlace {
    let level = cx.level();
    let derived = cx.derived();
    let placed = derived
        .as_ref()
        .and_then(|derived| derived.report.layout().room_at(cell));
    let room = placed
        .and_then(|room| level.room(&room.id()))
        .or(level.graph.rooms.get(0));
    match (kind, room) {
        (Kind::Room, Some(room)) => MarkerPlace::In(room.id.clone()),
        (Kind::Each, Some(room)) => {
            let tag = placed.and_then(|room| room.tags().next()).map(Text::from);
            MarkerPlace::Each(tag.unwrap_or(room.id.clone()))
        }
        (Kind::Cell, _) | (_, None) => cell.into(),
    }
}

fn target_ui(ui: &mut Ui, cx: &ViewContext, place: &mut MarkerPlace) {
    let level = cx.level();
    match place.clone() {
        MarkerPlace::At(x, y) => {
            let mut cell = Cell::new(x, y);
            widgets::cell(ui, "Marker", &mut cell, level.size());
            *place = cell.into();
        }
        MarkerPlace::In(id) if *place != prefab_draft::inside() => {
            if let Some(room) = widgets::rooms(ui, "Marker's room", level, level.room_index(&id)) {
                *place = MarkerPlace::In(level.graph.rooms[room].id.clone());
            }
        }
        MarkerPlace::Each(name) => {
            let mut tags = references::tags(level, cx.kit());
            tags.insert(name.clone());
            let options: Vec<_> = tags
                .into_iter()
                .map(|tag| (tag.clone(), format!("Each {tag} room")))
                .collect();
            if let Some(tag) = widgets::named(ui, "Rooms' tag", &name, &options) {
                *place = MarkerPlace::Each(tag);
            }
        }
        MarkerPlace::In(_) | MarkerPlace::Any(_) | MarkerPlace::Inside => {}
    }
}

pub fn chance_ui(ui: &mut Ui, chance: &mut Chance) {
    field(
        ui,
        "Chance",
        "The share of seeds on which a room gets any.",
        |ui| widgets::chance(ui, chance),
    );
}
