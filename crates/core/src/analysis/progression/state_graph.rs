//! Every state that play can come to, and from which of them the goal can still be reached.
//!
//! The search lists the states, fewest moves first, and then works back from those in which the goal can be walked to.
//! The first state that this misses is a loss.
//!
//! Without one-way doors nothing is ever left behind, so it makes no difference when a key is picked up. Then all the
//! harmless moves of a state count as one, and only the small locks that are open tell states apart.

use super::moves::{Move, Outlook};
use super::states::{State, StateIndex, States, TooManyStates};
use super::zones::Zones;

/// Every state that play can come to, and which lead to which.
pub struct StateGraph {
    states: States,
    /// The state from which each was first come to.
    parents: Vec<StateIndex>,
    /// For each state, the latest of the `arrivals` at it.
    last_arrivals: Vec<Option<u32>>,
    /// The state that a move is made in, and the arrival at the same state before this one.
    arrivals: Vec<(StateIndex, Option<u32>)>,
    /// In these states the exit can be walked to.
    won: Vec<StateIndex>,
}

impl StateGraph {
    pub fn of(zones: &Zones, first: &State) -> Result<Self, TooManyStates> {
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

    pub fn first_loss(&self) -> Option<StateIndex> {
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
    pub fn moves_to_a_loss(&self, zones: &Zones, first: &State) -> Option<Vec<Move>> {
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
