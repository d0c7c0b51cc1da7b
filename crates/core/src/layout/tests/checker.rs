//! Judges a layout's links from its cells, rooms and doors alone, by plain searches that share nothing with the rules.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{Area, Cell};
use crate::layout::{CellKind, Door, Layout, LinkState, PlacedLink};
use crate::level::Level;
use crate::testing::flood;

pub fn room_index(layout: &Layout, cell: Cell) -> Option<usize> {
    layout.room_at(cell).map(|room| room.index())
}

pub fn cells_of(layout: &Layout, room: usize) -> BTreeSet<Cell> {
    let cells = layout.size().area().cells();
    cells
        .filter(|&cell| room_index(layout, cell) == Some(room))
        .collect()
}

fn listed_at(layout: &Layout, cell: Cell) -> Option<usize> {
    layout
        .room_at(cell)
        .filter(|room| !room.is_hall())
        .map(|room| room.index())
}

/// Each piece of hall or tunnel.
pub fn passages(layout: &Layout) -> Vec<BTreeSet<Cell>> {
    let is_passage =
        |cell: Cell| layout.kind(cell) != CellKind::Wall && listed_at(layout, cell).is_none();
    let mut left: BTreeSet<Cell> = layout
        .size()
        .area()
        .cells()
        .filter(|&cell| is_passage(cell))
        .collect();
    let mut passages = Vec::new();
    while let Some(&first) = left.first() {
        let cells: BTreeSet<Cell> = flood(first, |_, to| is_passage(to))
            .into_iter()
            .map(|(cell, _)| cell)
            .collect();
        left.retain(|cell| !cells.contains(cell));
        passages.push(cells);
    }
    passages
}

/// For each listed room beside a passage, its cells there.
fn mouths(layout: &Layout, passage: &BTreeSet<Cell>) -> BTreeMap<usize, BTreeSet<Cell>> {
    let mut mouths = BTreeMap::<usize, BTreeSet<Cell>>::new();
    for beside in passage.iter().flat_map(|cell| cell.neighbours()) {
        if let Some(room) = listed_at(layout, beside) {
            mouths.entry(room).or_default().insert(beside);
        }
    }
    mouths
}

/// Whether a square body can get from wholly inside one room to wholly inside another, over the cells that are allowed.
pub fn body_passes(
    layout: &Layout,
    [from, to]: [usize; 2],
    width: i32,
    is_allowed: impl Fn(Cell) -> bool,
) -> bool {
    let body = |corner: Cell| Area::sized(corner, width, width);
    let is_whole = |corner: Cell| {
        body(corner).cells().all(|cell| {
            let inner = [cell.moved(1, 0), cell.moved(0, 1)]
                .into_iter()
                .filter(|&next| body(corner).contains(next));
            is_allowed(cell) && inner.into_iter().all(|next| layout.can_step(cell, next))
        })
    };
    let is_in = |corner: Cell, room: usize| {
        body(corner)
            .cells()
            .all(|cell| room_index(layout, cell) == Some(room))
    };
    let mut found: Vec<Cell> = cells_of(layout, from)
        .into_iter()
        .filter(|&corner| is_in(corner, from))
        .collect();
    let mut seen: BTreeSet<Cell> = found.iter().copied().collect();
    while let Some(corner) = found.pop() {
        if is_in(corner, to) {
            return true;
        }
        for next in corner.neighbours() {
            if layout.can_step(corner, next) && is_whole(next) && seen.insert(next) {
                found.push(next);
            }
        }
    }
    false
}

pub fn made_links(layout: &Layout) -> impl Iterator<Item = (usize, &PlacedLink)> {
    layout
        .links()
        .iter()
        .enumerate()
        .filter(|(_, link)| link.state == LinkState::Made)
}

/// The door between a link's hall and one of its rooms.
pub fn door_at_end<'a>(layout: &'a Layout, link: &PlacedLink, end: usize) -> &'a Door {
    let pair = BTreeSet::from([link.hall.unwrap().index(), link.rooms[end].index()]);
    let doors: Vec<&Door> = layout
        .doors()
        .iter()
        .filter(|door| BTreeSet::from(door.rooms()) == pair)
        .collect();
    assert_eq!(doors.len(), 1);
    doors[0]
}

/// For a level in which all rooms are linked and none touch.
pub fn check_links(level: &Level, layout: &Layout) {
    let passages = passages(layout);
    assert_eq!(passages.len(), made_links(layout).count());
    for (index, link) in made_links(layout) {
        let rooms = link.rooms.map(|room| room.index());
        let joins_them = |passage: &&BTreeSet<Cell>| {
            mouths(layout, passage).into_keys().collect::<BTreeSet<_>>() == rooms.into()
        };
        let passage = passages
            .iter()
            .find(joins_them)
            .expect("a passage joins just its rooms");
        assert_eq!(*passage, link.cells.iter().copied().collect());
        check_passage(
            layout,
            passage,
            rooms,
            level.graph.links[index].width_in(level) as i32,
        );
        let length = length(layout, passage, rooms);
        let (least, most) = level.graph.links[index].length.unwrap_or((1, u32::MAX));
        assert_eq!(link.length, Some(length));
        assert!((least..=most).contains(&length));
    }
    for cell in layout.size().area().cells() {
        if let Some(room) = listed_at(layout, cell) {
            let around = Area::of(cell).grown(1).cells();
            assert!(
                around
                    .filter_map(|other| listed_at(layout, other))
                    .all(|other| other == room),
                "{cell}"
            );
        }
    }
}

fn check_passage(layout: &Layout, passage: &BTreeSet<Cell>, rooms: [usize; 2], width: i32) {
    let mouths = mouths(layout, passage);
    for mouth in mouths.values() {
        let size = Area::around(mouth.iter().copied()).size();
        assert_eq!(
            (mouth.len(), size.cells()),
            (width as usize, width as usize),
            "{mouth:?} is straight"
        );
    }
    let is_own = |cell: Cell| {
        passage.contains(&cell) || listed_at(layout, cell).is_some_and(|room| rooms.contains(&room))
    };
    for &cell in passage {
        assert!(layout.size().area().grown(-1).contains(cell));
        for other in Area::of(cell).grown(1).cells() {
            assert!(
                layout.kind(other) == CellKind::Wall || is_own(other),
                "{cell} touches {other}"
            );
        }
    }
    assert!(body_passes(layout, rooms, width, is_own), "{rooms:?}");
}

fn length(layout: &Layout, passage: &BTreeSet<Cell>, [from, to]: [usize; 2]) -> u32 {
    let mouths = mouths(layout, passage);
    let walk = |&start: &Cell| {
        let found = flood(start, |here, next| {
            passage.contains(&next) || passage.contains(&here) && mouths[&to].contains(&next)
        });
        found
            .into_iter()
            .find(|(cell, _)| mouths[&to].contains(cell))
            .map(|(_, steps)| steps - 1)
    };
    mouths[&from].iter().filter_map(walk).min().unwrap()
}

/// Whether one listed room can be reached from another without a step on some cells.
pub fn is_reached_without(
    layout: &Layout,
    [from, to]: [usize; 2],
    avoided: &BTreeSet<Cell>,
) -> bool {
    let Some(&start) = cells_of(layout, from).first() else {
        return false;
    };
    let found = flood(start, |here, next| {
        layout.can_step(here, next) && !avoided.contains(&next)
    });
    found
        .iter()
        .any(|&(cell, _)| room_index(layout, cell) == Some(to))
}
