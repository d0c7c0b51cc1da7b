//! Prefabs: their turns, walls and sockets, and how they are drawn.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::checker::{cells_of, room_index};
use crate::grid::Cell;
use crate::layout::{Layout, LinkState};
use crate::level::Level;
use crate::testing::{blank, cases};

/// It has no symmetry.
const DRAWING: [&str; 6] = [
    "###++###", "#......#", "+..#...#", "+......+", "#....###", "##++##__",
];

/// As the manual says it: mirrored from 4 on, and then turned clockwise.
fn turned(turn: u8) -> Vec<Vec<char>> {
    let mut rows: Vec<Vec<char>> = DRAWING.iter().map(|row| row.chars().collect()).collect();
    if turn >= 4 {
        for row in &mut rows {
            row.reverse();
        }
    }
    for _ in 0..turn % 4 {
        rows = (0..rows[0].len())
            .map(|x| rows.iter().rev().map(|row| row[x]).collect())
            .collect();
    }
    rows
}

/// Holds a room to its drawing, and returns its turn and how many of its sockets are open.
fn check_drawing(layout: &Layout, room: usize) -> (u8, usize) {
    let prefab = layout.room(room).unwrap().prefab().unwrap();
    let mut floor = BTreeSet::new();
    let mut open_sockets = 0;
    for (y, row) in (0..).zip(turned(prefab.turn)) {
        for (x, letter) in (0..).zip(row) {
            let cell = prefab.origin.moved(x, y);
            match letter {
                '.' => drop(floor.insert(cell)),
                '#' => assert!(!layout.is_walkable(cell), "the wall at {cell}"),
                '+' if layout.is_walkable(cell) => {
                    assert!(
                        layout.room_at(cell).is_none_or(|room| room.is_hall()),
                        "the socket at {cell}"
                    );
                    open_sockets += 1;
                }
                _ => {}
            }
        }
    }
    assert_eq!(cells_of(layout, room), floor);
    (prefab.turn, open_sockets)
}

