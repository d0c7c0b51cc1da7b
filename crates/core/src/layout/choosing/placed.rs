//! Choosing among rooms that are on the map, which by then answer to their prefabs' tags too.

use super::{Chooser, LinkGraph, RoomChoice};
use crate::chance::Key;
use crate::grid::Grid;
use crate::layout::growth::Growth;
use crate::layout::{Generator, Node, PlacedLink};
use crate::level::{Any, Kit, Level, MarkerKind, RoomIndex};

/// Whether a placed room answers to a name.
pub fn answers_to(level: &Level, kit: &Kit, growth: &Growth, room: RoomIndex, name: &str) -> bool {
    let drawn = growth.built(room).prefab;
    let of_prefab = drawn
        .iter()
        .flat_map(|drawn| &kit.prefab(drawn.prefab).tags);
    let mut names = level.graph.rooms[room].names().chain(of_prefab);
    names.any(|own| **own == *name)
}

pub struct PlacedChooser<'a> {
    generator: &'a Generator,
    growth: &'a Growth,
    /// The links that were made, without any loops.
    pub graph: LinkGraph,
    /// The rooms that have cells and are joined to the start.
    joined: Vec<usize>,
}

impl<'a> PlacedChooser<'a> {
    pub fn new(
        generator: &'a Generator,
        growth: &'a Growth,
        links: &[PlacedLink],
        nodes: &Grid<Node>,
    ) -> Self {
        let rooms = &generator.level.graph.rooms;
        let has_cells = |room: &usize| !growth.taken_by(RoomIndex::new(*room)).is_empty();
        let room_with = |kind| room_with(generator, growth, nodes, &kind);
        let start = room_with(MarkerKind::Start).or_else(|| (0..rooms.len()).find(has_cells));
        let mut graph =
            LinkGraph::new(rooms.len(), start.unwrap_or(0), room_with(MarkerKind::Exit));
        for link in links.iter().filter(|link| link.is_made() && !link.is_loop) {
            let door = link.asked_door.as_ref().map(|door| (&door.kind, door.open));
            graph.add(link.rooms(), door, rooms[link.rooms[0]].gate.as_ref());
        }
        // In a level without links, rooms are joined by touching or by connect, and all of them can be chosen.
        let is_joined = graph.joined_to(graph.start);
        let joined = (0..rooms.len()).filter(|&room| links.is_empty() || is_joined[room]);
        Self {
            generator,
            growth,
            joined: joined.filter(has_cells).collect(),
            graph,
        }
    }

    pub fn answers(&self, room: usize, name: &str) -> bool {
        let Generator { level, kit, .. } = self.generator;
        answers_to(level, kit, self.growth, RoomIndex::new(room), name)
    }

    /// `inside` is a name that the rooms must answer to as well.
    pub fn choose(&self, any: &Any, inside: Option<&str>, key: Key) -> RoomChoice {
        let mut rooms = self.joined.clone();
        rooms.retain(|&room| inside.is_none_or(|name| self.answers(room, name)));
        let chooser = Chooser {
            graph: &self.graph,
            room_keys: &self.generator.room_keys,
            rooms,
            answers: &|room, name| self.answers(room, name),
            adds_a_link: false,
        };
        chooser.choose(any, &|_| true, key)
    }
}

/// The listed room that is going to hold the start or the exit, where that is known before the rooms are furnished.
fn room_with(
    generator: &Generator,
    growth: &Growth,
    nodes: &Grid<Node>,
    kind: &MarkerKind,
) -> Option<usize> {
    let level = &generator.level;
    let rooms = level.graph.rooms.len();
    let markers = level
        .graph
        .markers
        .iter()
        .zip(&generator.named_rooms.markers);
    for (marker, named) in markers {
        if marker.kind != *kind || marker.touch_up.is_some() || !marker.depths.has(level.depth()) {
            continue;
        }
        if let Some(room) = named {
            return Some(room.index());
        }
        if let Some(cell) = marker.place.cell() {
            return Some(nodes.get(cell).index()).filter(|&room| room < rooms);
        }
    }
    (0..rooms).find(|&room| {
        let drawn = growth.built(RoomIndex::new(room)).prefab;
        drawn.is_some_and(|drawn| generator.kit.prefab(drawn.prefab).has(kind, level.depth()))
    })
}
