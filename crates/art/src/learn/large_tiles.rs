//! Finds the tiles that are several cells large and laid on a lattice, such as flagstones of two by two.
//!
//! To a tree their parts look like a rhythm that obeys the walls, and it would cut them apart. So they become stamps
//! before any tree is grown.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Kind};
use super::example::Lesson;
use super::labels::{Label, Labels, tally};
use super::question::Lattice;
use super::stamps::{MAX_SIDE, Stamp};
use crate::rules::Rule;
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::level::{Flips, Text};

/// How unlikely it must be, in bits, that chance alone put all of them on one lattice.
const LATTICE_BITS: f64 = 8.0;
const MAX_EVERY: i32 = 8;

/// A tile by the name of its tileset and its id.
type Part<'a> = (&'a Text, u32);

pub struct LargeTiles {
    /// The largest come first, and are drawn over the others.
    pub rules: Vec<Rule>,
    /// For each cell of the board, whether it shows a part of one.
    pub covers: Vec<bool>,
}

pub fn find(lesson: &Lesson, board: &Board, labels: &Labels, banned: &[bool]) -> LargeTiles {
    let part_at = |index: usize| {
        let (tile, _) = labels.stack_at(index).last()?;
        let is_usable = tile.flips == Flips::NONE && board.spots[index].teaches && !banned[index];
        is_usable.then_some((&tile.set, tile.id))
    };
    let parts: Vec<Option<Part>> = (0..banned.len()).map(part_at).collect();
    let mut by_shape = BTreeMap::<_, Vec<usize>>::new();
    for (anchor, width, height) in wholes(lesson, board, &parts) {
        let shape = (
            Reverse(width * height),
            width,
            height,
            board.spots[anchor].kind,
        );
        by_shape.entry(shape).or_default().push(anchor);
    }
    let mut found = LargeTiles {
        rules: Vec::new(),
        covers: vec![false; parts.len()],
    };
    for ((_, width, height, kind), anchors) in by_shape {
        let Some(lattice) = lattice_of(board, &anchors, (width, height)) else {
            continue;
        };
        let steps: Vec<Cell> = Area::sized(Cell::new(0, 0), width, height)
            .cells()
            .collect();
        let cells_of = |anchor: usize| {
            steps
                .iter()
                .filter_map(move |&step| board.stepped(anchor, step))
        };
        let own: BTreeSet<_> = anchors
            .iter()
            .flat_map(|&anchor| cells_of(anchor))
            .map(|index| parts[index])
            .collect();
        let covers: Vec<bool> = parts
            .iter()
            .zip(&found.covers)
            .map(|(part, &is_covered)| is_covered || own.contains(part))
            .collect();
        if !leaves_plain_cells(board, kind, &covers) {
            continue;
        }
        let thing =
            |anchor| Vec::<Label>::from_iter(cells_of(anchor).map(|index| labels.cells[index]));
        let seen = anchors
            .iter()
            .map(|&anchor| (anchor, thing(anchor)))
            .collect();
        let stamp = Stamp::new(board, steps.clone(), seen, BTreeSet::new());
        let is_tried = |&index: &usize| {
            lattice.has(board.spots[index].cell) && !found.covers[index] && stamp.fits(board, index)
        };
        let tries = board.teaching().filter(is_tried).count();
        found
            .rules
            .push(stamp.rule(board, labels, lesson.cell_px, lattice, tries as f64));
        found.covers = covers;
    }
    found
}

/// Where a whole one does not fit, the example must show what lies there instead.
fn leaves_plain_cells(board: &Board, kind: Kind, covers: &[bool]) -> bool {
    let of_kind = || {
        board
            .teaching()
            .filter(|&index| board.spots[index].kind == kind)
    };
    50 * of_kind().filter(|&index| !covers[index]).count() > of_kind().count()
}

/// The top left cell, the width and the height of each rectangle of the sheet that only ever occurs whole.
fn wholes(lesson: &Lesson, board: &Board, parts: &[Option<Part>]) -> Vec<(usize, i32, i32)> {
    let moved = |(set, id): Part, step: Cell| {
        let columns = lesson
            .tileset(set)
            .map_or(0, |own| own.tileset.grid().width);
        id.checked_add_signed(step.y * columns + step.x)
            .filter(|_| columns > 0)
    };
    let continues = |index: usize, step: Cell| {
        let (ours, theirs) = (parts[index]?, parts[board.stepped(index, step)?]);
        Some(theirs.is_some_and(|(set, id)| set == ours.0 && Some(id) == moved(ours, step)))
    };
    let [up, down, left, right] = Side::ALL.map(|side| {
        let counts = tally(
            (0..parts.len())
                .filter_map(|index| Some((parts[index]?, continues(index, side.delta().into())?))),
        );
        let count = |part, answer| counts.get(&(part, answer)).copied().unwrap_or(0);
        let bound = counts
            .keys()
            .filter(|&&(part, _)| count(part, true) > 9 * count(part, false));
        BTreeSet::from_iter(bound.map(|&(part, _)| part))
    });
    let mut wholes = Vec::new();
    for index in 0..parts.len() {
        let is_in = |set: &BTreeSet<Part>, step: Cell| {
            let part = board.stepped(index, step).and_then(|other| parts[other]);
            part.is_some_and(|part| set.contains(&part))
        };
        let length = |onwards: &BTreeSet<Part>, back: &BTreeSet<Part>, (x, y): (i32, i32)| {
            let is_joined = |&far: &i32| {
                is_in(onwards, Cell::new((far - 1) * x, (far - 1) * y))
                    && is_in(back, Cell::new(far * x, far * y))
            };
            1 + (1..MAX_SIDE).take_while(is_joined).count() as i32
        };
        let here = Cell::new(0, 0);
        if is_in(&left, here) || is_in(&up, here) {
            continue;
        }
        let (width, height) = (length(&right, &left, (1, 0)), length(&down, &up, (0, 1)));
        let mut steps = Area::sized(here, width, height).cells();
        if width * height > 1 && steps.all(|step| continues(index, step) == Some(true)) {
            wholes.push((index, width, height));
        }
    }
    wholes
}

/// The widest lattice that all anchors lie on, if things of this size cannot overlap on it, and it is no accident.
fn lattice_of(board: &Board, anchors: &[usize], (width, height): (i32, i32)) -> Option<Lattice> {
    let axis = |along: fn(Cell) -> i32, side: i32| {
        let places = BTreeSet::from_iter(
            anchors
                .iter()
                .map(|&anchor| along(board.spots[anchor].cell)),
        );
        let first = *places.first()?;
        let holds = |every: &i32| places.iter().all(|place| (place - first) % every == 0);
        let bits = |every: i32| (places.len() - 1) as f64 * f64::from(every).log2();
        // With only two or three places, any wide lattice may hold.
        let widest = if places.len() > 3 { MAX_EVERY } else { side };
        let every = (side..=widest).rev().find(holds)?;
        Some((every, first % every, bits(every)))
    };
    let (across, x, bits_across) = axis(|cell| cell.x, width)?;
    let (down, y, bits_down) = axis(|cell| cell.y, height)?;
    (bits_across + bits_down >= LATTICE_BITS).then_some(Lattice {
        every: (across, down),
        start: Cell::new(x, y),
    })
}
