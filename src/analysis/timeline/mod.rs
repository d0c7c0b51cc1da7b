//! The whole pipeline as a row of moments, read from the real generator's trace.
//!
//! A position is how many moments have happened. The state at any position is looked up, not replayed,
//! so going back costs what going forward does.

mod cell_state;
mod history;
mod moment;
mod narration;
mod stage;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Grid};
use crate::layout::{Generated, Generator, PlacedPatch, flag};
use crate::level::{Level, RoomIndex};
pub use cell_state::CellState;
use history::PlacingHistory;
pub use moment::Moment;
pub use stage::Stage;

pub struct Timeline {
    pub generated: Generated,
    /// The positions just before the moments of each stage.
    spans: [Range<usize>; Stage::ALL.len()],
    reservations: Vec<RoomIndex>,
    /// The position just after each cell was taken or first dug, or 0.
    positions: Grid<u32>,
    /// The step in which a growth candidate was retired.
    retired: Grid<u32>,
    history: PlacingHistory,
    /// The place of each cell among those of all patches.
    patched: FxHashMap<Cell, usize>,
}

impl Timeline {
    pub fn of(level: &Level) -> Self {
        Self::of_trace(Generator::new(level).trace(level.seed))
    }

    /// Gives up as soon as `stop` says that it is no longer wanted.
    pub fn unless(level: &Level, stop: &dyn Fn() -> bool) -> Option<Self> {
        Generator::new(level)
            .trace_unless(level.seed, stop)
            .map(Self::of_trace)
    }

    fn of_trace(generated: Generated) -> Self {
        let size = generated.level.size();
        let rooms = generated.level.indexed_rooms().map(|(room, _)| room);
        let mut timeline = Self {
            spans: Default::default(),
            reservations: rooms
                .filter(|&room| generated.built(room).reserved)
                .collect(),
            positions: Grid::new(size, 0),
            retired: Grid::new(size, u32::MAX),
            history: PlacingHistory::of(&generated.linking),
            patched: generated
                .furniture
                .patch_cells
                .iter()
                .copied()
                .zip(0..)
                .collect(),
            generated,
        };
        let mut end = 0;
        for stage in Stage::ALL {
            let start = end;
            end += timeline.moments_in(stage);
            timeline.spans[stage as usize] = start..end;
        }
        timeline.index_cells();
        timeline
    }

    fn moments_in(&self, stage: Stage) -> usize {
        let Generated {
            level,
            layout,
            linking,
            ..
        } = &self.generated;
        match stage {
            Stage::Painted => {
                let first = level.indexed_rooms().filter(|(_, room)| room.goes_first());
                first
                    .map(|(room, _)| self.generated.built(room).steps.len())
                    .sum()
            }
            Stage::Reserve => self.reservations.len(),
            Stage::Grow if level.links.is_empty() => {
                self.generated.steps() - self.span(Stage::Painted).len()
            }
            Stage::Grow => linking.steps.start - self.span(Stage::Painted).len(),
            Stage::Place => linking.events.len(),
            Stage::Build => linking.steps.len(),
            Stage::Links => linking.links.len(),
            Stage::Float if level.links.is_empty() => 0,
            Stage::Float => self.generated.steps() - linking.steps.end,
            Stage::Dig => self.generated.connections.cells.len(),
            Stage::Halls => 1 + layout.room_count() - layout.listed_count(),
            Stage::Doors => layout.doors().len(),
            Stage::Pins if self.patched.is_empty() => 0,
            Stage::Pins => self.generated.furniture.pinned,
            Stage::Patches => self.patched.len(),
            Stage::Markers => layout.markers().len() - self.span(Stage::Pins).len(),
            Stage::Tiling => level.size().height as usize,
        }
    }

    fn index_cells(&mut self) {
        let generated = self.generated.clone();
        let dug = self.span(Stage::Dig).zip(&generated.connections.cells);
        for (before, &index) in dug.rev() {
            self.positions[index as usize] = before as u32 + 1;
        }
        for (before, link) in self.span(Stage::Links).zip(&generated.linking.links) {
            for cell in generated.layout.links()[link.index()].kept_cells() {
                self.positions.set(cell, before as u32 + 1);
            }
        }
        let steps = Stage::OF_STEPS
            .map(|stage| self.span(stage))
            .into_iter()
            .flatten();
        for (step, before) in steps.enumerate() {
            self.positions[generated.growth.taken[step] as usize] = before as u32 + 1;
            for &index in generated.growth.retired(step..step + 1) {
                self.retired[index as usize] = step as u32;
            }
        }
    }

    /// The position at which all has happened.
    pub fn end(&self) -> usize {
        self.span(Stage::Tiling).end
    }

    /// The positions just before each of a stage's moments.
    pub fn span(&self, stage: Stage) -> Range<usize> {
        self.spans[stage as usize].clone()
    }

    /// How many of a stage's moments have happened.
    pub fn done(&self, stage: Stage, position: usize) -> usize {
        let span = self.span(stage);
        position.clamp(span.start, span.end) - span.start
    }

    /// The stage of the moment that has just happened.
    pub fn stage(&self, position: usize) -> Option<Stage> {
        let before = position.checked_sub(1)?;
        Stage::ALL
            .into_iter()
            .find(|&stage| self.span(stage).contains(&before))
    }

    /// How many of the layout's markers have been placed.
    pub fn markers_done(&self, position: usize) -> usize {
        self.done(Stage::Pins, position) + self.done(Stage::Markers, position)
    }

    /// The patch that took a cell.
    pub fn patch_on(&self, cell: Cell) -> Option<&PlacedPatch> {
        let place = *self.patched.get(&cell)?;
        let patches = &self.generated.furniture.patches;
        patches.get(patches.partition_point(|patch| patch.cells.end <= place))
    }

    fn steps_done(&self, position: usize) -> usize {
        Stage::OF_STEPS
            .iter()
            .map(|&stage| self.done(stage, position))
            .sum()
    }

    /// The position just after a step of the trace.
    pub fn position_of_step(&self, step: usize) -> usize {
        self.positions[self.generated.growth.taken[step] as usize] as usize
    }

    /// The step of the trace that took a cell.
    pub fn step_of(&self, cell: Cell) -> Option<usize> {
        let position = self.position_of(cell)?;
        (!self.generated.has(cell, flag::DUG)).then(|| self.steps_done(position) - 1)
    }

    /// The position just after a cell was taken or dug.
    pub fn position_of(&self, cell: Cell) -> Option<usize> {
        Some(self.positions.get(cell) as usize).filter(|&position| position > 0)
    }

    /// The positions at which a room has just taken its last cell, in order, each with whether it stopped short.
    pub fn room_ends(&self) -> Vec<(usize, bool)> {
        let mut ends = Vec::new();
        for (index, room) in self.generated.level.indexed_rooms() {
            let built = self.generated.built(index);
            if let Some(last) = built.steps.clone().next_back() {
                ends.push((self.position_of_step(last), built.is_short(room)));
            }
        }
        ends.sort_unstable();
        ends
    }
}
