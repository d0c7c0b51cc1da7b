//! A breadth-first search for a corridor, 64 cells at a time. A corridor is the track of a square as wide as it is, and
//! the search runs over the cells on which that square's top left can lie.
//!
//! The search keeps only each cell's distance modulo 3. Neighbours differ by at most 1, so that is enough to walk back.

use std::ops::Range;

use super::board::Board;
use super::work::{Charge, Work};
use crate::grid::{Area, Cell};

pub struct Wave {
    window: Area,
    /// The number of words in a row, including an empty one at its end. There is also an empty row above and below, so
    /// that spreading needs no test for edges.
    stride: usize,
    /// The cells where the square fits and the wave has not been yet.
    free: Vec<u64>,
    /// The cells that the wave has reached, by their distance modulo 3.
    reached: [Vec<u64>; 3],
    /// The cells that the latest step reached.
    front: Vec<u64>,
    /// The front before this one. The next front reuses its memory.
    spare: Vec<u64>,
    /// The range of words in which any front may have had cells. A step looks only at these and the rows beside them.
    active: Range<usize>,
    steps: usize,
}

impl Wave {
    /// The search covers the window, and up to 63 columns to the right of it.
    pub fn new(board: &Board, window: Area, width: i32, work: &mut Work) -> Self {
        let stride = (window.width() as usize).div_ceil(64) + 1;
        let words = stride * (window.height() as usize + 2);
        work.charge(Charge::WaveSetUp { words });
        let mut free = vec![0; words];
        for (column, x) in window.columns().step_by(64).enumerate() {
            for (row, word) in board
                .free_rows(x, window.rows(), width)
                .into_iter()
                .enumerate()
            {
                free[(row + 1) * stride + column] = word;
            }
        }
        Self {
            window: Area::sized(window.origin(), 64 * (stride as i32 - 1), window.height()),
            stride,
            free,
            reached: std::array::from_fn(|_| vec![0; words]),
            front: vec![0; words],
            spare: vec![0; words],
            active: 0..0,
            steps: 0,
        }
    }

    /// How many steps the wave has spread.
    pub fn steps(&self) -> usize {
        self.steps
    }

    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, u64)> {
        let x = (cell.x - self.window.left) as usize;
        let y = (cell.y - self.window.top) as usize;
        self.window
            .contains(cell)
            .then(|| ((y + 1) * self.stride + x / 64, 1 << (x % 64)))
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.locate(cell)
            .is_some_and(|(index, bit)| self.free[index] & bit != 0)
    }

    pub fn set_free(&mut self, cell: Cell, is_free: bool) {
        if let Some((index, bit)) = self.locate(cell) {
            self.free[index] = if is_free {
                self.free[index] | bit
            } else {
                self.free[index] & !bit
            };
        }
    }

    /// Adds a starting cell at the present distance. Returns false if the wave has been there or cannot go there.
    pub fn start_at(&mut self, cell: Cell) -> bool {
        let Some((index, bit)) = self.locate(cell).filter(|_| self.is_free(cell)) else {
            return false;
        };
        self.free[index] &= !bit;
        self.reached[self.steps % 3][index] |= bit;
        self.front[index] |= bit;
        self.active = match self.active.is_empty() {
            true => index..index + 1,
            false => self.active.start.min(index)..self.active.end.max(index + 1),
        };
        true
    }

    /// Goes a step farther. Returns false if there was nowhere to go.
    pub fn spread(&mut self, work: &mut Work) -> bool {
        self.steps += 1;
        if self.active.is_empty() {
            return false;
        }
        let stride = self.stride;
        let start = (self.active.start - stride).max(stride);
        let end = (self.active.end + stride).min(self.free.len() - stride);
        let count = end - start;
        work.charge(Charge::WaveSpread { words: count });

        // Slices of one length let the compiler do several words at once.
        let [here, left, right, above, below] =
            [start, start - 1, start + 1, start - stride, start + stride]
                .map(|from| &self.front[from..from + count]);
        let free = &mut self.free[start..end];
        let reached = &mut self.reached[self.steps % 3][start..end];
        let next = &mut self.spare[start..end];
        let mut any = 0;
        for word in 0..count {
            let across = here[word] << 1 | here[word] >> 1 | left[word] >> 63 | right[word] << 63;
            let new = (across | above[word] | below[word]) & free[word];
            next[word] = new;
            free[word] ^= new;
            reached[word] |= new;
            any |= new;
        }
        std::mem::swap(&mut self.front, &mut self.spare);
        self.active = start..end;
        any != 0
    }

    /// Whether a cell was reached at this distance. The answer is right only if the cell is unreached, or its true
    /// distance is within 1 of `steps`.
    #[inline]
    pub fn was_reached(&self, cell: Cell, steps: usize) -> bool {
        self.locate(cell)
            .is_some_and(|(index, bit)| self.reached[steps % 3][index] & bit != 0)
    }
}
