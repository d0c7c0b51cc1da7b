//! Adds links between rooms that placing has happened to put near each other. No room moves for one.
//!
//! A loop joins only rooms between which a player can walk to and fro without any key, so it opens nothing that was
//! shut. Unless its own door is secret, the same goes for secret doors.

use super::remedies::BuiltRooms;
use super::{Window, figures, lay_out};
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Cell};
use crate::layout::choosing::{LinkGraph, PlacedChooser};
use crate::layout::placing::Passage;
use crate::layout::{Generator, LinkDoor, PlacedLink};
use crate::level::{Any, DoorKind, Level, Link, LinkIndex, Loop, Pick, RoomIndex};

/// Rooms that are fewer links apart than this are neighbours already, and a loop between them would add nothing.
const FEWEST_HOPS: u32 = 3;

struct Looper<'a> {
    generator: &'a Generator,
    built: &'a mut BuiltRooms,
    /// The level with the loops so far among its links.
    level: Level,
    /// The links of `level` as a graph, which also has the loops so far.
    graph: LinkGraph,
    /// The rectangle round the floor of each room.
    bounds: Vec<Area>,
}

/// Digs the level's loops. If there are any on this seed, it returns a generator that lists them as links.
pub fn add_loops(generator: &Generator, seed: u32, built: &mut BuiltRooms) -> Option<Generator> {
    let level = &generator.level;
    let items = level.graph.loops.iter().enumerate();
    let items = Vec::from_iter(items.filter(|(_, item)| item.depths.has(level.depth())));
    if items.is_empty() {
        return None;
    }
    let chooser = PlacedChooser::new(generator, &built.growth, &built.links, &built.plot.nodes);
    let mut turns = Vec::new();
    for (index, item) in items {
        let key = Key::new(Purpose::Loop, seed).with_text(&format!("{} {}", item.from, item.to));
        let ends = [&item.from, &item.to].map(|any| chooser.choose(any, None, key));
        turns.push((index, key, ends));
    }
    let bounds = level
        .indexed_rooms()
        .map(|(room, _)| Area::around(cells_of(built, room)));
    let mut looper = Looper {
        generator,
        level: level.clone(),
        bounds: bounds.collect(),
        graph: chooser.graph,
        built,
    };
    for (index, key, ends) in turns {
        looper.dig_item(index, key, &ends.clone().map(Result::unwrap_or_default));
        looper.built.linking.loop_ends.push((index, ends));
    }
    let graph = looper.level.graph;
    (graph.links.len() > level.graph.links.len()).then(|| generator.of_graph(graph))
}

fn cells_of(built: &BuiltRooms, room: RoomIndex) -> impl Iterator<Item = Cell> + Clone {
    let frame = built.plot.flags.frame;
    let taken = built.growth.taken_by(room).iter();
    taken.map(move |&index| frame.cell(index as usize))
}

/// The fewest cells that can lie between two rectangles on a walk along rows and columns.
fn gap(a: Area, b: Area) -> u32 {
    let across = (a.left - b.right).max(b.left - a.right).max(0);
    let down = (a.top - b.bottom).max(b.top - a.bottom).max(0);
    (across + down) as u32
}

