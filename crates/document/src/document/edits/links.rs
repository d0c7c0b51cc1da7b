//! Edits of links, and the way from a seed's links back to those that the level lists.

use rustc_hash::FxHashSet;

use super::{Parts, doors};
use crate::document::{LinkId, Picked};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Generated, LinkSource, LinkState, Listed};
use hedgerow_core::level::{
    Any, DoorKind, DoorPlace, Level, Link, LinkFrom, Room, RoomNames, Text,
};

/// The ids of its two rooms. A link that starts from `Any` room has its `to` twice.
pub fn ends(link: &Link) -> [Text; 2] {
    [
        link.from.room().unwrap_or(&link.to).clone(),
        link.to.clone(),
    ]
}

/// The ids of the rooms that a link names.
pub fn linked_rooms(parts: &impl Parts) -> FxHashSet<Text> {
    parts
        .graph()
        .links
        .iter()
        .flat_map(Link::ids)
        .cloned()
        .collect()
}

/// Links two rooms unless they are linked, and returns that link. It takes over the door that was set between them.
pub fn add(level: &mut Level, [from, to]: [Text; 2]) -> LinkId {
    let has = |id: &str, test: fn(&Room) -> bool| level.room(id).is_some_and(test);
    // A row or a pattern is entered at one room and left at another, so a link back closes a ring.
    let has_two_ends = has(&from, Room::stands_for_others) || has(&to, Room::stands_for_others);
    // An optional room is entered by exactly one link, and so is each copy of a room.
    let takes_one_link = |id: &str| has(id, |room| room.chance.is_some() || room.count.is_some());
    let is_entered = |id: &str| level.graph.links.iter().any(|link| *link.to == *id);
    let is_reversed =
        (takes_one_link(&to) && is_entered(&to)) || (takes_one_link(&from) && !is_entered(&from));
    let forwards = LinkId::between(from.clone(), to.clone());
    let backwards =
        (is_reversed || !has_two_ends).then(|| LinkId::between(to.clone(), from.clone()));
    let mut same = [forwards].into_iter().chain(backwards);
    if let Some(id) = same.find(|id| id.position(&level.graph).is_some()) {
        return id;
    }
    let place = DoorPlace::Between(from.clone(), to.clone());
    let [from, to] = if is_reversed { [to, from] } else { [from, to] };
    let mut link = Link::new(leaving(level, from), to);
    if let Some(door) = doors::find(level, &place)
        && door.kind != DoorKind::Sealed
    {
        link.door = Some(door.kind.clone());
        link.open = door.open;
    }
    doors::remove(level, &place);
    level.graph.links.push(link);
    LinkId::of(&level.graph, level.graph.links.len() - 1)
}

/// Where a link starts that leaves a room. Of a room with copies, the seed chooses one.
pub fn leaving(level: &Level, id: Text) -> LinkFrom {
    match level.room(&id).and_then(|room| room.count) {
        Some(_) => Any::named(id).into(),
        None => id.into(),
    }
}

/// Swaps its ends. One that starts from `Any` room stays as it is.
pub fn reverse(link: &mut Link) {
    if let LinkFrom::Room(from) = &mut link.from {
        std::mem::swap(from, &mut link.to);
    }
}

/// Changes a link and drops what it can then no longer have. Returns it as it is known afterwards.
pub fn change(level: &mut Level, id: &LinkId, change: impl FnOnce(&mut Link)) -> LinkId {
    let Some(index) = id.position(&level.graph) else {
        return id.clone();
    };
    let link = level.graph.links.edit(index);
    change(link);
    if !can_bring_a_key(link) {
        link.key = None;
    }
    if link.from.any().is_some() {
        link.chance = None;
        link.cells = None;
    }
    LinkId::of(&level.graph, index)
}

/// Whether its door is a lock that is shut.
pub fn can_bring_a_key(link: &Link) -> bool {
    !link.open && matches!(link.door, Some(DoorKind::Locked(_) | DoorKind::SmallLock))
}

pub fn remove(level: &mut Level, id: &LinkId) {
    if let Some(index) = id.position(&level.graph) {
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

/// The place among this seed's links of the one whose corridor or tunnel has a cell.
pub fn at(generated: &Generated, cell: Cell) -> Option<usize> {
    let mut placed = generated.layout.links().iter();
    placed.position(|link| link.state == LinkState::Made && link.cells.contains(&cell))
}

/// What a link of a seed was made of, by its place in one of the level's own lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Link(usize),
    Loop(usize),
    /// The link is inside the row or the pattern that this room stands for.
    Room(usize),
}

/// `link` is a place among this seed's links.
pub fn origin(generated: &Generated, link: usize) -> Origin {
    let loops = &generated.linking.loops;
    if let Some(number) = link.checked_sub(generated.level.graph.links.len() - loops.len()) {
        return Origin::Loop(loops[number]);
    }
    let Some(expansion) = &generated.expansion else {
        return Origin::Link(link);
    };
    match expansion.links[link] {
        LinkSource::Link(Listed {
            pattern: None,
            index,
        }) => Origin::Link(index),
        LinkSource::Link(_) | LinkSource::Row(_) => {
            let [_, to] = generated.layout.links()[link].rooms;
            Origin::Room(expansion.rooms[to.index()].outermost.index())
        }
    }
}

/// What a click on one of this seed's links picks: a link of the level, a loop, or the row or pattern that it is inside.
pub fn picked_by(generated: &Generated, link: usize) -> Picked {
    let listed = &generated.plan.graph;
    match origin(generated, link) {
        Origin::Link(index) => Picked::Link(LinkId::of(listed, index)),
        Origin::Loop(index) => Picked::Loop(index),
        Origin::Room(index) => Picked::Room(listed.rooms[index].id.clone()),
    }
}

/// The places among this seed's links of those that a link or a loop has become.
pub fn made_of(generated: &Generated, picked: &Picked) -> Vec<usize> {
    let wanted = match picked {
        Picked::Link(id) => id.position(&generated.plan.graph).map(Origin::Link),
        &Picked::Loop(index) => Some(Origin::Loop(index)),
        _ => None,
    };
    let Some(wanted) = wanted else {
        return Vec::new();
    };
    let links = 0..generated.layout.links().len();
    links
        .filter(|&link| origin(generated, link) == wanted)
        .collect()
}
