//! The rules for links and loops, and for the optional rooms and copies among them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Sets, Size};
use crate::level::fault::{Checked, check_each, check_length, check_on_map, check_width};
use crate::level::limits::MAX_DEFINITIONS;
use crate::level::props::check_props;
use crate::level::{
    Depths, DoorKind, Fault, Graph, Link, LinkKind, Loop, MAX_LOOPS, MarkerKind, Room, RoomIndex,
    RoomNames, Text,
};
use crate::store::quoted;

pub type LinkedPairs = FxHashSet<[RoomIndex; 2]>;

/// Sorts two rooms, so that both orders give the same pair.
pub fn pair(one: RoomIndex, other: RoomIndex) -> [RoomIndex; 2] {
    [one.min(other), one.max(other)]
}

/// `entry` is that of the pattern whose links these are. Links from outside lead to it.
pub fn validate_links(
    graph: &Graph,
    size: Size,
    names: &RoomNames,
    entry: Option<RoomIndex>,
) -> Result<LinkedPairs, Fault> {
    check_length("links", graph.links.len(), MAX_DEFINITIONS)?;
    let mut pairs = FxHashMap::<[RoomIndex; 2], Vec<&Link>>::default();
    let mut entries = FxHashMap::<RoomIndex, Vec<Depths>>::default();
    check_each("links", &graph.links, |_, link| {
        let from = link
            .from
            .room()
            .map(|id| names.require_id(id))
            .transpose()?;
        let to = names.require_id(&link.to)?;
        check_props(&link.props)?;
        if let Some(from) = from {
            let earlier = pairs.entry(pair(from, to)).or_default();
            check_pair(link, [from, to].map(|room| &graph.rooms[room]), earlier)?;
            earlier.push(link);
        }
        let earlier = entries.entry(to).or_default();
        if let Some(reason) = takes_one_link(&graph.rooms[to])
            && earlier.iter().any(|depths| depths.overlaps(link.depths))
        {
            let room = graph.label_of(&link.to);
            return Err(format!(
                "room {room} {reason}, so only one link can lead to it"
            ));
        }
        earlier.push(link.depths);
        let rooms = Vec::from_iter(from.into_iter().chain([to]).map(|room| &graph.rooms[room]));
        check_link(link, &rooms, size)
            .map_err(|cause| format!("{}: {cause}", graph.phrase_of_link(link)))
    })?;
    check_each("links", &graph.links, |_, link| {
        let Some(id) = link.from.room() else {
            return Ok(());
        };
        let from = names.by_id(id)?;
        if graph.rooms[from].chance.is_some() && !entries.contains_key(&from) && entry != Some(from)
        {
            return Err(format!(
                "room {} is optional and linked, so one link must lead to it",
                graph.label_of(id)
            ));
        }
        Ok(())
    })?;
    validate_chances(graph, names, entry)?;
    Ok(pairs.into_keys().collect())
}

pub fn validate_loops(graph: &Graph) -> Result<(), Fault> {
    check_length("loops", graph.loops.len(), MAX_LOOPS)?;
    check_each("loops", &graph.loops, |_, item| {
        item.from.validate()?;
        item.to.validate()?;
        check_width(item.width)?;
        if item.door == Some(DoorKind::Sealed) {
            return Err("a loop's door cannot be sealed".to_owned());
        }
        if !(1..=Loop::MAX_LENGTH).contains(&item.length) {
            let (most, length) = (Loop::MAX_LENGTH, item.length);
            return Err(format!(
                "a loop's length runs from 1 to {most}, and this is {length}"
            ));
        }
        Ok(())
    })
}

/// Why no more than one link may lead to a room, if that is so.
fn takes_one_link(room: &Room) -> Option<&'static str> {
    if room.count.is_some() {
        Some("has copies")
    } else {
        room.chance.map(|_| "is optional")
    }
}

