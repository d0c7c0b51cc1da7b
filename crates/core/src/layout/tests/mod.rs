//! The rules, one example at a time.

mod checker;
mod essentials;
mod explained;
mod links;
mod locks;
mod objects;
mod plan_checker;
mod plan_properties;
mod plans;
mod prefabs;
mod properties;
mod remedies;
mod shapes;
mod thick_walls;
mod thickness_rule;
mod tiles;
mod widths;

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Area, Cell};

use crate::level::{DoorKind, MarkerKind, RoomIndex};
use crate::testing::{blank, level, sample, sketch};

fn grown(rows: &[&str], fields: &str) -> Vec<String> {
    sketch(&level(rows, fields).generate(0))
}

#[test]
fn cross_in_round() {
    let generated = sample("cross-in-round").grown();
    let layout = &generated.layout;
    assert_eq!(
        layout
            .rooms()
            .map(|room| room.cell_count())
            .collect::<Vec<_>>(),
        [13, 84]
    );
    let border_with = |a: usize, b: usize| {
        generated
            .built_cells(RoomIndex::new(a))
            .filter(|cell| {
                cell.neighbours()
                    .iter()
                    .any(|&next| layout.node_at(next) == Node::new(b))
            })
            .count()
    };
    assert_eq!((border_with(0, 1), border_with(1, 0)), (8, 12));
    assert_eq!(
        (
            generated.borders.candidates([0, 1].map(Node::new)),
            layout.doors().len()
        ),
        (Some(20), 1)
    );
}

#[test]
fn a_cave_of_four_has_the_textbook_odds() {
    let generator = Generator::new(&blank(
        9,
        9,
        r#"rooms: [(id: "a", at: (4, 4), shape: Cave(cells: 4))]"#,
    ));
    let mut counts = [0_i32; 5];
    for seed in 0..27_000 {
        let cells: BTreeSet<Cell> = generator
            .generate(seed)
            .built_cells(RoomIndex::new(0))
            .collect();
        let bounds = Area::around(cells.iter().copied());
        let branches = cells.iter().any(|cell| {
            cell.neighbours()
                .iter()
                .filter(|next| cells.contains(next))
                .count()
                == 3
        });
        let has_three_in_line = cells.iter().any(|cell| {
            [(1, 0), (0, 1)].iter().any(|&(dx, dy)| {
                [1, 2]
                    .iter()
                    .all(|n| cells.contains(&cell.moved(n * dx, n * dy)))
            })
        });
        counts[match bounds.width().max(bounds.height()) {
            4 => 0,
            2 => 3,
            _ if branches => 2,
            _ if has_three_in_line => 1,
            _ => 4,
        }] += 1;
    }
    // I, L, T, O and S. The bound is about four standard deviations.
    assert!(
        counts
            .iter()
            .zip([2000, 8000, 9000, 4000, 4000])
            .all(|(count, odds)| (count - odds).abs() < 300),
        "{counts:?}"
    );
}

#[test]
fn a_tunnel_keeps_its_banks_but_opens_at_its_ends() {
    let everything = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 9, height: 9))]"#;
    assert_eq!(
        grown(&["_____", "_____", "_===_", "__.__", "_____"], everything),
        ["aaaaa", "a###a", "a===a", "a#a#a", "aaaaa"]
    );
    assert_eq!(
        grown(&["____", "_==_", "_==_", "____"], everything),
        ["aaaa", "a==a", "a==a", "aaaa"]
    );
}

#[test]
fn painted_rooms_go_first_and_origins_are_reserved() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 6, height: 1)), (id: "b", at: (3, 0), shape: Cave(cells: 9)),
        (id: "c", at: (5, 0), shape: Painted(rows: ["xx"])), (id: "d", at: (5, 0), shape: Diamond(cells: 2))]"#;
    assert_eq!(grown(&["______"], rooms), ["aaabbc"]);
}

#[test]
fn a_diamond_breaks_ties_in_row_order() {
    assert_eq!(
        grown(
            &["___"; 3],
            r#"rooms: [(id: "a", at: (1, 1), shape: Diamond(cells: 3))]"#
        ),
        ["#a#", "aa#", "###"]
    );
}

#[test]
fn a_split_footprint_keeps_its_largest_piece_or_its_first() {
    let strip = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 9, height: 1))]"#;
    assert_eq!(grown(&["_#__#__"], strip), ["##aa###"]);
}

#[test]
fn a_radius_of_four_billion_covers_a_small_map() {
    assert_eq!(
        grown(
            &["___"; 2],
            r#"rooms: [(id: "a", at: (0, 1), shape: Round(radius: 4000000000))]"#
        ),
        ["aaa"; 2]
    );
}

#[test]
fn a_margin_keeps_rooms_apart_and_may_be_dug() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 9), margin: 2), (id: "b", at: (6, 0), shape: Cave(cells: 9))]"#;
    assert_eq!(grown(&["________"], rooms), ["aaaa##bb"]);
    assert_eq!(
        grown(&["________"], &format!("{rooms}, connect: Tunnels")),
        ["aaaa==bb"]
    );
}

