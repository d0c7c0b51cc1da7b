//! The whole pipeline as a row of moments, read from the real generator's trace.
//!
//! A position is how many moments have happened. The state at any position is looked up, not replayed,
//! so going back costs what going forward does.

mod history;
mod narration;
mod stage;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::links;
use crate::grid::{Area, Cell, Grid};
use crate::layout::{
    CellKind, DoorIndex, Generated, Generator, Node, PlacedPatch, PlacingEvent, Step, flag,
};
use crate::level::{GroundIndex, Level, LinkIndex, Paint, RoomIndex};
use history::PlacingHistory;
pub use stage::Stage;

/// What happens at one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moment {
    Paint,
    Reserve {
        room: RoomIndex,
    },
    Take {
        number: usize,
        step: Step,
    },
    /// This one of the events of placing.
    Search(usize),
    /// A link is dug, or found broken.
    Link(LinkIndex),
    Dig {
        connection: usize,
        cell: Cell,
    },
    Scraps,
    Hall {
        room: Node,
    },
    Door(DoorIndex),
    /// A patch takes the cell at this place among those of all patches.
    Patch(usize),
    Marker(usize),
    Row(i32),
}

/// What a cell is at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Blank,
    Wall,
    Tunnel,
    /// Floor that is in no room yet.
    Floor,
    Reserved(Node),
    /// Placing has this room here for now, or else a corridor.
    Planned(Option<RoomIndex>),
    Room(Node),
    Patch(GroundIndex),
}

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

    pub fn moment(&self, position: usize) -> Moment {
        let Some(stage) = self.stage(position.min(self.end())) else {
            return Moment::Paint;
        };
        let generated = &self.generated;
        let place = self.done(stage, position) - 1;
        match stage {
            Stage::Painted | Stage::Grow | Stage::Build | Stage::Float => {
                let number = self.steps_done(position) - 1;
                let step = generated.step(number);
                Moment::Take { number, step }
            }
            Stage::Reserve => Moment::Reserve {
                room: self.reservations[place],
            },
            Stage::Place => Moment::Search(place),
            Stage::Links => Moment::Link(generated.linking.links[place]),
            Stage::Dig => {
                let connections = &generated.connections;
                Moment::Dig {
                    connection: connections
                        .list
                        .partition_point(|dug| dug.cells().end <= place),
                    cell: generated
                        .flags
                        .frame
                        .cell(connections.cells[place] as usize),
                }
            }
            Stage::Halls if place == 0 => Moment::Scraps,
            Stage::Halls => Moment::Hall {
                room: Node::new(generated.layout.listed_count() + place - 1),
            },
            Stage::Doors => Moment::Door(DoorIndex::new(place)),
            Stage::Patches => Moment::Patch(place),
            Stage::Pins | Stage::Markers => Moment::Marker(self.markers_done(position) - 1),
            Stage::Tiling => Moment::Row(place as i32),
        }
    }

    pub fn state(&self, position: usize, cell: Cell) -> CellState {
        let generated = &self.generated;
        let kind = generated.layout.kind(cell);
        if kind == CellKind::Wall && position > self.span(Stage::Tiling).start {
            return CellState::Wall;
        }
        if self
            .patched
            .get(&cell)
            .is_some_and(|&place| place < self.done(Stage::Patches, position))
            && position <= self.span(Stage::Tiling).start
            && let Some(ground) = generated.layout.ground_at(cell)
        {
            return CellState::Patch(ground);
        }
        let has_happened = self.position_of(cell).is_some_and(|when| when <= position);
        if let Some(step) = self.step_of(cell) {
            let room = generated.growth.room_of_step(step);
            if has_happened {
                return CellState::Room(room.into());
            }
            if self.has_reserved(room, cell, position) {
                return CellState::Reserved(room.into());
            }
        }
        if !has_happened
            && let Some(room) = self.history.at(cell, self.done(Stage::Place, position))
        {
            return CellState::Planned(room);
        }
        let paint = generated.level.paint.get(cell);
        if has_happened || paint != Some(Paint::Blank) {
            return match kind {
                CellKind::Floor => self.state_of_loose_floor(position, cell),
                CellKind::Tunnel => CellState::Tunnel,
                CellKind::Wall if generated.has(cell, flag::FLOOR) => CellState::Floor,
                CellKind::Wall => CellState::Wall,
            };
        }
        if generated.has(cell, flag::BANK) {
            CellState::Wall
        } else {
            CellState::Blank
        }
    }

    fn has_reserved(&self, room: RoomIndex, cell: Cell, position: usize) -> bool {
        let done = &self.reservations[..self.done(Stage::Reserve, position)];
        self.generated.built(room).origin == Some(cell) && done.binary_search(&room).is_ok()
    }

    /// Of floor that no builder has taken: it is painted, dug, or squares off a mouth.
    fn state_of_loose_floor(&self, position: usize, cell: Cell) -> CellState {
        let generated = &self.generated;
        let node = generated.layout.node_at(cell);
        // The first moment of the stage is that of the scraps.
        let moments_needed = match node.index().checked_sub(generated.layout.listed_count()) {
            Some(hall) => hall + 2,
            None if generated.has(cell, flag::CLAIMED) && generated.has(cell, flag::DUG) => 0,
            None => 1,
        };
        if self.done(Stage::Halls, position) >= moments_needed {
            CellState::Room(node)
        } else {
            CellState::Floor
        }
    }

    /// Whether a cell is among the growth candidates of the cave that took a step, once that step is over.
    pub fn is_candidate(&self, step: usize, cell: Cell) -> bool {
        let room = self.generated.growth.room_of_step(step);
        let so_far = self.generated.built(room).steps.start..=step;
        self.step_of(cell)
            .is_some_and(|taken| so_far.contains(&taken))
            && self.retired.get(cell) as usize > step
            && self.generated.level.rooms[room]
                .shape
                .rules()
                .has_candidates()
    }

    /// The cell that a moment is about.
    pub fn focus(&self, moment: &Moment) -> Option<Cell> {
        let layout = &self.generated.layout;
        match *moment {
            Moment::Paint | Moment::Scraps | Moment::Row(_) => None,
            Moment::Reserve { room } => self.generated.built(room).origin,
            Moment::Take { ref step, .. } => Some(step.cell),
            Moment::Search(_) | Moment::Link(_) => Some(self.outline(moment)?.0.centre()),
            Moment::Dig { cell, .. } => Some(cell),
            Moment::Hall { room } => layout.room_of(room)?.hall_start(),
            Moment::Door(door) => Some(layout.door(door).edge.cell),
            Moment::Patch(place) => Some(self.generated.furniture.patch_cells[place]),
            Moment::Marker(marker) => Some(layout.markers()[marker].cell),
        }
    }

    /// The rectangle round what a moment of placing or linking is about, and whether that failed.
    pub fn outline(&self, moment: &Moment) -> Option<(Area, bool)> {
        let (area, has_failed) = match *moment {
            Moment::Search(event) => {
                let is_progress = matches!(
                    self.generated.linking.events[event],
                    PlacingEvent::Placed { .. } | PlacingEvent::Dug { .. }
                );
                (self.history.area_of(event), !is_progress)
            }
            Moment::Link(link) => {
                let is_broken = self.generated.linking.broken.contains_key(&link);
                (links::area(&self.generated, link), is_broken)
            }
            _ => return None,
        };
        (!area.is_empty()).then_some((area, has_failed))
    }
}
