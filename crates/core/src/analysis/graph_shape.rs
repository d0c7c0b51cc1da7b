//! Tells the graphs of two seeds apart by nothing but how their rooms are linked, and which room has the start.
//!
//! Each room begins with its distance from the start as its colour. In each round its colour is then mixed with those
//! of its neighbours, until no more rooms come to differ. Graphs that are alike always get the same shape. Different
//! trees never do, and other different graphs only if they are very regular, so a count of shapes is never too high.

use super::standings::start_room;
use crate::chance::Key;
use crate::layout::{Layout, LinkGraph};

/// Names, doors, the directions of links and the order of the lists make no difference to it. Loops count as links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GraphShape(u64);

impl GraphShape {
    /// Gives the shape of the graph of the listed rooms that have cells, and of the links that were made.
    pub fn of(layout: &Layout) -> Self {
        let mut graph = LinkGraph::new(layout.listed_count(), start_room(layout), None);
        for link in layout.links().iter().filter(|link| link.is_made()) {
            graph.add(link.rooms(), None, None);
        }
        let rooms = (0..graph.room_count()).filter(|&room| layout.sizes[room] > 0);
        Self::of_rooms(&graph, &Vec::from_iter(rooms))
    }

    fn of_rooms(graph: &LinkGraph, rooms: &[usize]) -> Self {
        let hops = graph.hops(graph.start, |_, _| true).into_iter();
        let mut colours = Vec::from_iter(hops.map(|hops| hops.map_or(u64::MAX, u64::from)));
        let mut colour_count = 0;
        loop {
            let mixed = |room: usize| {
                let around = graph.neighbours(room).map(|(_, other)| colours[other]);
                hash_of(colours[room], &sorted(around))
            };
            colours = (0..graph.room_count()).map(mixed).collect();
            let all = sorted(rooms.iter().map(|&room| colours[room]));
            let count = all.chunk_by(u64::eq).count();
            if count <= colour_count {
                return Self(hash_of(0, &all));
            }
            colour_count = count;
        }
    }
}

fn sorted(colours: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut colours = Vec::from_iter(colours);
    colours.sort_unstable();
    colours
}

fn hash_of(first: u64, rest: &[u64]) -> u64 {
    let first = Key(0).with(first);
    rest.iter().fold(first, |key, &colour| key.with(colour)).0
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    const ROOMS: usize = 5;

    /// Every order of the rooms that leaves the start first.
    fn orders() -> Vec<[usize; ROOMS]> {
        let order = |code: usize| {
            [
                0,
                1 + code % 4,
                1 + code / 4 % 4,
                1 + code / 16 % 4,
                1 + code / 64,
            ]
        };
        let has_all = |order: &[usize; ROOMS]| (0..ROOMS).all(|room| order.contains(&room));
        (0..256).map(order).filter(has_all).collect()
    }

    #[test]
    fn graphs_of_five_rooms_share_a_shape_just_if_renaming_makes_them_equal() {
        let pairs = Vec::from_iter((0..ROOMS).flat_map(|a| (0..a).map(move |b| [a, b])));
        let orders = orders();
        let mut shapes = BTreeMap::new();
        let mut forms = BTreeMap::new();
        for chosen in 0..1 << pairs.len() {
            let links = pairs
                .iter()
                .enumerate()
                .filter(|(bit, _)| chosen >> bit & 1 == 1);
            let links = Vec::from_iter(links.map(|(_, &rooms)| rooms));
            let renamed = |order: &[usize; ROOMS]| -> u32 {
                let both_ways = links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
                both_ways
                    .map(|[a, b]| 1 << (ROOMS * order[a] + order[b]))
                    .sum()
            };
            let form = orders.iter().map(renamed).min().unwrap();
            let mut graph = LinkGraph::new(ROOMS, 0, None);
            for &rooms in &links {
                graph.add(rooms, None, None);
            }
            let shape = GraphShape::of_rooms(&graph, &[0, 1, 2, 3, 4]);
            assert_eq!(*shapes.entry(form).or_insert(shape), shape, "{links:?}");
            assert_eq!(*forms.entry(shape).or_insert(form), form, "{links:?}");
        }
        assert_eq!(shapes.len(), 90);
    }
}
