//! Edits of links. A link is known by its two rooms, in either order.

use rustc_hash::FxHashSet;

use super::{Parts, doors};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Generated, LinkState};
use hedgerow_core::level::{DoorKind, DoorPlace, Level, Link, LinkFrom, RoomNames, Text};

pub type Ends = [Text; 2];

/// A link that starts from `Any` is known by its `to` alone, which stands at both ends.
pub fn ends(link: &Link) -> Ends {
    [
        link.from.room().unwrap_or(&link.to).clone(),
        link.to.clone(),
    ]
}

pub fn position(level: &Level, [a, b]: &Ends) -> Option<usize> {
    let joins = |link: &Link| {
        let [from, to] = &ends(link);
        (from == a && to == b) || (from == b && to == a)
    };
    level.graph.links.iter().position(joins)
}

/// The ids of the rooms that have a link.
pub fn linked_rooms(parts: &impl Parts) -> FxHashSet<Text> {
    parts.graph().links.iter().flat_map(ends).collect()
}

/// Links two rooms, unless they are linked. The link takes over the door that was set between them.
pub fn add(level: &mut Level, ends: Ends) {
    if position(level, &ends).is_some() {
        return;
    }
    let [from, to] = ends;
    let place = DoorPlace::Between(from.clone(), to.clone());
    let mut link = Link::new(from, to);
    if let Some(door) = doors::find(level, &place)
        && door.kind != DoorKind::Sealed
    {
        link.door = Some(door.kind.clone());
        link.open = door.open;
    }
    doors::remove(level, &place);
    // An optional room is entered by exactly one link.
    let is_optional = |id: &str| level.room(id).is_some_and(|room| room.chance.is_some());
    let is_entered = |id: &str| level.graph.links.iter().any(|link| *link.to == *id);
    if (is_optional(&link.to) && is_entered(&link.to))
        || link
            .from
            .room()
            .is_some_and(|from| is_optional(from) && !is_entered(from))
    {
        reverse(&mut link);
    }
    level.graph.links.push(link);
}

pub fn reverse(link: &mut Link) {
    if let LinkFrom::Room(from) = &mut link.from {
        std::mem::swap(from, &mut link.to);
    }
}

pub fn change(level: &mut Level, ends: &Ends, change: impl FnOnce(&mut Link)) {
    if let Some(index) = position(level, ends) {
        change(level.graph.links.edit(index));
    }
}

pub fn remove(level: &mut Level, ends: &Ends) {
    if let Some(index) = position(level, ends) {
        level.graph.links.remove(index);
        settle(level);
    }
}

/// Leaves the corridors of a room to the seed again.
pub fn release_corridors_of(level: &mut Level, id: &Text) {
    level.graph.links.edit_where(
        |link| link.cells.is_some() && link.ids().any(|own| own == id),
        |link| link.cells = None,
    );
}

/// Makes the links agree with the rooms. Those of a missing room go, a corridor stays kept only
/// between rooms with origins, and an optional room that is no longer entered is always there.
pub fn settle(parts: &mut impl Parts) {
    if parts.graph().links.is_empty() {
        return;
    }
    let before = parts.clone();
    let names = RoomNames::in_graph(before.graph());
    let room = |id: &Text| {
        names
            .by_id(id)
            .ok()
            .map(|index| &before.graph().rooms[index])
    };
    parts
        .graph_mut()
        .links
        .retain(|link| link.ids().all(|id| room(id).is_some()));

    let is_fixed = |id: &Text| room(id).is_some_and(|room| room.at.is_some());
    let is_on_map = |cells: &[Cell]| cells.iter().all(|&cell| before.size().contains(cell));
    parts.graph_mut().links.edit_where(
        |link| match &link.cells {
            Some(cells) => !(link.ids().all(is_fixed) && is_on_map(cells)),
            None => false,
        },
        |link| link.cells = None,
    );

    let linked = linked_rooms(parts);
    let entered: FxHashSet<Text> = parts
        .graph()
        .links
        .iter()
        .map(|link| link.to.clone())
        .collect();
    parts.graph_mut().rooms.edit_where(
        |room| room.chance.is_some() && linked.contains(&room.id) && !entered.contains(&room.id),
        |room| room.chance = None,
    );
}

/// The link whose corridor or tunnel has a cell on this seed.
pub fn at(generated: &Generated, cell: Cell) -> Option<Ends> {
    let mut placed = generated.layout.links().iter();
    let index =
        placed.position(|link| link.state == LinkState::Made && link.cells.contains(&cell))?;
    generated.level.graph.links.get(index).map(ends)
}
