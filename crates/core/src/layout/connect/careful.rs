//! Connect among linked and walled rooms, which are *guarded*: a connection touches them only with its end.
//!
//! The flood is kept a cell away from guarded floor, but for the *ports* at which a corridor could end there. Each
//! connection is then looked over before it is dug, since those before it have changed the map.

use rustc_hash::FxHashSet;

use super::digging::{dig_cells, touches_a_gate, touches_ungated_floor, wants_tunnel};
use super::flood::Flood;
use super::locks::Locks;
use super::meetings::{Meeting, Meetings};
use super::record::{Connection, ConnectionReason, Connections};
use super::thick::ThickDigging;
use super::zones::JoinedZones;
use crate::grid::Grid;
use crate::layout::flag::{DIGGABLE, FLOOR, GATED, TUNNEL};
use crate::layout::growth::Growth;
use crate::layout::{Generator, LinkState, Node, PlacedLink, Plot, mark};
use crate::level::{Level, RoomIndex};

/// The most times that the map is flooded. It is flooded again for as long as connections are turned down.
const ROUNDS: usize = 5;
/// Between thick walls a round may only learn which way not to take, so there are more.
const THICK_ROUNDS: usize = 16;

pub struct Digger<'a> {
    pub level: &'a Level,
    pub seed: u32,
    pub growth: &'a Growth,
    pub plot: &'a mut Plot,
    pub zones: JoinedZones,
    pub connections: Connections,
    meetings: Meetings,
    /// Whether a connection may follow the flood's own way, which keeps no wall from unguarded rooms. With a
    /// `corridor_width` that is the last resort.
    may_squeeze: bool,
    /// Whether thick walls may be dug where their sockets are stacked.
    pub opens_stacked_sockets: bool,
    locks: Option<Locks>,
    /// Whether a connection that would have joined something new was turned down for a lock's sake.
    has_spared_a_lock: bool,
    /// For each zone, whether the flood may start from it. It is None if the flood may start from every zone.
    flooded: Option<Vec<bool>>,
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
    fn of(meeting: Meeting, flood: &Flood) -> Self {
        let mut cells = Vec::new();
        let ends = meeting.follow(flood, &mut cells);
        Self {
            meeting,
            cells,
            ends,
        }
    }
}

pub fn dig(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    links: &[PlacedLink],
    plot: &mut Plot,
) -> Connections {
    let level = &generator.level;
    let zones = JoinedZones::of(plot, links);
    let walls = generator.thick_walls_of(plot);
    let mut digger = Digger {
        thick: walls.map(|walls| ThickDigging::new(walls, plot.flags.frame)),
        level,
        seed,
        growth,
        locks: Locks::of(generator, growth, links, &zones),
        zones,
        plot,
        connections: Connections::default(),
        meetings: Meetings::new(level, seed),
        may_squeeze: level.settings.corridor_width.is_none(),
        opens_stacked_sockets: false,
        has_spared_a_lock: false,
        flooded: None,
    };
    if digger.thick.is_some() {
        digger.open_stacked_sockets();
    }
    digger.join_all(level.settings.extra_links, links);
    if digger.allow_last_resorts() {
        digger.join_all(0, links);
    }
    if digger.has_spared_a_lock {
        digger.join_in_front_of_locks(links);
    }
    digger.connections
}

