//! Neither an absent room nor connect takes a lock away.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::chance::Chance;
use crate::grid::{Cell, Edge};
use crate::layout::{Door, Layout};
use crate::level::{DoorKind, Level};
use crate::testing::{blank, cases, flood, stream};

fn cell_in(layout: &Layout, room: usize) -> Cell {
    let mut cells = layout.size().area().cells();
    cells
        .find(|&cell| layout.room_at(cell).is_some_and(|it| it.index() == room))
        .unwrap()
}

/// Whether there is a walk between two rooms that passes no door of some sort.
fn has_way(layout: &Layout, [from, to]: [usize; 2], bars: impl Fn(&Door) -> bool) -> bool {
    let goal = cell_in(layout, to);
    let found = flood(cell_in(layout, from), |here, next| {
        let door = Edge::between(here, next).and_then(|edge| layout.door_at(edge));
        layout.can_step(here, next) && !door.is_some_and(&bars)
    });
    found.iter().any(|&(cell, _)| cell == goal)
}

fn needs_key(layout: &Layout, rooms: [usize; 2], key: &str) -> bool {
    !has_way(layout, rooms, |door| {
        door.kind.key().is_some_and(|name| **name == *key)
    })
}

/// A hall, a room that is never drawn, and a vault, with further fields for the last two and the links into them.
fn past_an_absent_room([entry, ante, exit, vault]: [&str; 4]) -> Layout {
    let shape = "shape: Rect(width: 5, height: 5)";
    let fields = format!(
        r#"rooms: [(id: "hall", {shape}), (id: "ante", {shape}, chance: 0.0, {ante}), (id: "vault", {shape}, {vault})],
        links: [(from: "hall", to: "ante", {entry}), (from: "ante", to: "vault", {exit})]"#
    );
    blank(50, 40, &fields).generate(0)
}

