//! The rows that the forms of a marker and of a patch share: where it goes, how many, and how often.

use egui::Ui;

use super::any;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field, plan_words};
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Any, MarkerPlace, Room, Text};
use hedgerow_document::document::choices::AnyRole;
use hedgerow_document::document::edits::references;
use hedgerow_document::document::prefab_draft;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cell,
    Room,
    Each,
    Any,
}

impl Kind {
    fn of(place: &MarkerPlace) -> Self {
        match place {
            MarkerPlace::At(..) => Kind::Cell,
            MarkerPlace::In(_) | MarkerPlace::Inside => Kind::Room,
            MarkerPlace::Each(_) => Kind::Each,
            MarkerPlace::Any(_) => Kind::Any,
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
    let tip = "On one cell, somewhere in a room, in each room with a tag, or in rooms that the seed chooses.";
    field(ui, "Place", tip, |ui| {
        let mut kinds = Vec::new();
        if cx.pattern().is_none() {
            kinds.push((Kind::Cell, "Cell", "It stays on one cell."));
        }
        if single_rooms(cx).next().is_some() {
            kinds.push((
                Kind::Room,
                "Room",
                "Each seed puts it somewhere in the room.",
            ));
        }
        if !level.graph.rooms.is_empty() && !cx.is_draft() {
            if may_repeat {
                kinds.push((Kind::Each, "Each", "Every room with a tag gets its own."));
            }
            kinds.push((
                Kind::Any,
                "Any",
                "Its count is for the whole level, spread over rooms that the seed chooses.",
            ));
        }
        let mut kind = Kind::of(place);
        ui.spacing_mut().button_padding.x = 5.0;
        widgets::choice(ui, &mut kind, kinds);
        if kind != Kind::of(place) {
            let cell = place
                .cell()
                .or(drawn)
                .unwrap_or(level.size().area().centre());
            *place = changed_place(cx, place, kind, cell);
        }
        if kind != Kind::Any {
            ui.end_row();
            target_ui(ui, cx, place);
        }
    });
    if let MarkerPlace::Any(choice) = place {
        any::form_ui(ui, cx, AnyRole::Place, choice);
    }
}

/// The rooms that something can be `In`.
fn single_rooms<'a>(cx: &ViewContext<'a>) -> impl Iterator<Item = &'a Room> + use<'a> {
    cx.level()
        .graph
        .rooms
        .iter()
        .filter(|room| !room.stands_for_others())
}

/// The new place is in the rooms that the old one names, or else in the room that has a cell.
fn changed_place(cx: &ViewContext, old: &MarkerPlace, kind: Kind, cell: Cell) -> MarkerPlace {
    let level = cx.level();
    let derived = cx.derived();
    let placed = derived
        .as_ref()
        .and_then(|derived| derived.report.layout().room_at(cell));
    let of_cell = placed
        .and_then(|room| level.room(&room.id()))
        .map(|room| &room.id);
    let name = match old {
        MarkerPlace::In(name) | MarkerPlace::Each(name) => Some(name),
        MarkerPlace::Any(any) => any.named.first(),
        MarkerPlace::At(..) | MarkerPlace::Inside => None,
    };
    let place = match kind {
        Kind::Cell => None,
        Kind::Room => {
            let mut wanted = [name, of_cell].into_iter().flatten();
            let room = wanted.find_map(|id| single_rooms(cx).find(|room| room.id == *id));
            room.or(single_rooms(cx).next())
                .map(|room| MarkerPlace::In(room.id.clone()))
        }
        Kind::Each => {
            let tag = placed.and_then(|room| room.tags().next()).map(Text::from);
            let first = level.graph.rooms.get(0).map(|room| &room.id);
            let chosen = old.any().and(name).cloned();
            chosen
                .or(tag)
                .or(of_cell.or(name).or(first).cloned())
                .map(MarkerPlace::Each)
        }
        Kind::Any => Some(name.cloned().map(Any::named).unwrap_or_default().into()),
    };
    place.unwrap_or(cell.into())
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
            let rooms = Vec::from_iter(single_rooms(cx));
            let chosen = rooms.iter().position(|room| room.id == id);
            let label = |row: usize| widgets::brief(rooms[row].label());
            if let Some(row) = widgets::list(ui, "Marker's room", chosen, rooms.len(), label) {
                *place = MarkerPlace::In(rooms[row].id.clone());
            }
        }
        MarkerPlace::Each(name) => {
            let mut names = references::tags(level, cx.kit());
            let repeated = cx
                .kit()
                .listed_rooms(&level.graph)
                .filter(|room| room.stands_for_others());
            names.extend(repeated.map(|room| room.id.clone()));
            names.insert(name.clone());
            let label = |name: &str| format!("Each {} room", plan_words::name(&level.graph, name));
            let options = Vec::from_iter(names.iter().map(|name| (name.clone(), label(name))));
            if let Some(tag) = widgets::named(ui, "Rooms' tag", &name, &options) {
                *place = MarkerPlace::Each(tag);
            }
        }
        MarkerPlace::In(_) | MarkerPlace::Inside | MarkerPlace::Any(_) => {}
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
