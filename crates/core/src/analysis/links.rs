//! What is measured of links, and of the graph of rooms that they make.

use super::room_graph::RoomGraph;
use crate::grid::Area;
use crate::layout::Generated;
use crate::layout::{Layout, LinkState, PlacedLink};
use crate::level::{LinkIndex, RoomIndex};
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
    let enters_a_room = |(node, _)| layout.listed(node).is_some();
    RoomGraph::of(layout).fewest(from.into(), enters_a_room)[to.index()]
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
    let noun = if layout.links()[link.index()].is_loop {
        "loop"
    } else {
        "link"
    };
    format!("the {noun} from {} to {}", quoted(&from), quoted(&to))
}