fn among_caves(connect: &str, prefab_rooms: &str, links: &str) -> Level {
    let cave = |number| format!("(id: \"cave{number}\", shape: Cave(cells: 45))");
    let caves = (0..8).map(cave).collect::<Vec<_>>().join(", ");
    blank(
        44,
        36,
        &format!(
            "{connect}, prefabs: [(id: \"p\", paint: {DRAWING:?})], rooms: [{prefab_rooms}, {caves}], links: [{links}]"
        ),
    )
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn a_prefab_is_its_drawing_and_is_entered_only_at_sockets(
        seed: u32,
        turn in 0..8_u8,
        is_linked: bool,
        connect in prop::sample::select(vec!["Corridors", "Tunnels", "Corridors, corridor_width: 2"]),
    ) {
        let rooms = format!(r#"
            (id: "fixed", at: (18, 14), shape: Prefab("p"), turn: {turn}), (id: "a", shape: Prefab("p")),
            (id: "b", shape: Prefab("p")), (id: "gated", shape: Prefab("p"), gate: Locked("k"))"#);
        let links = if is_linked { r#"(from: "fixed", to: "a"), (from: "a", to: "b", width: 2)"# } else { "" };
        let layout = among_caves(&format!("connect: {connect}, extra_links: 5"), &rooms, links).generate(seed);
        prop_assert_eq!(check_drawing(&layout, 0).0, turn);
        for room in 1..4 {
            check_drawing(&layout, room);
        }
        prop_assert!(layout.links().iter().all(|link| link.state == LinkState::Made));
    }
}

#[test]
fn connect_enters_a_prefab_by_one_socket_and_every_turn_comes() {
    let level = blank(
        30,
        30,
        &format!(
            r#"connect: Corridors, prefabs: [(id: "p", paint: {DRAWING:?})],
        rooms: [(id: "a", at: (10, 10), shape: Prefab("p"), gate: Secret), (id: "b", within: (0, 0, 30, 4), shape: Rect(width: 3, height: 3))]"#
        ),
    );
    let mut turns = BTreeSet::new();
    for seed in 0..60 {
        let layout = level.generate(seed);
        let (turn, open_sockets) = check_drawing(&layout, 0);
        assert_eq!((open_sockets, layout.suite_count), (1, 1));
        turns.insert(turn);
    }
    assert_eq!(turns.len(), 8);
}

fn square(id: &str, fields: &str) -> String {
    format!(r#"(id: "{id}", tags: ["any"], {fields} paint: ["....", "....", "....", "...."])"#)
}

/// The prefabs of four rooms in a row on some seeds.
fn draws(prefabs: &[String], is_linked: bool, seeds: u32) -> Vec<Vec<String>> {
    draws_of(row_of_four(prefabs, is_linked), seeds)
}

fn row_of_four(prefabs: &[String], is_linked: bool) -> Level {
    let rooms = (0..4).map(|room| format!("(id: \"r{room}\", shape: Prefab(\"any\"))"));
    let links = (0..3)
        .filter(|_| is_linked)
        .map(|room| format!("(from: \"r{room}\", to: \"r{}\")", room + 1));
    let [rooms, links] = [rooms.collect::<Vec<_>>(), links.collect()].map(|items| items.join(", "));
    blank(
        40,
        40,
        &format!(
            "prefabs: [{}], rooms: [{rooms}], links: [{links}]",
            prefabs.join(", ")
        ),
    )
}

fn draws_of(level: Level, seeds: u32) -> Vec<Vec<String>> {
    let ids = |layout: Layout| {
        layout
            .rooms()
            .filter_map(|room| Some(room.prefab()?.id.to_string()))
            .collect()
    };
    (0..seeds).map(|seed| ids(level.generate(seed))).collect()
}

#[test]
fn weights_hold_in_small_kits_and_large_ones_with_links_and_without() {
    for (others, is_linked) in [(2, false), (2, true), (20, false), (20, true)] {
        let mut prefabs = vec![
            square("heavy", &format!("weight: {},", 3 * others)),
            square("never", "weight: 0,"),
        ];
        prefabs.extend((0..others).map(|number| square(&format!("p{number}"), "")));
        let mut counts = BTreeMap::<String, u32>::new();
        for id in draws(&prefabs, is_linked, 250).concat() {
            *counts.entry(id).or_default() += 1;
        }
        assert!((700..800).contains(&counts["heavy"]), "{counts:?}");
        assert!(!counts.contains_key("never") && counts.len() == others + 1);
    }
}

#[test]
fn only_the_proportions_of_weights_count() {
    for (count, is_linked) in [(3, false), (3, true), (12, true)] {
        let drawn = |scale: f64| {
            let weight =
                |number: u32| format!("weight: {},", [10.0, 1.0, 0.0][number as usize % 3] / scale);
            let prefabs = (0..count).map(|number| square(&format!("p{number}"), &weight(number)));
            draws(&Vec::from_iter(prefabs), is_linked, 20)
        };
        assert_eq!(drawn(1.0), drawn(10.0));
        assert_eq!(drawn(1.0), drawn(1000.0));
    }
}

#[test]
fn a_prefab_that_comes_once_does() {
    for (count, is_linked) in [(4, false), (4, true), (12, false), (12, true)] {
        let once = |number: u32| {
            square(
                &format!("p{number}"),
                &format!("once: true, weight: {},", 1 + 20 * (number % 2)),
            )
        };
        let prefabs: Vec<String> = (0..count).map(once).collect();
        for ids in draws(&prefabs, is_linked, 40) {
            assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), 4, "{ids:?}");
        }
    }
}

#[test]
fn varied_prefabs_repeat_only_when_all_have_come() {
    for count in [1, 3, 4, 12] {
        for is_linked in [false, true] {
            let heavy_first = |number| if number == 0 { "weight: 50," } else { "" };
            let prefabs: Vec<String> = (0..count)
                .map(|number| square(&format!("p{number}"), heavy_first(number)))
                .collect();
            let mut level = row_of_four(&prefabs, is_linked);
            level.settings.vary_prefabs = true;
            for ids in draws_of(level, 40) {
                let different = ids.iter().collect::<BTreeSet<_>>().len();
                assert_eq!((ids.len(), different), (4, count.min(4)), "{ids:?}");
            }
        }
    }
}

#[test]
fn a_linked_room_draws_only_prefabs_that_can_take_its_links() {
    let paint = ["##+##", "#...#", "#...#", "#####"];
    let dead_end = format!(r#"(id: "dead end", tags: ["any"], weight: 50, paint: {paint:?})"#);
    let all = draws(&[dead_end, square("open", "")], true, 30);
    assert!(all.iter().all(|ids| ids[1..3] == ["open", "open"]));
    assert!(all.iter().any(|ids| ids[0] == "dead end"));
}

#[test]
fn digits_go_together_and_floor_that_is_cut_off_is_wall() {
    let level = blank(
        7,
        3,
        r#"prefabs: [(id: "p", turns: false, paint: ["1?1?___", ".....2.", "_______"])],
        rooms: [(id: "a", at: (0, 0), shape: Prefab("p"), tags: ["own"])]"#,
    );
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        let layout = level.generate(seed);
        let is_floor = |x, y| room_index(&layout, Cell::new(x, y)).is_some();
        assert_eq!(is_floor(0, 0), is_floor(2, 0));
        assert_eq!(is_floor(5, 1), is_floor(6, 1));
        seen.insert([
            is_floor(0, 0),
            is_floor(1, 0),
            is_floor(3, 0),
            is_floor(5, 1),
        ]);
    }
    assert_eq!(seen.len(), 16);
}

#[test]
fn a_room_has_its_own_tags_and_props_and_then_its_prefabs_tags() {
    let layout = blank(
        4,
        4,
        r#"prefabs: [(id: "p", tags: ["b", "c"], paint: ["."])],
        rooms: [(id: "r", shape: Prefab("c"), tags: ["a", "b"], props: {"music": "calm"})]"#,
    )
    .generate(0);
    let room = layout.room(0).unwrap();
    assert_eq!(room.tags().collect::<Vec<_>>(), ["a", "b", "c"]);
    assert_eq!(
        room.props().collect::<Vec<_>>(),
        [("music", &"calm".into())]
    );
}
