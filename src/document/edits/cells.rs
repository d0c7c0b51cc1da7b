//! Edits of a part of the map, with all that stands on it.

use rustc_hash::FxHashSet;

use super::references::remove_rooms;
use crate::document::Region;
use crate::grid::{Mapping, Size};
use crate::level::{DoorOverride, Level, Marker, Paint, PaintMap, Room};

pub fn paint(map: &mut PaintMap, region: &Region, paint: Paint) {
    for strip in region.strips() {
        map.fill(strip, paint);
    }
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

/// Whether a door is pinned inside a region.
pub fn carries_door(region: &Region, door: &DoorOverride) -> bool {
    let edge = door.place.edge();
    edge.is_some_and(|edge| edge.cells().into_iter().all(|cell| region.contains(cell)))
}

/// Whether a marker is placed at a cell of a region.
pub fn carries_marker(region: &Region, marker: &Marker) -> bool {
    let cell = marker.place.cell();
    cell.is_some_and(|cell| region.contains(cell))
}

/// Makes a region Blank, and removes what it carries.
pub fn clear(level: &mut Level, region: &Region) {
    let size = level.size();
    paint(&mut level.paint, region, Paint::Blank);
    remove_rooms(level, |room| carries_room(region, room, size));
    level.doors.retain(|door| !carries_door(region, door));
    level
        .markers
        .retain(|marker| !carries_marker(region, marker));
}

/// Moves a region with what it carries, and leaves Blank behind. Rooms keep their place in the list.
pub(in crate::document) fn carry(level: &mut Level, region: &Region, mapping: Mapping) {
    let size = level.size();
    let source = level.paint.clone();
    paint(&mut level.paint, region, Paint::Blank);
    mapping.paint(&source, region, &mut level.paint);
    level.rooms.edit_where(
        |room| carries_room(region, room, size),
        |room| mapping.room(room, size),
    );
    level
        .doors
        .edit_where(|door| carries_door(region, door), |door| mapping.door(door));
    level.markers.edit_where(
        |marker| carries_marker(region, marker),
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

/// Cuts down or removes what has left the map.
pub(in crate::document) fn settle(level: &mut Level) {
    let size = level.size();
    let is_off = |room: &Room| match room.at {
        Some(at) => !size.contains(at),
        None => room.range(size).is_empty(),
    };
    level.rooms.edit_where(is_off, |room| cut_down(room, size));
    remove_rooms(level, is_off);
    level
        .markers
        .retain(|marker| marker.place.cell().is_none_or(|cell| size.contains(cell)));
    settle_doors(level);
}

/// Of two overrides of one place, the later stays.
fn settle_doors(level: &mut Level) {
    let size = level.size();
    let mut places = FxHashSet::default();
    let mut is_kept = Vec::new();
    for door in level.doors.iter().rev() {
        let edge = door.place.edge();
        let is_on_map =
            edge.is_none_or(|edge| edge.cells().iter().all(|&cell| size.contains(cell)));
        is_kept.push(is_on_map && places.insert(door.place.unordered()));
    }
    level.doors.retain(|_| is_kept.pop() == Some(true));
}

/// Gives a room whose origin is off the map the part that is still on it, if its shape has one.
fn cut_down(room: &mut Room, size: Size) {
    if let Some(at) = room.at
        && let Some(origin) = room.shape.editing_mut().cut_down(at, size)
    {
        room.at = Some(origin);
    }
}
