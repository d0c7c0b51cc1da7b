//! What one seed adds to a heat map: the cells that count, each once. The sum over seeds is the caller's.

use super::Report;
use crate::grid::{Cell, Edge};
use crate::layout::Node;
use crate::level::RoomIndex;

/// What a heat map counts, cell by cell, over many seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heat {
    Floor,
    /// Belonging to the room at this place in the plan's list, or to any room that the seed made of it.
    Room(RoomIndex),
    Door,
    Path,
    /// Having the marker at this place in the level's list.
    Marker(usize),
}

impl Heat {
    /// The grid indices of the cells that count on one seed, each once.
    pub fn indices(self, report: &Report) -> Vec<u32> {
        let nodes = &report.layout().nodes;
        let matching = |wanted: &dyn Fn(Node) -> bool| {
            (0..nodes.values.len() as u32)
                .filter(|&index| wanted(nodes[index as usize]))
                .collect()
        };
        let index = |cell: Cell| nodes.frame.index(cell) as u32;
        match self {
            Heat::Floor => matching(&|node| node != Node::WALL),
            Heat::Room(room) => match &report.generated.expansion {
                Some(expansion) => matching(&|node| {
                    let source = expansion.rooms.get(node.index());
                    source.is_some_and(|source| source.outermost == room)
                }),
                None => matching(&|node| node == room.into()),
            },
            Heat::Path => report.path.iter().flatten().copied().map(index).collect(),
            Heat::Marker(listed) => {
                let markers = report.layout().markers().iter();
                let own = markers.filter(|marker| marker.index == listed);
                let map = report.layout().size().area();
                own.flat_map(|marker| marker.area().intersection(map).cells())
                    .map(index)
                    .collect()
            }
            Heat::Door => {
                let mut indices: Vec<u32> = report
                    .layout()
                    .doors()
                    .iter()
                    .flat_map(|door| door.edges().flat_map(Edge::cells))
                    .map(index)
                    .collect();
                indices.sort_unstable();
                indices.dedup();
                indices
            }
        }
    }
}
