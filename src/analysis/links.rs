//! What is measured of links, and of the graph of rooms that they make.

use std::collections::VecDeque;

use crate::grid::Area;
use crate::layout::{Generated, Layout, LinkState, Node, PlacedLink};
use crate::level::{DoorKind, LinkIndex, RoomIndex};
use crate::store::quoted;

pub fn broken(layout: &Layout) -> impl Iterator<Item = LinkIndex> {
    let links = layout.links().iter().enumerate();
    links.filter_map(|(index, link)| {
        (link.state == LinkState::Broken).then_some(LinkIndex::new(index))
    })
}

pub fn longest(layout: &Layout) -> Option<&PlacedLink> {
    let made = layout.links().iter().filter(|link| link.length.is_some());
    made.max_by_key(|link| link.length)
}

/// The fewest listed rooms entered after `from` on a walk to `to`. Locks are open, and a shut shortcut is one-way.
pub fn hops(layout: &Layout, from: RoomIndex, to: RoomIndex) -> Option<u32> {
    if layout.cells_in(from.into()) == 0 {
        return None;
    }
    let onwards = onward_nodes(layout);
    let mut is_settled = vec![false; onwards.len()];
    // Halls and tunnels cost nothing and go to the front, so nodes come out in the order of their hops.
    let mut waiting = VecDeque::from([(Node::from(from), 0)]);
    while let Some((node, hops)) = waiting.pop_front() {
        if node == to.into() {
            return Some(hops);
        }
        if std::mem::replace(&mut is_settled[node.index()], true) {
            continue;
        }
        for &next in &onwards[node.index()] {
            match layout.listed(next) {
                Some(_) => waiting.push_back((next, hops + 1)),
                None => waiting.push_front((next, hops)),
            }
        }
    }
    None
}

/// For each node, those that one way leads to from it.
fn onward_nodes(layout: &Layout) -> Vec<Vec<Node>> {
    let mut onwards = vec![Vec::new(); layout.sizes.len()];
    for door in layout.doors() {
        let is_open_shortcut = door.kind == DoorKind::Shortcut && door.open;
        for side in [0, 1] {
            if is_open_shortcut || door.from.is_none_or(|first| first == side) {
                onwards[door.rooms[side].index()].push(door.rooms[1 - side]);
            }
        }
    }
    for &[room, tunnel] in &layout.tunnel_ways {
        onwards[room.index()].push(tunnel);
        onwards[tunnel.index()].push(room);
    }
    onwards
}

/// The rectangle round a link's cells, or round its rooms if it has none.
pub fn area(generated: &Generated, link: LinkIndex) -> Area {
    let link = &generated.layout.links()[link.index()];
    if link.cells.is_empty() {
        Area::around(
            link.rooms
                .into_iter()
                .flat_map(|room| generated.built_cells(room)),
        )
    } else {
        Area::around(link.cells.iter().copied())
    }
}

/// For a sentence: `the link from "Hub" to "Shop"`.
pub fn phrase(layout: &Layout, link: LinkIndex) -> String {
    let [from, to] = layout.links()[link.index()]
        .rooms
        .map(|room| layout.placed(room).name());
    format!("the link from {} to {}", quoted(&from), quoted(&to))
}
