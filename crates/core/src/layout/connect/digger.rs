//! The state of connecting among guarded rooms.

use super::digging::dig_cells;
use super::flood::Flood;
use super::locks::Locks;
use super::meetings::{Meeting, Meetings};
use super::record::Connections;
use super::thick::ThickDigging;
use super::zones::JoinedZones;
use crate::layout::flag::TUNNEL;
use crate::layout::growth::Growth;
use crate::layout::{Plot, mark};
use crate::level::Level;

pub struct Digger<'a> {
    pub level: &'a Level,
    pub seed: u32,
    pub growth: &'a Growth,
    pub plot: &'a mut Plot,
    pub zones: JoinedZones,
    pub connections: Connections,
    pub meetings: Meetings,
    /// Whether a connection may follow the flood's own way, which keeps no wall from unguarded rooms. With a
    /// `corridor_width` that is the last resort.
    pub may_squeeze: bool,
    /// Whether thick walls may be dug where their sockets are stacked.
    pub opens_stacked_sockets: bool,
    pub locks: Option<Locks>,
    /// Whether a connection that would have joined something new was turned down for a lock's sake.
    pub has_spared_a_lock: bool,
    /// For each zone, whether the flood may start from it. It is None if the flood may start from every zone.
    pub flooded: Option<Vec<bool>>,
    /// It is None unless the walls are thick.
    pub thick: Option<ThickDigging>,
}

/// A connection as the flood found it, one cell wide.
pub struct Path {
    pub meeting: Meeting,
    pub cells: Vec<u32>,
    pub ends: [u32; 2],
}

impl Path {
    pub fn of(meeting: Meeting, flood: &Flood) -> Self {
        let mut cells = Vec::new();
        let ends = meeting.follow(flood, &mut cells);
        Self {
            meeting,
            cells,
            ends,
        }
    }
}

impl Digger<'_> {
    pub fn is_guarded(&self, index: usize) -> bool {
        self.plot.marks.has(index, mark::GUARDED)
    }

    /// A tunnel has no wall for a mouth.
    pub fn ends_at_a_tunnel(&self, path: &Path) -> bool {
        path.ends
            .iter()
            .any(|&end| self.plot.flags[end as usize] & TUNNEL != 0)
    }

    /// Digs cells, and puts them into the zone of the second of the `ends`.
    pub fn dig_corridor(&mut self, cells: &[u32], ends: [u32; 2], tunnel: bool, is_a_hall: bool) {
        let frame = self.plot.flags.frame;
        dig_cells(&mut self.plot.flags, cells, tunnel);
        self.connections.cells.extend(cells);
        if let Some(thick) = &mut self.thick {
            thick.note_dug(cells);
        }
        for &index in cells {
            if let Some(zone) = self.zones.at(ends[1] as usize) {
                self.zones.set(index as usize, zone);
            }
            if is_a_hall {
                self.plot.marks.add(frame, index as usize, mark::CORRIDOR);
            }
        }
    }
}
