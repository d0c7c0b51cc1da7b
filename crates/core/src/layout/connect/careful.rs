//! Connect among linked and walled rooms, which are *guarded*: a connection touches them only with its end.
//!
//! The flood is kept a cell away from guarded floor, but for the *ports* at which a corridor could end there. Each
//! connection is then looked over before it is dug, since those before it have changed the map.

use rustc_hash::FxHashSet;

use super::digger::{Digger, Path};
use super::digging::touches_ungated_floor;
use super::flood::Flood;
use super::locks::Locks;
use super::meetings::{Meeting, Meetings};
use super::record::{ConnectionReason, Connections};
use super::thick::ThickDigging;
use super::zones::JoinedZones;
use crate::grid::Grid;
use crate::layout::flag::{DIGGABLE, FLOOR, GATED, TUNNEL};
use crate::layout::growth::Growth;
use crate::layout::{Generator, LinkState, Node, PlacedLink, Plot, mark};
use crate::level::RoomIndex;

/// The most times that the map is flooded. It is flooded again for as long as connections are turned down.
const ROUNDS: usize = 5;
/// Between thick walls a round may only learn which way not to take, so there are more.
const THICK_ROUNDS: usize = 16;

pub fn dig(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    links: &[PlacedLink],
    plot: &mut Plot,
) -> Connections {
    let mut digger = Digger::new(generator, seed, growth, links, plot);
    let undug = digger.has_unjoined_pairs().then(|| digger.plot.clone());
    digger.connect(links);
    let Some(mut undug) = undug.filter(|_| digger.has_spared_a_lock && digger.has_unjoined_pairs())
    else {
        return digger.connections;
    };
    // The shortest connections have left no way from the start to a key, so a second try digs that way first.
    let mut again = Digger::new(generator, seed, growth, links, &mut undug);
    again.join_in_front_of_locks(links);
    again.connect(links);
    if again.has_unjoined_pairs() {
        return digger.connections;
    }
    let connections = again.connections;
    *plot = undug;
    connections
}

impl<'a> Digger<'a> {
    fn new(
        generator: &'a Generator,
        seed: u32,
        growth: &'a Growth,
        links: &[PlacedLink],
        plot: &'a mut Plot,
    ) -> Self {
        let level = &generator.level;
        let zones = JoinedZones::of(plot, links);
        let walls = generator.thick_walls_of(plot);
        let mut digger = Self {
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
        digger
    }

    fn connect(&mut self, links: &[PlacedLink]) {
        self.join_all(self.level.settings.extra_links, links);
        if self.allow_last_resorts() {
            self.join_all(0, links);
        }
        if self.has_spared_a_lock {
            self.join_in_front_of_locks(links);
            self.join_all(0, links);
        }
    }

    /// Whether anything is still apart that belongs on one side of a lock, as the start and its key do.
    fn has_unjoined_pairs(&mut self) -> bool {
        let pairs = self.locks.as_mut().map(Locks::unjoined_pairs);
        pairs.is_some_and(|pairs| !pairs.is_empty())
    }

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
}
