//! A breadth-first search over the places of a square body, 64 cells at a time.
//!
//! It keeps only each place's distance modulo 3. Neighbours differ by at most 1, so that is enough to walk back.

use std::ops::Range;

use super::board::Board;
use super::work::{Charge, Work};
use crate::grid::{Area, Cell};

pub struct Wave {
    window: Area,
    /// The words of a row, with an empty one after them. There is an empty row above and below.
    stride: usize,
    /// Where the body fits and has not been.
    free: Vec<u64>,
    reached: [Vec<u64>; 3],
    front: Vec<u64>,
    /// The front before this one, whose space the next one takes.
    spare: Vec<u64>,
    /// The words that any front has had cells in.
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

    /// Starts from one more place, at the present distance. False if the wave has been there or cannot be.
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

    /// Goes a step farther. False if there was nowhere to go.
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

    /// Whether a place was reached at this distance, given that it was at most 1 off if at all.
    #[inline]
    pub fn was_reached(&self, cell: Cell, steps: usize) -> bool {
        self.locate(cell)
            .is_some_and(|(index, bit)| self.reached[steps % 3][index] & bit != 0)
    }
}
