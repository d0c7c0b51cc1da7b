//! `export`: what it writes, and where.

use serde_json::json;

use crate::rig::{Rig, assert_holds};

const TINY: &str = r#####"(format: 1, name: "Tiny", size: (4, 2), seed: 7, paint: ["..=#", "####"],
    rooms: [(id: "a", at: (1, 0), shape: Cave(cells: 1), gate: Locked("brass")), (id: "b", name: "Bee", at: (3, 0), shape: Cave(cells: 1))],
    markers: [(kind: Custom("chest"), place: In("a"), props: {"gold": "12"})])"#####;

#[test]
fn json_holds_the_baked_layout() {
    let rig = Rig::new();
    rig.write("tiny.ron", TINY);
    let run = rig.run("hedgerow export tiny.ron -o tiny.json");
    assert!(
        run.out.is_empty() && run.err.contains("warning: tiny.ron: seed 7: short_room"),
        "{}",
        run.err
    );
    let expected = json!({
        "format": 3, "name": "Tiny", "width": 4, "height": 2, "seed": 7, "decor_seed": 0, "theme": "garden", "flowers": 0.1, "offset": [0, 0],
        "cells": [[0, 0, 2, 1], [1, 1, 1, 1]],
        "room_of": [[2, 0, -1, -1], [-1, -1, -1, -1]],
        "rooms": [
            {"id": "a", "name": "a", "shape": "cave", "cells": 1, "suite": 0},
            {"id": "b", "name": "Bee", "shape": "cave", "cells": 0, "suite": null},
            {"id": "hall@0,0", "name": "hall@0,0", "shape": "hall", "cells": 1, "suite": 0},
        ],
        "doors": [{"rooms": [2, 0], "cells": [[0, 0], [1, 0]], "kind": "locked", "key": "brass", "open": false}],
        "markers": [{"kind": "custom", "name": "chest", "cell": [1, 0], "props": {"gold": "12"}}],
        "metrics": {"floor": 3, "rooms": 2, "doors": 1, "suites": 1, "warnings": 1, "short_rooms": 1, "dead_ends": 2,
            "leaf_rooms": 1, "room_loops": 0, "unreachable": 2, "path": null},
        "warnings": [{"code": "short_room", "cell": [3, 0],
            "message": "Room \"Bee\" got no cells: its origin (3, 0) is taken by painted wall."}],
    });
    assert_holds(&rig.json("tiny.json"), &expected);
    assert_eq!(
        rig.json("tiny.json")["rooms"][0]["bounds"],
        json!([1, 0, 1, 1])
    );
    assert_eq!(
        rig.ok("hedgerow export tiny.ron --format json -o -"),
        rig.read("tiny.json")
    );
}

#[test]
fn the_plan_places_quarters_and_mouths_in_pixels() {
    let rig = Rig::new();
    rig.write("tiny.ron", TINY);
    rig.ok("hedgerow export tiny.ron -o TINY.PLAN.JSON");
    let plan = rig.json("TINY.PLAN.JSON");
    let third = &plan["background"][2];
    let mouth = &plan["caves"][0];
    assert_eq!(
        (
            &plan["cell_px"],
            plan["background"].as_array().unwrap().len()
        ),
        (&json!(40), 24)
    );
    assert_eq!(
        json!([third["sprite"], third["x"], third["y"]]),
        json!(["edge_w", 80, 20])
    );
    assert_eq!(
        json!([
            mouth["cell"],
            mouth["direction"],
            mouth["sprite"],
            mouth["x"]
        ]),
        json!([[2, 0], "left", "mouth_left", 80])
    );
}

#[test]
fn a_picture_has_cells_of_the_size_asked_for() {
    let rig = Rig::new();
    for (flags, px) in [
        ("", 40),
        ("--cell-px 1", 1),
        ("--cell-px 7 --theme dungeon", 7),
    ] {
        rig.ok(&format!("hedgerow export maze.ron -o maze.png {flags}"));
        assert_eq!(rig.picture_size("maze.png"), (31 * px, 21 * px));
    }
    rig.write("vast.ron", "(format: 1, size: (4096, 4096))");
    rig.refused(
        "hedgerow export vast.ron -o vast.png",
        "pass --cell-px 8 or less",
    );
    rig.refused(
        "hedgerow export maze.ron -o maze.png --theme moor",
        "moor: there is no theme here",
    );
}

