//! A layout with the record of how it came about, which the editor and the analysis read.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::connect::Connections;
use super::doors::Borders;
use super::furniture::Furniture;
use super::generator::NamedRooms;
use super::growth::{Built, Growth, Step};
use super::linking::Linking;
use super::{Layout, Marks, ShownTouchUp};
use crate::grid::{Cell, Grid, Region, Turn};
use crate::level::{Kit, Level, RoomIndex};

/// A layout, with the record of how it came about. Cheap to copy.
#[derive(Clone)]
pub struct Generated {
    pub level: Level,
    pub kit: Arc<Kit>,
    pub seed: u32,
    pub layout: Arc<Layout>,
    pub flags: Arc<Grid<u8>>,
    pub marks: Arc<Marks>,
    pub growth: Arc<Growth>,
    pub linking: Arc<Linking>,
    pub connections: Arc<Connections>,
    pub borders: Arc<Borders>,
    pub named_rooms: Arc<NamedRooms>,
    /// The door overrides that matched nothing.
    pub stale_doors: Vec<usize>,
    pub furniture: Arc<Furniture>,
    /// Those that show, in the order of their rooms.
    pub touch_ups: Arc<[ShownTouchUp]>,
    /// The cells of the rooms that have been asked for, since each dab of a tile asks again.
    pub(super) known_cells: Arc<Mutex<FxHashMap<RoomIndex, (Region, Turn)>>>,
}

impl Generated {
    /// The cells that builders took in a range of steps.
    pub fn taken(
        &self,
        steps: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.cells(&self.growth.taken[steps])
    }

    pub fn cells<'a>(
        &self,
        indices: &'a [u32],
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<'a> {
        let frame = self.flags.frame;
        indices.iter().map(move |&index| frame.cell(index as usize))
    }

    pub fn built(&self, room: RoomIndex) -> &Built {
        self.growth.built(room)
    }

    /// The cells that a listed room's builder took, in order.
    pub fn built_cells(
        &self,
        room: RoomIndex,
    ) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.taken(self.built(room).steps.clone())
    }

    pub fn steps(&self) -> usize {
        self.growth.taken.len()
    }

    /// A growth step. Without a trace it has only its room and cell.
    pub fn step(&self, step: usize) -> Step {
        self.growth.step(step, self.flags.frame)
    }

    pub fn has(&self, cell: Cell, flag: u8) -> bool {
        self.flags.get(cell) & flag != 0
    }
}
