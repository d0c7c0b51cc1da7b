//! The record of how rooms took their cells. A step is one cell taken, and steps are numbered through all the rooms.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::grid::{Cell, Frame};
use crate::level::shape::{StepDetail, Trace};
use crate::level::{Blueprint, DrawnPrefab, Room, RoomIndex};

/// What all the builders did.
#[derive(Default)]
pub struct Growth {
    /// For each step, the index of the cell that it took.
    pub taken: Vec<u32>,
    /// What each room's builder did, in the order of the level's list.
    pub rooms: Vec<Built>,
    /// The optional rooms that the seed did not draw, and that are there because a lock would be lost without them.
    pub kept_for_locks: BTreeSet<RoomIndex>,
    /// The free cells of their footprints that rooms did not take, so that the walls stay thick, in row order.
    pub given_up: BTreeMap<RoomIndex, Vec<Cell>>,
    /// The rooms that have cells, in the order of their steps.
    pub(super) order: Vec<RoomIndex>,
    pub(super) trace: Option<Trace>,
}

/// What one builder did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Built {
    /// The cell from which the room was built. It is None if the room floats and no origin fitted.
    pub origin: Option<Cell>,
    /// How many cells the room asked for: the number that it drew, or the cells of its footprint that are on the map.
    pub asked: u32,
    pub reserved: bool,
    pub steps: Range<usize>,
    /// Whether the room is optional and this seed leaves it out.
    pub is_absent: bool,
    pub prefab: Option<DrawnPrefab>,
    /// The room's floor and walls, already turned, with their top left on the origin.
    pub blueprint: Option<Arc<Blueprint>>,
}

impl Built {
    /// Whether a room that is there got no cells, or grows and stopped early.
    pub fn is_short(&self, room: &Room) -> bool {
        let stopped_early = room.shape.grows() && self.steps.len() < self.asked as usize;
        !self.is_absent && (self.steps.is_empty() || stopped_early)
    }
}

/// One cell taken by a builder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub room: RoomIndex,
    pub cell: Cell,
    /// The growth candidate that a cave grew from.
    pub from: Option<Cell>,
    /// The mask of the sides on which that candidate had an available neighbour.
    pub sides: u8,
    pub retired: Vec<Cell>,
    /// Whether the cell was taken because it would have been too thin a wall.
    pub is_sliver: bool,
}

impl Step {
    /// Every look at a candidate either retires it or grows from it.
    pub fn probes(&self) -> usize {
        self.retired.len() + usize::from(self.from.is_some())
    }
}

impl Growth {
    pub fn built(&self, room: RoomIndex) -> &Built {
        &self.rooms[room.index()]
    }

    /// The indices of the cells that a room's builder took, in order.
    pub fn taken_by(&self, room: RoomIndex) -> &[u32] {
        &self.taken[self.built(room).steps.clone()]
    }

    pub fn room_of_step(&self, step: usize) -> RoomIndex {
        let is_earlier = |&room: &RoomIndex| self.built(room).steps.end <= step;
        self.order[self.order.partition_point(is_earlier)]
    }

    pub fn step(&self, step: usize, frame: Frame) -> Step {
        let index = self.taken[step] as usize;
        let detail = match &self.trace {
            Some(trace) => trace.detail(step),
            None => StepDetail::default(),
        };
        let retired = self.retired(step..step + 1).iter();
        Step {
            room: self.room_of_step(step),
            cell: frame.cell(index),
            from: detail.candidate().map(|index| frame.cell(index)),
            sides: detail.sides,
            is_sliver: detail.is_sliver,
            retired: retired.map(|&index| frame.cell(index as usize)).collect(),
        }
    }

    /// The indices of the candidates retired in a range of steps.
    pub fn retired(&self, steps: Range<usize>) -> &[u32] {
        match &self.trace {
            Some(trace) => trace.retired(steps),
            None => &[],
        }
    }
}
