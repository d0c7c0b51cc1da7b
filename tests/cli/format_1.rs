//! The files in `tests/format-1` are as the first release read and wrote them. Every later one must open them unchanged.

use serde_json::Value;

use crate::rig::{Rig, assert_holds, forget_version, in_newest_format};

fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/format-1");
    rig
}

fn exported(rig: &Rig, name: &str) -> Value {
    serde_json::from_str(&rig.ok(&format!("hedgerow export format-1/{name} -o -"))).unwrap()
}

#[test]
fn a_level_gives_the_export_that_it_gave() {
    let rig = rig();
    let mut old = rig.json("format-1/everything.json");
    forget_version(&mut old);
    assert_holds(&exported(&rig, "everything.ron"), &old);
    assert!(
        rig.ok("hedgerow check format-1/everything.ron")
            .contains("ok: 6 checks")
    );
}

#[test]
fn a_level_is_saved_as_it_was() {
    let rig = rig();
    assert_eq!(
        rig.ok("hedgerow import format-1/everything.ron -o -"),
        in_newest_format(&rig.read("format-1/everything.ron"))
    );
}

#[test]
fn a_level_typed_by_hand_has_the_same_defaults() {
    let rig = rig();
    assert_eq!(
        rig.ok("hedgerow import format-1/by-hand.ron -o -"),
        in_newest_format(&rig.read("format-1/by-hand.saved.ron"))
    );
}

#[test]
fn exports_come_back() {
    let rig = rig();
    let old = rig.json("format-1/everything.json");
    for name in ["everything.json", "everything.baked.ron"] {
        let new = exported(&rig, name);
        for field in [
            "name",
            "seed",
            "decor_seed",
            "theme",
            "flowers",
            "offset",
            "room_of",
            "doors",
            "markers",
        ] {
            assert_holds(&new[field], &old[field]);
        }
        assert!(
            rig.ok(&format!("hedgerow play format-1/{name} --moves RD"))
                .starts_with(r#"{"cell":[2,2]"#)
        );
    }
    for name in ["by-hand.tmx", "by-hand.ldtk"] {
        assert_eq!(
            exported(&rig, name)["cells"],
            exported(&rig, "by-hand.ron")["cells"],
            "{name}"
        );
    }
}

#[test]
fn a_theme_keeps_its_size_and_sprites() {
    let rig = rig();
    rig.write(
        "wall.ron",
        r#"(format: 1, size: (1, 1), theme: "format-1/theme")"#,
    );
    rig.ok("hedgerow export wall.ron --cell-px 2 -o wall.png");
    let sheet = rig.pixels("format-1/theme/sheet.png");
    let wall = rig.pixels("wall.png");
    assert!(
        wall.len() == 4 && wall.iter().all(|pixel| sheet[..2].contains(pixel)),
        "{wall:?} is not of {sheet:?}"
    );
}

/// The pictures in `tests/first-release` were made before themes had grounds and things.
#[test]
fn a_theme_of_the_first_release_draws_what_it_drew() {
    let rig = rig();
    rig.fetch("tests/first-release");
    rig.fetch("assets/first-release/dungeon");
    for (theme, drawn) in [("dungeon/", "whole"), ("first-release/sparse", "sparse")] {
        let level = rig.read("first-release/level.ron").replace("THEME", theme);
        rig.write("level.ron", level);
        rig.ok("hedgerow export level.ron --no-markers --cell-px 40 -o map.png");
        let old = rig.pixels(&format!("first-release/{drawn}.png"));
        assert!(rig.pixels("map.png") == old, "{theme}");

        rig.ok("hedgerow play level.ron --moves R --screenshot play.png");
        let old = rig.pixels(&format!("first-release/{drawn}-play.png"));
        // The last rows list the keys, of which there are more now.
        let above_help = 1280 * 680;
        assert!(
            rig.pixels("play.png")[..above_help] == old[..above_help],
            "{theme}"
        );
    }
}
