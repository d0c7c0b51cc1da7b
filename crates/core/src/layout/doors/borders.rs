//! The pairs of rooms that touch. A border keeps the rectangle that it lies in, so its edges are found without a
//! list of them, and without a look at the rest of the map.

use rustc_hash::FxHashMap;

use crate::chance::Key;
use crate::grid::{Area, Edge};
use crate::layout::{Layout, Node};

/// Two nodes, the smaller first.
pub type Pair = [Node; 2];

#[derive(Default)]
pub struct Borders {
    list: Vec<Border>,
    by_pair: FxHashMap<Pair, u32>,
}

pub struct Border {
    pub rooms: Pair,
    candidates: u32,
    /// The candidate with the smallest hash.
    pub chosen: Option<(Key, Edge)>,
    pub pinned: bool,
    /// A rectangle that holds the upper or left cell of each of the border's edges.
    bounds: Area,
}

impl Borders {
    pub(super) fn with_space_for(rooms: usize) -> Self {
        let mut borders = Self::default();
        borders.by_pair.reserve((2 * rooms).min(1 << 18));
        borders
    }

    /// How many door candidates two rooms have; none if they do not touch.
    pub fn candidates(&self, rooms: [Node; 2]) -> Option<u32> {
        Some(self.get(rooms)?.candidates)
    }

    /// Every edge at which two rooms meet, in order.
    pub fn edges(&self, layout: &Layout, rooms: [Node; 2]) -> Vec<Edge> {
        self.get(rooms)
            .map_or(Vec::new(), |border| border.edges(layout))
    }

    fn get(&self, rooms: [Node; 2]) -> Option<&Border> {
        let place = *self.by_pair.get(&Node::pair(rooms))?;
        Some(&self.list[place as usize])
    }

    pub(super) fn all(&self) -> &[Border] {
        &self.list
    }

    /// Adds an edge to its border. Edges are added in order.
    #[inline]
    pub(super) fn add(&mut self, layout: &Layout, edge: Edge) -> &mut Border {
        let nodes = &layout.nodes;
        let first = nodes.frame.index(edge.cell);
        let second = first + if edge.below { nodes.frame.stride } else { 1 };
        let rooms = Node::pair([nodes[first], nodes[second]]);
        let place = *self.by_pair.entry(rooms).or_insert(self.list.len() as u32) as usize;
        if place == self.list.len() {
            self.list.push(Border {
                rooms,
                candidates: 0,
                chosen: None,
                pinned: false,
                bounds: Area::of(edge.cell),
            });
        }
        let border = &mut self.list[place];
        border.bounds.left = border.bounds.left.min(edge.cell.x);
        border.bounds.right = border.bounds.right.max(edge.cell.x + 1);
        border.bounds.bottom = edge.cell.y + 1;
        border
    }
}

impl Border {
    /// Makes one of its edges a candidate.
    pub fn offer(&mut self, rank: Key, edge: Edge) {
        self.candidates += 1;
        if self.chosen.is_none_or(|chosen| (rank, edge) < chosen) {
            self.chosen = Some((rank, edge));
        }
    }

    pub fn edges(&self, layout: &Layout) -> Vec<Edge> {
        let mut edges = Vec::new();
        layout.for_each_border(self.bounds, |edge| {
            if Node::pair(layout.nodes_at(edge)) == self.rooms {
                edges.push(edge);
            }
        });
        edges
    }
}
