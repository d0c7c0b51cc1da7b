//! Edits of a part of the map with all that stands on it, and of the map's frame.

use rustc_hash::FxHashSet;

use super::references::remove_rooms;

use crate::document::{Region, Turn};
use crate::grid::{Area, Cell, Mapping, Size};
use crate::level::{DoorPlace, Level, Paint, PaintMap, Room};

pub fn paint(map: &mut PaintMap, region: &Region, paint: Paint) {
    region.strips().for_each(|strip| map.fill(strip, paint));
}

/// A region carries a room by its origin, a painted one by all its cells, and a floating one by its whole range.
pub fn carries_room(region: &Region, room: &Room, size: Size) -> bool {
    if let Some(cells) = room.painted_cells(size) {
        let mut cells = cells.peekable();
        return cells.peek().is_some() && cells.all(|cell| region.contains(cell));
    }
    match room.at {
        Some(at) => region.contains(at),
        None => region.covers(room.range(size)),
    }
}

fn carries_door(region: &Region, place: &DoorPlace) -> bool {
    place
        .edge()
        .is_some_and(|edge| edge.cells().into_iter().all(|cell| region.contains(cell)))
}

/// Makes a region Blank, and removes what it carries.
pub fn clear(level: &mut Level, region: &Region) {
    let size = level.size();
    paint(&mut level.paint, region, Paint::Blank);
    remove_rooms(level, |room| carries_room(region, room, size));
    level
        .doors
        .retain(|door| !carries_door(region, &door.place));
    level.markers.retain(|marker| {
        !marker
            .place
            .cell()
            .is_some_and(|cell| region.contains(cell))
    });
}

/// Moves a region with what it carries, and leaves Blank behind. Rooms keep their place in the list.
pub(in crate::document) fn carry(level: &mut Level, region: &Region, mapping: Mapping) {
    let (source, size) = (level.paint.clone(), level.size());
    paint(&mut level.paint, region, Paint::Blank);
    mapping.paint(&source, region, &mut level.paint);
    level.rooms.edit_where(
        |room| carries_room(region, room, size),
        |room| mapping.room(room, size),
    );
    level.doors.edit_where(
        |door| carries_door(region, &door.place),
        |door| mapping.door(door),
    );
    level.markers.edit_where(
        |marker| {
            marker
                .place
                .cell()
                .is_some_and(|cell| region.contains(cell))
        },
        |marker| mapping.marker(marker),
    );
    settle(level);
}

/// Moves every room, pin and marker of a level that had this size.
pub(in crate::document) fn map_items(level: &mut Level, mapping: Mapping, size: Size) {
    level.rooms.edit_all(|room| mapping.room(room, size));
    level.doors.edit_all(|door| mapping.door(door));
    level.markers.edit_all(|marker| mapping.marker(marker));
}

/// Makes `area`, which may reach off the map, the whole map. What stays looks as it did.
pub fn reframe(level: &mut Level, area: Area, outside: Paint) {
    let (size, offset) = (level.size(), &mut level.looks.decor.offset);
    *offset = (
        offset.0.wrapping_add(area.left),
        offset.1.wrapping_add(area.top),
    );
    level.paint = level.paint.framed(area, outside);
    map_items(
        level,
        Mapping {
            from: area,
            to: Cell::default(),
            turn: Turn::default(),
        },
        size,
    );
    settle(level);
}

/// The outermost cells of a rectangle.
fn rim(area: Area) -> Region {
    Region::from(area).without(&area.grown(-1).into())
}

pub fn has_border_wall(level: &Level) -> bool {
    rim(level.size().area())
        .cells()
        .all(|cell| level.paint.get(cell) == Some(Paint::Wall))
}

/// As [`reframe`], and the wall around the old map moves to the new one's rim.
pub fn reframe_with_border(level: &mut Level, area: Area, outside: Paint) {
    let old_rim = rim(level.size().area());
    paint(&mut level.paint, &old_rim, outside);
    reframe(level, area, outside);
    paint(&mut level.paint, &rim(area.size().area()), Paint::Wall);
}

/// Cuts down or removes what has left the map. Of two pins on one edge, the later stays.
pub(in crate::document) fn settle(level: &mut Level) {
    let size = level.size();
    let is_off = |room: &Room| room.at.is_some_and(|at| !size.contains(at));
    level.rooms.edit_where(is_off, |room| cut_down(room, size));
    remove_rooms(level, |room| {
        is_off(room) || room.at.is_none() && room.range(size).is_empty()
    });
    level
        .markers
        .retain(|marker| marker.place.cell().is_none_or(|cell| size.contains(cell)));
    let mut pinned = FxHashSet::default();
    let mut is_kept = |place: &DoorPlace| {
        place.edge().is_none_or(|edge| {
            edge.cells().iter().all(|&cell| size.contains(cell)) && pinned.insert(edge)
        })
    };
    let mut kept: Vec<bool> = level
        .doors
        .iter()
        .rev()
        .map(|door| is_kept(&door.place))
        .collect();
    level.doors.retain(|_| kept.pop().unwrap_or(true));
}

/// Gives a room whose origin is off the map the part that is still on it, if its shape has one.
fn cut_down(room: &mut Room, size: Size) {
    if let Some(at) = room.at
        && let Some(origin) = room.shape.editing_mut().cut_down(at, size)
    {
        room.at = Some(origin);
    }
}