/// `earlier` are the links so far between the same two rooms.
fn check_pair(link: &Link, [from, to]: [&Room; 2], earlier: &[&Link]) -> Checked {
    let [from_label, to_label] = [from, to].map(|room| quoted(room.label()));
    if from.count.is_some() {
        return Err(format!(
            "room {from_label} has copies, so no link can leave it by id; start the link from Any room of that name"
        ));
    }
    // A row or a pattern is entered at one room and left at another, so it can be part of a ring.
    let has_two_ends = from.stands_for_others() || to.stands_for_others();
    if from.id == to.id && !has_two_ends {
        return Err(format!("a link needs two rooms, and both are {to_label}"));
    }
    let is_repeated = |other: &&Link| {
        other.depths.overlaps(link.depths) && (other.to == link.to || !has_two_ends)
    };
    if earlier.iter().any(is_repeated) {
        return Err(format!("{from_label} and {to_label} are linked twice"));
    }
    Ok(())
}

impl Graph {
    /// The place of a link that has a chance, although nothing else joins its rooms for certain.
    pub fn link_that_must_be_certain(&self) -> Option<usize> {
        validate_chances(self, &RoomNames::in_graph(self), None)
            .err()?
            .item
    }
}

/// The two rooms of a link with a chance must be joined without any such link.
fn validate_chances(
    graph: &Graph,
    names: &RoomNames,
    entry: Option<RoomIndex>,
) -> Result<(), Fault> {
    if graph.links.iter().all(|link| link.chance.is_none()) {
        return Ok(());
    }
    let number = |id: &Text| names.by_id(id).unwrap_or_default().index() as u32;
    let mut starts = graph
        .markers
        .iter()
        .filter(|marker| marker.kind == MarkerKind::Start);
    let start = starts
        .find_map(|marker| marker.place.room())
        .map_or(0, number);
    let root = entry.map_or(start, |entry| entry.index() as u32);
    let ends = |link: &Link| [link.from.room().map_or(root, number), number(&link.to)];
    let mut joined = Sets::new(graph.rooms.len());
    for [from, to] in graph
        .links
        .iter()
        .filter(|link| link.chance.is_none())
        .map(ends)
    {
        joined.join(from, to);
    }
    check_each("links", &graph.links, |_, link| {
        let [from, to] = ends(link);
        if link.chance.is_some() && joined.find(from) != joined.find(to) {
            return Err(format!(
                "{} has a chance, but nothing else joins its rooms for certain; give the chance to the room instead",
                graph.phrase_of_link(link)
            ));
        }
        Ok(())
    })
}

/// `rooms` are those that it names.
fn check_link(link: &Link, rooms: &[&Room], size: Size) -> Checked {
    check_width(link.width)?;
    if let Some(any) = link.from.any() {
        any.validate()?;
        if link.chance.is_some() {
            return Err(
                "only a link between two ids has a chance; give it to the room instead".to_owned(),
            );
        }
        if link.cells.is_some() {
            return Err(
                "its cells cannot be kept, since the seed chooses where it starts".to_owned(),
            );
        }
    }
    if let Some(any) = &link.key {
        any.validate()?;
        if link.open || !matches!(link.door, Some(DoorKind::Locked(_) | DoorKind::SmallLock)) {
            return Err("only a locked door or a small lock that is shut brings a key".to_owned());
        }
    }
    if link.door == Some(DoorKind::Sealed) {
        return Err("its door cannot be sealed".to_owned());
    }
    if let Some((min, max)) = link.length
        && min > max
    {
        return Err(format!("the length from {min} to {max} runs backwards"));
    }
    if link.by == LinkKind::Tunnel {
        if link.door.is_some() || link.open {
            return Err("a tunnel has no door".to_owned());
        }
        if link.width.is_some_and(|width| width > 1) {
            return Err("a tunnel is one cell wide".to_owned());
        }
        if let Some(room) = rooms.iter().find(|room| room.gate.is_some()) {
            return Err(format!(
                "a tunnel cannot end at {}, which has a gate",
                quoted(room.label())
            ));
        }
    }
    if let Some(cells) = &link.cells {
        if let Some(room) = rooms.iter().find(|room| room.at.is_none()) {
            return Err(format!(
                "its cells are kept, so room {} cannot float and needs an origin",
                quoted(room.label())
            ));
        }
        for &cell in cells {
            check_on_map(cell, size)?;
        }
    }
    Ok(())
}
