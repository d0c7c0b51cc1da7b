//! A level's art and other sources: no command destroys them, mixes them up, or gives away what is not in use.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::rig::Rig;

const RED: [u8; 3] = [251, 3, 7];
const BLUE: [u8; 3] = [2, 9, 253];

fn boss_level(fields: &str) -> String {
    format!(
        r#"(format: 2, size: (3, 1), paint: ["..."], {fields}
        markers: [(kind: Start, place: At(0, 0)), (kind: Custom("boss"), place: At(1, 0))])"#
    )
}

/// A theme of one colour in `folder`.
fn write_theme(rig: &Rig, folder: &str, colour: [u8; 3]) {
    rig.paint(&format!("{folder}/sheet.png"), 8, colour);
    let theme = r#"(format: 2, sheet: "sheet.png", cell_px: 8, sprites: {"grass": [(0, 0)]})"#;
    rig.write(&format!("{folder}/theme.ron"), theme);
}

/// The pictures that a `tmj` names.
fn pictures_of(map: &Value) -> BTreeSet<String> {
    let tilesets = map["tilesets"].as_array().unwrap().iter();
    tilesets
        .map(|it| it["image"].as_str().unwrap().to_owned())
        .collect()
}

fn shows(rig: &Rig, map: &str, [red, green, blue]: [u8; 3]) -> bool {
    let pictures = pictures_of(&rig.json(&format!("out/{map}")));
    let mut pixels = pictures
        .iter()
        .flat_map(|name| rig.pixels(&format!("out/{name}")));
    pixels.any(|pixel| pixel == [red, green, blue, 255])
}

#[test]
fn no_command_writes_over_what_a_level_read_by_any_path() {
    let rig = Rig::new();
    write_theme(&rig, "theme", RED);
    write_theme(&rig, "kits/look", BLUE);
    for picture in ["boss.png", "kits/hidden.png", "kits/unplaced.png"] {
        rig.paint(picture, 4, BLUE);
    }
    let kit = r#"(format: 2, theme: "look",
        marker_types: [(name: "boss", picture: "hidden.png"), (name: "imp", picture: "unplaced.png")])"#;
    rig.write("kits/kit.ron", kit);
    let fields = r#"theme: "theme", uses: ["kits/kit.ron"], marker_types: [(name: "boss", picture: "boss.png")],"#;
    rig.write("boss.ron", boss_level(fields));
    rig.ok("ln -s boss.png soft.png && ln boss.png hard.png && ln -s theme alias");
    let everything = || rig.ok("find . -type f | LC_ALL=C sort | xargs cksum");
    let before = everything();

    for output in [
        "boss.png",
        "theme/../boss.png",
        "soft.png",
        "hard.png",
        "alias/sheet.png",
        "theme/theme.ron",
        "kits/kit.ron",
        "kits/hidden.png",
        "kits/unplaced.png",
        "kits/look/sheet.png",
        "boss.ron",
    ] {
        for command in [
            "export boss.ron --format json -o",
            "import boss.ron -o",
            "import boss.ron --prefabs -o",
            "pack boss.ron -o",
            "seeds boss.ron --seeds 0..1 --sheet",
            "play boss.ron --moves . --screenshot",
        ] {
            rig.refused(&format!("hedgerow {command} {output}"), "never overwritten");
        }
    }
    rig.refused(
        "hedgerow export maze.ron --theme theme -o theme/sheet.png",
        "never overwritten",
    );
    assert_eq!(everything(), before);
}

