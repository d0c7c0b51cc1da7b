//! The graph of one draw while it is being made. Its links know rooms by their places.

use std::ops::Range;

use super::record::{Choice, Expansion, LinkSource, MarkerSource, RoomSource};
use crate::chance::Key;
use crate::layout::choosing::LinkGraph;
use crate::level::{DoorKind, Graph, Kit, Level, Link, Marker, MarkerKind, Room};

/// What a draw decides. Each has keys of its own for the same id.
#[derive(Clone, Copy)]
pub enum Decision {
    Copies = 1,
    Row = 2,
    Pattern = 3,
    LinkPresence = 4,
    From = 5,
    Key = 6,
}

pub struct DraftRoom {
    pub room: Room,
    pub source: RoomSource,
    /// Why the seed does not have it. It holds the place until its links have been led past it.
    pub absence: Option<Absence>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absence {
    /// Its chance has left it out, or its row is of 0. It can be brought back.
    ByChance,
    /// The room belongs to other depths, or no pattern could be drawn for it.
    Certain,
}

#[derive(Clone)]
pub struct DraftLink {
    /// All but its ends are final.
    pub link: Link,
    /// It is None until a room has been chosen for a link that starts from `Any`.
    pub from: Option<usize>,
    pub to: usize,
    pub source: LinkSource,
    /// The place among the draft's scopes of the copy of a pattern that lists it.
    pub scope: Option<usize>,
}

/// The rooms of one copy of a pattern.
#[derive(Clone, Default)]
pub struct Scope {
    pub rooms: Range<usize>,
    pub entry: usize,
}

pub struct Draft<'a> {
    pub level: &'a Level,
    pub kit: &'a Kit,
    pub draw: u32,
    /// The key that all of this draw's choices come from.
    pub key: Key,
    pub rooms: Vec<DraftRoom>,
    pub links: Vec<DraftLink>,
    pub scopes: Vec<Scope>,
    /// These are the markers of patterns, and the keys that locks bring.
    pub markers: Vec<(Marker, MarkerSource)>,
    pub choices: Vec<Choice>,
}

impl Draft<'_> {
    pub fn key_of(&self, decision: Decision, id: &str) -> Key {
        self.key.with(decision as u64).with_text(id)
    }

    pub fn room_keys(&self) -> Vec<Key> {
        let ids = self.rooms.iter().map(|draft| &draft.room.id);
        ids.map(|id| Key(0).with_text(id)).collect()
    }

    pub fn room_index(&self, id: &str) -> Option<usize> {
        self.rooms.iter().position(|draft| *draft.room.id == *id)
    }

    pub fn answers(&self, room: usize, name: &str) -> bool {
        self.rooms[room].room.names().any(|own| **own == *name)
    }

    /// The markers of this depth: the level's, and then those that the draw has added.
    pub fn markers_here(&self) -> impl Iterator<Item = &Marker> {
        let added = self.markers.iter().map(|(marker, _)| marker);
        let all = self.level.graph.markers.iter().chain(added);
        all.filter(|marker| marker.depths.has(self.level.depth()) && marker.touch_up.is_none())
    }

    /// The rooms that a choice is among, of those that are joined: all, or those of the copy of a pattern.
    pub fn rooms_in(&self, scope: Option<usize>, is_joined: &[bool]) -> Vec<usize> {
        let rooms = scope.map_or(0..self.rooms.len(), |scope| {
            self.scopes[scope].rooms.clone()
        });
        rooms.filter(|&room| is_joined[room]).collect()
    }

    /// The rooms with the links that have both of their ends, in list order.
    pub fn link_graph(&self) -> LinkGraph {
        let first = self.rooms.iter().position(|room| room.absence.is_none());
        let start = self.room_with(&MarkerKind::Start).or(first).unwrap_or(0);
        let mut graph = LinkGraph::new(self.rooms.len(), start, self.room_with(&MarkerKind::Exit));
        for link in &self.links {
            self.add_way(link, &mut graph);
        }
        graph
    }

    /// Adds a link to a graph, if it has both of its ends.
    pub fn add_way(&self, link: &DraftLink, graph: &mut LinkGraph) {
        if let Some(from) = link.from {
            let door = self.door_of(link).map(|door| (door, link.link.open));
            graph.add([from, link.to], door, self.rooms[from].room.gate.as_ref());
        }
    }

    /// A link's own door, or else the gate of the room that it leads to.
    pub fn door_of<'d>(&'d self, link: &'d DraftLink) -> Option<&'d DoorKind> {
        let gate = self.rooms[link.to].room.gate.as_ref();
        link.link.door.as_ref().or(gate)
    }

    /// The room that the start or the exit is `In`, or else the first whose every prefab has it.
    fn room_with(&self, kind: &MarkerKind) -> Option<usize> {
        let mut listed = self.markers_here().filter(|marker| marker.kind == *kind);
        let named = listed.find_map(|marker| self.room_index(marker.place.room()?));
        named.or_else(|| {
            self.rooms.iter().position(|draft| {
                let name = draft.room.shape.prefab_name();
                let prefabs = name.map_or(&[][..], |name| self.kit.named(name));
                let has_it = |&prefab| self.kit.prefab(prefab).has(kind, self.level.depth());
                draft.absence.is_none() && !prefabs.is_empty() && prefabs.iter().all(has_it)
            })
        })
    }

    /// Gives the links the ids of their rooms. One that has found no room to start from is left out.
    pub fn finish(self) -> Expansion {
        let id_of = |room: usize| self.rooms[room].room.id.clone();
        let mut graph = Graph {
            rooms: Default::default(),
            links: Default::default(),
            ..self.level.graph.clone()
        };
        let mut links = Vec::new();
        for draft in self.links {
            if let Some(from) = draft.from {
                links.push(draft.source);
                graph.links.push(Link {
                    from: id_of(from).into(),
                    to: id_of(draft.to),
                    key: None,
                    ..draft.link
                });
            }
        }
        let rooms = self.rooms.iter().map(|draft| draft.source).collect();
        graph
            .rooms
            .extend(self.rooms.into_iter().map(|draft| draft.room));
        let (markers, added_markers): (Vec<_>, _) = self.markers.into_iter().unzip();
        graph.markers.extend(markers);
        Expansion {
            draw: self.draw,
            graph,
            rooms,
            links,
            added_markers,
            choices: self.choices,
        }
    }
}
