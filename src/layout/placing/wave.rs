//! A breadth-first search over the places of a square body, 64 cells at a time.
//!
//! It keeps only each place's distance modulo 3. Neighbours differ by at most 1, so that is enough to walk back.

use super::board::Board;
use crate::grid::{Area, Cell};

pub struct Wave {
    window: Area,
    /// The words of a row, with an empty one after them. There is an empty row above and below.
    stride: usize,
    /// Where the body fits and has not been.
    free: Vec<u64>,
    reached: [Vec<u64>; 3],
    front: Vec<(usize, u64)>,
    /// The next front as it is gathered, and which of its words are set.
    gathered: Vec<u64>,
    touched: Vec<usize>,
    pub steps: usize,
    pub work: u64,
}

impl Wave {
    /// The search covers the window, and up to 63 columns to the right of it.
    pub fn new(board: &Board, window: Area, width: i32) -> Self {
        let stride = (window.width() as usize).div_ceil(64) + 1;
        let words = stride * (window.height() as usize + 2);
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
            front: Vec::new(),
            gathered: vec![0; words],
            touched: Vec::new(),
            steps: 0,
            work: words as u64,
        }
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
        self.front.push((index, bit));
        true
    }

    /// Goes a step farther. False if there was nowhere to go.
    pub fn spread(&mut self) -> bool {
        self.steps += 1;
        self.work += 2 + self.front.len() as u64;
        for &(index, word) in &self.front {
            let moves = [
                (index, word << 1 | word >> 1),
                (index - self.stride, word),
                (index + self.stride, word),
                (index - 1, word << 63),
                (index + 1, word >> 63),
            ];
            for (index, word) in moves {
                let new = word & self.free[index];
                if new != 0 {
                    self.free[index] &= !new;
                    if self.gathered[index] == 0 {
                        self.touched.push(index);
                    }
                    self.gathered[index] |= new;
                }
            }
        }
        self.front.clear();
        for index in self.touched.drain(..) {
            let word = std::mem::take(&mut self.gathered[index]);
            self.reached[self.steps % 3][index] |= word;
            self.front.push((index, word));
        }
        !self.front.is_empty()
    }

    /// Whether a place was reached at this distance, given that it was at most 1 off if at all.
    #[inline]
    pub fn was_reached(&self, cell: Cell, steps: usize) -> bool {
        self.locate(cell)
            .is_some_and(|(index, bit)| self.reached[steps % 3][index] & bit != 0)
    }
}
