//! `import`: other tools' maps, as levels and as kits.

use std::path::Path;

use serde_json::json;

use crate::rig::{Rig, project};

/// Tries each row of a folder's `expected.tsv`.
pub fn reads_as_expected(folder: &Path) {
    let rig = Rig::new();
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let file = folder.join(columns[0]);
        let import = format!(
            "hedgerow import '{}' {} -o - >a.ron",
            file.display(),
            columns[1]
        );
        if columns[4] == "refused" {
            rig.refused(&import, "--walls");
            continue;
        }
        if columns[4] == "0" {
            let (width, height) = (columns[2], columns[3]);
            rig.refused(&import, &format!("has no floor: {width}×{height}"));
            continue;
        }
        rig.ok(&format!("{import} && hedgerow export a.ron -o a.json"));
        let file = rig.json("a.json");
        let metrics = &file["metrics"];
        let found = [
            &file["width"],
            &file["height"],
            &metrics["floor"],
            &metrics["suites"],
        ];
        assert_eq!(found.map(ToString::to_string), columns[2..], "{row}");
    }
}

#[test]
fn maps_are_read_as_their_games_read_them() {
    reads_as_expected(&project("tests/imports"));
}

#[test]
fn dungeons_come_with_their_doors_and_stairs_and_can_be_walked() {
    let rig = Rig::new();
    rig.fetch("tests/imports");
    for (name, doors) in [("donjon", 3), ("watabou-double-door", 1)] {
        rig.ok(&format!("hedgerow export imports/{name}.json -o a.json"));
        let file = rig.json("a.json");
        let markers = file["markers"].as_array().unwrap();
        let kinds: Vec<_> = markers.iter().map(|marker| &marker["kind"]).collect();
        assert_eq!(json!(kinds), json!(["start", "exit"]));
        assert_eq!(file["doors"].as_array().unwrap().len(), doors);
        assert_eq!(file["metrics"]["unreachable"], 0);
    }
}

/// The ids and rows of a kit's prefabs, in the order of the file.
fn prefabs(kit: &str) -> String {
    let kit = hedgerow_core::level::KitFile::parse(kit).unwrap();
    let mut words = Vec::new();
    for prefab in kit.definitions.prefabs.iter() {
        words.extend(
            prefab
                .names()
                .map(|name| &**name)
                .chain(prefab.paint.rows()),
        );
    }
    words.join(" ")
}

#[test]
fn a_kit_has_a_prefab_of_each_file_and_of_each_level() {
    let rig = Rig::new();
    rig.ok("mkdir more");
    rig.write("hall.txt", "##.##\n#....\n#####\n");
    rig.write("more/hall.csv", "0,0,0\n0,1,0\n");
    rig.write("cells.txt", "###\n#.#\n###\n\n###\n###\n");
    rig.write("box.xsb", "  ###\n###*#\n#@  #\n#####\n");
    let run = rig.run(
        "hedgerow import hall.txt more/hall.csv cells.txt box.xsb --prefabs --tag fight -o kit.ron",
    );
    assert_eq!(
        prefabs(&rig.read("kit.ron")),
        "hall fight ##+## #...+ ##### hall-2 fight ... .#. cells-1 fight ### #.# ### \
         box fight __### ###.# #...# #####"
    );
    assert!(
        run.err
            .contains("warning: cells.txt: left out \"cells-2\": it has no floor"),
        "{}",
        run.err
    );
    assert!(run.err.ends_with("kit.ron: 4 prefabs\n"), "{}", run.err);
    rig.write(
        "a.ron",
        r#"(format: 2, size: (9, 9), uses: ["kit.ron"], rooms: [(id: "a", at: (2, 2), shape: Prefab("cells-1"))])"#,
    );
    rig.ok("hedgerow import a.ron -o more/a.ron && hedgerow export more/a.ron -o a.json");
    assert_eq!(rig.json("a.json")["rooms"][0]["shape"], "prefab");
}

#[test]
fn a_kit_is_not_written_until_every_file_can_be_read() {
    let rig = Rig::new();
    rig.write("a.txt", "#.#");
    rig.write("b.csv", "5,7");
    rig.refused("hedgerow import a.txt b.csv -o kit.ron", "pass --prefabs");
    let run = rig.run("hedgerow import b.csv a.txt gone.txt --prefabs -o kit.ron");
    assert_eq!(
        (run.status, run.err.matches("error: ").count()),
        (Some(2), 2)
    );
    assert!(!rig.path("kit.ron").exists());
}