#[test]
fn the_pictures_beside_a_map_spare_the_levels_art_too() {
    let rig = Rig::new();
    rig.paint("garden.tiles.png", 4, RED);
    rig.write(
        "boss.ron",
        boss_level(r#"marker_types: [(name: "boss", picture: "garden.tiles.png")],"#),
    );
    rig.refused(
        "hedgerow export boss.ron -o boss.tmx",
        "garden.tiles.png: this is the picture of",
    );
    assert_eq!(rig.picture_size("garden.tiles.png"), (4, 4));
    assert!(!rig.path("boss.tmx").exists());
}

#[test]
fn an_import_spares_the_tileset_of_its_map() {
    let rig = Rig::new();
    rig.write(
        "set.tsx",
        r#"<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>"#,
    );
    rig.write(
        "map.tmx",
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="set.tsx"/>
        <layer name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#,
    );
    rig.refused(
        "hedgerow import map.tmx -o set.tsx",
        "a part of the map being read",
    );
    rig.refused(
        "hedgerow export map.tmx --format tmx -o set.tsx",
        "a part of the map being read",
    );
}

#[test]
fn pictures_of_different_content_never_share_a_name() {
    let rig = Rig::new();
    rig.ok("mkdir out");
    for (folder, colour) in [("a", RED), ("b", BLUE)] {
        write_theme(&rig, &format!("{folder}/theme"), colour);
        rig.paint(&format!("{folder}/boss.png"), 4, colour);
        rig.write(
            &format!("{folder}/themed.ron"),
            boss_level(r#"theme: "theme","#),
        );
        let fields = r#"marker_types: [(name: "boss", picture: "boss.png")],"#;
        rig.write(&format!("{folder}/boss.ron"), boss_level(fields));
        for level in ["themed", "boss"] {
            rig.ok(&format!(
                "hedgerow export {folder}/{level}.ron -o out/{folder}-{level}.tmj"
            ));
        }
    }
    for level in ["themed", "boss"] {
        let [a, b] = ["a", "b"].map(|folder| format!("{folder}-{level}.tmj"));
        assert!(shows(&rig, &a, RED) && !shows(&rig, &a, BLUE), "{a}");
        assert!(shows(&rig, &b, BLUE) && !shows(&rig, &b, RED), "{b}");
    }
    assert!(pictures_of(&rig.json("out/a-boss.tmj")).contains("garden.tiles.png"));

    let first = pictures_of(&rig.json("out/a-themed.tmj"));
    rig.paint("water.png", 32, BLUE);
    rig.ok("hedgerow theme add a/theme --from water.png --layout corners --as water");
    rig.ok("hedgerow export a/themed.ron -o out/later.tmj");
    assert!(first.is_disjoint(&pictures_of(&rig.json("out/later.tmj"))));
    assert!(!shows(&rig, "a-themed.tmj", BLUE));
}

#[test]
fn only_what_a_level_can_place_is_exported_and_art_from_outside_is_named() {
    let rig = Rig::new();
    rig.paint("private/photo.png", 4, RED);
    rig.paint("art/boss.png", 4, BLUE);
    rig.ok("mkdir out game");
    let fields = r#"marker_types: [(name: "boss", picture: "../art/boss.png"), (name: "photo", picture: "../private/photo.png")],
        prefabs: [(id: "unused", paint: ["."], markers: [(kind: Custom("photo"), place: At(0, 0))])],"#;
    rig.write("game/level.ron", boss_level(fields));
    let run = rig.run("hedgerow export game/level.ron -o out/map.tmj");
    assert_eq!(
        run.err,
        "out/map.tmj: holds art from outside the level's folder: ../art/boss.png\n"
    );
    assert!(shows(&rig, "map.tmj", BLUE) && !shows(&rig, "map.tmj", RED));

    let drawn = fields.to_owned()
        + r#"rooms: [(id: "a", at: (2, 0), shape: Prefab("unused"), chance: 0.001)],"#;
    rig.write("game/level.ron", boss_level(&drawn));
    let run = rig.run("hedgerow export game/level.ron -o out/map.tmj");
    assert!(run.err.contains("../private/photo.png"), "{}", run.err);
    assert!(shows(&rig, "map.tmj", RED));
}

#[test]
fn every_export_can_be_made_twice_into_one_folder() {
    let rig = Rig::new();
    let fields = r#"name: "format: 2, size: (3, 1), paint: [", marker_types: [(name: "boss")],"#;
    rig.write("boss.ron", boss_level(fields));
    let names = "json baked.ron plan.json png tmx tmj lua tscn ldtk uvtt txt csv matrix.json map";
    for extension in names.split(' ') {
        let line = format!("hedgerow export boss.ron -o map.{extension}");
        rig.ok(&format!("{line} && {line}"));
    }
    rig.refused("hedgerow import map.tscn -o back.ron", "a file of Godot's");
    rig.refused("hedgerow import map.lua -o back.ron", "a file of Lua");
}

#[test]
fn a_levels_format_changes_nothing_in_its_exports() {
    let rig = Rig::new();
    let level = rig.read("boss-key.ron");
    for format in ["json", "plan", "tmx", "tmj", "godot", "ldtk"] {
        let exports = [1, 2, 3].map(|version| {
            let (before, after) = level.split_once("format: ").unwrap();
            rig.write(
                "level.ron",
                format!("{before}format: {version}{}", &after[1..]),
            );
            rig.ok(&format!("hedgerow export level.ron --format {format} -o -"))
        });
        assert!(
            exports[0] == exports[2] && exports[1] == exports[2],
            "{format}"
        );
    }
}

#[test]
fn an_import_with_no_floor_is_refused_with_what_was_found() {
    let rig = Rig::new();
    rig.write(
        "map.tmx",
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <layer name="Dungeon" width="3" height="1"><data encoding="csv">4,9,4</data></layer>
        <layer name="Things" width="3" height="1"><data encoding="csv">0,2,0</data></layer></map>"#,
    );
    let run = rig.run("hedgerow import map.tmx --layer Dungeon -o map.ron");
    assert_eq!(run.status, Some(2));
    for part in [
        "map.tmx",
        "no floor",
        "4 (2 cells)",
        "9 (1 cell)",
        "--walls",
        "\"Things\"",
    ] {
        assert!(run.err.contains(part), "{part}: {}", run.err);
    }
    assert!(!rig.path("map.ron").exists());
    rig.ok("hedgerow import map.tmx --layer Dungeon --walls 4 -o map.ron");
    rig.write("solid.txt", "###\n###\n");
    rig.refused("hedgerow import solid.txt -o solid.ron", "no floor");
}

#[test]
fn the_markers_of_an_imported_export_keep_their_rooms() {
    let rig = Rig::new();
    for (level, seed) in [("citadel", 2), ("manor", 1)] {
        rig.ok(&format!("hedgerow export {level}.ron --seed {seed} -o a.json && hedgerow export a.json -o b.json"));
        assert_eq!(
            rig.json("b.json")["markers"],
            rig.json("a.json")["markers"],
            "{level}"
        );
    }
}
