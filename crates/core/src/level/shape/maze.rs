//! A perfect maze: there is one way between any two of its cells, and it holds its own walls, the outer one too.
//!
//! Its junctions are the cells whose coordinates are both odd, so an even side loses a cell. A walk digs on to a
//! random junction that it has not seen, and backs up when there is none.

use std::fmt;

use serde::Deserialize;

use super::{About, Amount, BlueprintBuilder, Builder, Manner, Rules, Stock, Stroke, sides};
use super::{Editing, Setting, Sides};
use crate::chance::Stream;
use crate::grid::Mapping;
use crate::grid::{Cell, Grid, Side, Size};
use crate::level::{Blueprint, Part};

/// One cell and its walls.
const LEAST_SIDE: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maze {
    pub width: Amount,
    pub height: Amount,
}

impl Maze {
    pub const ABOUT: About = About {
        name: "maze",
        summary: "Winding passages with one way between any two cells.",
        takes_a_cell: "as a passage of its maze",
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

impl Default for Maze {
    fn default() -> Self {
        Self {
            width: 15.into(),
            height: 11.into(),
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Maze(width: {}, height: {})", self.width, self.height)
    }
}

impl Rules for Maze {
    fn builder(&self, stream: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        let size = sides::draw(self.width, self.height, stream);
        Box::new(carve(size, stream))
    }

    fn largest_footprint(&self, _: Option<Cell>, _: Size) -> u64 {
        sides::largest(self.width, self.height).cells() as u64
    }
}

fn carve(size: Size, stream: &mut Stream) -> BlueprintBuilder {
    if size.width.min(size.height) < LEAST_SIDE as i32 {
        return BlueprintBuilder::new(Blueprint::empty(), None);
    }
    let size = Size::new((size.width - 1) | 1, (size.height - 1) | 1);
    // The grid's rim is no wall, which keeps the walk inside.
    let mut parts = Grid::new(size, Part::Nothing);
    for y in 0..size.height {
        parts.row_mut(y).fill(Part::Wall);
    }
    let frame = parts.frame;
    let mut junction = |side: i32| 1 + 2 * stream.below(side as usize / 2) as i32;
    let first = Cell::new(junction(size.width), junction(size.height));
    parts.set(first, Part::Floor);
    let mut strokes = Vec::with_capacity(size.cells() / 2);
    strokes.push(Stroke {
        cell: first,
        from: None,
    });
    let mut way = vec![first];
    while let Some(&here) = way.last() {
        let gaps = frame.neighbours(frame.index(here));
        let junctions = gaps.map(|gap| 2 * gap - frame.index(here));
        let mut mask = 0;
        let mut open_sides = Side::ALL;
        let mut count = 0;
        for side in Side::ALL {
            let is_unseen = parts[junctions[side as usize]] == Part::Wall;
            mask |= u8::from(is_unseen) * side.bit();
            open_sides[count] = side;
            count += usize::from(is_unseen);
        }
        if count == 0 {
            way.pop();
            continue;
        }
        let side = open_sides[stream.below(count)];
        parts[gaps[side as usize]] = Part::Floor;
        parts[junctions[side as usize]] = Part::Floor;
        let gap = here.step(side);
        let next = gap.step(side);
        for (cell, from) in [(gap, (here, mask)), (next, (gap, side.bit()))] {
            strokes.push(Stroke {
                cell,
                from: Some(from),
            });
        }
        way.push(next);
    }
    let parts = Vec::from_iter((0..size.height).map(|y| parts.row(y))).concat();
    BlueprintBuilder::in_order(Blueprint::of_one_piece(size, parts), strokes)
}

impl Editing for Maze {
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