#[test]
fn the_one_lock_on_the_way_past_an_absent_room_is_its_door() {
    let [door, gate] = [r#"door: Locked("gold")"#, r#"gate: Locked("gold")"#];
    for fields in [
        ["door: Archway", "", "", gate],
        [door, "", "door: Archway", ""],
        ["", gate, "", ""],
        ["door: Door, open: true", gate, "door: Door", ""],
        [door, gate, door, gate],
        [r#"door: Locked("iron"), open: true"#, "", "", gate],
    ] {
        let layout = past_an_absent_room(fields);
        assert!(layout.room(1).unwrap().is_absent(), "{fields:?}");
        assert!(needs_key(&layout, [0, 2], "gold"), "{fields:?}");
        assert!(
            !layout
                .doors()
                .iter()
                .any(|door| door.kind.key().is_some() && door.open)
        );
    }
}

#[test]
fn a_room_stays_where_one_door_cannot_do_for_its_two() {
    for fields in [
        [r#"door: Locked("iron")"#, "", "", r#"gate: Locked("gold")"#],
        ["", r#"gate: Locked("iron")"#, r#"door: Locked("gold")"#, ""],
        ["door: SmallLock", "", "door: SmallLock", ""],
        [r#"door: Locked("iron")"#, "", "door: Shortcut", ""],
        [r#"door: Locked("iron")"#, "", "door: Secret", ""],
    ] {
        let layout = past_an_absent_room(fields);
        assert_eq!(layout.room(1).unwrap().cell_count(), 25, "{fields:?}");
        assert!(layout.links().iter().all(|link| link.is_made()));
    }
}

/// The keys that a row of rooms asks for, its small locks, and whether it cannot be walked back freely.
fn demands(layout: &Layout) -> (BTreeSet<String>, usize, bool) {
    let shut = || layout.doors().iter().filter(|door| !door.open);
    (
        shut()
            .filter_map(|door| Some(door.kind.key()?.to_string()))
            .collect(),
        shut()
            .filter(|door| door.kind == DoorKind::SmallLock)
            .count(),
        layout
            .doors()
            .iter()
            .any(|door| door.kind == DoorKind::OneWay),
    )
}

/// A row of rooms with random doors and gates, of which all but the ends are optional.
fn random_row(seed: u32) -> Level {
    let draw = &mut stream(seed);
    let gates = [
        "",
        "",
        "",
        "gate: Door",
        r#"gate: Locked("a")"#,
        r#"gate: Locked("c")"#,
    ];
    let doors = [
        "",
        "",
        "door: Archway",
        "door: Secret",
        "door: SmallLock",
        "door: OneWay",
        r#"door: Locked("a")"#,
        r#"door: Locked("b")"#,
        r#"door: Locked("b"), open: true"#,
    ];
    let last = draw.between(2, 5);
    let mut rooms = String::new();
    let mut links = String::new();
    for room in 0..=last {
        let chance = if room % last == 0 { "" } else { "chance: 0.3," };
        let gate = draw.pick(&gates);
        rooms += &format!(r#"(id: "r{room}", shape: Rect(width: 4, height: 4), {chance} {gate}),"#);
        if room > 0 {
            links += &format!(
                r#"(from: "r{}", to: "r{room}", {}),"#,
                room - 1,
                draw.pick(&doors)
            );
        }
    }
    blank(50, 50, &format!("rooms: [{rooms}], links: [{links}]"))
}

/// Two locks in a row among caves that connect has to join. The start and the first key are in `holders`.
fn among_caves(connect: &str, [first, second]: [&str; 2], holders: [&str; 2]) -> Level {
    let [start, key] = holders;
    let cave = |number| format!(r#"(id: "cave{number}", shape: Cave(cells: 20)),"#);
    let caves: String = (0..5).map(cave).collect();
    let fields = format!(
        r#"connect: {connect},
        rooms: [(id: "hall", shape: Rect(width: 4, height: 4)), (id: "vault", shape: Rect(width: 4, height: 4), {first}),
            (id: "inner", shape: Rect(width: 3, height: 3)), {caves} (id: "closet", shape: Cave(cells: 6), gate: Door)],
        links: [(from: "hall", to: "vault", {second}), (from: "vault", to: "inner", door: Locked("gold"))],
        markers: [(kind: Start, place: In("{start}")), (kind: Key("iron"), place: In("{key}"))]"#
    );
    blank(44, 36, &fields)
}

fn connects() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec![
        "Corridors",
        "Tunnels",
        "Mixed(0.5)",
        "Corridors, corridor_width: 2",
    ])
}

const IRON_DOOR: [&str; 2] = ["", r#"door: Locked("iron")"#];
const IRON_GATE: [&str; 2] = [r#"gate: Locked("iron")"#, ""];

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_row_asks_for_the_same_whichever_rooms_are_absent(seed: u32) {
        let level = random_row(seed);
        let mut whole = level.clone();
        whole.graph.rooms.edit_all(|room| room.chance = room.chance.and(Some(Chance::ALWAYS)));
        prop_assert_eq!(demands(&level.generate(seed)), demands(&whole.generate(seed)));
    }

    #[test]
    fn extra_links_never_lead_round_a_lock(
        seed: u32,
        connect in connects(),
        lock in prop::sample::select(vec![IRON_DOOR, IRON_GATE, ["", "door: SmallLock"], ["", "door: Shortcut"]]),
    ) {
        let layout = among_caves(&format!("{connect}, extra_links: 6"), lock, ["hall"; 2]).generate(seed);
        let is_first_lock = |door: &Door| {
            matches!(door.kind, DoorKind::SmallLock | DoorKind::Shortcut) || door.kind == DoorKind::Locked("iron".into())
        };
        prop_assert!(!has_way(&layout, [0, 1], is_first_lock) && !has_way(&layout, [0, 2], is_first_lock));
        prop_assert!(needs_key(&layout, [1, 2], "gold"));
        prop_assert_eq!(layout.suite_count, 1);
    }

    #[test]
    fn connect_brings_the_start_and_the_key_in_before_the_lock(
        seed: u32,
        connect in connects(),
        lock in prop::sample::select(vec![IRON_DOOR, IRON_GATE]),
        holders in prop::sample::select(vec![[0, 3], [3, 0], [3, 4], [3, 3]]),
    ) {
        let ids = holders.map(|room| ["hall", "vault", "inner", "cave0", "cave1"][room]);
        let layout = among_caves(connect, lock, ids).generate(seed);
        prop_assert!(!needs_key(&layout, holders, "iron"));
        prop_assert!(needs_key(&layout, [holders[0], 1], "iron") && needs_key(&layout, [holders[0], 2], "gold"));
        prop_assert_eq!(layout.suite_count, 1);
    }
}

#[test]
fn a_key_is_joined_first_where_other_connections_would_cut_it_off() {
    let layout = among_caves("Corridors", IRON_DOOR, ["hall", "cave0"]).generate(3_152_792_343);
    assert!(!needs_key(&layout, [0, 3], "iron") && needs_key(&layout, [0, 1], "iron"));
    assert_eq!(layout.suite_count, 1);
}

#[test]
fn extra_links_still_make_loops_on_one_side_of_a_lock() {
    let doors = |extra: u32, seed| {
        let level = among_caves(
            &format!("Corridors, extra_links: {extra}"),
            IRON_DOOR,
            ["hall"; 2],
        );
        level.generate(seed).doors().len()
    };
    let with_more = (0..40).filter(|&seed| doors(3, seed) > doors(0, seed));
    assert!(with_more.count() > 20);
}
