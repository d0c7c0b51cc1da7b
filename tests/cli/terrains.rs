//! Themes of the terrains in Tiled's and Godot's files.

use crate::rig::Rig;
use crate::tilesets::write_sheet;

fn with_cases() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/tilesets");
    rig.ok("mv tilesets/* .");
    rig
}

#[test]
fn terrains_get_the_edges_towards_each_other_in_either_order() {
    let rig = with_cases();
    let sheet = rig.pixels("two-shores.png");
    let (sand, mud, water) = (sheet[16 * 256], sheet[0], sheet[15 * 16]);
    let (floor, pond) = ("--terrain Sand --as floor", "--terrain Water --as water");
    for (first, second, note) in [
        (floor, pond, r#"took its edges towards "Sand""#),
        (
            pond,
            floor,
            r#"gave the ground "water" its edges towards "Sand""#,
        ),
    ] {
        rig.ok(&format!(
            "rm -rf mine && hedgerow theme new mine --from two-shores.tsx {first}"
        ));
        let run = rig.run(&format!(
            "hedgerow theme add mine --from two-shores.tsx {second}"
        ));
        assert!(run.err.contains(note), "{}", run.err);
        rig.ok("hedgerow export two-shores.ron --theme mine -o out.png");
        let drawn = rig.pixels("out.png");
        assert_eq!(
            [sand, mud, water].map(|it| drawn.contains(&it)),
            [true, false, true]
        );
    }
}

#[test]
fn a_terrain_without_edges_leaves_its_corridors_to_be_seen_or_is_refused() {
    let rig = with_cases();
    rig.refused(
        "hedgerow theme new mine --from one-tile-terrain.tsx",
        "has too few tiles",
    );
    let full = rig
        .read("one-tile-terrain.tsx")
        .replace("0,0,0,0,0,1,0,0", "0,1,0,1,0,1,0,1");
    rig.write("full.tsx", full);
    rig.ok("hedgerow theme new mine --from full.tsx && hedgerow export one-tile-terrain.ron --theme mine -o out.png");
    let (wall, drawn) = (rig.pixels("four.png")[16], rig.pixels("out.png"));
    assert_eq!(
        drawn.iter().filter(|&&pixel| pixel == wall).count(),
        16 * 256
    );
}

#[test]
fn a_map_gives_the_terrains_of_its_tilesets() {
    let rig = with_cases();
    rig.ok("hedgerow theme new plain --from two-shores.tsx --terrain Water");
    let set = rig.read("two-shores.tsx");
    let inside = set[set.find("<tileset").unwrap()..].replace("<tileset", "<tileset firstgid='1'");
    for tileset in [&inside, "<tileset firstgid='1' source='two-shores.tsx'/>"] {
        rig.write(
            "a.tmx",
            format!("<map width='1' height='1' tilewidth='16' tileheight='16'>{tileset}</map>"),
        );
        rig.ok("rm -rf mine other && hedgerow theme new mine --from a.tmx --terrain Water && diff -r mine plain");
        let run = rig.run("hedgerow theme new other --from a.tmx");
        assert!(
            run.err.contains(r#"took the terrain "Set/Sand""#),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_file_without_a_terrain_is_refused_by_its_kind() {
    let rig = Rig::new();
    for (name, text, cause) in [
        (
            "a.tmx",
            "<map width='1' height='1'/>",
            "no tileset of this Tiled map has a terrain set",
        ),
        (
            "a.tsj",
            r#"{"image": "a.png"}"#,
            "this Tiled tileset has no terrain set",
        ),
        (
            "a.tres",
            "[gd_resource type=\"TileSet\" format=3]\n[resource]",
            "this Godot TileSet has no terrain",
        ),
        (
            "a.tres",
            "[gd_resource type=\"Theme\" format=3]\n[resource]",
            "holds no TileSet",
        ),
        (
            "a.tres",
            "[gd_resource type=\"TileSet\"]\n[resource]\na = Vector2(",
            "a.tres:3: a bracket",
        ),
        ("a.res", "RSRC", "save it as a .tres"),
        (
            "a.txt",
            "#.#",
            "not a PNG picture, a Tiled tileset or map, or a Godot TileSet",
        ),
    ] {
        rig.write(name, text);
        rig.refused(
            &format!("hedgerow theme new mine --from {name} --as floor"),
            cause,
        );
    }
}

/// The pixels at the top left of the tiles of a row of cells, as the places on the sheet that they come from.
fn drawn_from(rig: &Rig, paint: &str) -> Vec<(u8, u8)> {
    let (side, width) = (".".repeat(paint.len()), paint.len());
    rig.write(
        "a.ron",
        format!(r#"(format: 2, size: ({width}, 3), paint: ["{side}", "{paint}", "{side}"], theme: "mine")"#),
    );
    rig.ok("hedgerow export a.ron -o out.png");
    let pixels = rig.pixels("out.png");
    let row = pixels[4 * 4 * width..][..4 * width].iter().step_by(4);
    row.map(|pixel| (pixel[0], pixel[1])).collect()
}

#[test]
fn a_godot_tileset_is_read_with_its_margins_flips_and_tints() {
    let rig = Rig::new();
    rig.ok("mkdir -p game/art game/sets && touch game/project.godot");
    write_sheet(&rig, "game/art/a.png", 16, 12);
    rig.write(
        "game/sets/a.tres",
        include_str!("../../.fuzz/seeds/godot/four.tres"),
    );
    let run = rig.run("hedgerow theme new mine --from game/sets/a.tres");
    assert!(
        run.err
            .contains(r#"took the terrain "Hedge" (the first; --terrain also takes "Lawn")"#),
        "{}",
        run.err
    );
    rig.ok("hedgerow theme add mine --from game/sets/a.tres --terrain lawn --as floor");
    // The lawn is tinted to half of its red, and the hedge's right end is its left end mirrored.
    assert_eq!(drawn_from(&rig, ".##."), [(5, 1), (6, 1), (9, 1), (5, 1)]);
    assert!(rig.read("mine/terrains.ron").contains("ms: 250"));
}

#[test]
fn an_autotile_of_godot_3_is_read_from_a_scene() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 16, 12);
    rig.write("a.tscn", include_str!("../../.fuzz/seeds/godot/three.tscn"));
    rig.ok("hedgerow theme new mine --from a.tscn");
    let listed = rig.read("mine/terrains.ron");
    for tile in [
        "(mask: 8, at: (4, 0))",
        "(mask: 128, at: (8, 4), weight: 3000)",
    ] {
        assert!(listed.contains(tile), "{listed}");
    }
}

#[test]
fn a_tileset_in_json_turns_the_tiles_that_it_may() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 16, 12);
    rig.write("a.tsj", include_str!("../../.fuzz/seeds/tileset/wang.tsj"));
    rig.ok("hedgerow theme new mine --from a.tsj");
    // The one drawn corner, at (8, 0), has sand at its top right. The middle of the wall is where its four turns meet.
    let [_, wall, _] = drawn_from(&rig, ".#.")[..] else {
        panic!("there are three cells");
    };
    assert_eq!(wall, (10, 1));
}

#[test]
fn an_animation_reaches_every_export_of_tiles_with_its_pictures() {
    let rig = with_cases();
    let frames = [(48, 48), (16, 64)].map(|(x, y)| rig.pixels("plain.png")[64 * y + x]);
    for role in ["walls", "floor", "water"] {
        rig.ok(&format!(
            "rm -rf mine && hedgerow theme new mine --from animated-terrain.tsx --as {role}"
        ));
        let export = "hedgerow export two-shores.ron --theme mine -o";
        rig.ok(&format!(
            "for kind in tmj tmx ldtk tscn; do {export} a.$kind; done"
        ));
        let set = &rig.json("a.tmj")["tilesets"][0];
        let number = |value: &serde_json::Value| value.as_u64().unwrap() as usize;
        let (px, columns) = (number(&set["tilewidth"]), number(&set["columns"]));
        let sheet = rig.pixels(set["image"].as_str().unwrap());
        let tiles = set["tiles"].as_array().unwrap().iter();
        let animation = tiles
            .filter_map(|tile| tile["animation"].as_array())
            .next()
            .unwrap();
        let ids: Vec<usize> = animation
            .iter()
            .map(|frame| number(&frame["tileid"]))
            .collect();
        let shown = ids
            .iter()
            .map(|id| sheet[(id / columns * px) * columns * px + id % columns * px]);
        assert_eq!(Vec::from_iter(shown), frames, "{role}");
        assert!(
            rig.read("a.tmx")
                .contains(&format!(r#"<frame tileid="{}" duration="200"/>"#, ids[1]))
        );
        assert!(
            rig.read("a.ldtk")
                .contains(&format!(r#"\"tileid\":{}"#, ids[1]))
        );
        let godot = rig.ok("cat *.tres && rm *.tres");
        let [first, second] =
            [0, 1].map(|frame| format!("\n{}:{}/", ids[frame] % columns, ids[frame] / columns));
        assert!(
            godot.contains(&format!("{first}animation_frame_1/duration = 0.2"))
                && !godot.contains(&second)
        );
        let run = rig.run(&format!("{export} b.tmx --tiles baked"));
        assert!(
            run.err.contains("animated tiles stand still"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_godot_tileset_past_a_limit_is_refused() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 16, 12);
    let sample = include_str!("../../.fuzz/seeds/godot/four.tres");
    let many = |line: &dyn Fn(usize) -> String, count| (1..=count).map(line).collect::<String>();
    for (text, limit) in [
        (
            sample.replace("animation_columns = 1", "animation_frames_count = 1e9"),
            "limit of 256",
        ),
        (
            sample.replace("terrain_1/name", "terrain_4000000000/name"),
            "limit of 254",
        ),
        (
            sample.to_owned() + &many(&|n| format!("terrain_set_{n}/mode = 0\n"), 1000),
            "limit of 1,000",
        ),
        (
            format!(
                "{sample}{}[sub_resource id=1]",
                many(&|n| format!("sources/{n} = SubResource(1)\n"), 10_000)
            ),
            "limit of 10,000",
        ),
        (
            sample.replace(
                "diffuse_texture = ExtResource(\"1_a\")",
                "atlas = SubResource(\"lit\")",
            ),
            "not a picture's file",
        ),
    ] {
        rig.write("a.tres", text);
        rig.refused("hedgerow theme new mine --from a.tres", limit);
    }
}
