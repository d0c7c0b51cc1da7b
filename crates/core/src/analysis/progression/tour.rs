//! The shortest winning walk, with its detours for keys.
//!
//! A *stop* is a cell where something can happen: the start, the exit, a key, or either side of a door that depends on
//! a fact. The search is A* over stops and facts. The steps between stops are counted when they are first needed, and
//! the estimate is the distance to the exit with every door open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::puzzle::{Avoiding, Hurdle, Pickup, Puzzle};
use super::states::{State, StateIndex, States, TooManyStates};
use super::walk::{Ripple, Walk, steps_through};
use crate::grid::{Cell, Grid};
use crate::layout::Layout;

/// A stop's place in the list of stops.
type StopIndex = u32;

#[derive(Default)]
struct Stop {
    cell: Cell,
    pickups: Vec<Pickup>,
    crossings: Vec<Crossing>,
    /// None if nothing leads from here to the exit.
    estimate: Option<u32>,
}

/// A step from a stop through a door.
struct Crossing {
    to: StopIndex,
    hurdle: Hurdle,
    is_forwards: bool,
}

impl Crossing {
    fn is_possible(&self, state: &State) -> bool {
        self.hurdle.is_cleared(state) || self.hurdle.yields(state, self.is_forwards)
    }
}

struct Stops {
    list: Vec<Stop>,
    /// By the cell's index in the grid.
    by_cell: FxHashMap<usize, StopIndex>,
    is_stop: Grid<bool>,
}

impl Stops {
    fn of(puzzle: &Puzzle) -> Self {
        let mut stops = Self {
            list: Vec::new(),
            by_cell: FxHashMap::default(),
            is_stop: Grid::new(puzzle.layout.size(), false),
        };
        for &pickup in &puzzle.pickups {
            let stop = stops.add(pickup.cell);
            stops.list[stop as usize].pickups.push(pickup);
        }
        for (_, door, hurdle) in puzzle.doors() {
            if matches!(hurdle, Hurdle::None | Hurdle::Barred | Hurdle::OneWay) {
                continue;
            }
            for edge in door.edges() {
                let ends = edge.cells().map(|cell| stops.add(cell));
                for side in [0, 1] {
                    stops.list[ends[side] as usize].crossings.push(Crossing {
                        to: ends[1 - side],
                        hurdle,
                        is_forwards: door.admits_from(side),
                    });
                }
            }
        }
        stops
    }

    fn add(&mut self, cell: Cell) -> StopIndex {
        let index = self.is_stop.frame.index(cell);
        self.is_stop[index] = true;
        *self.by_cell.entry(index).or_insert_with(|| {
            self.list.push(Stop {
                cell,
                ..Stop::default()
            });
            self.list.len() as StopIndex - 1
        })
    }

    fn get(&self, stop: StopIndex) -> &Stop {
        &self.list[stop as usize]
    }

    /// The stops that a ripple comes to from a cell, with their distances, and how many cells it came to.
    fn around(&self, cell: Cell, ripple: &mut Ripple) -> (Vec<(StopIndex, u32)>, usize) {
        let mut found = Vec::new();
        let work = ripple.spread(cell, |index, distance| {
            if self.is_stop[index] {
                found.push((self.by_cell[&index], distance));
            }
            ControlFlow::Continue(())
        });
        (found, work)
    }
}

/// The best way found to a state: a walk from that of `before` to the stop `via`, and maybe a step through a door.
#[derive(Clone, Copy)]
struct Arrival {
    steps: u32,
    before: StateIndex,
    via: StopIndex,
    /// The stop beyond a shortcut that is opened from `via`, and not stepped through.
    pushes_towards: Option<StopIndex>,
}

struct TourSearch {
    states: States,
    arrivals: Vec<Arrival>,
    /// By the steps in all that each promises, and then by those still to go.
    waiting: BinaryHeap<Reverse<(u32, u32, StateIndex)>>,
}

impl TourSearch {
    /// Picks up what lies at the state's stop, and notes the arrival if it is the best so far.
    fn arrive(
        &mut self,
        stops: &Stops,
        state: &mut State,
        arrival: Arrival,
    ) -> Result<(), TooManyStates> {
        let stop = stops.get(state.place);
        let Some(estimate) = stop.estimate else {
            return Ok(());
        };
        Pickup::take_all(&stop.pickups, state);
        let (index, is_new) = self.states.add(state)?;
        if is_new {
            self.arrivals.push(arrival);
        } else if arrival.steps < self.arrivals[index.index()].steps {
            self.arrivals[index.index()] = arrival;
        } else {
            return Ok(());
        }
        let promise = arrival.steps + estimate;
        self.waiting.push(Reverse((promise, estimate, index)));
        Ok(())
    }

