//! Edits of rooms.
//!
//! Rooms take their cells in list order. So a room that the designer puts somewhere goes into the
//! list ahead of those that float, which then make way for it.

use std::sync::Arc;

use super::checks::keeping_checks;
use super::naming::{Namer, id_from};
use super::{links, references, touch_ups};
use crate::document::Region;
use hedgerow_core::analysis::{Kept, Report};
use hedgerow_core::condition::{Condition, Measure, NamedMetric};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Generated, Node};
use hedgerow_core::level::{Level, Room, RoomIndex, RoomNames, Shape, Text};
use hedgerow_core::snapshot::Snapshot;

/// How far right of and below a room its duplicate is.
const DUPLICATE_OFFSET: i32 = 3;

/// A room with an id and a name of its own, which is not in the level yet.
pub fn new_room(level: &Level, shape: Shape, at: Option<Cell>) -> Room {
    let like = match shape.prefab_name() {
        Some(name) => name.replace('_', " "),
        None if at.is_none() => "room".to_owned(),
        None => shape.kind().name().to_owned(),
    };
    let (id, name) = Namer::for_rooms_of(level).id_and_name(&like);
    Room {
        name: Some(name),
        // A prefab that is put on a cell is not turned, so it lies as it was painted.
        turn: shape.prefab_name().and(at).map(|_| 0),
        ..Room::new(id, at, shape)
    }
}

/// Gives a room another shape, and drops what only the old one can have.
pub fn reshape(room: &mut Room, shape: Shape) {
    if shape.prefab_name().is_none() {
        room.turn = None;
    }
    room.shape = shape;
}

/// Gives a room a name, and an id to match if that is free. Returns its id.
pub fn christen(level: &mut Level, id: &Text, name: Text) -> Text {
    let Some(mut room) = level.room(id).cloned() else {
        return id.clone();
    };
    let new_id = Text::from(id_from(&name));
    room.name = Some(name);
    put(level, room);
    if RoomNames::of(level).by_id(&new_id).is_ok() {
        return id.clone();
    }
    references::change_ids(level, &[(id.clone(), new_id.clone())].into_iter().collect());
    new_id
}

/// The listed rooms that have most of their cells in a region on this seed.
pub fn within(generated: &Generated, region: &Region) -> Vec<RoomIndex> {
    let layout = &generated.layout;
    let mut inside = vec![0; layout.listed_count()];
    for cell in region.within(layout.size().area()).cells() {
        if let Some(room) = layout.listed(layout.node_at(cell)) {
            inside[room.index()] += 1;
        }
    }
    let rooms = (0..inside.len()).map(RoomIndex::new);
    rooms
        .filter(|&room| 2 * inside[room.index()] > layout.cells_in(room.into()))
        .collect()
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
        graph_at: None,
        ..room.clone()
    }
}

/// Puts a changed room in the place of the one with its id, or adds it if there is none.
pub fn put(level: &mut Level, room: Room) {
    let Some(index) = level.room_index(&room.id) else {
        if room.at.is_some() {
            insert_ahead_of_floating(level, [room]);
        } else {
            keeping_checks(level, |level| level.graph.rooms.push(room));
        }
        return;
    };
    let old = &level.graph.rooms[index];
    let stops_floating = old.at.is_none() && room.at.is_some();
    let first_floating = stops_floating.then(|| first_floating(level));
    let stays_put = old.at == room.at
        && old.shape == room.shape
        && old.seed == room.seed
        && old.turn == room.turn;
    let is_repainted = old.shape != room.shape && !room.touch_ups.is_empty();
    let old_cells: Option<Region> = old
        .painted_cells(level.size())
        .filter(|_| is_repainted)
        .map(Iterator::collect);
    let keeps_its_name = old.name == room.name;
    if !stays_put {
        links::release_corridors_of(level, &room.id);
    }
    if keeps_its_name {
        *level.graph.rooms.edit(index.index()) = room;
    } else {
        keeping_checks(level, |level| *level.graph.rooms.edit(index.index()) = room);
    }
    if let Some(old_cells) = old_cells {
        touch_ups::follow_painted_cells(level, index, &old_cells);
    }
    if let Some(place) = first_floating {
        level.graph.rooms.shift(index.index(), place);
    }
}

