//! Rooms and tunnel networks, with the ways that lead out of each. A one-way door or a shut shortcut leads only forwards.

use std::collections::VecDeque;

use crate::layout::{DoorIndex, Layout, Node};

/// Where a way leads, and its door unless it is a tunnel's mouth.
pub type Way = (Node, Option<DoorIndex>);

pub struct RoomGraph {
    /// Where the ways of each node begin, and at last where all end.
    starts: Vec<u32>,
    ways: Vec<Way>,
}

impl RoomGraph {
    pub fn of(layout: &Layout) -> Self {
        Self::new(layout, false)
    }

    /// The same with every way turned round, to measure towards a node.
    pub fn backwards(layout: &Layout) -> Self {
        Self::new(layout, true)
    }

    fn new(layout: &Layout, is_backwards: bool) -> Self {
        let mut starts = vec![0; layout.sizes.len() + 1];
        for_each_way(layout, is_backwards, |from, _| starts[from.index()] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut ways = vec![(Node::WALL, None); total as usize];
        for_each_way(layout, is_backwards, |from, way| {
            starts[from.index()] -= 1;
            ways[starts[from.index()] as usize] = way;
        });
        Self { starts, ways }
    }

    pub fn ways_from(&self, node: Node) -> &[Way] {
        let start = self.starts[node.index()] as usize;
        let end = self.starts[node.index() + 1] as usize;
        &self.ways[start..end]
    }

    /// For each node, the fewest ways that `counts` picks on any walk there from `first`. None if there is no walk.
    pub fn fewest(&self, first: Node, counts: impl Fn(Way) -> bool) -> Vec<Option<u32>> {
        let mut fewest = vec![None; self.starts.len() - 1];
        let mut waiting = VecDeque::from([(first, 0)]);
        while let Some((node, count)) = waiting.pop_front() {
            if fewest[node.index()].is_some() {
                continue;
            }
            fewest[node.index()] = Some(count);
            for &way in self.ways_from(node) {
                if counts(way) {
                    waiting.push_back((way.0, count + 1));
                } else {
                    waiting.push_front((way.0, count));
                }
            }
        }
        fewest
    }
}

fn for_each_way(layout: &Layout, is_backwards: bool, mut visit: impl FnMut(Node, Way)) {
    for (index, door) in layout.indexed_doors() {
        for side in [0, 1] {
            if door.admits_from(if is_backwards { 1 - side } else { side }) {
                visit(door.rooms[side], (door.rooms[1 - side], Some(index)));
            }
        }
    }
    for &[room, tunnel] in &layout.tunnel_ways {
        visit(room, (tunnel, None));
        visit(tunnel, (room, None));
    }
}
