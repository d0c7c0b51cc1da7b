//! The rule of thick walls on random levels, judged cell by cell by a checker that shares nothing with the generator.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::checker::check_links;
use crate::analysis::Kept;
use crate::chance::Chance;
use crate::grid::{Area, Cell, Size};
use crate::layout::{Generated, Generator};
use crate::level::{Connect, Level, Paint, RoomIndex};
use crate::testing::{
    blank, cases, flood, random_cell, random_level, random_linked_level, random_room, sketch,
    stream,
};

/// Whether no block of wall of the level's thickness holds a cell.
fn is_thin(level: &Level, cell: Cell, is_open: impl Fn(Cell) -> bool) -> bool {
    let (across, down) = level.settings.wall_thickness;
    let (across, down) = (across as i32, down as i32);
    let corners = Area::spanning(cell, cell.moved(1 - across, 1 - down));
    corners
        .cells()
        .all(|corner| Area::sized(corner, across, down).cells().any(&is_open))
}

/// Panics at a wall that is too thin and a room that is too near the map's edge, unless the designer made them so.
pub fn check_walls(generated: &Generated) {
    let Generated { level, layout, .. } = generated;
    let map = level.size().area();
    let cells_of = |room: RoomIndex| BTreeSet::from_iter(generated.built_cells(room));
    let is_painted_open = |cell: &Cell| {
        matches!(
            level.layers.paint.get(*cell),
            Some(Paint::Floor | Paint::Tunnel)
        )
    };
    let mut by_hand = BTreeSet::from_iter(map.cells().filter(is_painted_open));
    let mut with_own_walls = Vec::new();
    for (index, room) in level.indexed_rooms() {
        let kind = room.shape.kind().name();
        if kind == "painted" || kind == "prefab" && room.at.is_some() {
            by_hand.extend(cells_of(index));
        } else if kind == "prefab" || kind == "maze" {
            with_own_walls.push(cells_of(index));
        }
    }
    let picture = || sketch(layout).join("\n");
    for cell in map.cells().filter(|&cell| layout.is_wall(cell)) {
        let is_exempt = || {
            let mut exempt_floors = with_own_walls.iter().chain([&by_hand]);
            level.layers.paint.get(cell) == Some(Paint::Wall)
                || exempt_floors.any(|floor| is_thin(level, cell, |other| floor.contains(&other)))
        };
        assert!(
            !is_thin(level, cell, |other| layout.is_walkable(other)) || is_exempt(),
            "{cell} is thin on seed {} at {:?}\n{}",
            generated.seed,
            level.settings.wall_thickness,
            picture()
        );
    }
    let (across, down) = level.settings.wall_thickness;
    let (across, down) = (across as i32, down as i32);
    for cell in generated.taken(0..generated.steps()) {
        let has_a_wall =
            map.contains(cell.moved(-across, -down)) && map.contains(cell.moved(across, down));
        assert!(
            has_a_wall || by_hand.contains(&cell),
            "{cell} is near the edge\n{}",
            picture()
        );
    }
    for room in layout.rooms() {
        let is_inside = |cell: Cell| layout.node_at(cell) == room.node();
        if let Some(first) = map.cells().find(|&cell| is_inside(cell)) {
            assert_eq!(
                flood(first, |_, to| is_inside(to)).len(),
                room.cell_count(),
                "{room:?}\n{}",
                picture()
            );
        }
    }
}

fn thicknesses() -> impl Strategy<Value = (u32, u32)> {
    let any =
        prop_oneof![3 => Just((2, 3)), 3 => (1..=3_u32, 1..=3_u32), 1 => (1..=8_u32, 1..=8_u32)];
    any.prop_filter("thick", |&thickness| thickness != (1, 1))
}

fn connects() -> impl Strategy<Value = Connect> {
    prop::sample::select(vec![
        Connect::Off,
        Connect::Corridors,
        Connect::Tunnels,
        Connect::Mixed(Chance(400)),
    ])
}

