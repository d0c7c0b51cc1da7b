//! Before a link is given up, stacked sockets are opened and other prefabs are drawn.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;

use super::checker::check_links;
use crate::analysis::Kept;
use crate::layout::linking::build_with_remedies;
use crate::layout::{Generator, Layout};
use crate::level::{Level, RoomIndex};
use crate::testing::{blank, cases};

fn all_links_are_made(layout: &Layout) -> bool {
    layout.links().iter().all(|link| link.is_made())
}

fn prefab_of(layout: &Layout, room: usize) -> String {
    layout.room(room).unwrap().prefab().unwrap().id.to_string()
}

/// Its three sockets have space for two mouths, but both lead the same way out of a large room.
fn large_dead_end() -> Vec<String> {
    let wall = "#".repeat(54);
    let mut rows = vec![format!("{wall}+++###")];
    rows.extend(vec![format!("{wall}...###"); 2]);
    rows.extend(vec![format!("#{}#", ".".repeat(58)); 26]);
    rows.push("#".repeat(60));
    rows
}

const CROSS: [&str; 8] = [
    "####+###", "#......#", "#......#", "#......#", "+......+", "#......#", "#......#", "####+###",
];

#[test]
fn other_prefabs_are_drawn_before_a_link_is_given_up() {
    let rooms: String = ["a", "b", "c", "d", "e"]
        .map(|id| format!(r#"(id: "{id}", shape: Prefab("r")),"#))
        .concat();
    let fields = format!(
        r#"prefabs: [(id: "dead-end", tags: ["r"], paint: {:?}), (id: "cross", tags: ["r"], paint: {CROSS:?})], rooms: [{rooms}],
        links: [(from: "a", to: "b"), (from: "b", to: "c"), (from: "b", to: "d"), (from: "d", to: "e")]"#,
        large_dead_end()
    );
    let generator = Generator::new(&blank(500, 500, &fields));
    let mut redrawn = 0;
    for seed in 0..40 {
        let generated = generator.generate(seed);
        assert!(all_links_are_made(&generated.layout), "seed {seed}");
        if !generated.linking.remedies.redrawn.is_empty() {
            redrawn += 1;
            assert_eq!(generator.trace(seed).layout, generated.layout);
        }
    }
    assert!(redrawn > 0);
}

#[test]
fn a_fixed_room_draws_again_and_a_prefab_that_comes_once_still_does() {
    let fields = format!(
        r###"prefabs: [(id: "end", tags: ["r"], weight: 9, paint: ["##+##", "#...#", "_###_"]),
            (id: "rare", tags: ["r"], once: true, paint: {CROSS:?}), (id: "cross", tags: ["r"], paint: {CROSS:?})],
        rooms: [(id: "a", shape: Prefab("r")), (id: "b", at: (15, 25), shape: Prefab("r")),
            (id: "c", at: (35, 25), shape: Prefab("r")), (id: "d", shape: Prefab("r"))],
        links: [(from: "a", to: "b"), (from: "b", to: "c"), (from: "c", to: "d")]"###
    );
    let level = blank(60, 60, &fields);
    for seed in 0..60 {
        let layout = level.generate(seed);
        assert!(all_links_are_made(&layout), "seed {seed}");
        assert!(
            (0..4)
                .filter(|&room| prefab_of(&layout, room) == "rare")
                .count()
                <= 1
        );
    }
}

/// A room of 5 by 4 cells with a stack of sockets in its upper wall and another in its lower one.
fn thick_walled(thickness: usize, width: usize) -> Vec<String> {
    let wall = vec![format!("##{}{}", "+".repeat(width), "#".repeat(5 - width)); thickness];
    [wall.clone(), vec!["#.....#".to_owned(); 4], wall].concat()
}

fn row_of_thick_rooms(thickness: usize, width: usize, at: &str, link: &str) -> Level {
    let fields = format!(
        r#"corridor_width: {width}, prefabs: [(id: "p", paint: {:?})],
        rooms: [(id: "a", shape: Prefab("p")), (id: "b", {at} shape: Prefab("p")), (id: "c", shape: Rect(width: 4, height: 4))],
        links: [(from: "a", to: "b", {link}), (from: "b", to: "c", door: Locked("k"))]"#,
        thick_walled(thickness, width)
    );
    blank(60, 60, &fields)
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn stacked_sockets_are_one_way_through_a_thick_wall_and_can_be_kept(
        seed: u32,
        thickness in 2..5_usize,
        width in 1..4_usize,
        at in prop::sample::select(vec!["", "at: (25, 25),"]),
        link in prop::sample::select(vec!["", "length: (8, 9)"]),
    ) {
        let mut level = row_of_thick_rooms(thickness, width, at, link);
        let generated = Generator::new(&level).generate(seed);
        let layout = &generated.layout;
        prop_assert!(all_links_are_made(layout));
        check_links(&level, layout);
        prop_assert_eq!([0, 1].map(|room| layout.room(room).unwrap().cell_count()), [20; 2]);

        Kept::of(&generated, &[0, 1, 2].map(RoomIndex::new)).write_to(&mut level);
        let kept = level.generate(!seed);
        for (kept, link) in kept.links().iter().zip(layout.links()) {
            prop_assert_eq!(kept.kept_cells(), link.kept_cells());
        }
    }

    #[test]
    fn connect_digs_through_stacked_sockets_to_a_room_that_has_no_others(
        seed: u32,
        thickness in 2..4_usize,
        connect in prop::sample::select(vec!["Corridors", "Tunnels", "Corridors, corridor_width: 2"]),
        gate in prop::sample::select(vec!["", "gate: Door"]),
    ) {
        let fields = format!(
            r#"connect: {connect}, prefabs: [(id: "p", paint: {:?})],
            rooms: [(id: "a", at: (14, 14), shape: Prefab("p"), {gate}), (id: "b", within: (1, 1, 30, 4), shape: Rect(width: 3, height: 3))]"#,
            thick_walled(thickness, 2)
        );
        let layout = blank(40, 40, &fields).generate(seed);
        prop_assert_eq!((layout.suite_count, layout.room(0).unwrap().cell_count()), (1, 20));
    }
}

#[test]
fn stacked_sockets_stay_wall_while_a_plain_one_will_do() {
    let level = |upper: &str| {
        let fields = format!(
            r###"connect: Corridors, prefabs: [(id: "p", paint: ["{upper}", "{upper}", "+...+", "#...#", "##+##"])],
            rooms: [(id: "a", shape: Prefab("p")), (id: "b", shape: Prefab("p")), (id: "c", shape: Cave(cells: 12))],
            links: [(from: "a", to: "b")]"###
        );
        blank(40, 40, &fields)
    };
    let [stacked, walled] = ["##+##", "#####"].map(level);
    for seed in 0..40 {
        assert_eq!(
            stacked.generate(seed).links(),
            walled.generate(seed).links()
        );
    }
}

#[test]
fn a_varied_linked_room_avoids_the_prefab_of_a_fixed_room_but_not_one_that_a_floating_room_names() {
    let drawn = |at: &str| -> BTreeSet<String> {
        let fields = format!(
            r#"vary_prefabs: true, prefabs: [(id: "p", tags: ["r"], paint: {CROSS:?}), (id: "q", tags: ["r"], paint: {CROSS:?})],
            rooms: [(id: "a", {at} shape: Prefab("p")), (id: "b", shape: Prefab("r"))], links: [(from: "a", to: "b")]"#
        );
        let level = blank(40, 40, &fields);
        (0..30)
            .map(|seed| prefab_of(&level.generate(seed), 1))
            .collect()
    };
    assert_eq!(Vec::from_iter(drawn("at: (15, 15),")), ["q"]);
    assert_eq!(Vec::from_iter(drawn("")), ["p", "q"]);
}

#[test]
fn neighbours_are_not_drawn_again_for_a_room_that_no_prefab_gives_enough_wall() {
    let leaves = 1..=6;
    let rooms: String = leaves
        .clone()
        .map(|leaf| format!(r#"(id: "{leaf}", shape: Prefab("r")),"#))
        .collect();
    let links: String = leaves
        .map(|leaf| format!(r#"(from: "hub", to: "{leaf}"),"#))
        .collect();
    for hub in [r#"Prefab("r")"#, "Rect(width: 1, height: 1)"] {
        let fields = format!(
            r#"prefabs: [(id: "p", tags: ["r"], paint: {CROSS:?}), (id: "q", tags: ["r"], paint: {CROSS:?})],
            rooms: [(id: "hub", shape: {hub}), {rooms}], links: [{links}]"#
        );
        let generator = Generator::new(&blank(90, 90, &fields));
        let builds = Cell::new(0);
        let built = build_with_remedies(&generator, 0, |remedies| {
            builds.set(builds.get() + 1);
            generator.built_rooms(0, false, remedies, &|| false)
        });
        assert!(!built.unwrap().linking.broken.is_empty());
        assert_eq!(builds.get(), 1, "{hub}");
    }
}
