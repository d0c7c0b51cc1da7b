//! Where the nodes of the room graph lie, in points.
//!
//! Each group of linked rooms hangs as a tree from its first room, or from the start's, a row for
//! each step away. Siblings swap places while that shortens the links which close loops. A node
//! that was dragged stays where it was put, and those that hang from it go along. Rooms without
//! links lie in rows underneath.

use std::collections::VecDeque;

pub type NodePlace = (i32, i32);

pub const NODE_SIZE: (i32, i32) = (116, 46);
/// From one node's middle to the next one's.
pub const PITCH: (i32, i32) = (136, 100);
const LEAST_LOOSE_COLUMNS: i32 = 3;
/// Past this many rooms, siblings stay in the order of their links, and nodes may overlap.
const MOST_ROOMS_TO_TIDY: usize = 300;

/// What a node asks of its place.
#[derive(Clone, Copy)]
pub struct Wish {
    pub dragged: Option<NodePlace>,
    /// How far it lies under the node that it hangs from.
    pub drop: i32,
}

/// The middle of each node. `links` has the places of their ends among the nodes.
pub fn node_places(nodes: &[Wish], links: &[[usize; 2]], root: Option<usize>) -> Vec<NodePlace> {
    let mut forest = Forest::of(nodes.len(), links, root);
    if nodes.len() <= MOST_ROOMS_TO_TIDY {
        forest.shorten(links);
    }
    let mut places = forest.places();
    let tidy = places.clone();
    let leans = forest.leans(links, &tidy);
    for &room in &forest.order {
        places[room] = match (nodes[room].dragged, forest.parents[room]) {
            (Some(dragged), _) => on_the_sheet(dragged),
            (None, Some(parent)) => (
                places[parent].0 + tidy[room].0 - tidy[parent].0 + leans[room],
                places[parent].1 + nodes[room].drop,
            ),
            (None, None) => tidy[room],
        };
    }
    place_loose_rooms(nodes, &forest, &mut places);
    if nodes.len() <= MOST_ROOMS_TO_TIDY {
        part_overlapping(nodes, &mut places);
    }
    places
}

pub fn overlap(one: NodePlace, other: NodePlace) -> bool {
    (one.0 - other.0).abs() < NODE_SIZE.0 && (one.1 - other.1).abs() < NODE_SIZE.1
}

/// A file may hold any number, and sums of places must not overflow.
pub fn on_the_sheet((x, y): NodePlace) -> NodePlace {
    const REACH: i32 = 1_000_000;
    (x.clamp(-REACH, REACH), y.clamp(-REACH, REACH))
}

struct Forest {
    roots: Vec<usize>,
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    /// The linked rooms, each after its parent.
    order: Vec<usize>,
}

