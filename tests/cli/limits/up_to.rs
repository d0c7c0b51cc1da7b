//! Input up to a limit works.

use super::*;
use crate::rig::Rig;

/// The row of `seeds` for a level, from `floor` to `suites`.
#[track_caller]
fn measures(text: &str, expected: &str) {
    let rig = Rig::new();
    rig.write("level", text);
    let row = rig.ok(&format!(
        "{IN_A_GIBIBYTE}; hedgerow seeds level --seeds 0..2 | tail -n 1 | cut -d , -f 2-5"
    ));
    assert_eq!(row.trim(), expected, "{text:.200}");
}

#[test]
fn vast_numbers_work_on_a_small_map() {
    for shape in [
        "Round(radius: 4000000000)",
        "Cave(cells: 4294967295)",
        "Diamond(cells: (4000000000, 4294967295))",
        "Rect(width: 4294967295, height: 4294967295)",
    ] {
        measures(&level(9, &rooms(1, shape)), "81,1,0,1");
    }
    let extremes = r#"seed: 4294967295, offset: (2147483647, -2147483648), connect: Corridors, extra_links: 4294967295,
        door_odds: (archway: 4294967295, door: 4294967295, secret: 4294967295),
        rooms: [(id: "a", within: (-2147483648, -2147483648, 4294967295, 4294967295), shape: Cave(cells: 99), margin: 8)]"#;
    measures(&level(9, extremes), "81,1,0,1");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without --release")]
fn the_most_rooms_doors_and_markers_work() {
    let cell = |number: usize| (number % 1000, number / 1000);
    let rooms = numbered(MILLION, |room| {
        format!(
            "(id: \"{room}\", at: {:?}, shape: Cave(cells: 1))",
            cell(room)
        )
    });
    let markers = numbered(MILLION, |marker| {
        format!("(kind: Rat, place: At{:?})", cell(marker))
    });
    let seal = |(x, y)| format!("(place: At(({x}, {y}), ({x}, {})), kind: Sealed)", y + 1);
    let doors = numbered(MILLION, |door| seal(cell(door)));
    measures(
        &level(1001, &format!("rooms: [{rooms}], doors: [{doors}]")),
        "1000000,1000000,999000,1000",
    );
    measures(&level(1000, &format!("markers: [{markers}]")), "0,0,0,0");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without --release")]
fn the_largest_map_and_footprints_work_and_come_back() {
    let (rig, vast) = (
        Rig::new(),
        level(4096, &rooms(16, "Rect(width: 4096, height: 4096)")),
    );
    rig.write("vast.ron", vast);
    for extension in ["json", "csv", "txt"] {
        rig.ok(&format!(
            "{IN_A_GIBIBYTE}; hedgerow export vast.ron -o vast.{extension}"
        ));
        measures(&rig.read(&format!("vast.{extension}")), "16777216,1,0,1");
    }
}

#[test]
fn a_million_props_on_one_marker_are_exported() {
    let rig = Rig::new();
    let props = numbered(MILLION, |prop| format!("\"{prop}\": \"x\""));
    let marker = format!("(kind: Rat, place: At(0, 0), props: {{{props}}})");
    rig.write(
        "a.ron",
        level(1, &format!("paint: [\".\"], markers: [{marker}]")),
    );
    for format in ["ldtk", "tmx", "tmj", "godot", "json"] {
        let export = format!("hedgerow export a.ron --format {format} -o -");
        rig.ok(&format!("{IN_A_GIBIBYTE}; {export} | grep -c '\"999999\"'"));
    }
}

#[test]
fn exporting_onto_a_large_file_does_not_read_it() {
    let rig = Rig::new();
    let export = "hedgerow export maze.ron -o old.json";
    rig.ok(&format!(
        "truncate --size 250M old.json; ulimit -d 131072; {export}"
    ));
    assert_eq!(rig.json("old.json")["format"], 3);
}

#[test]
fn a_painted_room_that_fills_the_largest_file_works() {
    let painted = |rows: String| rooms(1, &format!("Painted(rows: [{rows}])"));
    measures(&level(9, &painted(format!("{:?}", bulk("x")))), "9,1,0,1");
    let row = format!("{:?},", "x".repeat(1000));
    measures(&level(9, &painted(bulk(&row))), "81,1,0,1");
}

#[test]
fn the_deepest_nesting_works() {
    measures(
        &format!("{}[[0, 1]]{}", r#"{"a":"#.repeat(62), "}".repeat(62)),
        "1,1,0,1",
    );
}

#[test]
fn the_most_links_work() {
    let rooms = numbered(10_001, |room| {
        format!(
            "(id: \"{room}\", at: ({}, {}), shape: Rect(width: 1, height: 1))",
            room % 4000,
            1 + room / 4000 * 2
        )
    });
    let links = numbered(10_000, |room| {
        format!("(from: \"{room}\", to: \"{}\")", room + 1)
    });
    let rig = Rig::new();
    rig.write(
        "level",
        format!("(format: 2, size: (4000, 7), rooms: [{rooms}], links: [{links}])"),
    );
    let row = rig.ok(&format!("{IN_A_GIBIBYTE}; hedgerow seeds level --seeds 0..1 --show broken_links | tail -n 1 | cut -d , -f 13"));
    assert!(row.trim().parse::<u32>().unwrap() <= 2, "{row}");
}
