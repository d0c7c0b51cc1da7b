//! Random levels with links.

use super::random::{random_cell, stream};
use hedgerow_core::chance::{Chance, Stream};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{DoorKind, Level, Link, LinkKind, Paint, Room, Text};

/// Open to the outside, walled, and with sockets.
const PREFABS: [&str; 3] = [
    ".......__ .......__ ......... ....?.... ......... ......... .........",
    "######### #.......# #.......# #.......# #...1...# #.......# #.......# #.......# #########",
    "###+++### #.......# #.......# +.......+ +.......+ +.......+ #.......# #.......# ###+++###",
];

const SHAPES: [&str; 7] = [
    "Rect(width: (7, 10), height: (6, 8))",
    "Round(radius: (4, 5))",
    "Cave(cells: (70, 90))",
    "Diamond(cells: (70, 90))",
    "Cavern(width: (12, 15), height: (10, 12))",
    "Prefab(\"any\")",
    "Maze(width: (9, 11), height: 9)",
];

/// The cells between the places of fixed rooms that are neighbours in the lattice.
const PITCH: i32 = 24;

/// A planar graph on a small lattice of rooms of every shape, with gates, paint, and fixed and optional rooms.
pub fn random_linked_level(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let lattice = Size::new(draw.between(2, 4) as i32, draw.between(1, 3) as i32);
    let size = Size::new(PITCH * (lattice.width + 1), PITCH * (lattice.height + 1));
    let rooms: Vec<String> = (0..lattice.cells())
        .map(|room| format!("(id: \"r{room}\", shape: {})", draw.pick(&SHAPES)))
        .collect();
    let text = format!(
        "(format: 2, seed: {seed}, size: ({}, {}), door_odds: (archway: 1, door: 2, secret: 1), prefabs: [{}], rooms: [{}])",
        size.width,
        size.height,
        PREFABS.map(prefab).join(", "),
        rooms.join(", ")
    );
    let mut level: Level = text.parse().unwrap();
    level.settings.corridor_width = Some(draw.between(1, 3)).filter(|_| draw.below(3) > 0);
    level.settings.vary_prefabs = seed.is_multiple_of(3);
    for _ in 0..draw.below(12) {
        let area = Area::sized(
            random_cell(draw, size),
            draw.between(1, 4) as i32,
            draw.between(1, 4) as i32,
        );
        level.layers.paint.fill(area, Paint::Wall);
    }
    for place in lattice.area().cells() {
        let room = level.graph.rooms.edit(lattice.area().position(place));
        vary(draw, room, place);
    }
    for place in lattice.area().cells() {
        link_back(draw, &mut level, lattice.area(), place);
    }
    level.validate().unwrap();
    level
}

fn prefab(rows: &str) -> String {
    let paint: Vec<&str> = rows.split(' ').collect();
    format!("(id: {:?}, tags: [\"any\"], paint: {paint:?})", paint[0])
}

fn vary(draw: &mut Stream, room: &mut Room, place: Cell) {
    if draw.below(6) == 0 {
        room.at = Some(Cell::new(PITCH * place.x + 18, PITCH * place.y + 18));
    }
    if draw.below(5) == 0 {
        room.gate = Some(
            draw.pick(&[
                DoorKind::Door,
                DoorKind::Secret,
                DoorKind::Locked("gate".into()),
            ])
            .clone(),
        );
    }
    if draw.below(10) == 0 {
        room.margin = 2;
    }
}

/// Links a room from the one to its left, from the one above it, or from both.
fn link_back(draw: &mut Stream, level: &mut Level, lattice: Area, place: Cell) {
    let mut earlier = vec![place.moved(-1, 0), place.moved(0, -1)];
    earlier.retain(|&other| lattice.contains(other));
    if earlier.len() == 2 && draw.below(3) > 0 {
        earlier.remove(draw.below(2));
    }
    let to = lattice.position(place);
    if earlier.len() == 1 && draw.below(6) == 0 {
        level.graph.rooms.edit(to).chance = Some(Chance(500));
    }
    for other in earlier {
        let rooms = [
            &level.graph.rooms[lattice.position(other)],
            &level.graph.rooms[to],
        ];
        let link = random_link(draw, rooms);
        level.graph.links.push(link);
    }
}

fn random_link(draw: &mut Stream, rooms: [&Room; 2]) -> Link {
    let mut link = Link::new(rooms[0].id.clone(), rooms[1].id.clone());
    if draw.below(8) == 0 && rooms.iter().all(|room| room.gate.is_none()) {
        link.by = LinkKind::Tunnel;
        return link;
    }
    if rooms.iter().any(|room| room.shape.kind().name() == "maze") {
        link.width = Some(1);
    } else if draw.below(4) == 0 {
        link.width = Some(draw.between(1, 3));
    }
    if draw.below(3) == 0 {
        let mut kinds = Vec::from(DoorKind::all(Text::from("brass")));
        kinds.retain(|kind| *kind != DoorKind::Sealed);
        link.door = Some(draw.pick(&kinds).clone());
    }
    if draw.below(8) == 0 && rooms.iter().all(|room| room.at.is_none()) {
        link.length = Some((3, 14));
    }
    link
}
