//! Exports in the hands of other programs.

use crate::rig::{Rig, project};

#[test]
fn tiled_draws_a_map_as_we_draw_the_png() {
    let rig = Rig::new();
    rig.write(
        "large.ron",
        r#"(format: 1, size: (300, 230), rooms: [(id: "a", at: (9, 9), shape: Cave(cells: 99))])"#,
    );
    rig.fetch("tests/engines/awkward.ron");
    rig.fetch("tests/format-2/keep.ron");
    rig.ok("sed -i 's/size: (110, 90)/size: (70, 64)/' keep.ron");
    for (level, name, flags) in [
        ("showcase.ron", "a.tmx", ""),
        (
            "showcase.ron --theme dungeon --cell-px 16",
            "<b> & \"c\".tmx",
            "--tiles baked",
        ),
        ("maze.ron --cell-px 64", "d: 生.tmx", ""),
        ("large.ron --cell-px 4", "e.tmx", "--tiles baked"),
        ("showcase.ron", "f.tmj", "--tiles shared"),
        ("awkward.ron", "g.tmx", "--tiles baked"),
        ("keep.ron", "h.tmx", ""),
        ("keep.ron", "i.tmj", ""),
    ] {
        rig.ok(&format!(
            "hedgerow export {level} -o ours.png && hedgerow export {level} -o '{name}' {flags}"
        ));
        rig.ok(&format!(
            "QT_QPA_PLATFORM=offscreen tmxrasterizer \"$PWD\"/'{name}' theirs.png"
        ));
        assert_eq!(
            rig.picture_size("theirs.png"),
            rig.picture_size("ours.png"),
            "{level}"
        );
        let pairs = rig
            .pixels("ours.png")
            .into_iter()
            .flatten()
            .zip(rig.pixels("theirs.png").into_flattened());
        let worst = pairs
            .map(|(ours, theirs)| ours.abs_diff(theirs))
            .max()
            .unwrap();
        assert!(worst <= 2, "{name}: a channel differs by {worst}");
    }
}

#[test]
fn our_tmx_keeps_its_tunnels_when_tiled_saves_it_as_json() {
    let rig = Rig::new();
    rig.ok("hedgerow export maze.ron -o a.tmx && QT_QPA_PLATFORM=offscreen tiled --export-map json a.tmx b.json");
    let cells = rig.ok("hedgerow export maze.ron --format txt -o -");
    assert!(cells.contains('='));
    assert_eq!(rig.ok("hedgerow export b.json --format txt -o -"), cells);
}

#[test]
fn the_tileset_picture_lies_beside_its_map() {
    let rig = Rig::new();
    rig.ok("hedgerow export maze.ron --tiles baked --seeds 1..3 -o 'out/{seed}.LDTK'");
    assert_eq!(
        rig.ok("LC_ALL=C ls out"),
        "1.LDTK\n1.ldtk-tiles.png\n2.LDTK\n2.ldtk-tiles.png\ngarden.markers.png\n"
    );
    let tileset = &rig.json("out/2.LDTK")["defs"]["tilesets"][0];
    let (width, height) =
        rig.picture_size(&format!("out/{}", tileset["relPath"].as_str().unwrap()));
    assert_eq!([&tileset["pxWid"], &tileset["pxHei"]], [width, height]);
    assert!(
        rig.run("hedgerow export maze.ron --format tmx -o -")
            .err
            .contains("export to a file to get it")
    );
    rig.refused(
        "hedgerow export maze.ron -o a.tmx --cell-px 7",
        "an even number",
    );
    rig.refused(
        "mkdir a.tmx-tiles.png; hedgerow export maze.ron --tiles baked -o a.tmx",
        "a.tmx-tiles.png: cannot write it",
    );
    assert!(!rig.path("a.tmx").exists());
}

