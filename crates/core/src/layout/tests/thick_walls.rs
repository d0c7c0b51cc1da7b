//! What thick walls do to rooms, links and connect, one example at a time, and how that is explained.

use std::collections::BTreeSet;

use super::thickness_rule::{CRYPT, check_walls};
use crate::analysis::{Report, Timeline, explain};
use crate::grid::{Area, Cell};
use crate::layout::Generator;
use crate::level::{Level, RoomIndex};
use crate::testing::{blank, level, sample, sketch};

const RULE: &str = "walls must be 2 cells thick across and 3 down";

fn thick(width: i32, height: i32, fields: &str) -> Level {
    blank(width, height, &format!("wall_thickness: (2, 3), {fields}"))
}

/// The warnings and then the hints, each with its code.
fn problems(level: &Level) -> Vec<String> {
    let report = Report::of(level.grown());
    let notices = report.notices().chain(report.hints());
    notices
        .map(|notice| format!("{}: {}", notice.code, notice.message))
        .collect()
}

fn why(level: &Level, cell: Cell) -> String {
    explain(&Timeline::of(level), cell, Vec::new()).to_string()
}

fn story(level: &Level) -> String {
    let timeline = Timeline::of(level);
    (0..=timeline.end())
        .map(|position| timeline.sentence(&timeline.moment(position)))
        .collect()
}

