//! Edits of doors. They are seen in a layout, and kept as overrides in the level.

use hedgerow_core::grid::Edge;
use hedgerow_core::layout::{Door, DoorCause, Generated, Layout, Node};
use hedgerow_core::level::{DoorKind, DoorOverride, DoorPlace, Level};

pub fn find<'a>(level: &'a Level, place: &DoorPlace) -> Option<&'a DoorOverride> {
    let place = place.unordered();
    level
        .graph
        .doors
        .iter()
        .find(|door| door.place.unordered() == place)
}

/// Adds an override, or replaces the one of its place.
pub fn put(level: &mut Level, door: DoorOverride) {
    let place = door.place.unordered();
    let index = level
        .graph
        .doors
        .iter()
        .position(|other| other.place.unordered() == place);
    match index {
        Some(index) => *level.graph.doors.edit(index) = door,
        None => level.graph.doors.push(door),
    }
}

pub fn remove(level: &mut Level, place: &DoorPlace) {
    let place = place.unordered();
    level
        .graph
        .doors
        .retain(|door| door.place.unordered() != place);
}

/// The pair of listed rooms that meet at an edge. Halls have no ids that last, so they have no such place.
pub fn between(layout: &Layout, edge: Edge) -> Option<DoorPlace> {
    let [a, b] = layout.nodes_at(edge).map(|node| layout.room_of(node));
    let (a, b) = (a?, b?);
    if a.is_hall() || b.is_hall() || !layout.is_border(edge) || link_at(layout, edge).is_some() {
        return None;
    }
    Some(DoorPlace::Between(a.id().into(), b.id().into()))
}

/// The place in the level's list of the link that an edge is a mouth of.
pub fn link_at(layout: &Layout, edge: Edge) -> Option<usize> {
    let nodes = layout.nodes_at(edge);
    layout.links().iter().position(|link| match link.hall {
        Some(hall) => {
            nodes.contains(&hall) && link.rooms.iter().any(|&room| nodes.contains(&room.into()))
        }
        None => is_same_pair(link.rooms.map(Node::from), nodes),
    })
}

/// The doors of the border that an edge is on.
fn doors_of_border(layout: &Layout, edge: Edge) -> impl Iterator<Item = &Door> {
    let rooms = layout.nodes_at(edge);
    let doors = layout.doors().iter();
    doors.filter(move |door| is_same_pair(door.rooms, rooms))
}

/// The override that has, or would have, the say on a door.
pub fn override_of(generated: &Generated, door: &Door) -> DoorOverride {
    if let DoorCause::Override(index) = door.cause {
        return generated.level.graph.doors[index as usize].clone();
    }
    let place = between(&generated.layout, door.edge).unwrap_or(DoorPlace::pin(door.edge));
    DoorOverride {
        open: door.open && door.kind != DoorKind::Archway,
        frame: door.frame,
        ..DoorOverride::new(place, door.kind.clone())
    }
}

/// An edge of the border that a place is on: that of its door, if it has one.
pub fn edge_of(generated: &Generated, place: &DoorPlace) -> Option<Edge> {
    let layout = &*generated.layout;
    let Some([a, b]) = place.rooms() else {
        return place.edge().filter(|&edge| layout.is_border(edge));
    };
    let rooms = [
        generated.level.room_index(a)?.into(),
        generated.level.room_index(b)?.into(),
    ];
    let door = layout
        .doors()
        .iter()
        .find(|door| is_same_pair(door.rooms, rooms));
    door.map(|door| door.edge)
        .or_else(|| border(generated, rooms).first().copied())
}

pub fn is_same_pair(one: [Node; 2], other: [Node; 2]) -> bool {
    Node::pair(one) == Node::pair(other)
}

/// Every edge at which two rooms meet. A border that is sealed edge by edge has none to offer.
pub fn border(generated: &Generated, rooms: [Node; 2]) -> Vec<Edge> {
    if generated.borders.candidates(rooms) == Some(0) {
        return Vec::new();
    }
    generated.borders.edges(&generated.layout, rooms)
}

/// Pins a door to another edge of its border.
pub fn pin(level: &mut Level, layout: &Layout, door: &DoorOverride, edge: Edge) {
    move_to(level, layout, door, DoorPlace::pin(edge));
}

