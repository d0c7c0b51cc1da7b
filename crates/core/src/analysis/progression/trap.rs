//! Whether some order of play leaves the player unable to win, and if so how.
//!
//! The search lists every state that play can come to, fewest moves first, and then works back from those in which the
//! exit can be walked to. The first state that this misses is the trap.
//!
//! Without one-way doors nothing is ever left behind, so it makes no difference when a key is picked up. Then all the
//! harmless moves of a state count as one, and only the small locks that are open tell states apart.

use super::moves::{Move, Outlook};
use super::puzzle::{Avoiding, Hurdle, Puzzle};
use super::states::{State, StateIndex, States, TooManyStates};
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

/// For a level that can be won.
pub fn find_trap(layout: &Layout) -> Result<Option<Trap>, TooManyStates> {
    let mut doors = layout.doors().iter();
    let can_go_wrong = doors.any(|door| door.barrier().can_strand());
    let Some(start) = layout.start().filter(|_| can_go_wrong) else {
        return Ok(None);
    };
    let puzzle = Puzzle::new(layout, Avoiding::Nothing);
    let (zones, zone_of) = Zones::of_cells(&puzzle);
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

/// Every state that play can come to, and which lead to which.
struct StateGraph {
    states: States,
    /// The state from which each was first come to.
    parents: Vec<StateIndex>,
    /// For each state, the latest of the `arrivals` at it.
    last_arrivals: Vec<Option<u32>>,
    /// The state that a move is made in, and the arrival at the same state before this one.
    arrivals: Vec<(StateIndex, Option<u32>)>,
    /// Those in which the exit can be walked to.
    won: Vec<StateIndex>,
}

impl StateGraph {
    fn of(zones: &Zones, first: &State) -> Result<Self, TooManyStates> {
        let mut graph = Self {
            states: States::beginning_with(first)?,
            parents: vec![StateIndex::FIRST],
            last_arrivals: vec![None],
            arrivals: Vec::new(),
            won: Vec::new(),
        };
        let has_one_way = zones.has_one_way();
        let mut outlook = Outlook::new(zones);
        let mut state = first.clone();
        let mut next = first.clone();
        let mut looked_at = 0;
        while looked_at < graph.states.count() {
            let index = StateIndex::new(looked_at);
            looked_at += 1;
            graph.states.read(index, &mut state);
            let has_gathered = if has_one_way {
                outlook.look(&state);
                false
            } else {
                outlook.gather(&mut state)
            };
            graph.states.charge(outlook.take_work())?;
            if outlook.sees_exit {
                graph.won.push(index);
            }
            if outlook.sees_exit && !has_one_way {
                continue;
            }
            if has_gathered {
                graph.lead(index, &state)?;
                continue;
            }
            for option in &outlook.moves {
                next.copy_from(&state);
                option.make(zones, &mut next);
                graph.lead(index, &next)?;
            }
        }
        Ok(graph)
    }

    fn lead(&mut self, from: StateIndex, to: &State) -> Result<(), TooManyStates> {
        let (to, is_new) = self.states.add(to)?;
        if is_new {
            self.parents.push(from);
            self.last_arrivals.push(None);
        }
        let before = self.last_arrivals[to.index()].replace(self.arrivals.len() as u32);
        self.arrivals.push((from, before));
        Ok(())
    }

    fn first_loss(&self) -> Option<StateIndex> {
        let mut can_win = vec![false; self.states.count()];
        let mut waiting = self.won.clone();
        while let Some(state) = waiting.pop() {
            if std::mem::replace(&mut can_win[state.index()], true) {
                continue;
            }
            let mut arrival = self.last_arrivals[state.index()];
            while let Some(place) = arrival {
                let (from, before) = self.arrivals[place as usize];
                waiting.push(from);
                arrival = before;
            }
        }
        let lost = can_win.iter().position(|&can_win| !can_win);
        lost.map(StateIndex::new)
    }

    /// The moves from the first state to the first loss. Harmless ones that were made together are left out.
    fn moves_to_a_loss(&self, zones: &Zones, first: &State) -> Option<Vec<Move>> {
        let mut index = self.first_loss()?;
        let mut outlook = Outlook::new(zones);
        let mut before = first.clone();
        let mut after = first.clone();
        let mut moves = Vec::new();
        while index != StateIndex::FIRST {
            self.states.read(index, &mut after);
            index = self.parents[index.index()];
            self.states.read(index, &mut before);
            outlook.look(&before);
            let leads_there = |option: &&Move| {
                let mut state = before.clone();
                option.make(zones, &mut state);
                state == after
            };
            moves.extend(outlook.moves.iter().find(leads_there));
        }
        moves.reverse();
        if !zones.has_one_way() {
            moves.retain(|option: &Move| !option.is_harmless());
        }
        Some(moves)
    }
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
