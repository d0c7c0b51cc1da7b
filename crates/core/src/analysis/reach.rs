//! Where the player can get to, collecting keys on the way.
//!
//! On most levels no step can be regretted, and one flood of the room graph is exact. With small locks, or with keys and
//! one-way doors, that flood is only the most that can be hoped for, and a search over states narrows it down.

use rustc_hash::{FxHashMap, FxHashSet};

use super::progression::{Avoiding, explore};
use super::room_graph::RoomGraph;
use crate::layout::{Barrier, Caller, DoorRefusal};
use crate::layout::{Door, DoorIndex, Layout, Node};
use crate::level::Text;

/// The rooms and tunnel networks that some order of play gets into, and the doors that some order opens.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    nodes: Vec<bool>,
    doors: Vec<bool>,
    /// False if the search gave up. Then what this lacks is surely out of reach, but what it has may be so too, and
    /// nothing may be measured by it.
    pub is_exact: bool,
}

impl Reach {
    pub fn of(layout: &Layout, avoiding: Avoiding) -> Self {
        let hope = Self::at_best(layout, avoiding);
        if !Self::depends_on_order(layout) {
            return hope;
        }
        explore(layout, avoiding, &hope).unwrap_or(Self {
            is_exact: false,
            ..hope
        })
    }

    /// Whether [`Self::at_best`] may be too hopeful.
    pub fn depends_on_order(layout: &Layout) -> bool {
        let doors = layout.doors();
        doors.iter().any(Door::takes_a_small_key)
            || doors.iter().any(|door| door.barrier() == Barrier::OneWay)
                && doors.iter().any(|door| door.lock().is_some())
    }

    /// As if small locks were open, and every key found could be taken to every door.
    pub fn at_best(layout: &Layout, avoiding: Avoiding) -> Self {
        let start = layout.start().map(|start| layout.node_at(start));
        Self::at_best_from(layout, avoiding, start.unwrap_or(Node::WALL), &[])
    }

    /// Floods the room graph once. A lock waits on a list until its key turns up.
    pub fn at_best_from(layout: &Layout, avoiding: Avoiding, from: Node, held: &[&Text]) -> Self {
        let graph = RoomGraph::of(layout);
        let mut keys_in = keys_by_node(layout);
        let mut held: FxHashSet<&Text> = held.iter().copied().collect();
        let mut waiting: FxHashMap<&Text, Vec<(DoorIndex, Node)>> = FxHashMap::default();
        let mut nodes = vec![false; layout.sizes.len()];
        let mut doors = vec![false; layout.doors().len()];
        let mut next = vec![from];
        while let Some(node) = next.pop() {
            if node == Node::WALL || avoiding.node(node) || nodes[node.index()] {
                continue;
            }
            nodes[node.index()] = true;
            for key in keys_in.remove(&node).unwrap_or_default() {
                held.insert(key);
                for (door, beyond) in waiting.remove(key).unwrap_or_default() {
                    doors[door.index()] = true;
                    next.push(beyond);
                }
            }
            for &(beyond, door) in graph.ways_from(node) {
                let Some(index) = door else {
                    next.push(beyond);
                    continue;
                };
                let door = layout.door(index);
                if avoiding.door(door) {
                    continue;
                }
                // The graph has only the ways that lead forwards.
                let hopeful = Caller {
                    is_on_first_side: true,
                    has_small_key: true,
                    has_key: |key| held.contains(key),
                };
                if let Some(DoorRefusal::NeedsKey(key)) = door.barrier().refusal(hopeful) {
                    waiting.entry(key).or_default().push((index, beyond));
                } else {
                    doors[index.index()] = true;
                    next.push(beyond);
                }
            }
        }
        Self {
            nodes,
            doors,
            is_exact: true,
        }
    }

    /// The same, less some nodes and doors.
    pub fn without(
        &self,
        is_lost: impl Fn(Node) -> bool,
        stays_shut: impl Fn(DoorIndex) -> bool,
    ) -> Self {
        let mut less = self.clone();
        for (index, is_reached) in less.nodes.iter_mut().enumerate() {
            *is_reached &= !is_lost(Node::new(index));
        }
        for (index, opens) in less.doors.iter_mut().enumerate() {
            *opens &= !stays_shut(DoorIndex::new(index));
        }
        less
    }

    pub fn has(&self, node: Node) -> bool {
        node != Node::WALL && self.nodes[node.index()]
    }

    pub fn opens(&self, door: DoorIndex) -> bool {
        self.doors[door.index()]
    }
}

fn keys_by_node(layout: &Layout) -> FxHashMap<Node, Vec<&Text>> {
    let mut keys: FxHashMap<Node, Vec<&Text>> = FxHashMap::default();
    for key in layout.key_spots() {
        keys.entry(layout.node_at(key.cell))
            .or_default()
            .push(key.name);
    }
    keys
}