/// Gives a door another place on its border, where it opens from the same room.
pub fn move_to(level: &mut Level, layout: &Layout, door: &DoorOverride, mut place: DoorPlace) {
    let first_room = |place: &DoorPlace| match place {
        DoorPlace::Between(id, _) => Some(id.to_string()),
        DoorPlace::At(cell, _) => Some(layout.room_at(*cell)?.id().into_owned()),
    };
    if door.kind.has_direction() && first_room(&place) != first_room(&door.place) {
        place = reversed(&place);
    }
    remove(level, &door.place);
    put(
        level,
        DoorOverride {
            place,
            ..door.clone()
        },
    );
}

pub fn reversed(place: &DoorPlace) -> DoorPlace {
    match place.clone() {
        DoorPlace::Between(a, b) => DoorPlace::Between(b, a),
        DoorPlace::At(a, b) => DoorPlace::At(b, a),
    }
}

/// Pins one more door to a border. A pin takes the place of the chosen door, so that is pinned where it stands.
pub fn add(level: &mut Level, generated: &Generated, edge: Edge, kind: DoorKind) {
    let kind = kind_for_border(generated, edge, kind);
    for door in doors_of_border(&generated.layout, edge) {
        let chosen = override_of(generated, door);
        if chosen.place.rooms().is_some() || find(level, &chosen.place).is_none() {
            pin(level, &generated.layout, &chosen, door.edge);
        }
    }
    remove_pair_override(level, &generated.layout, edge);
    put(level, DoorOverride::new(DoorPlace::pin(edge), kind));
}

/// The kind of a new door. It has the lock of a gate or of the border's other doors, so that it
/// is no way round them. Any other gate takes the place of a plain door only.
fn kind_for_border(generated: &Generated, edge: Edge, wanted: DoorKind) -> DoorKind {
    let layout = &*generated.layout;
    let rooms = layout.nodes_at(edge).map(|node| layout.listed(node));
    let rooms = rooms.into_iter().flatten();
    let mut gates = rooms.filter_map(|room| generated.level.graph.rooms[room].gate.as_ref());
    let others = doors_of_border(layout, edge).map(Door::kind);
    if let Some(lock) = gates
        .clone()
        .chain(others)
        .find(|kind| kind.key().is_some())
    {
        return lock.clone();
    }
    match gates.next() {
        Some(gate) if wanted == DoorKind::Door => gate.clone(),
        _ => wanted,
    }
}

fn remove_pair_override(level: &mut Level, layout: &Layout, edge: Edge) {
    if let Some(place) = between(layout, edge) {
        remove(level, &place);
    }
}

/// Leaves the border that an edge is on to the seed again.
pub fn release(level: &mut Level, generated: &Generated, edge: Edge) {
    let layout = &*generated.layout;
    let is_on_border = |pin| is_same_pair(layout.nodes_at(pin), layout.nodes_at(edge));
    level
        .graph
        .doors
        .retain(|door| !door.place.edge().is_some_and(is_on_border));
    remove_pair_override(level, layout, edge);
}

/// Leaves the border that an edge is on without a door. Returns the override that stands for the seal.
pub fn seal(level: &mut Level, generated: &Generated, edge: Edge) -> DoorPlace {
    release(level, generated, edge);
    if let Some(pair) = between(&generated.layout, edge) {
        level
            .graph
            .doors
            .push(DoorOverride::new(pair.clone(), DoorKind::Sealed));
        return pair;
    }
    for edge in border(generated, generated.layout.nodes_at(edge)) {
        level
            .graph
            .doors
            .push(DoorOverride::new(DoorPlace::pin(edge), DoorKind::Sealed));
    }
    DoorPlace::pin(edge)
}

/// Removes one of a border's several doors, or seals the border if it has only this one.
pub fn erase(level: &mut Level, generated: &Generated, edge: Edge) {
    let layout = &*generated.layout;
    if layout.door_on(edge).is_some() && doors_of_border(layout, edge).count() > 1 {
        remove(level, &DoorPlace::pin(edge));
    } else {
        seal(level, generated, edge);
    }
}
