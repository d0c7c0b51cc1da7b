//! Edits of a part of the map, with all that stands on it.

use rustc_hash::FxHashSet;

use super::references::remove_rooms;
use super::{Parts, links};
use crate::document::{EditLayer, EditLayers, Region};
use hedgerow_core::grid::{Mapping, Size};
use hedgerow_core::level::{DoorOverride, Kit, Level, MarkerPlace, Paint, PaintMap, Room};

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

/// Whether a marker or a patch is placed at a cell of a region.
pub fn carries_place(region: &Region, place: &MarkerPlace) -> bool {
    place.cell().is_some_and(|cell| region.contains(cell))
}

/// Makes a region Blank, and removes what it carries, on the layers that are free.
pub fn clear(level: &mut Level, region: &Region, layers: &EditLayers) {
    let size = level.size();
    layers.clear(&mut level.layers, region);
    if layers.is_free(EditLayer::Ground) {
        level
            .graph
            .patches
            .retain(|patch| !carries_place(region, &patch.place));
    }
    if layers.is_free(EditLayer::Rooms) {
        remove_rooms(level, |room| carries_room(region, room, size));
    }
    if layers.is_free(EditLayer::Doors) {
        level.graph.doors.retain(|door| !carries_door(region, door));
    }
    if layers.is_free(EditLayer::Markers) {
        level
            .graph
            .markers
            .retain(|marker| !carries_place(region, &marker.place));
    }
}

/// Moves a region with what it carries on the layers that are free, and leaves Blank behind. Rooms
/// keep their place in the list.
pub(in crate::document) fn carry(
    level: &mut Level,
    region: &Region,
    mapping: Mapping,
    layers: &EditLayers,
) {
    let source = level.layers.clone();
    let kit = Kit::of(level);
    layers.clear(&mut level.layers, region);
    layers.copy(&source, region, mapping, &mut level.layers);
    if layers.is_free(EditLayer::Ground) {
        level.graph.patches.edit_where(
            |patch| carries_place(region, &patch.place),
            |patch| mapping.patch(patch),
        );
    }
    if layers.is_free(EditLayer::Rooms) {
        carry_rooms(level, region, mapping, &kit);
    }
    if layers.is_free(EditLayer::Doors) {
        level
            .graph
            .doors
            .edit_where(|door| carries_door(region, door), |door| mapping.door(door));
    }
    if layers.is_free(EditLayer::Markers) {
        level.graph.markers.edit_where(
            |marker| carries_place(region, &marker.place),
            |marker| mapping.marker(marker, &kit),
        );
    }
    settle(level);
}

/// A kept corridor goes along with both of its rooms, and is left to the seed if only one goes.
fn carry_rooms(level: &mut Level, region: &Region, mapping: Mapping, kit: &Kit) {
    let size = level.size();
    let mut carried = FxHashSet::default();
    level.graph.rooms.edit_where(
        |room| carries_room(region, room, size),
        |room| {
            mapping.room(room, size, kit);
            carried.insert(room.id.clone());
        },
    );
    level.graph.links.edit_all(
        |link| match links::ends(link).map(|id| carried.contains(&id)) {
            [true, true] => mapping.link(link),
            [false, false] => {}
            _ => link.cells = None,
        },
    );
}

/// Cuts down or removes what has left the map.
pub(in crate::document) fn settle(parts: &mut impl Parts) {
    let size = parts.size();
    let is_off = |room: &Room| match room.at {
        Some(at) => !size.contains(at),
        None => room.range(size).is_empty(),
    };
    parts
        .graph_mut()
        .rooms
        .edit_where(is_off, |room| cut_down(room, size));
    remove_rooms(parts, is_off);
    let is_on_map = |place: &MarkerPlace| place.cell().is_none_or(|cell| size.contains(cell));
    parts
        .graph_mut()
        .markers
        .retain(|marker| is_on_map(&marker.place));
    parts
        .graph_mut()
        .patches
        .retain(|patch| is_on_map(&patch.place));
    links::settle(parts);
    settle_doors(parts);
}

/// Of two overrides of one place, the later stays.
fn settle_doors(parts: &mut impl Parts) {
    let size = parts.size();
    let mut places = FxHashSet::default();
    let mut is_kept = Vec::new();
    for door in parts.graph().doors.iter().rev() {
        let edge = door.place.edge();
        let is_on_map =
            edge.is_none_or(|edge| edge.cells().iter().all(|&cell| size.contains(cell)));
        is_kept.push(is_on_map && places.insert(door.place.unordered()));
    }
    parts
        .graph_mut()
        .doors
        .retain(|_| is_kept.pop() == Some(true));
}

/// Gives a room whose origin is off the map the part that is still on it, if its shape has one.
fn cut_down(room: &mut Room, size: Size) {
    if let Some(at) = room.at
        && let Some(origin) = room.shape.editing_mut().cut_down(at, size)
    {
        room.at = Some(origin);
    }
}
