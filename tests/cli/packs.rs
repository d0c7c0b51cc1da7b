//! `pack -o NAME.zip`: one file that holds a whole run, and that every command opens.

use crate::rig::Rig;

/// Two floors that lead to each other, with a kit, a theme whose sheet lies elsewhere, and two pictures of one name.
/// The zip is then all that is left of them.
fn packed() -> Rig {
    let rig = Rig::new();
    rig.paint("game/sheets/rock.png", 8, [90, 20, 20]);
    rig.paint("game/boss.png", 4, [250, 0, 0]);
    rig.paint("game/deep/boss.png", 4, [0, 0, 250]);
    rig.paint("private.png", 4, [0, 250, 0]);
    rig.ok("mkdir game/look moved");
    let theme =
        r#"(format: 2, sheet: "../sheets/rock.png", cell_px: 8, sprites: {"grass": [(0, 0)]})"#;
    rig.write("game/look/theme.ron", theme);
    let types =
        r#"[(name: "boss", picture: "boss.png"), (name: "photo", picture: "../private.png")]"#;
    rig.write(
        "game/kit.ron",
        format!("(format: 2, marker_types: {types})"),
    );
    let floor = |fields: &str| {
        format!(
            r##"(format: 2, size: (4, 1), paint: ["...#"], {fields}, markers: [(kind: Start, place: At(0, 0)),
            (kind: Custom("boss"), place: At(1, 0)), (kind: Exit, place: At(2, 0))])"##
        )
    };
    rig.write(
        "game/top.ron",
        floor(r#"theme: "look", uses: ["kit.ron"], next: "deep/top.ron""#),
    );
    let deep = r#"theme: "../look", marker_types: [(name: "boss", picture: "boss.png")], next: "../top.ron""#;
    rig.write("game/deep/top.ron", floor(deep));
    rig.ok("hedgerow export game/top.ron -o first.png && hedgerow export game/deep/top.ron -o second.png");
    rig.ok("hedgerow pack game/top.ron -o run.zip && hedgerow pack game/top.ron -o run.zip");
    rig.ok("mv run.zip moved && rm -r game private.png");
    rig
}

#[test]
fn a_moved_zip_draws_each_floor_as_it_was() {
    let rig = packed();
    assert!(
        !rig.path("run.zip.bak").exists(),
        "packing twice gave different zips"
    );
    rig.ok("hedgerow export moved/run.zip -o a.png && hedgerow export moved/run.zip -o a.json");
    assert!(rig.pixels("a.png") == rig.pixels("first.png"));
    assert_eq!(rig.json("a.json")["next"], "top-2.ron");
    rig.ok("hedgerow export moved/run.zip/top-2.ron -o b.png && hedgerow export moved/run.zip/top-2.ron -o b.json");
    assert!(rig.pixels("b.png") == rig.pixels("second.png"));
    assert_eq!(rig.json("b.json")["next"], "top.ron");
}

#[test]
fn it_is_a_plain_zip_of_only_what_is_needed() {
    let rig = packed();
    rig.ok("python3 -m zipfile -e moved/run.zip unpacked");
    assert_eq!(
        rig.ok("cd unpacked && find * -type f | LC_ALL=C sort | xargs"),
        "pictures/boss-2.png pictures/boss.png themes/look/outside/1.png themes/look/theme.ron top-2.ron top.ron\n"
    );
    rig.ok("hedgerow export unpacked/top.ron -o a.png");
    assert!(rig.pixels("a.png") == rig.pixels("first.png"));
}

#[test]
fn every_command_opens_a_zip_and_none_writes_over_it() {
    let rig = packed();
    for command in [
        "check moved/run.zip --strict",
        "solve moved/run.zip",
        "seeds moved/run.zip --seeds 0..2 --sheet sheet.png",
        "trace moved/run.zip",
        "explain moved/run.zip 1 0",
        "play moved/run.zip --moves RR --screenshot end.png",
        "export moved/run.zip -o map.tmx",
        "pack moved/run.zip -o again.zip",
        "import moved/run.zip -o level.ron",
        "export level.ron -o a.png",
    ] {
        rig.ok(&format!("hedgerow {command}"));
    }
    assert!(rig.pixels("a.png") == rig.pixels("first.png"));
    rig.refused(
        "hedgerow pack moved/run.zip -o moved/run.zip",
        "never overwritten",
    );
    rig.refused(
        "hedgerow export level.ron --format json -o moved/run.zip",
        "never overwritten",
    );
    rig.refused(
        "hedgerow export maze.ron --format json -o moved/run.zip",
        "this is a level file",
    );
    rig.refused(
        "hedgerow export maze.ron -o moved/run.zip/a.json",
        "it lies in a zip",
    );
}

#[test]
fn what_cannot_be_packed_or_opened_is_named() {
    let rig = Rig::new();
    rig.write("a.ron", r#"(format: 2, size: (1, 1), next: "gone.ron")"#);
    rig.refused("hedgerow pack a.ron -o a.zip", "gone.ron: cannot read it");
    assert!(!rig.path("a.zip").exists());

    rig.ok("hedgerow pack maze.ron -o whole.zip && head -c 200 whole.zip > cut.zip");
    rig.refused("hedgerow check cut.zip", "cut.zip: cannot read it");
    rig.refused(
        "hedgerow check whole.zip/other.ron",
        "the zip has no such file",
    );
    rig.ok("echo words > notes.txt && python3 -m zipfile -c notes.zip notes.txt");
    rig.refused(
        "hedgerow check notes.zip",
        "notes.zip: this zip holds no level file",
    );
}
