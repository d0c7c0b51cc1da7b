//! A studio's own tiles on their way to a game: packed as text or as a zip, and in the exports' schemas.

use hedgerow::{Level, PreparedLevel};

use crate::rig::{Rig, project};

fn studio() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/studio");
    rig
}

/// Holds `tiles` of a level's text to the `tmj` export of the level, once all other files are gone.
fn assert_packs_whole(rig: &Rig, level: &str) {
    let packing = rig.run(&format!("hedgerow pack {level} -o game.ron"));
    assert_eq!((packing.status, &*packing.err), (Some(0), ""));
    rig.ok(&format!(
        "hedgerow export {level} --seeds 3..5 -o 'map-{{seed}}.tmj'"
    ));
    rig.ok("rm -r studio && hedgerow pack game.ron -o again.ron");
    let prepared = [
        PreparedLevel::new(&rig.read("game.ron").parse::<Level>().unwrap()),
        PreparedLevel::load(rig.path("again.ron")).unwrap(),
    ];
    for (level, seed) in prepared.iter().zip(3..) {
        assert!(
            level.tiles(seed).unwrap() == rig.read(&format!("map-{seed}.tmj")),
            "seed {seed}"
        );
    }
}

#[test]
fn a_packed_level_gives_its_tiles_with_no_other_file() {
    let rig = studio();
    rig.ok("sed -i 's/value=\"7\"/value=\"1234\"/' studio/art/cave.tsx");
    assert_packs_whole(&rig, "studio/level.ron");
    assert!(
        rig.read("map-3.tmj")
            .contains(r#""image":"studio/art/cave.png""#)
    );
    assert!(rig.read("map-3.tmj").contains(r#""value":1234"#));
}

#[test]
fn so_does_one_with_a_sheet_of_sprites_and_a_marker_s_picture() {
    let rig = studio();
    rig.ok("hedgerow theme new studio/moor");
    rig.write(
        "studio/plain.ron",
        r#"(format: 3, size: (9, 9), theme: "moor", marker_types: [(name: "tree", picture: "art/trees.png", crop: (0, 0, 8, 16))],
            rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 5))], markers: [(kind: Custom("tree"), place: In("a"))])"#,
    );
    assert_packs_whole(&rig, "studio/plain.ron");
}

#[test]
fn a_level_whose_art_cannot_be_read_is_packed_with_a_warning() {
    let rig = studio();
    let packing = rig.run("rm -r studio/theme && hedgerow pack studio/level.ron -o game.ron");
    assert_eq!(packing.status, Some(0));
    assert!(
        packing.err.contains("its art is not packed"),
        "{}",
        packing.err
    );
}

