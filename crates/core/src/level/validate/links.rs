//! The rules for links, and for the optional rooms among them.

use rustc_hash::FxHashSet;

use crate::grid::Size;
use crate::level::fault::{Checked, check_each, check_length, check_on_map, check_width};
use crate::level::limits::MAX_DEFINITIONS;
use crate::level::props::check_props;
use crate::level::{DoorKind, Fault, Graph, Link, LinkKind, Room, RoomIndex, RoomNames};
use crate::store::quoted;

pub type LinkedPairs = FxHashSet<[RoomIndex; 2]>;

/// The same for both orders.
pub fn pair(one: RoomIndex, other: RoomIndex) -> [RoomIndex; 2] {
    [one.min(other), one.max(other)]
}

pub fn validate_links(graph: &Graph, size: Size, names: &RoomNames) -> Result<LinkedPairs, Fault> {
    check_length("links", graph.links.len(), MAX_DEFINITIONS)?;
    let mut pairs = LinkedPairs::default();
    let mut entered = FxHashSet::default();
    check_each("links", &graph.links, |_, link| {
        let from = names.require_id(&link.from)?;
        let to = names.require_id(&link.to)?;
        check_props(&link.props)?;
        if from == to {
            return Err(format!(
                "a link needs two rooms, and both are {}",
                graph.label_of(&link.to)
            ));
        }
        if !pairs.insert(pair(from, to)) {
            return Err(format!(
                "{} and {} are linked twice",
                graph.label_of(&link.from),
                graph.label_of(&link.to)
            ));
        }
        if !entered.insert(to) && graph.rooms[to].chance.is_some() {
            return Err(format!(
                "room {} is optional, so only one link can lead to it",
                graph.label_of(&link.to)
            ));
        }
        check_link(link, [&graph.rooms[from], &graph.rooms[to]], size).map_err(|cause| {
            format!(
                "the link from {} to {}: {cause}",
                graph.label_of(&link.from),
                graph.label_of(&link.to)
            )
        })
    })?;
    check_each("links", &graph.links, |_, link| {
        let from = names.by_id(&link.from)?;
        if graph.rooms[from].chance.is_some() && !entered.contains(&from) {
            return Err(format!(
                "room {} is optional and linked, so one link must lead to it",
                graph.label_of(&link.from)
            ));
        }
        Ok(())
    })?;
    Ok(pairs)
}

fn check_link(link: &Link, rooms: [&Room; 2], size: Size) -> Checked {
    check_width(link.width)?;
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
