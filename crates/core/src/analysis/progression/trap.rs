//! Whether some order of play leaves the player unable to win, and if so how.

use super::moves::{Move, Outlook};
use super::puzzle::{Avoiding, Hurdle, Puzzle};
use super::state_graph::StateGraph;
use super::states::{State, TooManyStates};
use super::walk::{Ripple, Walk, steps_through};
use super::zones::{Zone, Zones};
use crate::grid::{Cell, Edge, Grid, Side};
use crate::layout::{DoorIndex, Layout};

/// A way to get stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// The level can be won before its last move, and not after it.
    pub walk: Walk,
    /// What the walk does that cannot be undone. The last of them loses the game.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    /// A small lock or a one-way door.
    pub door: DoorIndex,
    /// The cell on the player's side of it, and the one beyond.
    pub cells: [Cell; 2],
    /// Where the small key came from that it uses up.
    pub small_key: Option<Cell>,
}

/// Looks for an order of play after which the player can no longer win. The level must be one that can be won.
pub fn find_trap(layout: &Layout) -> Result<Option<Trap>, TooManyStates> {
    let mut doors = layout.doors().iter();
    let can_go_wrong = doors.any(|door| door.barrier().can_strand());
    let Some(start) = layout.start().filter(|_| can_go_wrong) else {
        return Ok(None);
    };
    let puzzle = Puzzle::new(layout, Avoiding::Nothing);
    let (zones, zone_of) = Zones::of_cells(&puzzle, &Vec::from_iter(layout.exit()));
    let first = zones.first_state(zone_of.get(start));
    let Some(moves) = StateGraph::of(&zones, &first)?.moves_to_a_loss(&zones, &first) else {
        return Ok(None);
    };
    let mut replay = Replay {
        puzzle: &puzzle,
        zones: &zones,
        zone_of: &zone_of,
        outlook: Outlook::new(&zones),
        ripple: Ripple::new(layout.step_grid()),
        state: first,
        small_keys: Vec::new(),
        trap: Trap {
            walk: Walk::beginning_at(start),
            deeds: Vec::new(),
        },
    };
    replay.note_small_keys();
    for wanted in moves {
        replay.make(wanted);
    }
    Ok(Some(replay.trap))
}

/// Makes moves again, this time cell by cell.
struct Replay<'a> {
    puzzle: &'a Puzzle<'a>,
    zones: &'a Zones,
    zone_of: &'a Grid<Zone>,
    outlook: Outlook<'a>,
    ripple: Ripple,
    state: State,
    /// Where those that are held were found.
    small_keys: Vec<Cell>,
    trap: Trap,
}

impl Replay<'_> {
    /// Makes a move, after as many harmless ones as it takes to be possible.
    fn make(&mut self, wanted: Move) {
        loop {
            self.outlook.look(&self.state);
            let moves = &self.outlook.moves;
            if moves.contains(&wanted) {
                self.walk_and_make(wanted);
                return;
            }
            let Some(&harmless) = moves.iter().find(|option| option.is_harmless()) else {
                return;
            };
            self.walk_and_make(harmless);
        }
    }

    fn walk_and_make(&mut self, option: Move) -> Option<()> {
        let layout = self.puzzle.layout;
        let side = self.approach(option)?;
        let walk = &mut self.trap.walk;
        let cells = [walk.end(), walk.end().step(side)];
        match option {
            Move::Open(_) => walk.push(layout, side),
            Move::Fetch(_) | Move::Drop(_) => walk.step(layout, side),
        }
        if let Move::Open(way) | Move::Drop(way) = option
            && !option.is_harmless()
        {
            let small_key = match way.hurdle {
                Hurdle::SmallLock(_) => self.small_keys.pop(),
                _ => None,
            };
            self.trap.deeds.push(Deed {
                door: way.door?,
                cells,
                small_key,
            });
        }
        option.make(self.zones, &mut self.state);
        self.note_small_keys();
        Some(())
    }

    /// Walks within the region to the nearest cell from which a move is made, and returns the side that it is made to.
    fn approach(&mut self, option: Move) -> Option<Side> {
        let layout = self.puzzle.layout;
        let is_cleared = |door| self.puzzle.hurdle(door).is_cleared(&self.state);
        let is_in_region =
            |cell: Cell| layout.is_walkable(cell) && self.outlook.holds(self.zone_of.get(cell));
        let makes_the_move = |cell: Cell, side: Side| {
            let beyond = self.zone_of.get(cell.step(side));
            let door = layout.door_on(Edge::of(cell, side));
            match option {
                Move::Fetch(zone) => beyond == zone && door.is_none_or(is_cleared),
                Move::Open(way) | Move::Drop(way) => beyond == way.to && door == way.door,
            }
        };
        let side_from = |cell: Cell| {
            let mut sides = Side::in_mask(layout.steps(cell));
            sides.find(|&side| makes_the_move(cell, side) && is_in_region(cell))
        };

        self.ripple.steps = steps_through(layout, |door, _| is_cleared(door));
        // Every way out of the region that is not shut is a step onto a key or the exit. There the ripple ends.
        let keys = self.puzzle.pickups.iter().map(|pickup| pickup.cell);
        for cell in keys.chain(layout.exit()) {
            if !is_in_region(cell) {
                self.ripple.steps.set(cell, 0);
            }
        }
        let walk = &mut self.trap.walk;
        let route = self
            .ripple
            .route(walk.end(), |cell| side_from(cell).is_some())?;
        walk.follow(layout, &route);
        side_from(walk.end())
    }

    fn note_small_keys(&mut self) {
        let count = self.state.small_keys as usize;
        self.small_keys.resize(count, self.trap.walk.end());
    }
}
