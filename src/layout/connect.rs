//! Connections are dug between the pieces that rooms and paint leave apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::flag::{DUG, FLOOR, GATED, TUNNEL};
use super::flood::Flood;
use super::growth::Growth;
use crate::chance::{Key, Purpose};
use crate::grid::{Cell, Edge, Grid, Sets};
use crate::level::{Connect, Level};

/// All the connections, in the order of digging.
#[derive(Default)]
pub struct Connections {
    pub list: Vec<Connection>,
    /// The indices of their cells, connection after connection.
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    cells: Range<u32>,
    /// The indices of the walkable cells that it joins.
    pub ends: [u32; 2],
    pub tunnel: bool,
    pub reason: ConnectionReason,
}

impl Connection {
    /// Its part of [`Connections::cells`].
    pub fn cells(&self) -> Range<usize> {
        self.cells.start as usize..self.cells.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionReason {
    /// It is in the spanning tree.
    Join,
    Extra,
    Gate,
}

/// Where the floods of two pieces meet. Meetings sort by the length of their connection, then by hash.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    length: u32,
    order: Key,
    cells: [u32; 2],
    pieces: [u32; 2],
}

struct Digger<'a> {
    level: &'a Level,
    seed: u32,
    order: Key,
    flags: &'a mut Grid<u8>,
    connections: Connections,
}

pub fn dig(level: &Level, seed: u32, growth: &Growth, flags: &mut Grid<u8>) -> Connections {
    let order = Key::new(Purpose::LinkOrder, seed);
    let mut digger = Digger {
        level,
        seed,
        order,
        flags,
        connections: Connections::default(),
    };
    if level.connect != Connect::Off {
        digger.join_pieces();
        digger.reach_gated_rooms(growth);
    }
    digger.connections
}

impl Digger<'_> {
    fn join_pieces(&mut self) {
        let Some(flood) = Flood::of(self.flags, 2) else {
            return;
        };
        let mut meetings = self.shortest_meetings(&flood);
        meetings.sort_unstable();
        let mut joined = Sets::new(flood.pieces);
        meetings.retain(|meeting| {
            let joins = joined.join(meeting.pieces[0], meeting.pieces[1]);
            if joins {
                self.dig_connection(&flood, meeting, ConnectionReason::Join);
            }
            !joins
        });
        if self.level.extra_links > 0 {
            let extra = Key::new(Purpose::ExtraLink, self.seed);
            meetings.sort_unstable_by_key(|meeting| (extra.with(meeting.order.0), meeting.cells));
            for meeting in meetings.iter().take(self.level.extra_links as usize) {
                self.dig_connection(&flood, meeting, ConnectionReason::Extra);
            }
        }
    }

    /// The best meeting of each pair of pieces.
    fn shortest_meetings(&self, flood: &Flood) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> = Vec::with_capacity(3 * flood.pieces);
        let mut by_pair = FxHashMap::with_capacity_and_hasher(3 * flood.pieces, Default::default());
        flood.for_each_meeting(|a, b| {
            let [one, other] = [a, b].map(|index| flood.piece(index).unwrap_or_default());
            let (pieces, length) = (
                [one.min(other), one.max(other)],
                flood.distance(a) + flood.distance(b),
            );
            let meeting = || self.meeting(a, b, length, pieces);
            let place = *by_pair
                .entry((pieces[0], pieces[1]))
                .or_insert(meetings.len() as u32);
            match meetings.get_mut(place as usize) {
                Some(best) if length <= best.length => *best = meeting().min(*best),
                Some(_) => {}
                None => meetings.push(meeting()),
            }
        });
        meetings
    }

    fn meeting(&self, a: usize, b: usize, length: u32, pieces: [u32; 2]) -> Meeting {
        let cell: Cell = self.flags.frame.cell(a.min(b));
        let order = self.order.at_edge(
            Edge {
                cell,
                below: a.abs_diff(b) > 1,
            },
            self.level.looks.decor.offset,
        );
        Meeting {
            length,
            order,
            cells: [a as u32, b as u32],
            pieces,
        }
    }

    fn reach_gated_rooms(&mut self, growth: &Growth) {
        let (frame, mut flood) = (self.flags.frame, None);
        for (_, built) in self
            .level
            .rooms
            .iter()
            .zip(&growth.rooms)
            .filter(|(room, _)| room.gate.is_some())
        {
            let cells = growth.taken[built.steps.clone()]
                .iter()
                .map(|&index| index as usize);
            let sides =
                cells.flat_map(|index| frame.neighbours(index).map(|outside| (index, outside)));
            if built.steps.is_empty()
                || sides
                    .clone()
                    .any(|(_, outside)| self.flags[outside] & (FLOOR | GATED) == FLOOR)
            {
                continue;
            }
            let Some(flood) = flood.get_or_insert_with(|| Flood::of(self.flags, 1)) else {
                return;
            };
            let reached = sides.filter(|&(_, outside)| flood.piece(outside).is_some());
            let shortest = reached
                .map(|(inside, outside)| {
                    self.meeting(inside, outside, flood.distance(outside), [0; 2])
                })
                .min();
            if let Some(meeting) = shortest.filter(|meeting| meeting.length > 0) {
                self.dig_connection(flood, &meeting, ConnectionReason::Gate);
            }
        }
    }

    fn dig_connection(&mut self, flood: &Flood, meeting: &Meeting, reason: ConnectionReason) {
        let (start, cells) = (self.connections.cells.len(), &mut self.connections.cells);
        let mut extend = |from: u32, reversed: bool| {
            let first = cells.len();
            cells.extend(flood.way_back(from as usize).map(|index| index as u32));
            let end = cells.pop().unwrap_or(from);
            if reversed {
                cells[first..].reverse();
            }
            end
        };
        let ends = [
            extend(meeting.cells[0], true),
            extend(meeting.cells[1], false),
        ];
        let (frame, dug) = (
            self.flags.frame,
            cells[start..].iter().map(|&index| index as usize),
        );
        let wanted = match self.level.connect {
            Connect::Mixed(chance) => Key::new(Purpose::LinkKind, self.seed)
                .with(meeting.order.0)
                .happens(chance),
            plain => plain == Connect::Tunnels,
        };
        let tunnel = wanted
            && dug
                .clone()
                .flat_map(|index| frame.neighbours(index))
                .all(|next| self.flags[next] & GATED == 0);
        for index in dug {
            let flags = &mut self.flags[index];
            *flags = if tunnel && *flags & FLOOR == 0 {
                *flags | TUNNEL | DUG
            } else {
                *flags & !TUNNEL | FLOOR | DUG
            };
        }
        self.connections.list.push(Connection {
            cells: start as u32..cells.len() as u32,
            ends,
            tunnel,
            reason,
        });
    }
}
