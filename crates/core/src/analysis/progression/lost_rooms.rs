//! The rooms that a player can be shut out of. A room is lost if there would be a trap with it in the exit's place.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::puzzle::{Avoiding, Puzzle};
use super::state_graph::StateGraph;
use super::states::TooManyStates;
use super::zones::{Zone, Zones};
use crate::grid::Cell;
use crate::layout::{Barrier, Layout, Node};
use crate::level::RoomIndex;

/// With one-way doors each room takes a pass over the map, and the search gives up rather than look at more cells.
const MOST_CELLS: usize = 1 << 30;

/// Among some rooms that play can reach, finds those that some order of play shuts for good before it has entered them.
pub fn lost_rooms(
    layout: &Layout,
    rooms: impl Iterator<Item = RoomIndex>,
) -> Result<Vec<RoomIndex>, TooManyStates> {
    let barriers = || layout.doors().iter().map(|door| door.barrier());
    let Some(start) = layout
        .start()
        .filter(|_| barriers().any(Barrier::can_strand))
    else {
        return Ok(Vec::new());
    };
    let puzzle = Puzzle::new(layout, Avoiding::Nothing);
    if barriers().any(|barrier| barrier == Barrier::OneWay) {
        behind_one_way_doors(&puzzle, start, &Vec::from_iter(rooms))
    } else {
        behind_small_locks(&puzzle, start, rooms)
    }
}

/// A careless player may leave a key behind, so the search minds every cell that has one.
fn behind_one_way_doors(
    puzzle: &Puzzle,
    start: Cell,
    rooms: &[RoomIndex],
) -> Result<Vec<RoomIndex>, TooManyStates> {
    let layout = puzzle.layout;
    if rooms.len().saturating_mul(layout.size().cells()) > MOST_CELLS {
        return Err(TooManyStates);
    }
    let mut lost = Vec::new();
    for &room in rooms {
        let cells = layout.size().area().cells();
        let mut goal = Vec::from_iter(cells.filter(|&cell| layout.node_at(cell) == room.into()));
        goal.sort_unstable();
        let (zones, zone_of) = Zones::of_cells(puzzle, &goal);
        if has_a_loss(&zones, zone_of.get(start))? {
            lost.push(room);
        }
    }
    Ok(lost)
}

/// Nothing is ever left behind, so all the rooms between the same locks fare alike.
fn behind_small_locks(
    puzzle: &Puzzle,
    start: Cell,
    rooms: impl Iterator<Item = RoomIndex>,
) -> Result<Vec<RoomIndex>, TooManyStates> {
    let (mut zones, zone_of_node) = Zones::of_rooms(puzzle);
    let first = zone_of_node[puzzle.layout.node_at(start).index()];
    let mut is_lost = FxHashMap::default();
    let mut lost = Vec::new();
    for room in rooms {
        let zone = zone_of_node[Node::from(room).index()];
        if let Entry::Vacant(entry) = is_lost.entry(zone) {
            zones.exit = Some(zone);
            entry.insert(has_a_loss(&zones, first)?);
        }
        if is_lost[&zone] {
            lost.push(room);
        }
    }
    Ok(lost)
}

fn has_a_loss(zones: &Zones, first: Zone) -> Result<bool, TooManyStates> {
    let states = StateGraph::of(zones, &zones.first_state(first))?;
    Ok(states.first_loss().is_some())
}
