//! Connect among plain rooms: each connection is one cell wide, and may touch whatever it passes.

use super::digging::{dig_cells, touches_a_gate, touches_ungated_floor, wants_tunnel};
use super::flood::Flood;
use super::meetings::{Meeting, Meetings};
use super::record::{Connection, ConnectionReason, Connections};
use crate::grid::{Grid, Sets};
use crate::layout::growth::Growth;
use crate::level::Level;
use crate::pause;

struct Digger<'a> {
    level: &'a Level,
    seed: u32,
    meetings: Meetings,
    flags: &'a mut Grid<u8>,
    connections: Connections,
}

pub fn dig(level: &Level, seed: u32, growth: &Growth, flags: &mut Grid<u8>) -> Connections {
    let mut digger = Digger {
        level,
        seed,
        meetings: Meetings::new(level, seed),
        flags,
        connections: Connections::default(),
    };
    digger.join_pieces();
    digger.reach_gated_rooms(growth);
    digger.connections
}

impl Digger<'_> {
    fn join_pieces(&mut self) {
        let Some(flood) = Flood::of(self.flags, 2) else {
            return;
        };
        let mut joined = Sets::new(flood.pieces);
        let mut unused = Vec::new();
        for (step, meeting) in self.meetings.shortest(&flood).into_iter().enumerate() {
            pause::at_step(step);
            if joined.join(meeting.pieces[0], meeting.pieces[1]) {
                self.dig(&flood, &meeting, ConnectionReason::Join);
            } else if self.level.settings.extra_links > 0 {
                unused.push(meeting);
            }
        }
        self.meetings.shuffle(&mut unused);
        for meeting in unused.iter().take(self.level.settings.extra_links as usize) {
            self.dig(&flood, meeting, ConnectionReason::Extra);
        }
    }

    fn reach_gated_rooms(&mut self, growth: &Growth) {
        let mut flood = None;
        for (index, room) in self.level.indexed_rooms() {
            let cells = growth.taken_by(index);
            if room.gate.is_none() || cells.is_empty() || touches_ungated_floor(self.flags, cells) {
                continue;
            }
            let Some(flood) = flood.get_or_insert_with(|| Flood::of(self.flags, 1)) else {
                return;
            };
            let cells = cells.iter().map(|&index| index as usize);
            if let Some(meeting) = self.meetings.nearest(flood, cells)
                && meeting.length > 0
            {
                self.dig(flood, &meeting, ConnectionReason::Gate);
            }
        }
    }

    fn dig(&mut self, flood: &Flood, meeting: &Meeting, reason: ConnectionReason) {
        let cells = &mut self.connections.cells;
        let start = cells.len();
        let ends = meeting.follow(flood, cells);
        let dug = &cells[start..];
        let tunnel =
            wants_tunnel(self.level, self.seed, meeting) && !touches_a_gate(self.flags, dug);
        dig_cells(self.flags, dug, tunnel);
        self.connections.list.push(Connection {
            cells: start as u32..cells.len() as u32,
            ends,
            tunnel,
            reason,
            mouths: None,
        });
    }
}