#[test]
fn an_import_says_how_it_read_the_file_and_can_be_played() {
    let rig = Rig::new();
    rig.write(
        "A.CSV",
        [0xFF, 0xFE]
            .into_iter()
            .chain("0;1;1\r\n0;0;1".bytes().flat_map(|b| [b, 0]))
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        rig.run("hedgerow import A.CSV --walls 0 -o a.ron").err,
        "A.CSV: 3×2, wall = 0, 3 floor cells\n"
    );
    assert!(
        rig.ok("hedgerow play a.ron --moves RD")
            .starts_with(r#"{"cell":[2,1]"#)
    );
    rig.refused("hedgerow import A.CSV -o A.CSV", "never overwritten");
}

#[test]
fn a_doubt_lists_what_was_found_and_names_the_flag() {
    let rig = Rig::new();
    rig.write("a.json", r#"{"ground": [[0]], "height": [[1]]}"#);
    let cause = r#"a.json: it has 2 matrix keys, "ground" and "height"; choose with `hedgerow import --layer`"#;
    rig.refused("hedgerow import a.json -o a.ron", cause);
    assert!(!rig.path("a.ron").exists());
}

#[test]
fn an_external_ldtk_level_is_found_beside_its_project() {
    let rig = Rig::new();
    rig.ok("mkdir -p maps/a");
    rig.write(
        "maps/a.ldtk",
        r#"{"jsonVersion": "1.5.3", "levels": [{"layerInstances": null, "externalRelPath": "a/b.ldtkl"}]}"#,
    );
    rig.refused(
        "hedgerow import maps/a.ldtk -o a.ron",
        "maps/a/b.ldtkl: cannot read it",
    );
    let layer = r#"{"__identifier": "A", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 3]}"#;
    rig.write(
        "maps/a/b.ldtkl",
        format!(r#"{{"identifier": "B", "layerInstances": [{layer}]}}"#),
    );
    for file in ["maps/a.ldtk", "maps/a/b.ldtkl"] {
        assert_eq!(
            rig.ok(&format!("hedgerow export {file} --format txt -o -")),
            ".#\n"
        );
    }
}

#[test]
fn a_level_that_is_imported_keeps_its_comments() {
    let rig = Rig::new();
    rig.write("a.ron", "// Mine.\n(format: 1, // Lost.\nsize: (1, 1))");
    let run = rig.run("hedgerow import a.ron -o b.ron");
    assert!(rig.read("b.ron").starts_with("// Mine.\nLevel(\n"));
    assert!(run.err.contains("not those on line 2"), "{}", run.err);
}

fn with_tiled_map() -> Rig {
    let rig = Rig::new();
    rig.paint("maps/art/cave.png", 16, [200, 100, 0]);
    rig.write(
        "maps/map.tmx",
        include_str!("../../.fuzz/seeds/tiled/art.tmx"),
    );
    rig
}

#[test]
fn an_import_keeps_its_tiles_unless_told_not_to_and_their_pictures_are_found_from_the_new_file() {
    let rig = with_tiled_map();
    let run = rig.run("mkdir game && hedgerow import maps/map.tmx -o game/level.ron");
    assert!(
        run.err.contains("kept the art of 3 tile layers"),
        "{}",
        run.err
    );
    let level = rig.read("game/level.ron");
    assert!(
        level.contains(r#"picture: "../maps/art/cave.png""#) && level.contains("\"0 1 2h\",\n")
    );
    rig.ok("hedgerow check game/level.ron");
    let bare = rig.ok("hedgerow import maps/map.tmx --no-art -o -");
    assert!(!bare.contains("tile"));
    rig.refused(
        "hedgerow import maps/map.tmx -o maps/art/cave.png",
        "a part of the map",
    );
    rig.refused(
        "hedgerow export game/level.ron -o maps/art/cave.png",
        "a file of a tileset",
    );
}

#[test]
fn a_pack_holds_the_pictures_of_its_tiles_and_a_check_names_one_that_is_missing() {
    let rig = with_tiled_map();
    rig.ok("hedgerow import maps/map.tmx -o level.ron && hedgerow pack level.ron -o level.zip");
    rig.ok("rm -r maps && hedgerow check level.zip");
    let run = rig.run("hedgerow check level.ron");
    let cause = r#"the picture of tileset "cave": there is no file "maps/art/cave.png""#;
    assert!(
        run.status == Some(1) && run.out.contains(cause),
        "{}{}",
        run.out,
        run.err
    );
}

#[test]
fn paths_may_be_typed_with_backslashes_on_the_command_line_and_in_files() {
    let rig = Rig::new();
    rig.ok(r"mkdir -p kits/new out && hedgerow theme new 'themes\tower' && mkdir themes/art");
    rig.ok("mv themes/tower/sheet.png themes/art");
    let theme = rig.read("themes/tower/theme.ron");
    rig.write(
        "themes/tower/theme.ron",
        theme.replace("sheet.png", r"..\art\sheet.png"),
    );
    rig.paint("kits/pictures/urn.png", 16, [9, 9, 9]);
    rig.write(
        "kits/new/urns.ron",
        r#"(format: 3, marker_types: [(name: "urn", picture: "..\\pictures\\urn.png")])"#,
    );
    rig.write(
        "kits/a.ron",
        r#"(format: 3, size: (2, 1), paint: [".."], uses: ["new\urns.ron"], theme: "..\themes\tower",
            next: r".\a.ron", markers: [(kind: Custom("urn"), place: At(0, 0))])"#,
    );
    rig.ok(r"hedgerow check 'kits\a.ron' && hedgerow export 'kits\a.ron' -o 'out\a.png' --theme '.\themes\tower'");
    assert!(rig.path("out/a.png").exists());
    rig.ok(r"hedgerow import 'kits\a.ron' -o 'out\b.ron'");
    assert!(
        rig.read("out/b.ron")
            .contains(r#"uses: ["../kits/new/urns.ron"]"#)
    );
    // A name that really holds one is left as it is.
    rig.write(r"odd\name.txt", ".#");
    assert_eq!(
        rig.ok(r"hedgerow export 'odd\name.txt' --format txt -o -"),
        ".#\n"
    );
}