#[test]
fn a_level_file_is_never_overwritten() {
    let rig = Rig::new();
    let before = rig.read("rogue.ron");
    for line in [
        "export maze.ron -o rogue.ron",
        "export maze.ron --format ron -o rogue.ron",
        "seeds maze.ron --seeds 0..1 --sheet rogue.ron",
    ] {
        rig.refused(
            &format!("hedgerow {line}"),
            "rogue.ron: this is a level file",
        );
    }
    assert_eq!(rig.read("rogue.ron"), before);
    rig.write("latin.ron", b"(format: 1, name: \"Caf\xE9\", size: (1, 1))");
    rig.refused(
        "hedgerow export maze.ron --format ron -o latin.ron",
        "latin.ron: this is a level file",
    );
}

#[test]
fn a_batch_writes_a_file_a_seed() {
    let rig = Rig::new();
    rig.ok("hedgerow export maze.ron --seeds 3..6 -o 'out/level-{seed}.json'");
    assert_eq!(
        rig.ok("ls out"),
        "level-3.json\nlevel-4.json\nlevel-5.json\n"
    );
    assert_eq!(
        rig.read("out/level-4.json"),
        rig.ok("hedgerow export maze.ron --seed 4 -o -")
    );
    rig.refused(
        "hedgerow export maze.ron --seeds 3..6 -o level.json",
        "{seed}",
    );
}

#[test]
fn a_theme_folder_is_named_from_the_output() {
    let rig = Rig::new();
    rig.write(
        "moor.ron",
        r#"(format: 1, size: (1, 1), paint: ["."], theme: "moor")"#,
    );
    rig.ok("hedgerow theme new moor && mkdir out && hedgerow export moor.ron -o out/moor.json");
    assert_eq!(rig.json("out/moor.json")["theme"], "../moor");
    rig.ok("hedgerow play out/moor.json --moves .");
}

#[test]
fn a_closed_pipe_is_not_a_crash() {
    let rig = Rig::new();
    rig.write("wide.ron", "(format: 1, size: (500, 500))");
    for command in [
        "export wide.ron --format ron -o -",
        "export wide.ron --format png -o -",
        "export wide.ron --format uvtt --cell-px 8 -o -",
        "export wide.ron --format ldtk -o -",
        "export wide.ron --format csv -o -",
        "export wide.ron -o -",
        "seeds maze.ron --seeds 0..4000000000",
    ] {
        let run = rig.run(&format!("hedgerow {command} | head -c 10"));
        assert_eq!((run.status, &*run.err), (Some(0), ""), "{command}");
    }
}

#[test]
fn markers_are_in_the_pictures_of_any_format_unless_they_are_turned_off() {
    let rig = Rig::new();
    for format in [1, 2] {
        let level = format!(
            r#"(format: {format}, size: (2, 1), paint: [".."], markers: [(kind: Exit, place: At(1, 0))])"#
        );
        rig.write(&format!("{format}.ron"), level);
    }
    let drawn = |arguments: &str| {
        rig.ok(&format!(
            "hedgerow export {arguments} -o map.png && hedgerow export {arguments} -o map.uvtt"
        ));
        (rig.pixels("map.png"), rig.json("map.uvtt")["image"].clone())
    };
    let bare = drawn("1.ron --no-markers");
    let marked = drawn("2.ron");
    assert!(bare.0 != marked.0 && bare.1 != marked.1);
    assert!(drawn("1.ron") == marked && drawn("1.ron --markers") == marked);
    assert!(drawn("2.ron --no-markers") == bare);
    rig.refused(
        "hedgerow export 2.ron --markers -o map.csv",
        "--markers is only for",
    );
}

#[test]
fn the_plan_has_ground_in_quarters_and_no_wall_on_an_obstacle() {
    let rig = Rig::new();
    rig.write(
        "pond.ron",
        r#"(format: 2, size: (2, 1), paint: [".."], ground: (key: {"~": "water"}, rows: ["_~"]))"#,
    );
    rig.ok("hedgerow export pond.ron -o pond.plan.json");
    rig.conforms(
        &crate::rig::project("docs/formats/plan.schema.json"),
        &["pond.plan.json"],
    );
    let plan = rig.json("pond.plan.json");
    assert_eq!(plan["background"].as_array().unwrap().len(), 0);
    let last = &plan["ground"][3];
    assert_eq!(
        (&last["ground"], &last["sprite"]),
        (&"water".into(), &"corner_se".into())
    );
    assert_eq!((&last["x"], &last["y"]), (&60.into(), &20.into()));
}
