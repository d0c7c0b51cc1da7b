//! The whole pipeline as a row of moments, read from the real generator's trace.
//!
//! A position is how many moments have happened. The state at any position is looked up, not replayed,
//! so going back costs what going forward does.
//!
//! A step of the trace is one cell that a room takes, and is as a rule one moment. A room whose cells come in no order
//! worth watching is laid whole, and all of its steps are one moment. So are the markers that a prefab brings.

mod builds;
mod cell_state;
mod history;
mod moment;
mod narration;
mod plan;
mod stage;

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::{Area, Cell, Grid};
use crate::layout::{Generated, Generator, PlacedPatch};
use crate::level::{Level, RoomIndex};
use crate::pause;
use builds::{Build, marker_groups};
pub use cell_state::CellState;
use history::PlacingHistory;
pub use moment::Moment;
use plan::LoopStep;
pub use plan::{GraphSoFar, PlanStep};
pub use stage::Stage;

pub struct Timeline {
    pub generated: Generated,
    /// The positions just before the moments of each stage.
    spans: [Range<usize>; Stage::ALL.len()],
    plan_steps: Vec<PlanStep>,
    loop_steps: Vec<LoopStep>,
    reservations: Vec<RoomIndex>,
    /// The rooms that have cells, in the order of their steps.
    builds: Vec<Build>,
    /// One more than the step that took each cell, or 0.
    steps: Grid<u32>,
    /// The position just after each cell of a corridor or a tunnel was first dug.
    dug: FxHashMap<Cell, u32>,
    /// The step in which a growth candidate was retired.
    retired: Grid<u32>,
    history: PlacingHistory,
    /// The places in the layout's list of the markers that each moment puts down.
    marker_groups: Vec<Range<usize>>,
    /// The place of each cell among those of all patches.
    patched: FxHashMap<Cell, usize>,
}

impl Timeline {
    pub fn of(level: &Level) -> Self {
        Self::of_trace(Generator::new(level).trace(level.settings.seed))
    }

    /// Gives up as soon as `stop` says that it is no longer wanted.
    pub fn unless(level: &Level, stop: &dyn Fn() -> bool) -> Option<Self> {
        Generator::new(level)
            .trace_unless(level.settings.seed, stop)
            .map(Self::of_trace)
    }

    fn of_trace(generated: Generated) -> Self {
        let size = generated.level.size();
        let rooms = generated.level.indexed_rooms().map(|(room, _)| room);
        let mut timeline = Self {
            spans: Default::default(),
            plan_steps: plan::plan_steps(&generated),
            loop_steps: plan::loop_steps(&generated),
            reservations: rooms
                .filter(|&room| generated.built(room).reserved)
                .collect(),
            builds: Build::all(&generated),
            steps: Grid::new(size, 0),
            dug: FxHashMap::default(),
            retired: Grid::new(size, u32::MAX),
            history: PlacingHistory::of(&generated.linking),
            marker_groups: marker_groups(&generated),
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
            let steps = timeline.steps_in(stage);
            let builds = timeline.builds.iter_mut();
            for build in builds.filter(|build| steps.contains(&build.steps.start)) {
                build.start = end;
                end += build.moments();
            }
            timeline.spans[stage as usize] = start..end;
        }
        pause::point();
        timeline.index_cells();
        timeline
    }

    /// The steps of the trace that belong to a stage.
    fn steps_in(&self, stage: Stage) -> Range<usize> {
        let generated = &self.generated;
        let all = generated.steps();
        let linked = if generated.level.graph.links.is_empty() {
            all..all
        } else {
            generated.linking.steps.clone()
        };
        let painted = || {
            let builds = self.builds.iter();
            let first = builds.filter(|build| generated.level.graph.rooms[build.room].goes_first());
            first.map(|build| build.steps.len()).sum()
        };
        match stage {
            Stage::Painted => 0..painted(),
            Stage::Grow => painted()..linked.start,
            Stage::Build => linked,
            Stage::Float => linked.end..all,
            _ => 0..0,
        }
    }

    /// The moments of a stage, apart from those in which rooms take their cells.
    fn moments_in(&self, stage: Stage) -> usize {
        let Generated {
            level,
            layout,
            linking,
            ..
        } = &self.generated;
        match stage {
            Stage::Painted | Stage::Grow | Stage::Build | Stage::Float => 0,
            Stage::Expand => self.plan_steps.len(),
            Stage::Loops => self.loop_steps.len(),
            Stage::Reserve => self.reservations.len(),
            Stage::Place => linking.events.len(),
            Stage::Links => linking.links.len(),
            Stage::Dig => self.generated.connections.cells.len(),
            Stage::Halls => 1 + layout.room_count() - layout.listed_count(),
            Stage::Doors => layout.doors().len(),
            Stage::Pins if self.patched.is_empty() => 0,
            Stage::Pins => self
                .marker_groups
                .partition_point(|group| group.end <= self.generated.furniture.pinned),
            Stage::Patches => self.patched.len(),
            Stage::Markers => self.marker_groups.len() - self.span(Stage::Pins).len(),
            Stage::Tiling => level.size().height as usize,
        }
    }

