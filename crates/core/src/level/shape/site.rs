//! The map as one builder sees it: a byte of flags for each cell, of which it knows four.
//!
//! A builder's own cells are not marked as claimed until it is done, so that its margin keeps it only from others.

use std::ops::Range;

use super::Trace;
use crate::grid::{Area, Frame, Grid};

pub const FLOOR: u8 = 1;
pub const TUNNEL: u8 = 2;
/// The flag of a cell that a builder may take.
pub const AVAILABLE: u8 = 8;
/// The flag of a cell that a listed room's builder took or has reserved.
pub const CLAIMED: u8 = 16;

pub struct Site<'a> {
    pub frame: Frame,
    margin: i32,
    flags: &'a mut [u8],
    taken: &'a mut Vec<u32>,
    trace: Option<&'a mut Trace>,
}

impl<'a> Site<'a> {
    /// The index of each cell that is taken is added to `taken`.
    pub fn new(
        flags: &'a mut Grid<u8>,
        margin: u32,
        taken: &'a mut Vec<u32>,
        trace: Option<&'a mut Trace>,
    ) -> Self {
        Self {
            frame: flags.frame,
            margin: margin as i32,
            flags: &mut flags.values,
            taken,
            trace,
        }
    }

    pub fn is_available(&self, index: usize) -> bool {
        self.flags[index] & AVAILABLE != 0
            && (self.margin == 0 || self.keeps_margin(Area::of(self.frame.cell(index))))
    }

    /// Whether a room's own wall can stand on a cell. It may be another's wall too.
    pub fn can_be_wall(&self, index: usize) -> bool {
        self.flags[index] & (FLOOR | TUNNEL | CLAIMED) == 0
    }

    /// Whether every cell of a rectangle on the map is available.
    pub fn is_all_available(&self, area: Area) -> bool {
        let is_free =
            |row: Range<usize>| self.flags[row].iter().all(|flags| flags & AVAILABLE != 0);
        self.frame.rows(area).all(is_free) && (self.margin == 0 || self.keeps_margin(area))
    }

    fn keeps_margin(&self, area: Area) -> bool {
        let merged = |row: Range<usize>| self.flags[row].iter().fold(0, |all, flags| all | flags);
        let mut rows = self.frame.rows(area.grown(self.margin));
        rows.all(|row| merged(row) & CLAIMED == 0)
    }

    /// The mask of the sides on which a cell has an available neighbour.
    #[inline]
    pub fn available_sides(&self, index: usize) -> u8 {
        let neighbours = self.frame.neighbours(index);
        let [up, down, left, right] = neighbours;
        let mut sides = (self.flags[up] & AVAILABLE
            | (self.flags[down] & AVAILABLE) << 1
            | (self.flags[left] & AVAILABLE) << 2
            | (self.flags[right] & AVAILABLE) << 3)
            / AVAILABLE;
        if self.margin > 0 {
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                if !self.is_available(neighbour) {
                    sides &= !(1 << side);
                }
            }
        }
        sides
    }

    /// Makes an available cell unavailable until it is released, so that a builder lists it only once.
    pub fn hold(&mut self, index: usize) {
        self.flags[index] &= !AVAILABLE;
    }

    pub fn release(&mut self, index: usize) {
        self.flags[index] |= AVAILABLE;
    }

    #[inline]
    pub fn take(&mut self, index: usize) {
        self.flags[index] &= !(AVAILABLE | CLAIMED);
        self.taken.push(index as u32);
        if let Some(trace) = &mut self.trace {
            trace.finish_step();
        }
    }

    pub fn trace(&mut self) -> Option<&mut Trace> {
        self.trace.as_deref_mut()
    }
}