impl Looper<'_> {
    /// `ends` are the rooms that the item's `from` and `to` can choose, with those that each prefers first.
    fn dig_item(&mut self, index: usize, key: Key, ends: &[Vec<RoomIndex>; 2]) {
        let item = &self.generator.level.graph.loops[index];
        let mut left = item.count.draw(&mut key.stream());
        for rooms in self.near_pairs(item, key, ends) {
            if left == 0 {
                return;
            }
            if self.may_join(item, rooms)
                && let Some(passage) = self.route(item, key, rooms)
            {
                self.dig(item, rooms, passage);
                self.built.linking.loops.push(index);
                left -= 1;
            }
        }
    }

    /// The pairs of rooms that may lie near enough, in the order in which they are tried.
    fn near_pairs(&self, item: &Loop, key: Key, ends: &[Vec<RoomIndex>; 2]) -> Vec<[RoomIndex; 2]> {
        let preference = |any: &Any, place: usize| if any.pick == Pick::Random { 0 } else { place };
        let room_key = |room: RoomIndex| self.generator.room_keys[room.index()].0;
        let mut pairs = Vec::new();
        for (from_place, &from) in ends[0].iter().enumerate() {
            for (to_place, &to) in ends[1].iter().enumerate() {
                if gap(self.bounds[from.index()], self.bounds[to.index()]) <= item.length {
                    let places = (
                        preference(&item.from, from_place),
                        preference(&item.to, to_place),
                    );
                    pairs.push((
                        places,
                        key.with(room_key(from)).with(room_key(to)),
                        [from, to],
                    ));
                }
            }
        }
        pairs.sort_unstable();
        pairs.into_iter().map(|(_, _, rooms)| rooms).collect()
    }

    fn may_join(&self, item: &Loop, rooms: [RoomIndex; 2]) -> bool {
        let [from, to] = rooms.map(RoomIndex::index);
        let has_space = |any: &Any, room: usize| {
            any.most_links
                .is_none_or(|most| self.graph.link_count(room) < most as usize)
        };
        let is_secret = item.door == Some(DoorKind::Secret);
        let is_free = |way: usize| {
            let way = &self.graph.ways()[way];
            !way.needs_a_key() && (is_secret || !way.is_secret)
        };
        has_space(&item.from, from)
            && has_space(&item.to, to)
            && self.graph.hops(from, |_, _| true)[to] >= Some(FEWEST_HOPS)
            && self.graph.round_trips(from, is_free)[to]
    }

    fn route(&self, item: &Loop, key: Key, rooms: [RoomIndex; 2]) -> Option<Passage> {
        let BuiltRooms {
            plot,
            growth,
            linking,
            ..
        } = &*self.built;
        let thickness = self.generator.thickness();
        let width = item
            .width
            .or(self.level.settings.corridor_width)
            .unwrap_or(1);
        let ends = rooms.map(|room| {
            let cells = Vec::from_iter(cells_of(self.built, room));
            let (figure, corner) = figures::of_built(growth.built(room), &cells);
            let is_thick_walled = linking.remedies.thick_walled.contains(&room);
            (figure.with_walls(thickness, is_thick_walled), corner)
        });
        let [from, to] = rooms.map(|room| self.bounds[room.index()]);
        let area = thickness.around(from.union(to).grown((item.length + width) as i32 + 1));
        let area = area.intersection(self.level.size().area());
        let passage =
            Window::new(plot, area, thickness, key, ends).route(width, item.length, false)?;
        let walls = self.generator.thick_walls_of(plot);
        let keeps_walls_thick =
            walls.is_none_or(|walls| walls.thinned_by(&passage.kept_cells()).is_empty());
        keeps_walls_thick.then_some(passage)
    }

    fn dig(&mut self, item: &Loop, rooms: [RoomIndex; 2], passage: Passage) {
        let [from, to] = rooms.map(|room| self.level.graph.rooms[room].id.clone());
        let index = LinkIndex::new(self.level.graph.links.len());
        self.level.graph.links.push(Link {
            door: item.door.clone(),
            width: item.width,
            ..Link::new(from, to)
        });
        let asked_door = LinkDoor::of_link(&self.level, index)
            .or_else(|| LinkDoor::of_gate_ahead(&self.level, index, rooms[1]));
        let door = asked_door.as_ref().map(|door| (&door.kind, door.open));
        let gate = self.level.graph.rooms[rooms[0]].gate.as_ref();
        self.graph.add(rooms.map(RoomIndex::index), door, gate);
        let dug = lay_out::dig(&self.level, &mut self.built.plot, rooms, false, passage);
        self.built.links.push(PlacedLink {
            asked_door,
            is_loop: true,
            ..dug
        });
    }
}
