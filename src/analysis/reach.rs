//! Where the player can get to, collecting keys on the way.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::{Door, Layout, Node};
use crate::level::{MarkerKind, Text};

/// The rooms and tunnel networks that the player can get into, and the keys found there.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    pub nodes: Vec<bool>,
    keys: FxHashSet<Text>,
}

impl Reach {
    /// Floods the room graph once. A lock waits on a list until its key turns up.
    pub fn of(layout: &Layout, avoids: impl Fn(&Door) -> bool) -> Self {
        let ways = Adjacency::of(layout);
        let mut keys_in: FxHashMap<Node, Vec<&Text>> = FxHashMap::default();
        for marker in layout.markers() {
            if let MarkerKind::Key(name) = marker.kind() {
                keys_in
                    .entry(layout.nodes.get(marker.cell))
                    .or_default()
                    .push(name);
            }
        }
        let mut reach = Self {
            nodes: vec![false; layout.sizes.len()],
            keys: FxHashSet::default(),
        };
        let mut waiting: FxHashMap<&Text, Vec<Node>> = FxHashMap::default();
        let mut next = Vec::from_iter(layout.start().map(|start| layout.nodes.get(start)));
        while let Some(node) = next.pop() {
            if std::mem::replace(&mut reach.nodes[node.index()], true) {
                continue;
            }
            for key in keys_in.remove(&node).unwrap_or_default() {
                reach.keys.insert(key.clone());
                next.extend(waiting.remove(key).unwrap_or_default());
            }
            for &(beyond, way) in ways.from(node) {
                match layout.doors().get(way as usize) {
                    Some(door) if avoids(door) => {}
                    Some(door)
                        if let Some(key) = door.lock().filter(|key| !reach.keys.contains(*key)) =>
                    {
                        waiting.entry(key).or_default().push(beyond);
                    }
                    _ => next.push(beyond),
                }
            }
        }
        reach
    }

    pub fn has(&self, node: Node) -> bool {
        node != Node::WALL && self.nodes[node.index()]
    }

    pub fn can_open(&self, door: &Door) -> bool {
        door.lock().is_none_or(|key| self.keys.contains(key))
    }
}

/// For each node, its neighbours with the number of the way to each.
struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<(Node, u32)>,
}

impl Adjacency {
    fn of(layout: &Layout) -> Self {
        let mut starts = vec![0; layout.sizes.len() + 1];
        layout
            .ways()
            .flatten()
            .for_each(|node| starts[node.index()] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut neighbours = vec![(Node::WALL, 0); total as usize];
        for (way, [a, b]) in layout.ways().enumerate() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from.index()] -= 1;
                neighbours[starts[from.index()] as usize] = (to, way as u32);
            }
        }
        Self { starts, neighbours }
    }

    fn from(&self, node: Node) -> &[(Node, u32)] {
        &self.neighbours[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}
