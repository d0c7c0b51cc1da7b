//! Furniture on crowded levels, held to its rules by plain searches, and then one example at a time.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{Exclusion, FurnitureRule};
use crate::grid::{Area, Cell, Side};
use crate::layout::{CellKind, Generated, Generator, Layout, Node, PlacedMarker};
use crate::level::{Level, List, MarkerKind, Spot};
use crate::testing::{blank, cases, flood, level, random_level, stream};

const TYPES: &str = r#"marker_types: [(name: "crate", solid: true), (name: "table", solid: true, size: (2, 1)),
    (name: "well", solid: true, size: (2, 2)), (name: "rug", size: (1, 2))]"#;

/// Rooms that touch, or linked ones with wide doors, with far more furniture than fits.
fn crowded(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let [a, b, c] = [(); 3].map(|()| draw.between(1, 3));
    let mut level = match seed % 2 {
        0 => random_level(seed),
        _ => blank(
            50,
            40,
            &format!(
                r#"seed: {seed}, rooms: [(id: "hub", shape: Rect(width: (6, 9), height: (6, 8))), (id: "a", shape: Round(radius: 3)),
                (id: "b", shape: Cavern(width: 10, height: 9)), (id: "c", shape: Rect(width: 5, height: 4)), (id: "d", shape: Cave(cells: 20))],
            links: [(from: "hub", to: "a", width: {a}), (from: "hub", to: "b", width: {b}), (from: "hub", to: "c", width: {c}),
                (from: "b", to: "d", by: Tunnel)]"#
            ),
        ),
    };
    let tagged = level.graph.rooms.iter().cloned().map(|mut room| {
        room.tags.push("any".into());
        room
    });
    level.graph.rooms = tagged.collect();
    let mut markers = String::new();
    for _ in 0..6 {
        let name = draw.pick(&["crate", "crate", "table", "well", "rug", "coin"]);
        let spot = draw.pick(&Spot::ALL);
        let [most, apart, from_doors] = [12, 3, 2].map(|most| draw.between(0, most));
        markers += &format!(
            r#"(kind: Custom("{name}"), place: Each("any"), spot: {spot:?}, count: (0, {most}), apart: {apart}, from_doors: {from_doors}),"#
        );
    }
    let rules = blank(
        9,
        9,
        &format!(
            r#"{TYPES}, patches: [(ground: "water", place: Each("any"), cells: (1, 14), count: (0, 2))],
        markers: [{markers} (kind: Custom("crate"), place: Each("any"), count: 40, chance: 0.5)]"#
        ),
    );
    level.definitions.marker_types = rules.definitions.marker_types;
    level.graph.patches = rules.graph.patches;
    level
        .graph
        .markers
        .extend(rules.graph.markers.iter().cloned());
    level
}

fn bare(level: &Level) -> Generated {
    let mut level = level.clone();
    level.graph.patches = List::default();
    level.graph.markers = List::default();
    level.grown()
}

fn cells_of(layout: &Layout, room: Node) -> Vec<Cell> {
    let cells = layout.size().area().cells();
    cells.filter(|&cell| layout.node_at(cell) == room).collect()
}

/// The square inside each door and tunnel mouth of a room, with the cells along that door.
fn entrances(layout: &Layout, room: Node) -> Vec<(Area, Vec<Cell>)> {
    let mut found = Vec::new();
    for door in layout.doors() {
        for side in (0..2).filter(|&side| door.rooms[side] == room) {
            let along: Vec<Cell> = door.edges().map(|edge| edge.cells()[side]).collect();
            let (inner, outer) = (door.cells()[side], door.cells()[1 - side]);
            let depth = door.width as i32 - 1;
            let far = inner.moved((inner.x - outer.x) * depth, (inner.y - outer.y) * depth);
            found.push((Area::around(along.iter().copied().chain([far])), along));
        }
    }
    for cell in cells_of(layout, room) {
        if cell
            .neighbours()
            .iter()
            .any(|&next| layout.kind(next) == CellKind::Tunnel)
        {
            found.push((Area::of(cell), vec![cell]));
        }
    }
    found
}

fn body_passes(layout: &Layout, room: Node, from: Area, to: Area) -> bool {
    let width = from.width().min(to.width());
    let body = |cell: Cell| Area::sized(cell, width, width);
    let fits = |cell: Cell| body(cell).cells().all(|cell| layout.node_at(cell) == room);
    let is_in = |square: Area, cell: Cell| square.holds(body(cell)) && fits(cell);
    from.cells()
        .find(|&cell| is_in(from, cell))
        .is_some_and(|start| {
            let reached = flood(start, |_, next| fits(next));
            reached.iter().any(|&(cell, _)| is_in(to, cell))
        })
}