#[test]
fn connect_takes_the_shortest_links_and_never_digs_painted_wall() {
    assert_eq!(
        grown(&["._.#.", "_###_", "_____"], "connect: Tunnels"),
        [".=.#.", "=###=", "====="]
    );
    assert_eq!(
        grown(&["._.", "_#_", "___"], "connect: Tunnels"),
        [".=.", "###", "###"]
    );
}

#[test]
fn a_long_link_is_the_shortest_too() {
    let ends = format!(".{}.", "_".repeat(700));
    let rows = grown(&[&ends, &"_".repeat(702)], "connect: Tunnels");
    assert_eq!(rows, [ends.replace('_', "="), "#".repeat(702)]);
}

#[test]
fn extra_links_make_loops() {
    let rows = ["._.", "_#_", "._."];
    let tunnels = |extra: u32| {
        grown(&rows, &format!("connect: Tunnels, extra_links: {extra}"))
            .concat()
            .matches('=')
            .count()
    };
    assert_eq!([0, 1, 5].map(tunnels), [3, 4, 4]);
}

#[test]
fn a_gated_room_is_reached_by_floor_and_has_its_gate_on_every_door() {
    let room = r#"connect: Tunnels, rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1), gate: Locked("k"))]"#;
    let layout = level(&["___._."], room).generate(0);
    assert_eq!(sketch(&layout), ["a...=."]);
    assert_eq!(
        layout.doors().iter().map(Door::kind).collect::<Vec<_>>(),
        [&DoorKind::Locked("k".into())]
    );
}

#[test]
fn scraps_join_the_first_room_and_larger_pieces_are_halls() {
    let rooms = r#"rooms: [(id: "a", at: (5, 0), shape: Cave(cells: 1)), (id: "b", at: (0, 0), shape: Cave(cells: 1))]"#;
    let layout = level(&["..........."], rooms).generate(0);
    assert_eq!(sketch(&layout), ["baaaaa....."]);
    assert_eq!(layout.room(2).unwrap().id(), "hall@6,0");
}

#[test]
fn overrides_have_the_last_word() {
    let doors = |overrides: &str| {
        let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 1, height: 3), gate: Secret),
            (id: "b", at: (1, 0), shape: Rect(width: 1, height: 3), gate: Door)]"#;
        let generated = blank(3, 3, &format!("{rooms}, doors: [{overrides}]")).grown();
        let doors = generated
            .layout
            .doors()
            .iter()
            .map(|door| format!("{} {}", door.edge.cell.y, door.kind.name()));
        (doors.collect::<Vec<_>>().join(", "), generated.stale_doors)
    };
    let [between, seal] = [
        r#"(place: Between("b", "a"), kind: Archway)"#,
        "(place: At((0, 0), (1, 0)), kind: Sealed)",
    ];
    assert_eq!(doors(""), (String::new(), vec![]));
    assert_eq!(
        doors(&format!(
            "{between}, {seal}, (place: At((1, 2), (0, 2)), kind: Sealed)"
        )),
        ("1 archway".into(), vec![])
    );
    let pins = "(place: At((0, 0), (1, 0)), kind: Secret), (place: At((0, 2), (1, 2)), kind: Door)";
    assert_eq!(
        doors(&format!("{between}, {pins}")),
        ("0 secret, 2 door".into(), vec![])
    );
    assert_eq!(
        doors("(place: At((1, 0), (2, 0)), kind: Sealed), (place: At((1, 1), (2, 1)), kind: Door)"),
        (String::new(), vec![1])
    );
}

#[test]
fn placed_markers_go_first_and_the_rest_take_unmarked_cells() {
    let fields = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 3, height: 1))],
        markers: [(kind: Rat, place: In("a")), (kind: Rat, place: In("a"), count: 3), (kind: Exit, place: At(1, 0)), (kind: Start, place: At(3, 0))]"#;
    let generated = blank(4, 1, fields).grown();
    let rats = generated
        .layout
        .markers()
        .iter()
        .filter(|marker| *marker.kind() == MarkerKind::Rat);
    assert_eq!(
        rats.map(|rat| rat.cell().x).collect::<BTreeSet<_>>(),
        [0, 2].into()
    );
    let lost = generated.furniture.lost.iter();
    let lost: Vec<_> = lost.map(|lost| (lost.marker, lost.missing)).collect();
    assert_eq!(lost, [(1, 2), (3, 1)]);
    assert_eq!(generated.layout.start(), Some(Cell::new(0, 0)));
}

#[test]
fn a_room_is_not_changed_by_one_that_is_out_of_its_way() {
    let den = r#"(id: "den", at: (30, 10), shape: Cave(cells: (20, 40)))"#;
    let cells = |rooms: &str, room: usize, seed: u32| {
        Generator::new(&blank(40, 20, &format!("rooms: [{rooms}]")))
            .generate(seed)
            .built_cells(RoomIndex::new(room))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        cells(den, 0, 5),
        cells(
            &format!(r#"(id: "new", at: (3, 3), shape: Cave(cells: 9)), {den}"#),
            1,
            5
        )
    );
    assert_ne!(cells(den, 0, 5), cells(den, 0, 6));
    assert_eq!(
        cells(den, 0, 5),
        cells(&den.replace("at:", "seed: 5, at:"), 0, 6)
    );
}