impl Forest {
    fn of(count: usize, links: &[[usize; 2]], start: Option<usize>) -> Self {
        let mut neighbours = vec![Vec::new(); count];
        for &[from, to] in links {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut forest = Self {
            roots: Vec::new(),
            parents: vec![None; count],
            children: vec![Vec::new(); count],
            order: Vec::new(),
        };
        let mut is_seen = vec![false; count];
        let firsts = links.iter().map(|&[from, _]| from);
        for root in start.into_iter().chain(firsts) {
            if is_seen[root] || neighbours[root].is_empty() {
                continue;
            }
            is_seen[root] = true;
            forest.roots.push(root);
            let mut waiting = VecDeque::from([root]);
            while let Some(room) = waiting.pop_front() {
                forest.order.push(room);
                for &next in &neighbours[room] {
                    if !is_seen[next] {
                        is_seen[next] = true;
                        forest.parents[next] = Some(room);
                        forest.children[room].push(next);
                        waiting.push_back(next);
                    }
                }
            }
        }
        forest
    }

    /// Each room lies over the middle of the columns that its leaves take.
    fn places(&self) -> Vec<NodePlace> {
        let mut widths = vec![0; self.parents.len()];
        for &room in self.order.iter().rev() {
            let below: i32 = self.children[room].iter().map(|&child| widths[child]).sum();
            widths[room] = below.max(PITCH.0);
        }
        let mut places = vec![(0, 0); self.parents.len()];
        let spread = |places: &mut [NodePlace], rooms: &[usize], mut left: i32, y: i32| {
            for &room in rooms {
                places[room] = (left + widths[room] / 2, y);
                left += widths[room];
            }
        };
        spread(&mut places, &self.roots, 0, 0);
        for &room in &self.order {
            let (x, y) = places[room];
            spread(
                &mut places,
                &self.children[room],
                x - widths[room] / 2,
                y + PITCH.1,
            );
        }
        places
    }

    /// How far each room moves to the right, so that one in which two ways meet lies between them.
    fn leans(&self, links: &[[usize; 2]], tidy: &[NodePlace]) -> Vec<i32> {
        let mut leans = vec![0; tidy.len()];
        for [other, room] in links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let Some(parent) = self.parents[room] else {
                continue;
            };
            let gap = tidy[other].0 - tidy[parent].0;
            let is_beside = tidy[other].1 == tidy[parent].1 && gap.abs() == PITCH.0;
            if is_beside && self.children[other].is_empty() && self.children[parent].len() == 1 {
                leans[room] = gap / 2;
            }
        }
        leans
    }

    fn shorten(&mut self, links: &[[usize; 2]]) {
        const ROUNDS: usize = 3;
        let closes_loop =
            |&[a, b]: &[usize; 2]| self.parents[a] != Some(b) && self.parents[b] != Some(a);
        let closing: Vec<[usize; 2]> = links.iter().copied().filter(closes_loop).collect();
        if closing.is_empty() {
            return;
        }
        let length = |forest: &Forest| {
            let places = forest.places();
            closing
                .iter()
                .map(|&[a, b]| i64::from(places[a].0 - places[b].0).pow(2))
                .sum::<i64>()
        };
        let mut shortest = length(self);
        for _ in 0..ROUNDS {
            for room in self.order.clone() {
                for second in 1..self.children[room].len() {
                    self.children[room].swap(second - 1, second);
                    let swapped = length(self);
                    if swapped < shortest {
                        shortest = swapped;
                    } else {
                        self.children[room].swap(second - 1, second);
                    }
                }
            }
        }
    }
}

fn place_loose_rooms(nodes: &[Wish], forest: &Forest, places: &mut [NodePlace]) {
    let linked = forest.order.iter().map(|&room| places[room]);
    let left = linked.clone().map(|(x, _)| x).min().unwrap_or(0);
    let top = linked.map(|(_, y)| y + PITCH.1).max().unwrap_or(0);
    let loose = (nodes.len() - forest.order.len()) as i32;
    let columns = (loose / 2).isqrt().max(LEAST_LOOSE_COLUMNS);
    let mut laid = 0;
    for (index, node) in nodes.iter().enumerate() {
        if forest.parents[index].is_some() || !forest.children[index].is_empty() {
            continue;
        }
        if let Some(dragged) = node.dragged {
            places[index] = on_the_sheet(dragged);
        } else {
            let row_pitch = NODE_SIZE.1 + PITCH.0 - NODE_SIZE.0;
            places[index] = (
                left + laid % columns * PITCH.0,
                top + laid / columns * row_pitch,
            );
            laid += 1;
        }
    }
}

/// Moves each node that was not dragged to the right, until it covers no other.
fn part_overlapping(nodes: &[Wish], places: &mut [NodePlace]) {
    let (dragged, free): (Vec<_>, Vec<_>) =
        (0..nodes.len()).partition(|&node| nodes[node].dragged.is_some());
    let mut taken: Vec<NodePlace> = dragged.iter().map(|&node| places[node]).collect();
    for node in free {
        while let Some(other) = taken.iter().find(|&&other| overlap(other, places[node])) {
            places[node].0 = other.0 + PITCH.0;
        }
        taken.push(places[node]);
    }
}
