//! The map as one builder sees it: a byte of flags for each cell, of which it knows four.
//!
//! A builder's own cells are not marked as claimed until it is done, so that its margin keeps it only from others.

use std::ops::Range;

use super::{ThickWalls, Trace};
use crate::grid::{Area, Cell, Frame, Grid};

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
    /// It is None unless the level's walls are thick and this room has to keep them so.
    walls: Option<&'a mut ThickWalls>,
    /// Whether the room is a prefab or a maze, whose own walls may be thin.
    draws_its_walls: bool,
    /// The free cells of the room's footprint that it did not take, so that the walls stay thick.
    pub given_up: Vec<Cell>,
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
            walls: None,
            draws_its_walls: false,
            given_up: Vec::new(),
        }
    }

    /// Holds the builder to thick walls, but for those that its room draws itself.
    pub fn keep_to(&mut self, walls: &'a mut ThickWalls, draws_its_walls: bool) {
        self.walls = Some(walls);
        self.draws_its_walls = draws_its_walls;
    }

    pub fn has_thick_walls(&self) -> bool {
        self.walls.is_some()
    }

    /// Whether a floating room that grows can begin on a cell.
    pub fn can_start_at(&self, origin: Cell) -> bool {
        self.is_available(self.frame.index(origin))
            && self
                .walls
                .as_ref()
                .is_none_or(|walls| walls.allows_origin(origin))
    }

    /// Whether all of a footprint could be taken with no wall becoming too thin.
    pub fn keeps_walls_thick(&self, strips: impl Iterator<Item = Area>) -> bool {
        let walls = self.walls.as_ref();
        walls.is_none_or(|walls| walls.allows(&Vec::from_iter(strips), self.draws_its_walls))
    }

    /// See [`ThickWalls::trimmed`].
    pub fn trimmed(&self, strips: &[Area]) -> Option<Vec<Cell>> {
        self.walls.as_ref()?.trimmed(strips, self.draws_its_walls)
    }

    /// The slivers that a growing room would have to take with an available cell. Returns None if it cannot take that
    /// cell, or would then have more than `most` new ones.
    pub fn slivers_of(&self, index: usize, most: u32) -> Option<Vec<usize>> {
        let Some(walls) = &self.walls else {
            return Some(Vec::new());
        };
        let cell = self.frame.cell(index);
        let slivers = walls.slivers_of(&[cell])?;
        let can_take =
            |&cell: &Cell| walls.is_off_the_edge(cell) && self.is_available(self.frame.index(cell));
        let is_allowed = walls.is_off_the_edge(cell)
            && slivers.len() < most as usize
            && slivers.iter().all(can_take);
        is_allowed.then(|| {
            slivers
                .into_iter()
                .map(|cell| self.frame.index(cell))
                .collect()
        })
    }

    /// Takes a cell and then its slivers, a step each.
    pub fn take_with_slivers(&mut self, index: usize, slivers: &[usize]) {
        self.take(index);
        for &sliver in slivers {
            if let Some(trace) = &mut self.trace {
                trace.take_as_sliver();
            }
            self.take(sliver);
        }
        if let Some(walls) = &mut self.walls {
            for &index in [index].iter().chain(slivers) {
                walls.open(self.frame.cell(index));
            }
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
