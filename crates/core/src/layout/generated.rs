//! A layout with the record of how it came about, which the editor and the analysis read.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::choosing::answers_to;
use super::connect::Connections;
use super::doors::Borders;
use super::expansion::Expansion;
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
    /// The level with this seed's own rooms and links, loops included. Every index here is a place in its lists.
    pub level: Level,
    /// The level as the designer has it. It differs from the other only if it is a plan, or has loops.
    pub plan: Level,
    /// How the one came from the other, if the level is a plan.
    pub expansion: Option<Arc<Expansion>>,
    pub kit: Arc<Kit>,
    /// The seed of the run.
    pub seed: u32,
    /// The seed that this floor drew from.
    pub floor_seed: u32,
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

    /// Whether a listed room answers to a name.
    pub fn answers(&self, room: RoomIndex, name: &str) -> bool {
        answers_to(&self.level, &self.kit, &self.growth, room, name)
    }

    /// The rooms that have cells and answer to a name.
    pub fn rooms_answering(&self, name: &str) -> impl Iterator<Item = RoomIndex> {
        let rooms = self.level.indexed_rooms().map(|(room, _)| room);
        rooms.filter(move |&room| !self.built(room).steps.is_empty() && self.answers(room, name))
    }

    /// The room with this id, or else the one room that answers to this name.
    pub fn room_called(&self, name: &str) -> Option<RoomIndex> {
        self.level.room_index(name).or_else(|| {
            let mut rooms = self.rooms_answering(name);
            rooms.next().filter(|_| rooms.next().is_none())
        })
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