/// Adds rooms where no floating room takes their cells.
pub fn insert_ahead_of_floating(level: &mut Level, rooms: impl IntoIterator<Item = Room>) {
    let place = first_floating(level);
    let rooms: Vec<Arc<Room>> = rooms.into_iter().map(Arc::new).collect();
    keeping_checks(level, |level| {
        level.graph.rooms.splice(place..place, &rooms)
    });
}

/// The place in the list of the first room that floats, or else the list's end.
fn first_floating(level: &Level) -> usize {
    let place = level.graph.rooms.iter().position(|room| room.at.is_none());
    place.unwrap_or(level.graph.rooms.len())
}

/// The room with the origin that it has on this seed, and its prefab and turn. None if it has none.
pub fn fixed(room: &Room, generated: &Generated) -> Option<Room> {
    let index = generated.level.room_index(&room.id)?;
    let mut room = room.clone();
    room.at = Some(generated.built(index).origin?);
    room.within = None;
    if let Some(prefab) = generated.layout.placed(index).prefab() {
        room.shape = Shape::prefab(prefab.id.clone());
        room.turn = Some(prefab.turn);
    }
    Some(room)
}

/// The room as a `Painted` one with the cells that it has on this seed. None if it has none.
///
/// A prefab stays one, for the sake of its walls and markers, and gets a seed of its own.
pub fn frozen(room: &Room, generated: &Generated) -> Option<Room> {
    if room.shape.prefab_name().is_some() {
        let seed = room.seed.or(Some(generated.floor_seed));
        return Some(Room {
            seed,
            ..fixed(room, generated)?
        });
    }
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

/// The level with every room and corridor kept as a layout of it has them, so that one room can be moved by itself.
/// The doors of that room are still left to the seed. A plan is kept first.
pub fn all_kept(level: &Level, generated: &Generated, moved: &Text) -> Level {
    if let Some(listed) = generated.kept_plan() {
        return all_kept(&listed, &listed.grown(), moved);
    }
    let rooms = Vec::from_iter(level.indexed_rooms().map(|(index, _)| index));
    let mut kept = level.clone();
    Kept::of(generated, &rooms).write_to(&mut kept);
    let node = level.room_index(moved).map(Node::from);
    let mut place = 0;
    kept.graph.doors.retain(|door| {
        place += 1;
        let is_its = |edge| generated.layout.nodes_at(edge).map(Some).contains(&node);
        place <= level.graph.doors.len() || !door.place.edge().is_some_and(is_its)
    });
    kept
}

/// Turns all that the seed decided into paint, `Painted` rooms, pins and placed markers.
pub fn bake(level: &mut Level, report: &Report) {
    let mut baked = Snapshot::of(report).to_level();
    baked.settings.name = level.settings.name.clone();
    baked.settings.seed = level.settings.seed;
    baked.settings.looks = level.settings.looks.clone();
    baked.stars = level.stars.clone();
    baked.settings.floors = level.settings.floors;
    baked.settings.first_depth = level.settings.first_depth;
    baked.settings.nesting = level.settings.nesting;
    baked.settings.depth = level.settings.depth;
    // Checks go on finding the rooms of a plan by what those were made of.
    let names = RoomNames::of(report.level());
    baked.graph.rooms.edit_all(|room| {
        let grown = names
            .by_id(&room.id)
            .map(|index| &report.level().graph.rooms[index]);
        room.made = grown.ok().and_then(|grown| grown.made.clone());
    });
    baked.settings.next = level.settings.next.clone();
    baked.settings.uses = level.settings.uses.clone();
    baked.used = level.used.clone();
    baked.definitions = level.definitions.clone();
    baked.renamed = level.renamed.clone();
    keeping_checks(level, |level| *level = baked);
    // The markers that tables gave are listed one by one now, so nothing is spent any more.
    level.checks.retain(|check| {
        let measure = check.parse::<Condition>().map(|it| it.measure);
        !matches!(measure, Ok(Measure::Named(NamedMetric::Spent, _)))
    });
}

/// Leaves rooms and their corridors to the seed again. A painted room cannot float, and stays.
pub fn let_float(level: &mut Level, ids: &[Text]) {
    level.graph.rooms.edit_where(
        |room| ids.contains(&room.id) && room.shape.about().can_float,
        |room| {
            room.at = None;
            room.seed = None;
            room.turn = None;
        },
    );
    for id in ids {
        links::release_corridors_of(level, id);
    }
}
