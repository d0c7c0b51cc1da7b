//! Markers find their cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::growth::Growth;
use super::{Generator, Layout, PlacedMarker};
use crate::chance::{Key, Purpose};
use crate::grid::Cell;

/// Gives the layout its markers. Returns those that found too few cells, with how many are missing.
pub fn place(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    layout: &mut Layout,
) -> Vec<(usize, u32)> {
    let (level, frame) = (&generator.level, layout.nodes.frame);
    let (mut placed, mut marked, mut lost) = (Vec::new(), FxHashSet::default(), Vec::new());
    let mut put = |cell: Cell, index: usize| {
        let listed = level.markers.shared(index);
        let marker_type = generator.kit.type_of(&listed.kind);
        placed.push(PlacedMarker::new(cell, listed.clone(), index).of_type(marker_type))
    };
    for (index, cell) in level
        .markers
        .iter()
        .enumerate()
        .filter_map(|(index, marker)| Some((index, marker.place.cell()?)))
    {
        if layout.is_walkable(cell) {
            marked.insert(cell);
            put(cell, index);
        } else {
            lost.push((index, 1));
        }
    }

    // Markers of one kind and name in one room rank its cells alike, so they share the ranking.
    let in_rooms = generator
        .named_rooms
        .markers
        .iter()
        .enumerate()
        .filter_map(|(index, &room)| {
            let kind = &level.markers[index].kind;
            let key = Key::new(Purpose::Marker, seed)
                .with_text(kind.word())
                .with_text(kind.name().map_or("", |name| name));
            Some((index, (room?, key)))
        });
    let last_uses: FxHashMap<_, _> = in_rooms
        .clone()
        .map(|(index, group)| (group, index))
        .collect();
    let mut rankings = FxHashMap::default();
    for (index, group @ (room, key)) in in_rooms {
        let (count, shared) = (
            level.markers[index].count.max as usize,
            last_uses[&group] > index,
        );
        let cells = growth
            .taken_by(room)
            .iter()
            .map(|&index| frame.cell(index as usize));
        let ranked = cells.map(|cell| (key.at(cell, level.looks.decor.offset), cell));
        let mut ranking = rankings
            .remove(&group)
            .unwrap_or_else(|| match (count, shared) {
                (1, false) => best_unmarked(ranked, &marked)
                    .into_iter()
                    .map(Reverse)
                    .collect(),
                _ => ranked.map(Reverse).collect::<BinaryHeap<_>>(),
            });
        let best = std::iter::from_fn(|| ranking.pop()).map(|Reverse((_, cell))| cell);
        let found = best
            .filter(|&cell| marked.insert(cell))
            .take(count)
            .map(|cell| put(cell, index))
            .count();
        if found < count {
            lost.push((index, (count - found) as u32));
        }
        if shared {
            rankings.insert(group, ranking);
        }
    }
    layout.markers = placed;
    lost.sort_unstable();
    lost
}

fn best_unmarked(
    ranked: impl Iterator<Item = (Key, Cell)>,
    marked: &FxHashSet<Cell>,
) -> Option<(Key, Cell)> {
    ranked.fold(None, |best, next| {
        if best.is_none_or(|best| next < best) && !marked.contains(&next.1) {
            Some(next)
        } else {
            best
        }
    })
}
