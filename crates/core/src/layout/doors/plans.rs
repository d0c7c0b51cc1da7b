//! What each door is, apart from its place: from an override, a link, a gate or the odds, in that order.
//!
//! A corridor with mouths has two borders and one real door. Its other mouth is a gate or a bare opening.

use rustc_hash::FxHashMap;

use super::borders::Pair;
use crate::chance::{Key, Purpose};
use crate::grid::Edge;
use crate::layout::connect::{Connection, Connections};
use crate::layout::{Door, DoorCause, Generator, Layout, LinkState, Node, PlacedLink};
use crate::level::{DoorKind, DoorPlace};

#[derive(Clone)]
pub struct DoorPlan {
    pub kind: DoorKind,
    pub open: bool,
    pub frame: bool,
    /// The greatest width that the door may have.
    pub width: u32,
    /// The room that it opens from, if its kind has a direction.
    pub first: Node,
    pub cause: DoorCause,
}

pub struct Plans<'a> {
    generator: &'a Generator,
    seed: u32,
    layout: &'a Layout,
    /// The plans that are decided in advance: for the mouths of corridors, and between linked rooms that touch.
    settled: FxHashMap<Pair, DoorPlan>,
    /// The link whose own door stands between two nodes.
    links: FxHashMap<Pair, usize>,
}

impl<'a> Plans<'a> {
    pub fn new(
        generator: &'a Generator,
        seed: u32,
        layout: &'a Layout,
        connections: &Connections,
    ) -> Self {
        let mut plans = Self {
            generator,
            seed,
            layout,
            settled: FxHashMap::default(),
            links: FxHashMap::default(),
        };
        for connection in &connections.list {
            if let Some(width) = connection.mouths {
                let first_cell = connections.cells[connection.cells().start];
                plans.add_connection(connection, layout.nodes[first_cell as usize], width.into());
            }
        }
        for (index, link) in layout.links.iter().enumerate() {
            if link.state == LinkState::Made {
                plans.add_link(index, link);
            }
        }
        plans
    }

    pub fn of_override(&self, index: usize, rooms: Pair) -> DoorPlan {
        let door = &self.generator.level.graph.doors[index];
        let first = match (&door.place, self.generator.named_rooms.doors[index]) {
            (DoorPlace::At(first, _), _) => self.layout.node_at(*first),
            (DoorPlace::Between(..), named) => named.unwrap_or_default()[0].into(),
        };
        let usual_width = match self.settled.get(&rooms) {
            Some(plan) => plan.width,
            None => self.generator.level.settings.door_width,
        };
        DoorPlan {
            open: door.open,
            frame: door.frame,
            width: door.width.unwrap_or(usual_width),
            first,
            ..self.plain(door.kind.clone(), DoorCause::Override(index as u32))
        }
    }

    /// The plan for the door between two rooms that have no override.
    pub fn of_rooms(&self, rooms: Pair) -> DoorPlan {
        if let Some(plan) = self.settled.get(&rooms) {
            return plan.clone();
        }
        match (self.gate(rooms[0]), self.gate(rooms[1])) {
            (Some(_), Some(gate)) => self.plain(DoorKind::Sealed, gate.cause),
            (Some(gate), None) | (None, Some(gate)) => gate,
            (None, None) => self.drawn(rooms),
        }
    }

    /// Each link that has a door, with that door's first edge.
    pub fn own_doors_of_links(self, doors: &[Door]) -> Vec<(usize, Edge)> {
        let own = |door: &Door| Some((*self.links.get(&Node::pair(door.rooms))?, door.edge));
        doors.iter().filter_map(own).collect()
    }

