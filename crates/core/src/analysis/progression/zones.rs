//! Zones: the parts of a layout within which the player moves freely, and the ways between them.
//!
//! A player who does their best picks up every key in a room, so whole rooms will do as the parts of zones. A careless
//! one may walk past a key, unless it lies in the way, and may not walk through the exit. For them, each of those cells
//! is a zone of its own.

use rustc_hash::FxHashMap;

use super::puzzle::{Hurdle, Pickup, Puzzle};
use super::states::{Fact, State};
use super::walk::steps_through;
use crate::grid::{Cell, Edge, Grid, Sets, Side};
use crate::layout::{DoorIndex, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zone(pub u32);

impl Zone {
    /// What a wall has.
    const NONE: Zone = Zone(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A way out of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub to: Zone,
    pub hurdle: Hurdle,
    /// None where there is no hurdle.
    pub door: Option<DoorIndex>,
    /// False behind a one-way door or a shortcut.
    pub is_forwards: bool,
}

#[derive(Clone, Default)]
pub struct ZoneContents {
    pub ways: Vec<Way>,
    pub pickups: Vec<Pickup>,
    /// Small keys that lie about in one zone are all alike, so they are picked up in one order: this one comes first.
    pub twin: Option<Fact>,
}

pub struct Zones {
    contents: Vec<ZoneContents>,
    fact_count: usize,
    /// The zone that ends play. There is none where the exit does not stop a search.
    pub exit: Option<Zone>,
}

impl Zones {
    /// Zones made of whole rooms, with the zone of each node.
    pub fn of_rooms(puzzle: &Puzzle) -> (Self, Vec<Zone>) {
        let layout = puzzle.layout;
        let mut sets = Sets::new(layout.sizes.len());
        let plain_doors = puzzle
            .doors()
            .filter(|&(_, _, hurdle)| hurdle == Hurdle::None)
            .map(|(_, door, _)| door.rooms);
        for [a, b] in plain_doors.chain(layout.tunnel_ways.iter().copied()) {
            if !puzzle.avoiding.node(a) && !puzzle.avoiding.node(b) {
                sets.join(a.index() as u32, b.index() as u32);
            }
        }
        let (numbers, count) = sets.numbered();
        let zone_of_node: Vec<Zone> = numbers.into_iter().map(Zone).collect();
        let zones = Self::new(puzzle, count, |cell| {
            zone_of_node[layout.node_at(cell).index()]
        });
        (zones, zone_of_node)
    }

    /// Zones in which each key and the goal stand alone, with the zone of each cell. The cells of the goal, which are in
    /// order, share the zone that ends play.
    pub fn of_cells(puzzle: &Puzzle, goal: &[Cell]) -> (Self, Grid<Zone>) {
        let layout = puzzle.layout;
        let steps = steps_through(layout, |door, _| puzzle.hurdle(door) == Hurdle::None);
        let mut zone_of = Grid::new(layout.size(), Zone::NONE);
        let mut lone_cells: Vec<Cell> = puzzle.pickups.iter().map(|pickup| pickup.cell).collect();
        lone_cells.retain(|cell| goal.binary_search(cell).is_err());
        lone_cells.extend(goal.first());
        lone_cells.sort_unstable();
        lone_cells.dedup();
        for (number, &cell) in lone_cells.iter().enumerate() {
            zone_of.set(cell, Zone(number as u32));
        }
        let exit = goal.first().map(|&cell| zone_of.get(cell));
        for (&cell, exit) in goal.iter().zip(exit.iter().cycle()) {
            zone_of.set(cell, *exit);
        }
        let mut count = lone_cells.len();
        for index in 0..zone_of.values.len() {
            if layout.nodes[index] != Node::WALL && zone_of[index] == Zone::NONE {
                fill(&mut zone_of, &steps, index, Zone(count as u32));
                count += 1;
            }
        }

        let mut zones = Self::new(puzzle, count, |cell| zone_of.get(cell));
        zones.exit = exit;
        for &cell in lone_cells.iter().chain(goal.iter().skip(1)) {
            for side in Side::in_mask(steps.get(cell)) {
                let ends = Edge::of(cell, side).cells().map(|cell| zone_of.get(cell));
                if ends[0] != ends[1] {
                    zones.join(ends, Hurdle::None, None, [true; 2]);
                }
            }
        }
        zones.order_twins(lone_cells.len());
        (zones, zone_of)
    }

    fn new(puzzle: &Puzzle, count: usize, zone_of: impl Fn(Cell) -> Zone) -> Self {
        let mut zones = Self {
            contents: vec![ZoneContents::default(); count],
            fact_count: puzzle.fact_count,
            exit: None,
        };
        for &pickup in &puzzle.pickups {
            zones.contents[zone_of(pickup.cell).index()]
                .pickups
                .push(pickup);
        }
        for (index, door, hurdle) in puzzle.doors() {
            for edge in door.edges() {
                let ends = edge.cells().map(&zone_of);
                let matters = match hurdle {
                    Hurdle::None | Hurdle::Barred => false,
                    Hurdle::OneWay | Hurdle::Shortcut(_) => ends[0] != ends[1],
                    // One with a way round it still shortens the path, or wastes a small key.
                    Hurdle::Key(_) | Hurdle::SmallLock(_) => true,
                };
                if matters {
                    let is_forwards = [0, 1].map(|side| door.admits_from(side));
                    zones.join(ends, hurdle, Some(index), is_forwards);
                }
            }
        }
        zones
    }

    fn join(
        &mut self,
        ends: [Zone; 2],
        hurdle: Hurdle,
        door: Option<DoorIndex>,
        is_forwards: [bool; 2],
    ) {
        for side in [0, 1] {
            let way = Way {
                to: ends[1 - side],
                hurdle,
                door,
                is_forwards: is_forwards[side],
            };
            let ways = &mut self.contents[ends[side].index()].ways;
            if ways.last() != Some(&way) {
                ways.push(way);
            }
        }
    }

    fn order_twins(&mut self, lone_count: usize) {
        let mut last_around = FxHashMap::default();
        for (number, contents) in self.contents[..lone_count].iter_mut().enumerate() {
            if let ([way], [pickup]) = (&contents.ways[..], &contents.pickups[..])
                && way.hurdle == Hurdle::None
                && pickup.is_small
                && self.exit != Some(Zone(number as u32))
            {
                contents.twin = last_around.insert(way.to, pickup.fact);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.contents.len()
    }

    pub fn contents(&self, zone: Zone) -> &ZoneContents {
        &self.contents[zone.index()]
    }

    /// Whether a step can lead from one zone to another with no stepping back.
    pub fn has_one_way(&self) -> bool {
        let mut ways = self.contents.iter().flat_map(|contents| &contents.ways);
        ways.any(|way| way.hurdle == Hurdle::OneWay)
    }

    /// How play begins in a zone.
    pub fn first_state(&self, zone: Zone) -> State {
        let mut state = State::new(zone.0, self.fact_count);
        Pickup::take_all(&self.contents(zone).pickups, &mut state);
        state
    }
}

/// Gives a zone the cells that have none yet and that steps lead to from `first`.
fn fill(zone_of: &mut Grid<Zone>, steps: &Grid<u8>, first: usize, zone: Zone) {
    zone_of[first] = zone;
    let mut waiting = vec![first];
    while let Some(index) = waiting.pop() {
        for (side, next) in Side::ALL.into_iter().zip(steps.frame.neighbours(index)) {
            if steps[index] & side.bit() != 0 && zone_of[next] == Zone::NONE {
                zone_of[next] = zone;
                waiting.push(next);
            }
        }
    }
}