    fn index_cells(&mut self) {
        let generated = self.generated.clone();
        let dug = generated.cells(&generated.connections.cells);
        for (before, cell) in self.span(Stage::Dig).zip(dug).rev() {
            self.dug.insert(cell, before as u32 + 1);
        }
        let links = self
            .span(Stage::Links)
            .zip(generated.linking.links.iter().copied());
        let loops = self.span(Stage::Loops).zip(&self.loop_steps);
        let loops = loops.filter_map(|(before, step)| match *step {
            LoopStep::Dig(link) => Some((before, link)),
            LoopStep::Pass(_) => None,
        });
        for (before, link) in links.chain(loops) {
            for cell in generated.layout.links()[link.index()].kept_cells() {
                self.dug.insert(cell, before as u32 + 1);
            }
        }
        for (step, &index) in generated.growth.taken.iter().enumerate() {
            pause::at_step(step);
            self.steps[index as usize] = step as u32 + 1;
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

    /// The seed's graph so far, at a position within the expansion.
    pub fn graph_at(&self, position: usize) -> Option<GraphSoFar> {
        let steps = &self.plan_steps[..self.done(Stage::Expand, position)];
        (self.stage(position) == Some(Stage::Expand))
            .then(|| GraphSoFar::after(&self.generated, steps))
    }

    /// The rectangle round the cells that a room ends up with.
    pub fn bounds_of(&self, room: RoomIndex) -> Area {
        let steps = &self.generated.built(room).steps;
        if steps.is_empty() {
            return Area::default();
        }
        self.builds[self
            .builds
            .partition_point(|build| build.steps.start < steps.start)]
        .bounds
    }

    /// How many of the layout's markers have been placed.
    pub fn markers_done(&self, position: usize) -> usize {
        self.last_markers(position).end
    }

    /// The markers of the latest moment that put any down.
    fn last_markers(&self, position: usize) -> Range<usize> {
        let done = self.done(Stage::Pins, position) + self.done(Stage::Markers, position);
        self.marker_groups[..done]
            .last()
            .cloned()
            .unwrap_or_default()
    }

    /// The patch that took a cell.
    pub fn patch_on(&self, cell: Cell) -> Option<&PlacedPatch> {
        let place = *self.patched.get(&cell)?;
        let patches = &self.generated.furniture.patches;
        patches.get(patches.partition_point(|patch| patch.cells.end <= place))
    }

    /// The build that a position just after one of its moments belongs to.
    fn build_at(&self, position: usize) -> &Build {
        &self.builds[self.builds.partition_point(|build| build.start < position) - 1]
    }

    /// The position just after a step of the trace.
    pub fn position_of_step(&self, step: usize) -> usize {
        let build = &self.builds[self.builds.partition_point(|build| build.steps.end <= step)];
        let earlier = if build.is_whole {
            0
        } else {
            step - build.steps.start
        };
        build.start + earlier + 1
    }

    /// The step of the trace that took a cell.
    pub fn step_of(&self, cell: Cell) -> Option<usize> {
        (self.steps.get(cell) as usize).checked_sub(1)
    }

    /// The position just after a cell was taken or dug.
    pub fn position_of(&self, cell: Cell) -> Option<usize> {
        match self.step_of(cell) {
            Some(step) => Some(self.position_of_step(step)),
            None => self.dug.get(&cell).map(|&position| position as usize),
        }
    }

    /// In how many moments a room takes its cells.
    pub fn moments_of(&self, room: RoomIndex) -> usize {
        let steps = &self.generated.built(room).steps;
        match steps.clone().next_back() {
            Some(last) => 1 + self.position_of_step(last) - self.position_of_step(steps.start),
            None => 0,
        }
    }

    /// The rooms that are on the map at a position, each with the rectangle round it: those that have all their
    /// cells, and those that placing has put down for now.
    pub fn rooms_at(&self, position: usize) -> Vec<(RoomIndex, Area)> {
        let builds = self.builds.iter();
        let built = builds.take_while(|build| build.start + build.moments() <= position);
        let mut rooms: BTreeMap<_, _> = self
            .history
            .rooms(self.done(Stage::Place, position))
            .collect();
        rooms.extend(built.map(|build| (build.room, build.bounds)));
        rooms.into_iter().collect()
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