    /// The walk that ends in a state. `state` is only space to read into.
    fn walk_to(
        &self,
        mut index: StateIndex,
        layout: &Layout,
        stops: &Stops,
        ripple: &mut Ripple,
        state: &mut State,
    ) -> Option<Walk> {
        let mut legs = Vec::new();
        while index != StateIndex::FIRST {
            let arrival = self.arrivals[index.index()];
            self.states.read(index, state);
            let [via, end] = [arrival.via, state.place].map(|stop| stops.get(stop).cell);
            let beyond = arrival.pushes_towards.map(|stop| stops.get(stop).cell);
            legs.push((via, end, beyond.and_then(|cell| via.side_towards(cell))));
            index = arrival.before;
        }
        let mut walk = Walk::beginning_at(layout.start()?);
        for (via, end, pushed) in legs.into_iter().rev() {
            walk.follow(layout, &ripple.route(walk.end(), |cell| cell == via)?);
            walk.follow(layout, &[via, end]);
            if let Some(side) = pushed {
                walk.push(layout, side);
            }
        }
        Some(walk)
    }
}

/// None if the level cannot be won.
pub fn shortest_win(layout: &Layout, avoiding: Avoiding) -> Result<Option<Walk>, TooManyStates> {
    let (Some(start), Some(exit)) = (layout.start(), layout.exit()) else {
        return Ok(None);
    };
    let puzzle = Puzzle::new(layout, avoiding);
    let mut stops = Stops::of(&puzzle);
    let first_stop = stops.add(start);
    let last_stop = stops.add(exit);

    let mut ripple = Ripple::new(steps_through(layout, |door, side| {
        // This search runs backwards.
        match puzzle.hurdle(door) {
            Hurdle::Barred => false,
            Hurdle::OneWay => layout.door(door).admits_from(1 - side),
            _ => true,
        }
    }));
    for (stop, distance) in stops.around(exit, &mut ripple).0 {
        stops.list[stop as usize].estimate = Some(distance);
    }
    ripple.steps = steps_between_stops(&puzzle);

    let mut state = State::new(first_stop, puzzle.fact_count);
    Pickup::take_all(&stops.get(first_stop).pickups, &mut state);
    let mut next = state.clone();
    let mut search = TourSearch {
        states: States::beginning_with(&state)?,
        arrivals: vec![Arrival {
            steps: 0,
            before: StateIndex::FIRST,
            via: first_stop,
            pushes_towards: None,
        }],
        waiting: BinaryHeap::from([Reverse((0, 0, StateIndex::FIRST))]),
    };
    let mut legs_from = vec![Vec::new(); stops.list.len()];
    while let Some(Reverse((promise, estimate, index))) = search.waiting.pop() {
        let steps = search.arrivals[index.index()].steps;
        if steps + estimate < promise {
            continue;
        }
        search.states.read(index, &mut state);
        if state.place == last_stop {
            return Ok(search.walk_to(index, layout, &stops, &mut ripple, &mut state));
        }
        let legs = &mut legs_from[state.place as usize];
        if legs.is_empty() {
            let work;
            (*legs, work) = stops.around(stops.get(state.place).cell, &mut ripple);
            search.states.charge(work)?;
        }
        search.states.charge(legs.len())?;
        for &(via, distance) in legs.iter() {
            let stop = stops.get(via);
            let after = |distance: u32| Arrival {
                steps: steps + distance,
                before: index,
                via,
                pushes_towards: None,
            };
            if via == last_stop || Pickup::any_is_left(&stop.pickups, &state) {
                next.copy_from(&state);
                next.place = via;
                search.arrive(&stops, &mut next, after(distance))?;
                continue;
            }
            for crossing in &stop.crossings {
                if crossing.is_possible(&state) {
                    next.copy_from(&state);
                    next.place = crossing.to;
                    crossing.hurdle.open(&mut next);
                    search.arrive(&stops, &mut next, after(distance + 1))?;
                    // A shortcut may be opened in passing, so as to come back through it later.
                    if matches!(crossing.hurdle, Hurdle::Shortcut(fact) if !state.has(fact)) {
                        next.copy_from(&state);
                        next.place = via;
                        crossing.hurdle.open(&mut next);
                        let arrival = Arrival {
                            pushes_towards: Some(crossing.to),
                            ..after(distance)
                        };
                        search.arrive(&stops, &mut next, arrival)?;
                    }
                }
            }
        }
    }
    Ok(None)
}

/// The steps that depend on no fact.
fn steps_between_stops(puzzle: &Puzzle) -> Grid<u8> {
    let layout = puzzle.layout;
    let mut steps = steps_through(layout, |door, side| match puzzle.hurdle(door) {
        Hurdle::None => true,
        Hurdle::OneWay => layout.door(door).admits_from(side),
        _ => false,
    });
    // A tunnel has no door to bar, but nothing that it leads to in the avoided room leads on.
    if let Avoiding::Room(room) = puzzle.avoiding {
        for (steps, &node) in steps.values.iter_mut().zip(&layout.nodes.values) {
            if node == room {
                *steps = 0;
            }
        }
    }
    steps
}
