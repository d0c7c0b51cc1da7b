//! Links, on random planar graphs and one example at a time.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::checker::{cells_of, check_links, door_at_end, is_reached_without, made_links};
use crate::chance::Chance;
use crate::grid::{Area, Cell};
use crate::layout::{CellKind, Generator, Layout, LinkState};
use crate::level::{Connect, DoorKind, Level, LinkIndex, Paint};
use crate::testing::{
    blank, cases, random_cell, random_level, random_linked_level, random_room, stream,
};

/// A linked level among floating rooms and painted floor, which connect has to join.
fn crowded(seed: u32) -> Level {
    let mut level = random_linked_level(seed);
    let draw = &mut stream(!seed);
    for number in 0..draw.between(3, 25) {
        let mut room = random_room(draw, level.size(), &format!("other{number}"));
        if !room.is_painted() {
            room.at = None;
            room.gate = None;
            level.graph.rooms.push(room);
        }
    }
    for _ in 0..draw.below(4) {
        let corner = Cell::new(random_cell(draw, level.size()).x, 0);
        level
            .layers
            .paint
            .fill(Area::sized(corner, 3, 3), Paint::Floor);
    }
    level.settings.connect = *draw.pick(&[
        Connect::Corridors,
        Connect::Corridors,
        Connect::Mixed(Chance(400)),
    ]);
    level
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_ways_between_rooms_are_exactly_the_links(seed: u32) {
        let level = random_linked_level(seed);
        let layout = level.generate(seed);
        check_links(&level, &layout);
        for cell in level.size().area().cells() {
            prop_assert!(level.layers.paint.get(cell) == Some(Paint::Blank) || layout.kind(cell) == CellKind::Wall);
        }
        prop_assert_eq!(&*Generator::new(&level).trace(seed).layout, &layout);
    }

    #[test]
    fn a_corridor_has_its_links_door_at_one_end_and_a_gate_or_a_bare_opening_at_the_other(seed: u32) {
        let mut level = random_linked_level(seed);
        level.graph.rooms.edit_all(|room| room.chance = None);
        let layout = level.generate(seed);
        for (index, placed) in made_links(&layout).filter(|(_, link)| link.hall.is_some()) {
            let link = &level.graph.links[index];
            let [from, to] = placed.rooms.map(|room| &level.graph.rooms[room]);
            let own = layout.door_at(placed.door.unwrap()).unwrap();
            let own_end = usize::from(own.kind != DoorKind::Secret);
            prop_assert_eq!(own, door_at_end(&layout, placed, own_end));
            prop_assert!(link.door.as_ref().or(to.gate.as_ref()).is_none_or(|kind| *kind == own.kind));
            let other = door_at_end(&layout, placed, 1 - own_end);
            prop_assert_eq!(&other.kind, from.gate.as_ref().unwrap_or(&DoorKind::Archway));
            prop_assert_eq!([own.frame, other.frame], [true, from.gate.is_some()]);
            prop_assert_eq!([own.width, other.width], [link.width_in(&level); 2]);
            let first_side = own.from.map(|side| own.rooms[side]);
            prop_assert_eq!(first_side, placed.hall.filter(|_| own.kind.has_direction()));
        }
    }

    #[test]
    fn the_format_that_a_file_says_changes_no_layout(seed: u32) {
        let level = random_level(seed);
        for format in ["format: 1", "format: 2"] {
            let older: Level = level.to_text().replacen("format: 3", format, 1).parse().unwrap();
            prop_assert_eq!(older.generate(seed), level.generate(seed));
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn connect_joins_everything_and_never_gets_round_a_link(seed: u32) {
        let level = crowded(seed);
        let layout = level.generate(seed);
        let corridors: BTreeSet<Cell> = layout.links().iter().flat_map(|link| link.cells.clone()).collect();
        for (_, link) in made_links(&layout) {
            prop_assert!(!is_reached_without(&layout, link.rooms.map(|room| room.index()), &corridors));
            prop_assert!(link.hall.is_none_or(|hall| layout.cells_in(hall) as usize == link.cells.len()));
        }
        prop_assert_eq!(layout.suite_count, 1);
    }

    #[test]
    fn other_rooms_keep_a_cell_from_linked_ones_and_move_none(seed: u32) {
        let mut level = crowded(seed);
        level.settings.connect = Connect::Off;
        let layout = level.generate(seed);
        let linked = level.graph.rooms.iter().filter(|room| room.id.starts_with('r')).count();
        level.graph.rooms.retain(|room| room.id.starts_with('r'));
        let alone = level.generate(seed);
        for cell in level.size().area().cells().filter(|&cell| level.layers.paint.get(cell) == Some(Paint::Blank)) {
            let is_other = layout.listed(layout.node_at(cell)).is_some_and(|room| room.index() >= linked);
            if is_other {
                let mut around = Area::of(cell).grown(1).cells();
                prop_assert!(around.all(|next| !alone.is_walkable(next) || level.layers.paint.get(next) == Some(Paint::Floor)));
            } else {
                prop_assert_eq!(layout.kind(cell), alone.kind(cell));
            }
        }
    }
}

#[test]
fn nearly_all_links_of_random_graphs_are_made() {
    let layouts: Vec<Layout> = (0..100)
        .map(|seed| random_linked_level(seed).generate(seed))
        .collect();
    let states = layouts
        .iter()
        .flat_map(Layout::links)
        .map(|link| link.state);
    let broken = states
        .clone()
        .filter(|&state| state == LinkState::Broken)
        .count();
    assert!(broken * 50 < states.count(), "{broken}");
}

fn rooms(ids: &str) -> String {
    let room = |id: &str| match id.strip_suffix('?') {
        Some(id) => format!("(id: \"{id}\", shape: Rect(width: 5, height: 5), chance: 0.0)"),
        None => format!("(id: \"{id}\", shape: Rect(width: 5, height: 5))"),
    };
    format!(
        "rooms: [{}]",
        ids.split(' ').map(room).collect::<Vec<_>>().join(", ")
    )
}

#[test]
fn links_go_round_rooms_that_are_left_out_and_take_over_their_doors() {
    let links = r#"links: [
        (from: "a", to: "x", door: Archway), (from: "x", to: "y"), (from: "y", to: "b"),
        (from: "y", to: "c", door: Secret), (from: "a", to: "d"), (from: "x", to: "d"), (from: "y", to: "a"),
    ]"#;
    let generated = blank(50, 50, &format!("{}, {links}", rooms("a b c d x? y?"))).grown();
    let layout = &generated.layout;
    let made: Vec<_> = made_links(layout)
        .map(|(index, link)| {
            (
                index,
                link.rooms[0].index(),
                layout.door_at(link.door.unwrap()).unwrap().kind.clone(),
            )
        })
        .collect();
    assert_eq!(
        made,
        [
            (2, 0, DoorKind::Archway),
            (3, 0, DoorKind::Secret),
            (4, 0, DoorKind::Door)
        ]
    );
    assert!(generated.linking.broken.is_empty());
    assert!(
        layout
            .rooms()
            .skip(4)
            .take(2)
            .all(|room| room.is_absent() && room.cell_count() == 0)
    );
}

#[test]
fn a_ring_of_optional_rooms_can_be_left_out_whole() {
    let links = r#"links: [(from: "x", to: "y"), (from: "y", to: "z"), (from: "z", to: "x"), (from: "z", to: "a")]"#;
    let layout = blank(30, 30, &format!("{}, {links}", rooms("a x? y? z?"))).generate(0);
    assert!(
        layout
            .links()
            .iter()
            .all(|link| link.state == LinkState::LeftOut)
    );
    assert_eq!(cells_of(&layout, 0).len(), 25);
}

#[test]
fn an_optional_room_is_there_on_its_share_of_seeds() {
    let level = blank(
        4,
        4,
        r#"rooms: [(id: "a", at: (1, 1), shape: Cave(cells: 3), chance: 0.3)]"#,
    );
    let there = (0..2000)
        .filter(|&seed| level.generate(seed).start().is_some())
        .count();
    assert!((540..660).contains(&there), "{there}");
}

#[test]
fn a_link_between_fixed_rooms_that_touch_sets_their_door() {
    let layout = blank(12, 8, r#"
        rooms: [(id: "a", at: (1, 1), shape: Rect(width: 4, height: 4), gate: Door), (id: "b", at: (5, 1), shape: Rect(width: 4, height: 4), gate: Door)],
        links: [(from: "b", to: "a", door: Shortcut, open: true, width: 2)]"#).generate(0);
    let [door] = layout.doors() else { panic!() };
    assert_eq!(
        (&door.kind, door.open, door.width, door.from),
        (&DoorKind::Shortcut, true, 2, Some(1))
    );
    assert_eq!(
        (layout.links()[0].length, layout.links()[0].hall),
        (Some(0), None)
    );
}

#[test]
fn kept_cells_are_the_corridor_on_every_seed() {
    let level = blank(
        14,
        9,
        r#"
        rooms: [(id: "a", at: (1, 1), shape: Rect(width: 3, height: 3)), (id: "b", at: (6, 5), shape: Rect(width: 3, height: 3))],
        links: [(from: "a", to: "b", cells: [(4, 2), (5, 2), (6, 2), (7, 2), (7, 3), (7, 4)])]"#,
    );
    for seed in 0..5 {
        let layout = level.generate(seed);
        check_links(&level, &layout);
        assert_eq!(
            Some(&layout.links()[0].cells),
            level.graph.links[0].cells.as_ref()
        );
    }
}

#[test]
fn of_five_rooms_that_are_all_linked_one_link_crosses() {
    let ids = ["a", "b", "c", "d", "e"];
    let pairs = (0..5).flat_map(|to| {
        (0..to).map(move |from| format!("(from: {:?}, to: {:?})", ids[from], ids[to]))
    });
    let links = pairs.collect::<Vec<_>>().join(", ");
    let level = blank(
        70,
        70,
        &format!("{}, links: [{links}]", rooms(&ids.join(" "))),
    );
    assert_eq!(level.crossing_links(), [LinkIndex::new(9)]);
    let layout = level.generate(0);
    assert_eq!(made_links(&layout).count(), 9);
    check_links(&level, &layout);
}

#[test]
fn generation_that_is_told_to_stop_gives_nothing() {
    let level = random_linked_level(1);
    let asked = std::cell::Cell::new(0);
    let after = |times: u32| {
        asked.set(0);
        Generator::new(&level).generate_unless(1, &|| asked.replace(asked.get() + 1) >= times)
    };
    assert_eq!(*after(u32::MAX).unwrap().layout, level.generate(1));
    assert!((0..asked.get()).all(|times| after(times).is_none()));
}