    fn add_link(&mut self, index: usize, link: &PlacedLink) {
        let [from, to] = link.rooms.map(Node::from);
        let level = &self.generator.level;
        let listed = &level.graph.links[index];
        let asked = link.asked_door.as_ref();
        let own = asked.map(|door| self.plain(door.kind.clone(), door.cause));
        let open = asked.map_or(listed.open, |door| door.open);
        let Some(hall) = link.hall else {
            if link.cells.is_empty() {
                let door = own
                    .or_else(|| self.gate(from))
                    .unwrap_or_else(|| self.drawn([from, to]));
                let width = listed
                    .width
                    .or(level.settings.corridor_width)
                    .unwrap_or(level.settings.door_width);
                self.settle([from, to], width, DoorPlan { open, ..door });
                self.links.insert(Node::pair([from, to]), index);
            }
            return;
        };
        let door = DoorPlan {
            open,
            ..own.unwrap_or_else(|| self.drawn([from, to]))
        };
        let mut mouths = [[from, hall], [hall, to]];
        // An open passage that ended at a secret door would give it away.
        if door.kind == DoorKind::Secret {
            mouths.reverse();
        }
        let width = listed.width_in(level);
        self.settle(mouths[0], width, self.gate_or_opening(from));
        self.settle(mouths[1], width, door);
        self.links.insert(Node::pair(mouths[1]), index);
    }

    /// Plans the mouths of a connection. Its real door goes at a gated end, if it has one. An end that is not a listed
    /// room is part of the connection's hall.
    fn add_connection(&mut self, connection: &Connection, hall: Node, width: u32) {
        let mut ends = connection.ends.map(|end| self.layout.nodes[end as usize]);
        let is_listed = |end: Node| self.layout.listed(end).is_some();
        if self.gate(ends[0]).is_some() || !is_listed(ends[1]) {
            ends.reverse();
        }
        let [from, to] = ends;
        if is_listed(from) {
            self.settle([from, hall], width, self.gate_or_opening(from));
        }
        if self.layout.listed(to).is_some() {
            let other = if self.layout.listed(from).is_some() {
                from
            } else {
                hall
            };
            let door = self.gate(to).unwrap_or_else(|| self.drawn([other, to]));
            self.settle([hall, to], width, door);
        }
    }

    /// A door with a direction opens from the first of the rooms.
    fn settle(&mut self, rooms: [Node; 2], width: u32, plan: DoorPlan) {
        let first = rooms[0];
        self.settled.insert(
            Node::pair(rooms),
            DoorPlan {
                width,
                first,
                ..plan
            },
        );
    }

    fn plain(&self, kind: DoorKind, cause: DoorCause) -> DoorPlan {
        DoorPlan {
            kind,
            open: false,
            frame: true,
            width: self.generator.level.settings.door_width,
            first: Node::WALL,
            cause,
        }
    }

    fn gate(&self, node: Node) -> Option<DoorPlan> {
        let room = self.layout.listed(node)?;
        let kind = self.generator.level.graph.rooms[room].gate.clone()?;
        Some(self.plain(kind, DoorCause::Gate(room)))
    }

    fn gate_or_opening(&self, room: Node) -> DoorPlan {
        self.gate(room).unwrap_or_else(|| DoorPlan {
            frame: false,
            ..self.plain(DoorKind::Archway, DoorCause::Mouth)
        })
    }

    fn drawn(&self, rooms: [Node; 2]) -> DoorPlan {
        let level = &self.generator.level;
        // A hall's id is its first cell, which a crop would change but for the offset.
        let [a, b] =
            rooms.map(
                |room| match self.layout.room_of(room).and_then(|room| room.hall_start()) {
                    Some(cell) => Key(0).at(cell, level.settings.looks.decor.offset),
                    None => self.generator.room_keys[room.index()],
                },
            );
        let odds = level.settings.door_odds;
        let lot = Key::new(Purpose::DoorKind, self.seed)
            .with(a.min(b).0)
            .with(a.max(b).0)
            .below(odds.total());
        let kind = match lot.checked_sub(odds.archway.into()) {
            None => DoorKind::Archway,
            Some(rest) if rest < odds.door.into() => DoorKind::Door,
            Some(_) => DoorKind::Secret,
        };
        self.plain(kind, DoorCause::Odds)
    }
}