#[test]
fn exports_pass_the_documented_schemas() {
    let rig = Rig::new();
    let faults = r#"markers: [(kind: Exit, place: At(1, 0))], rooms: [(id: "a", at: (1, 0), shape: Cave(cells: 2))]"#;
    rig.write(
        "faulty.ron",
        format!(r#"(format: 1, size: (5, 1), paint: [".#.#="], {faults})"#),
    );
    rig.fetch("tests/engines/awkward.ron");
    rig.fetch("tests/format-2/keep.ron");
    rig.fetch("examples/phaser/test/yard.ron");
    for (format, extension) in [("json", "json"), ("plan", "plan.json")] {
        let names = ["showcase", "maze", "faulty", "awkward", "keep", "yard"].map(|level| {
            rig.ok(&format!(
                "hedgerow export {level}.ron -o {level}.{extension}"
            ));
            format!("{level}.{extension}")
        });
        rig.conforms(
            &project(&format!("docs/formats/{format}.schema.json")),
            &names.each_ref().map(String::as_str),
        );
    }
}

#[test]
fn the_example_script_wins_the_level() {
    let rig = Rig::new();
    let script = format!(
        "python3 '{}' a.json",
        project("examples/find_exit.py").display()
    );
    for seed in 0..3 {
        rig.ok(&format!(
            "hedgerow export boss-key.ron --seed {seed} -o a.json"
        ));
        let outcome = rig.ok(&format!("hedgerow play a.json --moves \"$({script})\""));
        assert!(
            outcome.contains(r#""won":true"#) && !outcome.contains(r#""keys":[]"#),
            "{outcome}"
        );
    }
    let run = rig.run(&format!(
        "grep -v 'kind: Key' boss-key.ron > a.ron && hedgerow export a.ron -o a.json && {script}"
    ));
    assert!(
        run.status == Some(1) && run.err.ends_with("there is no way to the exit\n"),
        "{}",
        run.err
    );
}

#[test]
fn a_batch_shares_one_tileset_that_is_named_after_the_theme() {
    let rig = Rig::new();
    rig.fetch("tests/format-2/keep.ron");
    rig.ok("hedgerow export keep.ron --seeds 1..3 -o 'out/{seed}.tscn'");
    assert_eq!(
        rig.ok("LC_ALL=C ls out"),
        "1.tscn\n2.tscn\ndungeon.markers.png\ndungeon.tiles.png\ndungeon.tiles.tres\n"
    );
    let run = rig.run("hedgerow export keep.ron -o a.png --tiles shared");
    assert_eq!(run.status, Some(2));
    assert!(run.err.contains("--tiles is only for tmx"), "{}", run.err);
}

#[test]
fn a_map_of_shared_tiles_comes_back_as_its_cells() {
    let rig = Rig::new();
    rig.fetch("tests/engines/awkward.ron");
    let cells = rig.ok("hedgerow export awkward.ron --format txt -o -");
    for name in ["a.tmx", "a.tmj", "a.ldtk"] {
        rig.ok(&format!(
            "hedgerow export awkward.ron -o {name} --cell-px 4"
        ));
        let back = rig.ok(&format!("hedgerow export {name} --format txt -o -"));
        assert_eq!(back, cells, "{name}");
    }
}

#[test]
fn tiled_draws_a_theme_of_whole_tiles_as_we_do() {
    let rig = Rig::new();
    rig.fetch("examples/phaser/test/yard.ron");
    // Tiled outlines paths and zones, which a picture does not show.
    rig.ok("sed -i '/figure:/d; s/, props: .*})/)/' yard.ron");
    rig.ok("convert -size 64x64 -seed 1 plasma: -depth 8 sheet.png");
    rig.ok("hedgerow theme new own --from sheet.png --layout corners");
    rig.ok("hedgerow export yard.ron --theme own -o ours.png");
    rig.ok("hedgerow export yard.ron --theme own -o a.tmj");
    assert_eq!(rig.json("a.tmj")["tilewidth"], 16);
    rig.ok("QT_QPA_PLATFORM=offscreen tmxrasterizer \"$PWD/a.tmj\" wide.png");
    // Tiled leaves a margin for the layers that begin half a cell before the map.
    rig.ok("convert wide.png -crop 160x160+8+8 +repage theirs.png");
    rig.ok("compare -fuzz 1% -metric AE ours.png theirs.png null:");
}

#[test]
fn a_png_keeps_its_palette_until_its_markers_have_too_many_colours() {
    let rig = Rig::new();
    rig.write(
        "a.ron",
        r#"(format: 3, size: (3, 3), rooms: [(id: "a", at: (1, 1), shape: Cave(cells: 9))],
            marker_types: [(name: "rug", picture: "rug.png")],
            markers: [(kind: Custom("rug"), place: At(1, 1))])"#,
    );
    for (count, expected) in [(20, png::ColorType::Indexed), (400, png::ColorType::Rgb)] {
        let colours: Vec<[u8; 4]> = (0..1600)
            .map(|pixel| pixel % count)
            .map(|colour: u32| [(colour % 20) as u8, (colour / 20) as u8, 251, 255])
            .collect();
        let file = std::fs::File::create(rig.path("rug.png")).unwrap();
        let mut encoder = png::Encoder::new(file, 40, 40);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(colours.as_flattened()).unwrap();
        writer.finish().unwrap();

        rig.ok("hedgerow export a.ron -o a.png --cell-px 40");
        let file = std::io::Cursor::new(std::fs::read(rig.path("a.png")).unwrap());
        let mut decoder = png::Decoder::new(file);
        assert_eq!(decoder.read_header_info().unwrap().color_type, expected);
        let pixels = rig.pixels("a.png");
        let middle_cell = (40..80).flat_map(|y| &pixels[y * 120 + 40..][..40]);
        assert!(middle_cell.eq(&colours), "{count} colours");
    }
}

#[test]
fn props_that_are_named_key_and_opens_come_back_as_props() {
    let rig = Rig::new();
    rig.write(
        "signs.ron",
        r#"(format: 2, size: (4, 1), paint: ["...."], markers: [
            (kind: Key("red"), place: At(0, 0), props: {"key": "item_17"}),
            (kind: Custom("sign"), place: At(2, 0), props: {"opens": "9am"})])"#,
    );
    rig.ok("hedgerow export signs.ron -o signs.json");
    let markers_of = |file: &str| {
        rig.ok(&format!("hedgerow export {file} -o back.json"));
        rig.json("back.json")["markers"].clone()
    };
    for map in ["signs.tmx", "signs.tmj"] {
        rig.ok(&format!("hedgerow export signs.ron -o {map}"));
        assert_eq!(markers_of(map), rig.json("signs.json")["markers"], "{map}");
    }
    let old = rig
        .read("signs.tmx")
        .replace("hedgerow_keeps", "other")
        .replace(
            r#""hedgerow_format" type="int" value="3""#,
            r#""hedgerow_format" type="int" value="2""#,
        );
    rig.write("old.tmx", old);
    let markers = markers_of("old.tmx");
    assert_eq!(markers[0]["props"]["key"], "item_17");
    assert_eq!(markers[1]["props"]["opens"], "9am");
}