fn row_of_three(shape: &str, fields: &str) -> Level {
    let rooms = ["a", "b", "c"]
        .map(|id| format!(r#"(id: "{id}", shape: {shape}),"#))
        .concat();
    let links = r#"links: [(from: "a", to: "b"), (from: "b", to: "c")]"#;
    thick(70, 70, &format!("rooms: [{rooms}], {links}, {fields}"))
}

#[test]
fn doorways_are_as_long_as_the_wall_is_thick_from_floor_to_floor() {
    let crypt =
        format!(r#"corridor_width: 2, prefabs: [(id: "crypt", turns: false, paint: {CRYPT:?})]"#);
    for level in [
        row_of_three("Rect(width: 7, height: 6)", "corridor_width: 2"),
        row_of_three(r#"Prefab("crypt")"#, &crypt),
    ] {
        let generator = Generator::new(&level);
        let mut doorways = BTreeSet::new();
        for seed in 0..20 {
            let generated = generator.generate(seed);
            check_walls(&generated);
            for link in generated.layout.links() {
                let area = Area::around(link.cells.iter().copied());
                doorways.insert((area.width(), area.height()));
            }
        }
        assert_eq!(Vec::from_iter(doorways), [(2, 2), (2, 3)]);
        assert!(story(&level).contains("is a doorway through a wall"));
    }
}

#[test]
fn a_fixed_room_gives_up_the_cells_that_a_wall_needs_and_may_still_touch() {
    let level = thick(
        16,
        13,
        r#"rooms: [(id: "a", at: (2, 3), shape: Rect(width: 4, height: 2)),
        (id: "b", at: (7, 3), shape: Rect(width: 3, height: 2)), (id: "c", at: (10, 2), shape: Rect(width: 6, height: 3)),
        (id: "d", at: (2, 6), shape: Rect(width: 4, height: 4))]"#,
    );
    assert_eq!(
        sketch(&level.generate(0))[2..11],
        [
            "################",
            "##aaaa##bbcccc##",
            "##aaaa##bbcccc##",
            "################",
            "################",
            "################",
            "##dddd##########",
            "##dddd##########",
            "################",
        ]
    );
    let problems = problems(&level).join("\n");
    assert!(
        problems.contains(&format!(
            r#"trimmed_room: Room "b" gave up 2 cells, since {RULE}. Move it away from the floor"#
        )),
        "{problems}"
    );
    assert!(
        problems.contains(&format!(
            r#"Room "c" gave up 10 cells, since {RULE}. Move it away from the map's edge."#
        )),
        "{problems}"
    );
    assert!(why(&level, Cell::new(7, 3)).contains(r#"room "b" would have had it, but gave it up"#));
    assert!(why(&level, Cell::new(8, 3)).contains("it gave up 2 cells"));
    assert!(
        why(&level, Cell::new(6, 3))
            .contains(&format!("the wall beside the floor at (5, 3), and {RULE}"))
    );
    assert!(why(&level, Cell::new(0, 0)).contains("the map's edge"));
    assert!(story(&level).contains(&format!("and gives up 2, since {RULE}")));
}

#[test]
fn a_cave_has_all_its_cells_and_says_which_were_slivers() {
    for shape in ["Cave(cells: 150)", "Diamond(cells: 150)"] {
        let level = thick(
            50,
            50,
            &format!(
                r#"rooms: [(id: "a", at: (22, 25), shape: Round(radius: 4)), (id: "b", at: (30, 25), shape: {shape})]"#
            ),
        );
        for seed in 0..10 {
            let layout = level.generate(seed);
            assert_eq!(
                (layout.room(1).unwrap().cell_count(), layout.suite_count),
                (150, 1)
            );
        }
        let traced = Generator::new(&level).trace(0);
        let sliver = (0..traced.steps())
            .map(|step| traced.step(step))
            .find(|step| step.is_sliver)
            .unwrap();
        assert!(why(&level, sliver.cell).contains("too thin a wall"));
        assert!(story(&level).contains(&format!(
            "takes {} too, since it would have been too thin a wall",
            sliver.cell
        )));
    }
}

#[test]
fn a_cave_whose_origin_is_in_a_wall_is_told_so() {
    let level = thick(
        20,
        20,
        r#"rooms: [(id: "a", at: (1, 9), shape: Cave(cells: 9))]"#,
    );
    assert!(level.grown().built(RoomIndex::new(0)).steps.is_empty());
    assert!(
        problems(&level)[0]
            .ends_with("is taken by wall that must stay 2 cells thick across and 3 down.")
    );
}

#[test]
fn connect_joins_caves_prefabs_and_gated_rooms() {
    let shapes = [
        "Cave(cells: 70)",
        "Cavern(width: 14, height: 11)",
        "Round(radius: 4)",
        r#"Prefab("crypt")"#,
        "Maze(width: 9, height: 7)",
        "Diamond(cells: 40), gate: Door",
    ];
    let rooms = shapes.iter().cycle().take(9).enumerate();
    let rooms: String = rooms
        .map(|(id, shape)| format!(r#"(id: "r{id}", shape: {shape}, margin: 1),"#))
        .collect();
    for connect in ["Corridors", "Tunnels", "Corridors, corridor_width: 2"] {
        let fields = format!(
            r#"connect: {connect}, rooms: [{rooms}], prefabs: [(id: "crypt", paint: {CRYPT:?})]"#
        );
        let generator = Generator::new(&thick(80, 70, &fields));
        for seed in 0..12 {
            let layout = generator.generate(seed).layout;
            assert_eq!(
                layout.suite_count,
                1,
                "{connect} on {seed}\n{}",
                sketch(&layout).join("\n")
            );
        }
    }
}

#[test]
fn connect_reaches_paint_on_the_edge_and_the_end_of_a_tunnel() {
    let mut rows = ["____________________"; 16];
    rows[0] = "._________________..";
    rows[8] = "_______======_______";
    let generated = level(&rows, "wall_thickness: (2, 3), connect: Corridors").grown();
    check_walls(&generated);
    assert_eq!(
        generated.layout.suite_count,
        1,
        "{}",
        sketch(&generated.layout).join("\n")
    );
}

#[test]
fn paint_is_exempt_and_gets_a_hint() {
    let painted = level(&["._.#."], "wall_thickness: (2, 3)");
    assert_eq!(sketch(&painted.generate(0)), [".#.#."]);
    let hint = problems(&painted).pop().unwrap();
    assert!(
        hint.starts_with(
            "thin_wall: The wall at (1, 0) is less than 2 cells thick across and 3 down"
        ),
        "{hint}"
    );
    assert!(hint.ends_with("1 more cell of wall is too thin."), "{hint}");
}

#[test]
fn a_link_that_thick_walls_break_says_so() {
    let short = thick(
        40,
        40,
        r#"rooms: [(id: "a", shape: Rect(width: 5, height: 5)), (id: "b", shape: Rect(width: 5, height: 5))],
        links: [(from: "a", to: "b", length: (1, 1))]"#,
    );
    let warning = &problems(&short)[0];
    assert!(
        warning.contains(&format!("the shortest way is 2 cells, and {RULE}"))
            && warning.ends_with("or make the walls thinner."),
        "{warning}"
    );

    // The corridor turns down a cell away from the wall of "a".
    let kept = r#"rooms: [(id: "a", at: (3, 3), shape: Rect(width: 4, height: 4)), (id: "b", at: (6, 11), shape: Rect(width: 5, height: 4))],
        links: [(from: "a", to: "b", cells: [(7, 4), (8, 4), (8, 5), (8, 6), (8, 7), (8, 8), (8, 9), (8, 10)])]"#;
    assert!(blank(20, 20, kept).generate(0).links()[0].is_made());
    let warning = &problems(&thick(20, 20, kept))[0];
    assert!(
        warning.contains("they would leave the wall at (7, 5) too thin"),
        "{warning}"
    );
}

#[test]
fn a_level_of_the_built_in_kits_can_have_thick_walls() {
    let mut level = sample("citadel");
    level.settings.wall_thickness = (2, 3);
    let generator = Generator::new(&level);
    for seed in 0..4 {
        let generated = generator.generate(seed);
        check_walls(&generated);
        assert!(
            !generated.layout.links().iter().any(|link| link.is_broken()),
            "{seed}"
        );
    }
}

#[test]
fn a_room_with_just_enough_wall_gets_two_mouths_in_each_side() {
    let leaves = 1..=8;
    let rooms: String = leaves
        .clone()
        .map(|leaf| format!(r#"(id: "{leaf}", shape: Rect(width: 5, height: 5)),"#))
        .collect();
    let links: String = leaves
        .map(|leaf| format!(r#"(from: "hub", to: "{leaf}"),"#))
        .collect();
    let fields = format!(
        r#"corridor_width: 2, rooms: [(id: "hub", shape: Rect(width: 6, height: 9)), {rooms}], links: [{links}]"#
    );
    let generator = Generator::new(&thick(70, 70, &fields));
    for seed in 0..10 {
        let generated = generator.generate(seed);
        check_walls(&generated);
        assert!(
            generated.layout.links().iter().all(|link| link.is_made()),
            "{seed}"
        );
    }
}
