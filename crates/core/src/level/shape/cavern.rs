//! A smooth cave from a cellular automaton, in one piece and without nooks.
//!
//! Floor is scattered over the oval in its rectangle, and then in each round every cell follows the most of the nine
//! round it. What is then no part of a 2×2 block of floor is filled in, and the largest piece is kept. Its cells are
//! taken in the order of the round since which they have been floor.

use std::fmt;

use serde::Deserialize;

use super::{About, Amount, BlueprintBuilder, Builder, Manner, Rules, Stock, Stroke, sides};
use super::{Editing, Setting, Sides};
use crate::chance::Stream;
use crate::grid::Mapping;
use crate::grid::{Cell, CellSet, Grid, Size, Thickness};
use crate::level::{Blueprint, Part};

const LEAST_SIDE: u32 = 4;
const ROUNDS: u8 = 4;
/// How often it starts again if the largest piece is under two fifths of the rectangle. The last try is a full oval.
const TRIES: usize = 6;
/// What a cell of rock has in place of the round since which it has been floor.
const ROCK: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cavern {
    pub width: Amount,
    pub height: Amount,
}

impl Cavern {
    pub const ABOUT: About = About {
        name: "cavern",
        summary: "A smooth cave that fills most of a rectangle.",
        takes_a_cell: "as its cavern was smoothed",
        manner: Manner::Pattern,
        can_float: true,
    };

    fn sides(&mut self) -> Sides<'_> {
        Sides {
            width: &mut self.width,
            height: &mut self.height,
            least: LEAST_SIDE,
        }
    }
}

impl Default for Cavern {
    fn default() -> Self {
        Self {
            width: 16.into(),
            height: 12.into(),
        }
    }
}

impl fmt::Display for Cavern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cavern(width: {}, height: {})", self.width, self.height)
    }
}

impl Rules for Cavern {
    fn builder(&self, stream: &mut Stream, stock: &Stock) -> Box<dyn Builder + '_> {
        let size = sides::draw(self.width, self.height, stream);
        Box::new(hollow(size, stock.thickness, stream))
    }

    fn largest_footprint(&self, _: Option<Cell>, _: Size) -> u64 {
        sides::largest(self.width, self.height).cells() as u64
    }
}

fn hollow(size: Size, thickness: Thickness, stream: &mut Stream) -> BlueprintBuilder {
    if size.cells() == 0 {
        return BlueprintBuilder::new(Blueprint::empty(), None);
    }
    for _ in 0..TRIES {
        let mut since = scatter(size, |floor_in_100| stream.below(100) < floor_in_100);
        for round in 1..=ROUNDS {
            since = smooth(&since, round);
        }
        let (blueprint, strokes) = largest_piece(&since, |cell| is_in_a_block(&since, cell));
        if 5 * strokes.len() >= 2 * size.cells() {
            let (blueprint, strokes) = if thickness.is_thick() {
                with_slivers(&since, &strokes, thickness)
            } else {
                (blueprint, strokes)
            };
            return BlueprintBuilder::in_order(blueprint, strokes);
        }
    }
    let oval = scatter(size, |floor_in_100| floor_in_100 > 0);
    let is_a_strip = size.width.min(size.height) == 1;
    let (blueprint, strokes) =
        largest_piece(&oval, |cell| is_a_strip || is_in_a_block(&oval, cell));
    BlueprintBuilder::in_order(blueprint, strokes)
}

/// Floor is likelier near the middle, and there is none outside the oval.
fn scatter(size: Size, mut happens: impl FnMut(usize) -> bool) -> Grid<u8> {
    let squared_in_100 =
        |at: i32, side: i32| 100 * i64::from(2 * at + 1 - side).pow(2) / i64::from(side).pow(2);
    let mut since = Grid::new(size, ROCK);
    for cell in size.area().cells() {
        let floor_in_100 =
            match squared_in_100(cell.x, size.width) + squared_in_100(cell.y, size.height) {
                ..=25 => 66,
                26..=115 => 59,
                _ => 0,
            };
        if happens(floor_in_100) {
            since.set(cell, 0);
        }
    }
    since
}

fn smooth(since: &Grid<u8>, round: u8) -> Grid<u8> {
    let frame = since.frame;
    let mut next = Grid::new(frame.size, ROCK);
    for index in frame.rows(frame.size.area()).flatten() {
        let nine = frame.around(index).into_iter().chain([index]);
        // The first round is generous, or the cave would shrink from its rectangle.
        let needed = if round == 1 { 4 } else { 5 };
        if nine.filter(|&other| since[other] != ROCK).count() >= needed {
            next[index] = since[index].min(round);
        }
    }
    next
}

fn is_in_a_block(since: &Grid<u8>, cell: Cell) -> bool {
    let is_floor = |dx: i32, dy: i32| since.get(cell.moved(dx, dy)) != ROCK;
    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    is_floor(0, 0)
        && corners
            .into_iter()
            .any(|(dx, dy)| is_floor(dx, 0) && is_floor(0, dy) && is_floor(dx, dy))
}

/// Adds to a cavern's floor the pillars and spurs of rock that are too thin to be wall.
fn with_slivers(
    since: &Grid<u8>,
    strokes: &[Stroke],
    thickness: Thickness,
) -> (Blueprint, Vec<Stroke>) {
    let size = since.frame.size;
    let mut floor = CellSet::new(size);
    for stroke in strokes {
        floor.set(stroke.cell, true);
    }
    for sliver in thickness.thin_cells(size.area(), |x, y| floor.word(x, y)) {
        floor.set(sliver, true);
    }
    largest_piece(since, |cell| floor.has(cell))
}

fn largest_piece(since: &Grid<u8>, is_floor: impl Fn(Cell) -> bool) -> (Blueprint, Vec<Stroke>) {
    let size = since.frame.size;
    let floor_if = |is_floor: bool| if is_floor { Part::Floor } else { Part::Nothing };
    let cells = size.area().cells();
    let walled = Blueprint::new(
        size,
        cells.clone().map(|cell| floor_if(is_floor(cell))).collect(),
    );
    // The other pieces have become wall, and a cavern holds none.
    let parts = walled
        .parts()
        .iter()
        .map(|&part| floor_if(part == Part::Floor));
    let blueprint = Blueprint::new(size, parts.collect());
    let floor = cells.filter(|&cell| blueprint.part(cell) == Part::Floor);
    let mut strokes: Vec<Stroke> = floor.map(|cell| Stroke { cell, from: None }).collect();
    strokes.sort_by_key(|stroke| since.get(stroke.cell));
    (blueprint, strokes)
}

impl Editing for Cavern {
    fn settings(&mut self, _: Size) -> Vec<Setting<'_>> {
        self.sides().settings()
    }

    fn size_handle(&self) -> Option<(i32, i32)> {
        Some(sides::handle(self.width, self.height))
    }

    fn resize(&mut self, origin: Cell, handle: Cell, map: Size) -> Cell {
        self.sides().resize(origin, handle, map)
    }

    fn carry(&mut self, at: Option<Cell>, mapping: Mapping, _: Size) -> Option<Cell> {
        self.sides().carry(at, mapping)
    }

    fn set_across(&mut self, across: Amount) -> bool {
        let side = across.map(|across| across.max(LEAST_SIDE));
        *self = Self {
            width: side,
            height: side,
        };
        true
    }
}
