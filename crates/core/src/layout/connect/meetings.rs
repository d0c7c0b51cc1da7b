//! Where the floods of two pieces meet, which is where they are nearest.

use rustc_hash::FxHashMap;

use super::flood::Flood;
use crate::chance::{Key, Offset, Purpose};
use crate::grid::{Edge, Frame};
use crate::level::Level;

/// Meetings sort by the length of their connection, then by hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting {
    pub length: u32,
    pub order: Key,
    cells: [u32; 2],
    pub pieces: [u32; 2],
}

impl Meeting {
    /// Adds the cells of its connection to `cells`, and returns the walkable cells that they join.
    pub fn follow(&self, flood: &Flood, cells: &mut Vec<u32>) -> [u32; 2] {
        let start = cells.len();
        let first_end = follow_back(flood, self.cells[0], cells);
        cells[start..].reverse();
        [first_end, follow_back(flood, self.cells[1], cells)]
    }
}

fn follow_back(flood: &Flood, from: u32, cells: &mut Vec<u32>) -> u32 {
    cells.extend(flood.way_back(from as usize).map(|index| index as u32));
    cells.pop().unwrap_or(from)
}

/// Finds meetings, and orders them on one seed.
pub struct Meetings {
    seed: u32,
    order: Key,
    frame: Frame,
    offset: Offset,
}

impl Meetings {
    pub fn new(level: &Level, seed: u32) -> Self {
        Self {
            seed,
            order: Key::new(Purpose::LinkOrder, seed),
            frame: Frame::new(level.size()),
            offset: level.settings.looks.decor.offset,
        }
    }

    /// The best meeting of each pair of pieces, the shortest first.
    pub fn shortest(&self, flood: &Flood) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> = Vec::with_capacity(3 * flood.pieces);
        let mut by_pair = FxHashMap::with_capacity_and_hasher(3 * flood.pieces, Default::default());
        flood.for_each_meeting(|a, b| {
            let one = flood.piece(a).unwrap_or_default();
            let other = flood.piece(b).unwrap_or_default();
            let pieces = [one.min(other), one.max(other)];
            let length = flood.distance(a) + flood.distance(b);
            let meeting = || self.between(a, b, length, pieces);
            let place = *by_pair
                .entry((pieces[0], pieces[1]))
                .or_insert(meetings.len() as u32);
            match meetings.get_mut(place as usize) {
                Some(best) if length < best.length => *best = meeting(),
                Some(best) if length == best.length => {
                    // Meetings come in the order of their cells, which settles a tie.
                    let meeting = meeting();
                    if meeting.order < best.order {
                        *best = meeting;
                    }
                }
                Some(_) => {}
                None => meetings.push(meeting()),
            }
        });
        meetings.sort_unstable();
        meetings
    }

    /// Puts meetings in the order in which extra links take them.
    pub fn shuffle(&self, meetings: &mut [Meeting]) {
        let extra = Key::new(Purpose::ExtraLink, self.seed);
        meetings.sort_unstable_by_key(|meeting| (extra.with(meeting.order.0), meeting.cells));
    }

    /// The nearest meeting of the flood with some cells that it never enters. It leads from one of those.
    pub fn nearest(&self, flood: &Flood, cells: impl Iterator<Item = usize>) -> Option<Meeting> {
        let mut nearest: Option<Meeting> = None;
        for inside in cells {
            for outside in self.frame.neighbours(inside) {
                if flood.piece(outside).is_some() {
                    let meeting = self.between(inside, outside, flood.distance(outside), [0; 2]);
                    nearest = Some(nearest.map_or(meeting, |best| best.min(meeting)));
                }
            }
        }
        nearest
    }

    fn between(&self, a: usize, b: usize, length: u32, pieces: [u32; 2]) -> Meeting {
        let edge = Edge {
            cell: self.frame.cell(a.min(b)),
            below: a.abs_diff(b) > 1,
        };
        Meeting {
            length,
            order: self.order.at_edge(edge, self.offset),
            cells: [a as u32, b as u32],
            pieces,
        }
    }
}
