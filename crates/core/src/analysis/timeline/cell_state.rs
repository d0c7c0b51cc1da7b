//! What a cell is at any position of a timeline, worked out from the finished layout and when the cell was taken.

use super::{Stage, Timeline};
use crate::grid::Cell;
use crate::layout::{CellKind, Node, flag};
use crate::level::{GroundIndex, Paint, RoomIndex};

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

impl Timeline {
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
        let paint = generated.level.layers.paint.get(cell);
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

    /// Gives the state of floor that no builder has taken. Such floor is painted, is dug, or squares off a mouth.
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
            && self.generated.level.graph.rooms[room]
                .shape
                .rules()
                .has_candidates()
    }
}