/// A room with walls of its own, whose doorways lead through them.
pub const CRYPT: [&str; 9] = [
    "####++####",
    "####++####",
    "#........#",
    "#........#",
    "+........+",
    "+........+",
    "#........#",
    "#........#",
    "####++####",
];

/// Rooms of every shape without links, floating and fixed, with space for most of them.
fn scattered_level(seed: u32) -> Level {
    const SHAPES: [&str; 8] = [
        "Rect(width: (3, 9), height: (3, 7))",
        "Round(radius: (2, 5))",
        "Cave(cells: (20, 120))",
        "Diamond(cells: (13, 60))",
        "Cavern(width: (8, 18), height: (8, 14))",
        "Maze(width: 9, height: 7)",
        "Prefab(\"crypt\")",
        "Prefab(\"cross\")",
    ];
    let draw = &mut stream(seed);
    let size = Size::new(draw.between(40, 70) as i32, 44);
    let mut rooms = String::new();
    for room in 0..draw.between(2, 10) {
        let at = if draw.below(4) == 0 {
            format!("at: {},", random_cell(draw, size))
        } else {
            String::new()
        };
        let extra = draw.pick(&["", "", "", "", "margin: 1", "gate: Door"]);
        rooms += &format!(
            "(id: \"r{room}\", {at} shape: {}, {extra}),",
            draw.pick(&SHAPES)
        );
    }
    let fields = format!(
        r#"seed: {seed}, extra_links: {}, rooms: [{rooms}], prefabs: [(id: "crypt", paint: {CRYPT:?}),
        (id: "cross", paint: ["___...___", "___...___", ".........", ".........", "___...___", "___...___"])]"#,
        draw.between(0, 4)
    );
    blank(size.width, size.height, &fields)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn crowded_and_painted_levels_keep_their_walls_thick(
        seed: u32,
        thickness in thicknesses(),
        width in prop::option::of(1..=3_u32),
    ) {
        let mut level = random_level(seed);
        level.settings.wall_thickness = thickness;
        level.settings.corridor_width = width;
        check_walls(&level.grown());
    }

    #[test]
    fn rooms_of_every_shape_and_their_connections_keep_their_walls_thick(
        seed: u32,
        thickness in thicknesses(),
        connect in connects(),
        width in prop::option::of(1..=3_u32),
    ) {
        let mut level = scattered_level(seed);
        level.settings.wall_thickness = thickness;
        level.settings.connect = connect;
        level.settings.corridor_width = width;
        let generated = level.grown();
        check_walls(&generated);
        prop_assert_eq!(&Generator::new(&level).trace(seed).layout, &generated.layout);
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn links_keep_their_walls_thick_and_can_be_kept(seed: u32, thickness in thicknesses()) {
        let mut level = random_linked_level(seed);
        level.settings.wall_thickness = thickness;
        let generated = level.grown();
        check_walls(&generated);
        check_links(&level, &generated.layout);

        let rooms = Vec::from_iter(level.indexed_rooms().map(|(room, _)| room));
        Kept::of(&generated, &rooms).write_to(&mut level);
        let kept = level.grown();
        check_walls(&kept);
        for (kept, link) in kept.layout.links().iter().zip(generated.layout.links()) {
            prop_assert!(!link.is_made() || kept.kept_cells() == link.kept_cells());
        }
    }

    #[test]
    fn rooms_among_linked_ones_keep_their_walls_thick(seed: u32, thickness in thicknesses(), connect in connects()) {
        let mut level = random_linked_level(seed);
        let draw = &mut stream(!seed);
        for room in 0..8 {
            let room = random_room(draw, level.size(), &format!("loose{room}"));
            level.graph.rooms.push(room);
        }
        level.settings.wall_thickness = thickness;
        level.settings.connect = connect;
        level.settings.extra_links = 3;
        check_walls(&level.grown());
    }
}
