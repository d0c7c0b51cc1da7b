//! What a player who does their best can come to, where the order matters.
//!
//! Such a player makes every harmless move at once, so the search branches only at small locks and one-way doors. It
//! goes first where it has not yet been, and stops as soon as it has found all that there was any hope of.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::moves::{Move, Outlook};
use super::puzzle::{Avoiding, Hurdle, Puzzle};
use super::states::{State, StateIndex, States, TooManyStates};
use super::zones::{Zone, Zones};
use crate::analysis::reach::Reach;
use crate::layout::Layout;

/// The part of `hope` that some order of play comes to.
pub fn explore(layout: &Layout, avoiding: Avoiding, hope: &Reach) -> Result<Reach, TooManyStates> {
    let puzzle = Puzzle::new(layout, avoiding);
    let (zones, zone_of_node) = Zones::of_rooms(&puzzle);
    let mut unreached = Unfound::new(zones.count());
    for node in layout.all_nodes().filter(|&node| hope.has(node)) {
        unreached.seek(zone_of_node[node.index()].index());
    }
    let mut unopened = Unfound::new(layout.doors().len());
    for (door, _, hurdle) in puzzle.doors() {
        if matches!(hurdle, Hurdle::Key(_) | Hurdle::SmallLock(_)) && hope.opens(door) {
            unopened.seek(door.index());
        }
    }

    search(&puzzle, &zones, &zone_of_node, |state, outlook| {
        for &zone in &outlook.region {
            unreached.find(zone.index());
            for way in &zones.contents(zone).ways {
                let could_open = matches!(way.hurdle, Hurdle::SmallLock(_)) && state.small_keys > 0;
                if let Some(door) = way.door
                    && (could_open || way.hurdle.is_cleared(state))
                {
                    unopened.find(door.index());
                }
            }
        }
        if unreached.count == 0 && unopened.count == 0 {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    Ok(hope.without(
        |node| unreached.is_sought[zone_of_node[node.index()].index()],
        |door| unopened.is_sought[door.index()],
    ))
}

/// Whether some order of play comes to the exit.
pub fn can_win(layout: &Layout, avoiding: Avoiding) -> Result<bool, TooManyStates> {
    let Some(exit) = layout.exit().map(|exit| layout.node_at(exit)) else {
        return Ok(false);
    };
    if !Reach::at_best(layout, avoiding).has(exit) {
        return Ok(false);
    }
    if !Reach::depends_on_order(layout) {
        return Ok(true);
    }
    let puzzle = Puzzle::new(layout, avoiding);
    let (zones, zone_of_node) = Zones::of_rooms(&puzzle);
    search(&puzzle, &zones, &zone_of_node, |_, outlook| {
        if outlook.holds(zone_of_node[exit.index()]) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })
}

/// Shows `visit` each state that has no harmless move left. Returns whether it broke off.
fn search(
    puzzle: &Puzzle,
    zones: &Zones,
    zone_of_node: &[Zone],
    mut visit: impl FnMut(&State, &Outlook) -> ControlFlow<()>,
) -> Result<bool, TooManyStates> {
    let Some(start) = puzzle.layout.start() else {
        return Ok(false);
    };
    let mut state = zones.first_state(zone_of_node[puzzle.layout.node_at(start).index()]);
    let mut next = state.clone();
    let mut states = States::beginning_with(&state)?;
    let mut outlook = Outlook::new(zones);
    let mut was_entered = vec![false; zones.count()];
    let mut waiting = VecDeque::from([StateIndex::FIRST]);
    while let Some(index) = waiting.pop_front() {
        states.read(index, &mut state);
        let has_gathered = outlook.gather(&mut state);
        states.charge(outlook.take_work())?;
        if has_gathered && !states.add(&state)?.1 {
            continue;
        }
        if visit(&state, &outlook).is_break() {
            return Ok(true);
        }
        for &zone in &outlook.region {
            was_entered[zone.index()] = true;
        }
        for &option in &outlook.moves {
            let (Move::Open(way) | Move::Drop(way)) = option else {
                continue;
            };
            if outlook.holds(way.to) {
                continue;
            }
            next.copy_from(&state);
            option.make(zones, &mut next);
            match states.add(&next)? {
                (_, false) => {}
                (index, true) if was_entered[way.to.index()] => waiting.push_back(index),
                (index, true) => waiting.push_front(index),
            }
        }
    }
    Ok(false)
}

/// Numbers that are sought, until they are found.
struct Unfound {
    is_sought: Vec<bool>,
    count: usize,
}

impl Unfound {
    fn new(numbers: usize) -> Self {
        Self {
            is_sought: vec![false; numbers],
            count: 0,
        }
    }

    fn seek(&mut self, number: usize) {
        if !self.is_sought[number] {
            self.is_sought[number] = true;
            self.count += 1;
        }
    }

    fn find(&mut self, number: usize) {
        if self.is_sought[number] {
            self.is_sought[number] = false;
            self.count -= 1;
        }
    }
}
