//! What connect minds where walls are thick.
//!
//! The flood keeps a whole wall away from what must not be opened up, but for the straight ways out of it. The way
//! that it finds is dug as it is if that leaves no wall too thin. Otherwise it is routed as a link is, or failing that,
//! dug together with its slivers. A way for which all three fail is closed to the next flood, which finds another.

use super::zones::JoinedZones;
use crate::grid::{Area, Cell, CellSet, Frame, Grid, Side};
use crate::layout::flag::{BANK, DIGGABLE, TUNNEL};
use crate::layout::{Plot, mark};
use crate::level::shape::ThickWalls;

pub struct ThickDigging {
    walls: ThickWalls,
    frame: Frame,
    /// Whether connections keep as far from the map's edge as rooms do. They go nearer only to join what is left apart.
    pub keeps_off_the_edge: bool,
    /// The cells at which ways have left a wall too thin.
    pub closed: Vec<Cell>,
}

impl ThickDigging {
    pub fn new(walls: ThickWalls, frame: Frame) -> Self {
        Self {
            walls,
            frame,
            keeps_off_the_edge: true,
            closed: Vec::new(),
        }
    }

    pub fn note_dug(&mut self, cells: &[u32]) {
        for cell in self.cells(cells) {
            self.walls.open(cell);
        }
    }

    fn cells(&self, indices: &[u32]) -> Vec<Cell> {
        indices
            .iter()
            .map(|&index| self.frame.cell(index as usize))
            .collect()
    }

    /// Whether these cells could be dug with no wall becoming too thin.
    pub fn allows(&self, cells: &[u32]) -> bool {
        self.walls.thinned_by(&self.cells(cells)).is_empty()
    }

    /// The cells that would have to be dug with a way, or None if they cannot all be.
    pub fn slivers_of(&self, way: &[u32], plot: &Plot) -> Option<Vec<u32>> {
        let slivers = self.walls.slivers_of(&self.cells(way))?;
        let can_dig = |cell: Cell| {
            let index = self.frame.index(cell);
            let is_guarded = |&next: &usize| plot.marks.has(next, mark::GUARDED);
            let is_free = plot.flags[index] & DIGGABLE != 0
                && !self.frame.around(index).iter().any(is_guarded);
            is_free.then_some(index as u32)
        };
        slivers.into_iter().map(can_dig).collect()
    }

    /// Closes to later floods the cells of a way that are nearest to the walls that it would leave too thin.
    pub fn close(&mut self, way: &[u32]) {
        let way = self.cells(way);
        for thin in self.walls.thinned_by(&way) {
            self.closed
                .extend(way.iter().min_by_key(|cell| cell.distance(thin)));
        }
    }

    /// Takes the cells that no connection should pass through out of those that a flood may enter.
    pub fn narrow_flood(&self, flags: &mut Grid<u8>, plot: &Plot, zones: &JoinedZones) {
        let frame = self.frame;
        let mut shielded = CellSet::new(frame.size);
        let mut ways_out = Vec::new();
        for index in frame.rows(frame.size.area()).flatten() {
            if is_shielded(plot, index) {
                let cell = frame.cell(index);
                shielded.set_area(self.walls.thickness.around(Area::of(cell)), true);
                // The corridor of a link is in no zone, and no connection ends at it.
                if zones.at(index).is_some() {
                    ways_out.extend(
                        Side::ALL
                            .into_iter()
                            .flat_map(|side| self.way_out(cell, side, plot)),
                    );
                }
            }
        }
        for cell in ways_out {
            shielded.set(cell, false);
        }
        for &cell in &self.closed {
            shielded.set(cell, true);
        }
        for cell in frame.size.area().cells() {
            if shielded.has(cell) || self.keeps_off_the_edge && !self.walls.inside.contains(cell) {
                flags[frame.index(cell)] &= !DIGGABLE;
            }
        }
    }

    /// The cells straight through the wall beside a cell, for as far as they have a whole wall on both sides.
    fn way_out(&self, from: Cell, side: Side, plot: &Plot) -> impl Iterator<Item = Cell> {
        let thickness = self.walls.thickness;
        let line = std::iter::successors(Some(from.step(side)), move |cell| Some(cell.step(side)));
        line.take(thickness.towards(side) as usize)
            .take_while(move |&cell| {
                plot.flags.get(cell) & DIGGABLE != 0
                    && self
                        .walls
                        .is_all_wall(thickness.flanked(Area::of(cell), side))
            })
    }
}

/// Whether the wall round a cell must stay: it is guarded floor, or a painted tunnel between its banks.
fn is_shielded(plot: &Plot, index: usize) -> bool {
    let is_bank = |&next: &usize| plot.flags[next] & BANK != 0;
    plot.marks.has(index, mark::GUARDED)
        || plot.flags[index] & TUNNEL != 0 && plot.flags.frame.neighbours(index).iter().any(is_bank)
}
