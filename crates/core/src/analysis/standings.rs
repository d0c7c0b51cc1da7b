//! Where each listed room of a layout lies between the start and the exit, as the exports say it.

use super::room_graph::{RoomGraph, Way};
use crate::grid::Cell;
use crate::layout::{Layout, LinkGraph, Standing};
use crate::level::MarkerKind;

/// For each listed room. A level that has links is measured along them, without its loops, as an `Any` measures it. Any
/// other level is measured through its doors and tunnels, as the metric `hops` does.
pub fn standings(layout: &Layout) -> Vec<Standing> {
    if layout.links().is_empty() {
        return through_doors(layout);
    }
    let exit = layout.exit().and_then(|cell| listed_room_at(layout, cell));
    let mut graph = LinkGraph::new(layout.listed_count(), start_room(layout), exit);
    for link in layout.links() {
        if link.is_made() && !link.is_loop {
            let door = link.asked_door.as_ref().map(|door| (&door.kind, door.open));
            graph.add(link.rooms(), door, None);
        }
    }
    graph.standings()
}

/// The place of the listed room that has the start marker, or else of the first that has cells.
pub(super) fn start_room(layout: &Layout) -> usize {
    let mut markers = layout.markers().iter();
    let start = markers.find(|marker| *marker.kind() == MarkerKind::Start);
    start
        .and_then(|marker| listed_room_at(layout, marker.cell))
        .or_else(|| (0..layout.listed_count()).find(|&room| layout.sizes[room] > 0))
        .unwrap_or(0)
}

fn listed_room_at(layout: &Layout, cell: Cell) -> Option<usize> {
    Some(layout.listed(layout.node_at(cell))?.index())
}

fn through_doors(layout: &Layout) -> Vec<Standing> {
    let rooms = 0..layout.listed_count();
    let Some(start) = layout.start().filter(|_| !rooms.is_empty()) else {
        return vec![Standing::default(); rooms.len()];
    };
    let enters_a_room = |(node, _): Way| layout.listed(node).is_some();
    let from_start = RoomGraph::of(layout).fewest(layout.node_at(start), enters_a_room);
    let exit = layout.exit().map(|cell| layout.node_at(cell));
    let from_exit = exit.map(|exit| RoomGraph::backwards(layout).fewest(exit, enters_a_room));
    let is_on_main_path = |room: usize| {
        // Both walks count the room where they meet, and the one from the exit does not count the exit's own.
        let last = u32::from(layout.listed(exit?).is_some());
        let through_room = from_start[room]? + from_exit.as_ref()?[room]? + last;
        Some(through_room == from_start[exit?.index()]? + 1)
    };
    let standing = |room: usize| Standing {
        hops: from_start[room],
        is_on_main_path: is_on_main_path(room) == Some(true),
    };
    rooms.map(standing).collect()
}
