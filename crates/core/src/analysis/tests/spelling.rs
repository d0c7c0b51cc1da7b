//! Which names are wrong, and which only look so.

use crate::analysis::Spelling;
use crate::level::{Kit, Level};

const KIT: &str = r#"marker_types: [(name: "chest", fields: {"gold": Int(1)})]"#;
const DEN: &str =
    r#"(id: "den", name: "Great den", tags: ["fight"], shape: Rect(width: 3, height: 3))"#;
const IRON: &str = r#"(kind: Key("iron"), place: In("den"))"#;

/// The errors or the wrong names of a level with a den, some more rooms, and other fields.
fn faults(rooms: &str, fields: &str) -> Vec<String> {
    let text = format!("(format: 2, size: (20, 20), {KIT}, rooms: [{DEN}, {rooms}], {fields})");
    match text.parse::<Level>() {
        Ok(level) => {
            let faults = Spelling::of(&level, &Kit::of(&level)).faults();
            faults.into_iter().map(|fault| fault.cause).collect()
        }
        Err(error) => vec![error.to_string()],
    }
}

#[test]
fn every_place_that_takes_a_name_says_what_was_meant() {
    let b = r#"(id: "b", shape: Rect(width: 3, height: 3))"#;
    let gated = r#"(id: "b", shape: Rect(width: 3, height: 3), gate: Locked("irno"))"#;
    let keyed = |fields: &str| format!("markers: [{IRON}], {fields}");
    let prefab = |marker: &str| {
        format!(r#"prefabs: [(id: "cell", paint: ["."], markers: [({marker}, place: Inside)])]"#)
    };
    let cases: [(&str, &str, &str); 19] = [
        (
            "",
            r#"markers: [(kind: Rat, place: Each("figth"))]"#,
            "fight",
        ),
        ("", r#"markers: [(kind: Rat, place: In("Den"))]"#, "den"),
        (
            "",
            r#"markers: [(kind: Custom("Chest"), place: In("den"))]"#,
            "chest",
        ),
        (
            "",
            r#"markers: [(kind: Custom("chest"), place: In("den"), props: {"GOLD": "2"})]"#,
            "gold",
        ),
        ("", &prefab(r#"kind: Custom("Chest")"#), "chest"),
        (
            "",
            &prefab(r#"kind: Custom("chest"), props: {"Gold": "2"}"#),
            "gold",
        ),
        (
            "",
            r#"patches: [(ground: "water", place: Each("Fight"), cells: 1)]"#,
            "fight",
        ),
        (
            "",
            r#"patches: [(ground: "watr", place: In("den"), cells: 1)]"#,
            "water",
        ),
        (
            r#"(id: "b", shape: Prefab("cel"))"#,
            &prefab("kind: Rat"),
            "cell",
        ),
        (gated, &keyed(""), "iron"),
        (
            b,
            &keyed(r#"links: [(from: "den", to: "b", door: Locked("Iron"))]"#),
            "iron",
        ),
        (
            b,
            &keyed(r#"doors: [(place: Between("den", "b"), kind: Locked("irn"))]"#),
            "iron",
        ),
        (
            &gated.replace("irno", "iron"),
            &format!("markers: [{IRON}, {}]", IRON.replace("iron", "Iron")),
            "iron",
        ),
        (b, r#"links: [(from: "dne", to: "b")]"#, "den"),
        (b, r#"doors: [(place: Between("b", "dan"))]"#, "den"),
        ("", r#"checks: ["markers(chset) == 0"]"#, "chest"),
        ("", r#"checks: ["markers(rats) == 0"]"#, "rat"),
        (
            "",
            r#"checks: ["hops(den, 'great den') == 0"]"#,
            "Great den",
        ),
        ("", r#"checks: ["must_pas(den) == 0"]"#, "must_pass"),
    ];
    for (rooms, fields, meant) in cases {
        let faults = faults(rooms, fields);
        let advice = format!("(did you mean {meant:?}?)");
        assert!(
            faults.len() == 1 && faults[0].contains(&advice),
            "{fields}: {faults:?}"
        );
    }
}

#[test]
fn a_name_that_matches_nothing_is_wrong_though_no_other_is_near() {
    let cell = r#"prefabs: [(id: "cell", tags: ["jail"], weight: 0, paint: ["."])]"#;
    let unused = format!(r#"{cell}, markers: [(kind: Rat, place: Each("jail"))]"#);
    for (rooms, fields, cause) in [
        ("", unused.as_str(), r#"no room can have the tag "jail""#),
        (
            r#"(id: "b", shape: Prefab("jail"))"#,
            cell,
            "has a weight of 0",
        ),
        (
            "",
            r#"checks: ["markers(dragon) == 0"]"#,
            r#"the name or kind "dragon""#,
        ),
        (
            "",
            r#"checks: ["markers(lava) == 0"]"#,
            "only markers are counted",
        ),
    ] {
        let faults = faults(rooms, fields);
        assert!(
            faults.len() == 1 && faults[0].ends_with(cause),
            "{faults:?}"
        );
    }
}

#[test]
fn free_names_and_unused_parts_are_not_wrong() {
    let jail = r#"(id: "b", shape: Prefab("cell"), gate: Locked("bone"))"#;
    let prefab = r#"prefabs: [(id: "cell", tags: ["jail"], paint: ["."], markers: [(kind: Key("bone"), place: Inside)])]"#;
    let from_prefab = format!(
        r#"{prefab}, markers: [{IRON}, (kind: Rat, place: Each("jail"))], checks: ["markers(bone) == 1"]"#
    );
    for (rooms, fields) in [
        (jail, from_prefab.as_str()),
        (
            "",
            r#"markers: [(kind: Custom("chests"), place: Each("den"), props: {"Gold": "x"})]"#,
        ),
        (
            "",
            r#"markers: [(kind: Custom("chest"), place: In("den"), props: {"golden": "x"})]"#,
        ),
        (
            "",
            r#"checks: ["markers(chest) == 0", "markers(small_key) == 0"]"#,
        ),
        (
            r#"(id: "b", shape: Rect(width: 3, height: 3), gate: Locked("the game's"))"#,
            "",
        ),
        ("", r#"uses: ["dungeon", "garden"]"#),
    ] {
        assert_eq!(faults(rooms, fields), [""; 0], "{fields}");
    }
}
