//! Edits of rooms.
//!
//! Rooms take their cells in list order. So a room that the designer puts somewhere goes into the
//! list ahead of those that float, which then make way for it.

use std::sync::Arc;

use super::checks::keeping_checks;
use super::naming::Namer;
use crate::analysis::Report;
use crate::baked::Baked;
use crate::grid::Cell;
use crate::layout::Generated;
use crate::level::{Level, Room, Shape, ShapeKind};

/// How far right of and below a room its duplicate is.
const DUPLICATE_OFFSET: i32 = 3;

/// A room with an id and a name of its own, which is not in the level yet.
pub fn new_room(level: &Level, kind: ShapeKind, at: Option<Cell>) -> Room {
    let (id, name) = Namer::for_rooms_of(level).id_and_name(kind.name());
    Room {
        name: Some(name),
        ..Room::new(id, at, kind.new_shape())
    }
}

/// A room like another, a little way off, which is not in the level yet.
pub fn duplicate(level: &Level, room: &Room) -> Room {
    let (id, name) = Namer::for_rooms_of(level).id_and_name(room.label());
    let map = level.size().area();
    let beside = |at: Cell| map.nearest(at.moved(DUPLICATE_OFFSET, DUPLICATE_OFFSET));
    Room {
        id,
        name: Some(name),
        at: room.at.map(beside),
        ..room.clone()
    }
}

/// Puts a changed room in the place of the one with its id, or adds it if there is none.
pub fn put(level: &mut Level, room: Room) {
    let Some(index) = level.room_index(&room.id) else {
        if room.at.is_some() {
            insert_ahead_of_floating(level, [room]);
        } else {
            keeping_checks(level, |level| level.rooms.push(room));
        }
        return;
    };
    let old = &level.rooms[index];
    let stops_floating = old.at.is_none() && room.at.is_some();
    let first_floating = stops_floating.then(|| first_floating(level));
    if old.name == room.name {
        *level.rooms.edit(index.index()) = room;
    } else {
        keeping_checks(level, |level| *level.rooms.edit(index.index()) = room);
    }
    if let Some(place) = first_floating {
        level.rooms.shift(index.index(), place);
    }
}

/// Adds rooms where no floating room takes their cells.
pub fn insert_ahead_of_floating(level: &mut Level, rooms: impl IntoIterator<Item = Room>) {
    let place = first_floating(level);
    let rooms: Vec<Arc<Room>> = rooms.into_iter().map(Arc::new).collect();
    keeping_checks(level, |level| level.rooms.splice(place..place, &rooms));
}

/// The place in the list of the first room that floats, or else the list's end.
fn first_floating(level: &Level) -> usize {
    let place = level.rooms.iter().position(|room| room.at.is_none());
    place.unwrap_or(level.rooms.len())
}

/// The room as a `Painted` one with the cells that it has on this seed. None if it has none.
pub fn frozen(room: &Room, generated: &Generated) -> Option<Room> {
    let index = generated.level.room_index(&room.id)?;
    let cells: Vec<Cell> = generated.built_cells(index).collect();
    if cells.is_empty() {
        return None;
    }
    let (origin, shape) = Shape::painted(&cells);
    Some(Room {
        at: Some(origin),
        within: None,
        seed: None,
        // Painted rooms are built first, so a margin would take cells from rooms that came before.
        margin: 0,
        shape,
        ..room.clone()
    })
}

/// Turns all that the seed decided into paint, `Painted` rooms, pins and placed markers.
pub fn bake(level: &mut Level, report: &Report) {
    let mut baked = Baked::of(report).to_level();
    baked.name = level.name.clone();
    baked.seed = level.seed;
    baked.looks = level.looks.clone();
    baked.stars = level.stars.clone();
    keeping_checks(level, |level| *level = baked);
}