fn is_on_its_spot(layout: &Layout, marker: &PlacedMarker, room: Node) -> bool {
    let area = marker.area();
    let has_wall = |side: Side| area.cells().any(|cell| layout.is_wall(cell.step(side)));
    match marker.listed.spot {
        Spot::Anywhere | Spot::Middle => true,
        Spot::ByWall => Side::ALL.into_iter().any(has_wall),
        Spot::Corner => {
            (has_wall(Side::Up) || has_wall(Side::Down))
                && (has_wall(Side::Left) || has_wall(Side::Right))
        }
        Spot::Open => area.ring().all(|cell| layout.is_walkable(cell)),
        Spot::OnWall => {
            let below = marker.cell.step(Side::Down);
            layout.is_wall(marker.cell)
                && (layout.node_at(below) == room || layout.is_obstacle(below))
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn furniture_never_spoils_a_level(seed: u32) {
        let level = crowded(seed);
        let before = bare(&level).layout;
let after = level.grown().layout;
        prop_assert_eq!(before.doors(), after.doors());
        prop_assert_eq!(before.partitions(), after.partitions());
        for cell in after.size().area().cells() {
            let expected = if after.is_obstacle(cell) { Node::WALL } else { before.node_at(cell) };
            prop_assert_eq!(after.node_at(cell), expected);
            for next in cell.neighbours() {
                let is_open = !after.is_obstacle(cell) && !after.is_obstacle(next);
                prop_assert_eq!(after.can_step(cell, next), before.can_step(cell, next) && is_open);
            }
        }
        for room in before.rooms().filter(|room| room.cell_count() > 0).map(|room| room.node()) {
            let cells = cells_of(&after, room);
            prop_assert_eq!(cells.len(), after.cells_in(room) as usize);
            prop_assert_eq!(flood(cells[0], |_, next| after.node_at(next) == room).len(), cells.len());
            let entrances = entrances(&before, room);
            for (index, (square, _)) in entrances.iter().enumerate() {
                prop_assert!(square.cells().all(|cell| before.node_at(cell) != room || after.is_walkable(cell)));
                for (other, _) in entrances[..index].iter().filter(|_| square.width() > 1) {
                    let passes = |layout| body_passes(layout, room, *square, *other);
                    prop_assert_eq!(passes(&before), passes(&after));
                }
            }
        }
        for marker in after.markers() {
            if marker.is_solid() {
                prop_assert!(marker.area().beside().any(|cell| after.is_walkable(cell)));
            }
            if marker.listed.spot != Spot::OnWall {
                for cell in marker.area().cells() {
                    prop_assert_eq!(after.is_obstacle(cell), marker.is_solid());
                    prop_assert_eq!(after.ground(cell), None);
                }
            }
        }
    }

    #[test]
    fn each_marker_keeps_its_rule(seed: u32) {
        let layout = crowded(seed).grown().layout;
        let mut taken = BTreeSet::new();
        for marker in layout.markers().iter().filter(|marker| marker.listed.place.cell().is_none()) {
            let room = marker.room.unwrap();
            let listed = &marker.listed;
            prop_assert!(marker.area().cells().all(|cell| taken.insert(cell)));
            prop_assert!(is_on_its_spot(&layout, marker, room), "{marker:?}");
            let fellows: Vec<_> = layout.markers().iter().filter(|other| other.index == marker.index && other.room == marker.room).collect();
            prop_assert!(fellows.len() <= listed.count.max as usize);
            for other in fellows.iter().filter(|other| other.cell != marker.cell) {
                prop_assert!(other.cell.distance(marker.cell) >= listed.apart);
            }
            if listed.from_doors > 0 {
                for cell in entrances(&layout, room).into_iter().flat_map(|(_, along)| along) {
                    prop_assert!(cell.distance(marker.area().nearest(cell)) >= listed.from_doors);
                }
            }
        }
    }

    #[test]
    fn a_survey_allows_the_cell_that_a_marker_takes_first(seed: u32) {
        let level = crowded(seed);
        let generator = Generator::new(&level);
        let layout = generator.generate(level.settings.seed).layout;
        let index = level.graph.markers.len() - 1 - seed as usize % 7;
        let survey = generator.survey(level.settings.seed, FurnitureRule::Marker(index), &|| false).unwrap();
        let mut rooms = BTreeSet::new();
        for marker in layout.markers().iter().filter(|marker| marker.index == index) {
            if rooms.insert(marker.room) {
                prop_assert!(survey.contains(&(marker.cell, None)), "{marker:?}");
            }
        }
    }

    #[test]
    fn an_obstacle_is_said_to_split_a_room_only_if_it_does(seed: u32) {
        let mut level = crowded(seed);
        let last = level.graph.markers.len() - 1;
        let survey = Generator::new(&level).survey(level.settings.seed, FurnitureRule::Marker(last), &|| false).unwrap();
        level.graph.markers = level.graph.markers.iter().take(last).cloned().collect();
        let layout = level.grown().layout;
        for (cell, _) in survey.iter().filter(|(_, why)| *why == Some(Exclusion::SplitsTheRoom)) {
            let room = layout.node_at(*cell);
            let is_left = |next: Cell| next != *cell && layout.node_at(next) == room;
            if let Some(start) = cell.neighbours().into_iter().find(|&next| is_left(next)) {
                prop_assert!(flood(start, |_, next| is_left(next)).len() + 1 < layout.cells_in(room) as usize);
            }
        }
    }
}

#[test]
fn a_prefabs_ground_and_markers_turn_with_it() {
    for (turn, table, water, coin) in [
        (0, Area::sized(Cell::new(1, 1), 2, 1), (4, 3), (4, 1)),
        (1, Area::sized(Cell::new(3, 1), 1, 2), (1, 4), (3, 4)),
        (4, Area::sized(Cell::new(3, 1), 2, 1), (1, 3), (1, 1)),
    ] {
        let generated = blank(8, 8, &format!(
            r#"{TYPES}, rooms: [(id: "a", at: (1, 1), shape: Prefab("p"), turn: {turn}, ground: "planks")],
            prefabs: [(id: "p", paint: ["....", "....", "...."], ground: (key: {{"~": "water", "c": "carpet"}}, rows: ["___c", "____", "___~"]),
                markers: [(kind: Custom("table"), place: At(0, 0)), (kind: Custom("coin"), place: At(3, 0)), (kind: Rat, place: Inside, count: 2)])]"#
        ))
        .grown();
        let layout = &generated.layout;
        assert_eq!(layout.markers().len(), 4);
        assert_eq!(layout.markers()[0].area(), table);
        assert_eq!(layout.markers()[1].cell, coin.into());
        assert_eq!(layout.ground(coin.into()), Some("carpet"));
        assert_eq!(layout.ground(water.into()), Some("water"));
        assert_eq!(layout.ground(table.origin()), Some("planks"));
        let expected: BTreeSet<Cell> = table.cells().chain([water.into()]).collect();
        assert_eq!(layout.obstacles().collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn a_solid_marker_at_a_cell_is_wall_while_rooms_grow() {
    let fields = format!(
        r#"{TYPES}, rooms: [(id: "a", at: (0, 0), shape: Rect(width: 5, height: 1), ground: "tiles")],
        markers: [(kind: Custom("crate"), place: At(2, 0)), (kind: Custom("torch"), place: At(4, 0), spot: OnWall)]"#
    );
    let layout = level(&["_____"], &fields).generate(0);
    assert_eq!(layout.room(0).unwrap().cell_count(), 2);
    assert_eq!(layout.obstacles().collect::<Vec<_>>(), [Cell::new(2, 0)]);
    assert_eq!(layout.ground(Cell::new(2, 0)), Some("tiles"));
    assert_eq!(layout.markers().len(), 2);
}

#[test]
fn the_middle_is_the_middle_whatever_stands_near_it() {
    let fields = format!(
        r#"{TYPES}, rooms: [(id: "a", at: (1, 1), shape: Rect(width: 9, height: 5))],
        markers: [(kind: Custom("crate"), place: At(4, 3)), (kind: Start, place: In("a"), spot: Middle)]"#
    );
    let level = blank(12, 8, &fields);
    for seed in 0..8 {
        assert_eq!(level.generate(seed).start(), Some(Cell::new(5, 3)));
    }
}

#[test]
fn counts_and_chances_are_drawn_for_each_room() {
    let generator = Generator::new(&blank(
        12,
        4,
        r#"
        rooms: [(id: "a", at: (0, 0), shape: Rect(width: 4, height: 4), tags: ["den"]), (id: "b", at: (6, 0), shape: Rect(width: 2, height: 1), tags: ["den"])],
        markers: [(kind: Rat, place: Each("den"), count: (1, 3), chance: 0.25)]"#,
    ));
    let mut tally = [0_i32; 4];
    for seed in 0..1200 {
        let generated = generator.generate(seed);
        let markers = generated.layout.markers().iter();
        let rats =
            markers.filter(|rat| *rat.kind() == MarkerKind::Rat && rat.room == Some(Node::new(0)));
        tally[rats.count()] += 1;
        assert_eq!(generated.furniture.lost, [], "two of three is not too few");
    }
    let is_near = |(count, odds): (&i32, i32)| (count - odds).abs() < 45;
    assert!(
        tally.iter().zip([900, 100, 100, 100]).all(is_near),
        "{tally:?}"
    );
}

#[test]
fn a_patch_is_one_piece_of_the_size_that_it_drew() {
    let level = blank(
        20,
        20,
        r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 18, height: 18))],
        patches: [(ground: "grass", place: In("a"), cells: (6, 12)), (ground: "lava", place: At(1, 1), cells: 3)]"#,
    );
    for seed in 0..20 {
        let generated = level.with_seed(seed).grown();
        let patch = &generated.furniture.patches[0];
        let first = generated.furniture.cells_of(patch)[0];
        let piece = flood(first, |_, next| {
            generated.layout.ground(next) == Some("grass")
        });
        assert!((6..=12).contains(&patch.asked));
        assert_eq!(piece.len(), patch.asked as usize);
    }
}