#[test]
fn a_zip_brings_tilesets_and_pictures_along() {
    let rig = studio();
    rig.ok("hedgerow sync studio/level.ron");
    rig.ok("hedgerow export studio/level.ron -o before.png && hedgerow pack studio/level.ron -o run.zip && rm -r studio");
    rig.ok("hedgerow export run.zip -o after.png && cmp before.png after.png");
    let from_zip = rig.run("hedgerow export run.zip -o zipped.tmj");
    assert!(
        from_zip.err.contains("it lies in a zip")
            && !from_zip.err.contains("from outside")
            && !from_zip.err.contains("as it was last read"),
        "{}",
        from_zip.err
    );
    for tileset in rig.json("zipped.tmj")["tilesets"].as_array().unwrap() {
        assert!(
            rig.path(tileset["image"].as_str().unwrap()).is_file(),
            "{tileset}"
        );
    }
    let unpacked = rig
        .run("python3 -m zipfile -e run.zip run && hedgerow export run/level.ron -o run/map.tmx");
    assert_eq!((unpacked.status, &*unpacked.err), (Some(0), ""));
    assert_eq!(
        rig.read("run/map.tmx")
            .matches(r#"source="tilesets/cave/cave.tsx""#)
            .count(),
        1
    );
}

#[test]
fn the_castle_s_picture_is_written_beside_the_map_and_a_stream_says_what_it_lacks() {
    let rig = Rig::new();
    rig.ok("hedgerow export boss-key.ron --theme castle -o map.tmj");
    let map = rig.json("map.tmj");
    assert_eq!(
        map["tilesets"].as_array().unwrap().last().unwrap()["image"],
        "castle.sheet.png"
    );
    let sheet = project("assets/castle/sheet.png");
    assert!(rig.pixels("castle.sheet.png") == rig.pixels(sheet.to_str().unwrap()));
    let piped = rig.run("hedgerow export boss-key.ron --theme castle --format tmj -o -");
    assert!(
        piped.out == rig.read("map.tmj") && piped.err.contains("castle.sheet.png"),
        "{}",
        piped.err
    );
}

#[test]
fn the_json_export_has_the_tiles_and_comes_back_with_the_same_picture() {
    let rig = studio();
    // An export does not say which cells are a link's, so rules cannot hide those of a secret one.
    rig.ok("sed -i 's/door: Secret/door: Door/' studio/level.ron");
    rig.ok(
        "hedgerow export studio/level.ron -o a.json && hedgerow export studio/level.ron -o a.png",
    );
    rig.conforms(&project("docs/formats/json.schema.json"), &["a.json"]);
    assert_eq!(rig.json("a.json")["tile_layers"][2]["name"], "Decor");
    rig.ok("mkdir back && hedgerow import a.json -o back/level.ron && hedgerow export back/level.ron -o b.png");
    rig.ok("hedgerow export a.json -o c.png && cmp a.png c.png && cmp a.png b.png");
}

#[test]
fn tiled_draws_a_studio_s_map_as_we_draw_the_png() {
    let rig = studio();
    // Tiled's picture grows by the layers' offsets, to the left and the top by the farthest that lies that way.
    let margin = |axis: &str| {
        let map = rig.json("a.tmj");
        let layers = map["layers"].as_array().unwrap().iter();
        layers
            .map(|layer| -layer[axis].as_i64().unwrap_or(0))
            .max()
            .unwrap() as usize
    };
    for level in ["studio/level.ron", "boss-key.ron --theme castle"] {
        for map in ["a.tmj", "a.tmx"] {
            rig.ok(&format!(
                "hedgerow export {level} -o ours.png && hedgerow export {level} -o {map}"
            ));
            rig.ok(&format!(
                "QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing \"$PWD\"/{map} theirs.png"
            ));
            let [ours, theirs] = ["ours.png", "theirs.png"]
                .map(|name| (rig.pixels(name), rig.picture_size(name).0 as usize));
            let (left, top) = (margin("offsetx"), margin("offsety"));
            let rows = ours
                .0
                .chunks(ours.1)
                .zip(theirs.0.chunks(theirs.1).skip(top));
            let pairs = rows.flat_map(|(ours, theirs)| {
                ours.as_flattened()
                    .iter()
                    .zip(theirs[left..].as_flattened())
            });
            let worst = pairs
                .map(|(ours, theirs)| ours.abs_diff(*theirs))
                .max()
                .unwrap();
            assert!(worst <= 3, "{level} as {map}: a channel differs by {worst}");
        }
    }
}

#[test]
fn a_tile_of_the_level_lies_on_a_ground_that_no_rule_knows() {
    let rig = Rig::new();
    rig.fetch("tests/format-3/art");
    rig.fetch("tests/format-3/theme");
    let level = |ground: &str| {
        format!(
            r#"(format: 3, size: (7, 7), theme: "theme", uses: ["dungeon"],
            tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "art/cave.png", size: (80, 40), margin: 1, spacing: 2))],
            rooms: [(id: "a", at: (2, 2), shape: Rect(width: 3, height: 3), {ground})],
            tile_layers: [(name: "Details", cell_px: (8, 8), tileset: "cave", rows: ["", "", "", "_ _ _ 5"])])"#
        )
    };
    let [bare, planked] = ["", r#"ground: "planks""#].map(|ground| {
        rig.write("a.ron", level(ground));
        rig.ok("hedgerow export a.ron -o a.png && hedgerow export a.ron -o a.tmj");
        rig.pixels("a.png")
    });
    let middle_of = |x: usize, y: usize| (8 * y + 4) * 56 + 8 * x + 4;
    assert_ne!(bare[middle_of(3, 4)], planked[middle_of(3, 4)]);
    assert_eq!(bare[middle_of(3, 3)], planked[middle_of(3, 3)]);

    let map = rig.json("a.tmj");
    let layers = map["layers"].as_array().unwrap();
    let place = |name: &str| layers.iter().position(|it| it["name"] == name).unwrap();
    assert!(place("Ground") < place("Details"));
}
