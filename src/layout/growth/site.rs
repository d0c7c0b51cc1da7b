use std::ops::Range;

use super::super::Plot;
use super::super::flag::{AVAILABLE, CLAIMED, DIGGABLE, FLOOR, GATED};
use super::{Growth, Trace};
use crate::grid::{Area, Frame};

/// The map as one builder sees it.
///
/// Its own cells are not marked as claimed until it is done, so that its margin keeps it only from others.
pub struct Site<'a> {
    pub frame: Frame,
    margin: i32,
    plot: &'a mut Plot,
    growth: &'a mut Growth,
}

impl<'a> Site<'a> {
    pub fn new(plot: &'a mut Plot, margin: u32, growth: &'a mut Growth) -> Self {
        Self {
            frame: plot.flags.frame,
            margin: margin as i32,
            plot,
            growth,
        }
    }

    pub fn is_available(&self, index: usize) -> bool {
        self.plot.flags[index] & AVAILABLE != 0
            && (self.margin == 0 || self.keeps_margin(Area::of(self.frame.cell(index))))
    }

    /// Whether every cell of a rectangle on the map is available.
    pub fn is_all_available(&self, area: Area) -> bool {
        let free = |row: Range<usize>| {
            self.plot.flags.values[row]
                .iter()
                .all(|flags| flags & AVAILABLE != 0)
        };
        self.rows(area).all(free) && (self.margin == 0 || self.keeps_margin(area))
    }

    fn keeps_margin(&self, area: Area) -> bool {
        let merged = |row: Range<usize>| {
            self.plot.flags.values[row]
                .iter()
                .fold(0, |all, flags| all | flags)
        };
        self.rows(area.grown(self.margin))
            .all(|row| merged(row) & CLAIMED == 0)
    }

    fn rows(&self, area: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let (frame, area) = (self.frame, area.intersection(self.frame.size.area()));
        area.rows().map(move |y| frame.span(y, area.columns()))
    }

    /// The mask of the sides on which a cell has an available neighbour.
    #[inline]
    pub fn available_sides(&self, index: usize) -> u8 {
        let neighbours = self.frame.neighbours(index);
        let side =
            |side: usize| u8::from(self.plot.flags[neighbours[side]] & AVAILABLE != 0) << side;
        let sides = side(0) | side(1) | side(2) | side(3);
        if self.margin == 0 {
            return sides;
        }
        (0..4)
            .filter(|&side| sides >> side & 1 != 0 && self.is_available(neighbours[side]))
            .map(|side| 1 << side)
            .sum()
    }

    pub fn take(&mut self, index: usize) {
        self.plot.flags[index] &= !(AVAILABLE | CLAIMED);
        self.growth.taken.push(index as u32);
        if let Some(trace) = &mut self.growth.trace {
            trace.finish_step();
        }
    }

    pub fn trace(&mut self) -> Option<&mut Trace> {
        self.growth.trace.as_mut()
    }

    /// Makes the cells taken since `first_step` a room, and keeps others out of its margin.
    pub fn settle(self, first_step: usize, room: u32, gated: bool) {
        let cells = self.growth.taken[first_step..]
            .iter()
            .map(|&index| index as usize);
        let marks = FLOOR | CLAIMED | if gated { GATED } else { 0 };
        for index in cells.clone() {
            self.plot.flags[index] = self.plot.flags[index] & !DIGGABLE | marks;
            self.plot.nodes[index] = room;
        }
        self.plot.sizes[room as usize] = cells.len() as u32;
        for index in cells.filter(|_| self.margin > 0) {
            // The margins of the outermost cells cover those of the rest.
            if self
                .frame
                .neighbours(index)
                .iter()
                .any(|&next| self.plot.nodes[next] != room)
            {
                for row in self.rows(Area::of(self.frame.cell(index)).grown(self.margin)) {
                    self.plot.flags.values[row]
                        .iter_mut()
                        .for_each(|flags| *flags &= !AVAILABLE);
                }
            }
        }
        if let Some(trace) = &mut self.growth.trace {
            trace.drop_unfinished_step();
        }
    }
}