impl Digger<'_> {
    fn join_all(&mut self, extra_links: u32, links: &[PlacedLink]) {
        if let Some(thick) = &mut self.thick {
            thick.closed.clear();
        }
        self.join_pieces(extra_links, links);
        self.may_squeeze = true;
        self.reach_gated_rooms();
    }

    /// Lets what is still apart be joined along the map's edge, or through stacked sockets. Returns whether that is new.
    fn allow_last_resorts(&mut self) -> bool {
        match &mut self.thick {
            Some(thick) => std::mem::take(&mut thick.keeps_off_the_edge),
            None => self.open_stacked_sockets(),
        }
    }

    /// How many cells have been closed to the flood for leaving a wall too thin.
    fn closed_cells(&self) -> usize {
        self.thick.as_ref().map_or(0, |thick| thick.closed.len())
    }

    /// Lets connections through stacked sockets. Returns whether any room has them.
    fn open_stacked_sockets(&mut self) -> bool {
        let marks = &self.plot.marks;
        for index in marks.indices(mark::OUTER_SOCKET) {
            let flags = &mut self.plot.flags[index];
            if *flags & (FLOOR | TUNNEL) == 0 && !marks.has(index, mark::WALL | mark::OBSTACLE) {
                *flags |= DIGGABLE;
                self.opens_stacked_sockets = true;
            }
        }
        self.opens_stacked_sockets
    }

    /// A start or a key may have only rooms behind its lock for neighbours. It is joined by a way that passes them.
    fn join_in_front_of_locks(&mut self, links: &[PlacedLink]) {
        let pairs = self.locks.as_mut().map(Locks::unjoined_pairs);
        for pair in pairs.unwrap_or_default() {
            self.flooded = self.locks.as_ref().map(|locks| locks.on_the_side_of(&pair));
            self.join_all(0, links);
        }
        self.flooded = None;
        self.join_all(0, links);
    }

    fn join_pieces(&mut self, extra_links: u32, links: &[PlacedLink]) {
        let rounds = if self.thick.is_some() {
            THICK_ROUNDS
        } else {
            ROUNDS
        };
        for round in 0..rounds {
            let Some(flood) = Flood::of(&self.flags_to_flood(), 2) else {
                return;
            };
            let progress_before = self.connections.list.len() + self.closed_cells();
            let mut unused = Vec::new();
            let mut turned_down = false;
            for meeting in self.meetings.shortest(&flood) {
                let path = Path::of(meeting, &flood);
                if self.are_joined(path.ends) {
                    unused.push(meeting);
                } else if !self.dig(&path, ConnectionReason::Join) {
                    turned_down = true;
                }
            }
            let is_stuck = self.connections.list.len() + self.closed_cells() == progress_before;
            if round == 0 {
                self.dig_extra_links(extra_links, &flood, unused, links);
            }
            if !turned_down || is_stuck && self.may_squeeze {
                return;
            }
            self.may_squeeze |= is_stuck || round > 0;
        }
    }

    fn are_joined(&mut self, ends: [u32; 2]) -> bool {
        match ends.map(|end| self.zones.at(end as usize)) {
            [Some(a), Some(b)] => self.zones.are_joined(a, b),
            _ => true,
        }
    }

    /// Two rooms that have a link get no second way.
    fn dig_extra_links(
        &mut self,
        mut left: u32,
        flood: &Flood,
        mut meetings: Vec<Meeting>,
        links: &[PlacedLink],
    ) {
        let made = links.iter().filter(|link| link.state == LinkState::Made);
        let linked: FxHashSet<[Node; 2]> = made
            .map(|link| Node::pair(link.rooms.map(Node::from)))
            .collect();
        self.meetings.shuffle(&mut meetings);
        for meeting in meetings {
            if left == 0 {
                return;
            }
            let path = Path::of(meeting, flood);
            let rooms = Node::pair(path.ends.map(|end| self.plot.nodes[end as usize]));
            if !linked.contains(&rooms) && self.dig(&path, ConnectionReason::Extra) {
                left -= 1;
            }
        }
    }

    fn reach_gated_rooms(&mut self) {
        let is_reached = self.zones.joined_to_ungated();
        let mut flood = None;
        // Gated rooms that are linked to each other need one way in between them.
        let mut entered = Vec::new();
        for (index, room) in self.level.indexed_rooms() {
            let zone = index.index() as u32;
            let cells = self.growth.taken_by(index);
            if room.gate.is_none() || cells.is_empty() || is_reached[index.index()] {
                continue;
            }
            let has_a_way_in = if self.zones.is_linked(zone) {
                entered
                    .iter()
                    .any(|&other| self.zones.are_joined(zone, other))
            } else {
                touches_ungated_floor(&self.plot.flags, cells)
            };
            if has_a_way_in {
                continue;
            }
            if self.dig_way_out(index, &mut flood) && self.zones.is_linked(zone) {
                entered.push(zone);
            }
        }
    }

    /// Digs a connection from a gated room, and returns whether it could. The flood is made when it is first needed, and
    /// again whenever a way has been closed to it.
    fn dig_way_out(&mut self, room: RoomIndex, flood: &mut Option<Option<Flood>>) -> bool {
        for _ in 0..THICK_ROUNDS {
            let flooded = flood.get_or_insert_with(|| Flood::of(&self.flags_to_flood(), 1));
            let Some(path) = flooded.as_ref().and_then(|flood| self.way_out(room, flood)) else {
                return false;
            };
            let closed_before = self.closed_cells();
            if self.dig(&path, ConnectionReason::Gate) {
                return true;
            }
            if self.closed_cells() == closed_before {
                return false;
            }
            *flood = None;
        }
        false
    }

    /// The shortest connection from a gated room to the flood.
    fn way_out(&self, room: RoomIndex, flood: &Flood) -> Option<Path> {
        let frame = self.plot.flags.frame;
        let cells = self
            .growth
            .taken_by(room)
            .iter()
            .map(|&index| index as usize);
        if !self.is_guarded(cells.clone().next()?) {
            let meeting = self.meetings.nearest(flood, cells)?;
            return Some(Path::of(meeting, flood)).filter(|path| !path.cells.is_empty());
        }
        let beside = cells.flat_map(|index| frame.neighbours(index));
        let ports =
            beside.filter(|&index| self.plot.flags[index] & DIGGABLE != 0 && self.is_port(index));
        let mut path = Path::of(self.meetings.nearest(flood, ports)?, flood);
        let port = path.ends[0];
        let mut beside_port = frame.neighbours(port as usize).into_iter();
        path.ends[0] = beside_port.find(|&index| self.plot.nodes[index] == room.into())? as u32;
        path.cells.insert(0, port);
        Some(path)
    }

    fn is_guarded(&self, index: usize) -> bool {
        self.plot.marks.has(index, mark::GUARDED)
    }

    /// The flags with links' corridors as wall, and with wall round guarded floor but for the ports of ungated rooms.
    fn flags_to_flood(&self) -> Grid<u8> {
        let mut flags = self.plot.flags.clone();
        let frame = flags.frame;
        for index in self.plot.marks.indices(mark::GUARDED) {
            if self.zones.at(index).is_none() {
                flags[index] = 0;
            }
            let is_gated = flags[index] & GATED != 0;
            for beside in frame.around(index) {
                if flags[beside] & DIGGABLE != 0 && (is_gated || !self.is_port(beside)) {
                    flags[beside] &= !DIGGABLE;
                }
            }
        }
        if let Some(thick) = &self.thick {
            thick.narrow_flood(&mut flags, self.plot, &self.zones);
        }
        if let Some(flooded) = &self.flooded {
            let is_left_out = |zone: u32| !flooded[zone as usize];
            for index in
                (0..frame.slots()).filter(|&index| self.zones.at(index).is_some_and(is_left_out))
            {
                flags[index] = 0;
                for beside in frame.around(index) {
                    flags[beside] &= !DIGGABLE;
                }
            }
        }
        flags
    }

    /// Whether a corridor could end on a cell: it has guarded rooms straight ahead or behind, and touches no other.
    fn is_port(&self, index: usize) -> bool {
        let frame = self.plot.flags.frame;
        let room = |next: usize| self.is_guarded(next).then(|| self.plot.nodes[next]);
        let ends = match frame.neighbours(index).map(room) {
            [up, down, None, None] => [up, down],
            [None, None, left, right] => [left, right],
            _ => return false,
        };
        let mut around = frame.around(index).into_iter().map(room);
        ends[0] != ends[1]
            && !ends.contains(&Some(Node::WALL))
            && around.all(|room| room.is_none() || ends.contains(&room))
    }

    /// A tunnel has no wall for a mouth.
    pub fn ends_at_a_tunnel(&self, path: &Path) -> bool {
        path.ends
            .iter()
            .any(|&end| self.plot.flags[end as usize] & TUNNEL != 0)
    }

    /// Digs a connection unless it would spoil a lock or a link, or touch guarded floor. Returns whether it was dug.
    fn dig(&mut self, path: &Path, reason: ConnectionReason) -> bool {
        let tunnel = wants_tunnel(self.level, self.seed, &path.meeting)
            && !touches_a_gate(&self.plot.flags, &path.cells);
        let ends = self.zones_at(path.ends.map(|end| end as usize));
        if self.spoils_a_lock(&ends, reason) {
            return false;
        }
        let keeps_walls_thick = self
            .thick
            .as_ref()
            .is_none_or(|thick| thick.allows(&path.cells));
        let width = self.level.settings.corridor_width;
        if let Some(width) = width.or((!keeps_walls_thick).then_some(1))
            && self.dig_wide(path, if tunnel { 1 } else { width }, tunnel, reason)
        {
            self.note_way(&ends);
            let ends = path.ends.into_iter().map(|end| end as usize);
            let ends = ends.filter(|&end| self.zones.leads_through(self.plot, end));
            let zones: Vec<u32> = ends.filter_map(|end| self.zones.at(end)).collect();
            self.zones.open_to_each_other(&zones);
            return true;
        }
        if !self.may_squeeze && !self.ends_at_a_tunnel(path) {
            return false;
        }
        if keeps_walls_thick {
            return self.dig_as_found(path, &[], tunnel, reason);
        }
        // A loop is not worth a misshapen corridor.
        reason != ConnectionReason::Extra && self.dig_with_slivers(path, tunnel, reason)
    }

    /// Digs a way with the walls that it would leave too thin, or else closes it to later floods.
    fn dig_with_slivers(&mut self, path: &Path, tunnel: bool, reason: ConnectionReason) -> bool {
        let thick = self.thick.as_ref();
        if let Some(slivers) = thick.and_then(|thick| thick.slivers_of(&path.cells, self.plot)) {
            let tunnel = tunnel && !touches_a_gate(&self.plot.flags, &slivers);
            if self.dig_as_found(path, &slivers, tunnel, reason) {
                self.connections.slivers.extend(slivers);
                return true;
            }
        }
        if let Some(thick) = &mut self.thick {
            thick.close(&path.cells);
        }
        false
    }

    /// Digs the flood's own way and these slivers, unless they would spoil a lock or a link, or touch guarded floor.
    fn dig_as_found(
        &mut self,
        path: &Path,
        slivers: &[u32],
        tunnel: bool,
        reason: ConnectionReason,
    ) -> bool {
        let Some(zones) = self.zones_touched(&path.cells, slivers) else {
            return false;
        };
        if reason != ConnectionReason::Extra && self.zones.would_bypass_a_link(&zones) {
            return false;
        }
        let frame = self.plot.flags.frame;
        let beside = self.zones_at(
            path.cells
                .iter()
                .chain(slivers)
                .flat_map(|&index| frame.neighbours(index as usize)),
        );
        if self.spoils_a_lock(&beside, reason) {
            return false;
        }
        self.note_way(&beside);
        let ends_at_a_guarded_room = path.ends.iter().any(|&end| self.is_guarded(end as usize));
        let mouths = (ends_at_a_guarded_room && !tunnel).then_some(1);
        self.zones.open_to_each_other(&zones);
        let start = self.connections.cells.len() as u32;
        for cells in [&path.cells[..], slivers] {
            self.dig_corridor(cells, path.ends, tunnel, mouths.is_some());
        }
        self.connections.list.push(Connection {
            cells: start..self.connections.cells.len() as u32,
            ends: path.ends,
            tunnel,
            reason,
            mouths,
        });
        true
    }

    fn zones_at(&self, cells: impl IntoIterator<Item = usize>) -> Vec<u32> {
        cells
            .into_iter()
            .filter_map(|index| self.zones.at(index))
            .collect()
    }

    fn spoils_a_lock(&mut self, touched: &[u32], reason: ConnectionReason) -> bool {
        let spoils = self
            .locks
            .as_mut()
            .is_some_and(|locks| locks.forbid(touched));
        self.has_spared_a_lock |= spoils && reason != ConnectionReason::Extra;
        spoils
    }

    fn note_way(&mut self, touched: &[u32]) {
        if let Some(locks) = &mut self.locks {
            locks.open(touched);
        }
    }

    /// The zones that a way and its slivers would join. None if any cell but the way's first and last touches guarded
    /// floor.
    fn zones_touched(&self, cells: &[u32], slivers: &[u32]) -> Option<Vec<u32>> {
        let frame = self.plot.flags.frame;
        let mut zones = Vec::new();
        for (place, &index) in cells.iter().chain(slivers).enumerate() {
            let is_an_end = place == 0 || place + 1 == cells.len();
            for next in frame.neighbours(index as usize) {
                if self.plot.flags[next] & (FLOOR | TUNNEL) == 0 {
                    continue;
                }
                if self.is_guarded(next) && !is_an_end {
                    return None;
                }
                let zone = self.zones.at(next)?;
                if self.zones.leads_through(self.plot, next) {
                    zones.push(zone);
                }
            }
        }
        zones.dedup();
        Some(zones)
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
