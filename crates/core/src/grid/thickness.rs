//! The rule of thick walls: every wall cell lies in a block of wall of a certain size. What is off the map is wall.
//!
//! A wall cell that lies in no such block is *thin*. Two facts make the rule cheap to keep.
//!
//! - Pieces of floor that have a whole wall between them, so that neither reaches into the other's
//!   [`Thickness::around`], leave no cell thin together that neither leaves thin alone.
//! - Opening thin cells makes no other cell thin, since they are in no block.

use std::fmt;
use std::ops::Range;

use super::bits::low_bits;
use super::{Area, Cell, CellSet, LocalSet, Side, set_bits};

/// The columns that are judged at once. A word holds them and the seven on each side that their blocks may reach.
const STRIP: usize = 48;

/// The size of a block of wall, at most 8 cells each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thickness {
    pub across: i32,
    pub down: i32,
}

impl Thickness {
    /// A single cell, with which the rule always holds.
    pub const THIN: Self = Self { across: 1, down: 1 };

    #[inline]
    pub fn is_thick(self) -> bool {
        self != Self::THIN
    }

    pub fn least(self) -> i32 {
        self.across.min(self.down)
    }

    pub fn most(self) -> i32 {
        self.across.max(self.down)
    }

    /// How many more cells a wall across and a wall down have together than thin ones.
    pub fn excess(self) -> i32 {
        self.across + self.down - 2
    }

    /// How many cells of wall a way that leads towards a side has to pass through.
    #[inline]
    pub fn towards(self, side: Side) -> i32 {
        match side {
            Side::Up | Side::Down => self.down,
            Side::Left | Side::Right => self.across,
        }
    }

    /// How many cells of wall a way that leads towards a side has on its left and on its right.
    #[inline]
    pub fn beside(self, side: Side) -> i32 {
        self.across + self.down - self.towards(side)
    }

    /// An area with a wall all round it.
    #[inline]
    pub fn around(self, area: Area) -> Area {
        padded(area, self.across, self.down)
    }

    /// What is left of an area inside a wall.
    pub fn inside(self, area: Area) -> Area {
        padded(area, -self.across, -self.down)
    }

    /// A stretch of a way that leads towards a side, with the walls on its left and on its right.
    #[inline]
    pub fn flanked(self, area: Area, side: Side) -> Area {
        match side {
            Side::Up | Side::Down => padded(area, self.across, 0),
            Side::Left | Side::Right => padded(area, 0, self.down),
        }
    }

    /// Every block that holds a cell, in row order.
    pub fn blocks_over(self, cell: Cell) -> impl Iterator<Item = Area> {
        let corners = Area::spanning(cell.moved(1 - self.across, 1 - self.down), cell).cells();
        corners.map(move |corner| Area::sized(corner, self.across, self.down))
    }

    /// The thin cells of an area. `open` gives the 64 cells from a column and a row on, with a bit for each that is no
    /// wall.
    pub fn thin_cells(self, area: Area, open: impl Fn(i32, i32) -> u64) -> Vec<Cell> {
        self.turned_thin(area, |_, _| 0, open)
    }

    /// The cells that are not thin now, and would be if `dug` were open too.
    pub fn thinned_by(self, open: &CellSet, dug: &LocalSet) -> Vec<Cell> {
        self.turned_thin(
            padded(dug.bounds(), self.across - 1, self.down - 1),
            |x, y| open.word(x, y),
            |x, y| open.word(x, y) | dug.word(x, y),
        )
    }

    /// The cells of an area that lie in a block before a change, and are thin after it.
    fn turned_thin(
        self,
        area: Area,
        open_before: impl Fn(i32, i32) -> u64,
        open_after: impl Fn(i32, i32) -> u64,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        let rim = self.across - 1;
        for left in area.columns().step_by(STRIP) {
            let x = left - rim;
            let judged = low_bits((area.right - left).min(STRIP as i32)) << rim;
            let in_blocks = self.in_blocks(x, area.rows(), &open_after);
            for (y, in_block) in area.rows().zip(in_blocks) {
                let mut thin = !in_block & !open_after(x, y) & judged;
                if thin != 0 {
                    thin &= self.in_blocks(x, y..y + 1, &open_before)[0];
                }
                for bit in set_bits(thin) {
                    cells.push(Cell::new(x + bit, y));
                }
            }
        }
        cells
    }

    /// For each row, a word of the cells from column `x` on that lie in a block. Blocks that reach beyond the word are
    /// not seen.
    fn in_blocks(self, x: i32, rows: Range<i32>, open: impl Fn(i32, i32) -> u64) -> Vec<u64> {
        let (across, down) = (self.across, self.down as usize);
        let run_starts = |y: i32| {
            let wall = !open(x, y);
            (1..across).fold(wall, |starts, shift| starts & wall >> shift)
        };
        let reach = self.down - 1;
        let mut words = Vec::from_iter((rows.start - reach..rows.end + reach).map(run_starts));
        // Each word first becomes the top rows of the blocks that begin there, and then all that covers its row.
        for row in 0..rows.len() + down - 1 {
            let corners = words[row..row + down].iter().fold(!0, |all, row| all & row);
            words[row] = (1..across).fold(corners, |tops, shift| tops | corners << shift);
        }
        for row in 0..rows.len() {
            words[row] = words[row..row + down].iter().fold(0, |any, row| any | row);
        }
        words.truncate(rows.len());
        words
    }
}

#[inline]
fn padded(area: Area, columns: i32, rows: i32) -> Area {
    Area {
        left: area.left - columns,
        top: area.top - rows,
        right: area.right + columns,
        bottom: area.bottom + rows,
    }
}

/// It ends a sentence such as "walls must be…".
impl fmt::Display for Thickness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = if self.across == 1 { "cell" } else { "cells" };
        write!(
            f,
            "{} {cells} thick across and {} down",
            self.across, self.down
        )
    }
}
