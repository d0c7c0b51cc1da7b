//! The files in `tests/format-2` are as version 1.1 read and wrote them. Every later one must open them unchanged.

use serde_json::Value;

use crate::rig::{Rig, assert_holds, forget_version, in_newest_format};

fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/format-2");
    rig
}

/// It is written beside the level, since its paths lead from where it lies.
fn exported(rig: &Rig, name: &str) -> Value {
    rig.ok(&format!(
        "hedgerow export format-2/{name} -o format-2/new.json"
    ));
    rig.json("format-2/new.json")
}

#[test]
fn a_level_gives_the_export_that_it_gave() {
    let rig = rig();
    let mut old = rig.json("format-2/everything.json");
    forget_version(&mut old);
    assert_holds(&exported(&rig, "everything.ron"), &old);
    assert_holds(&exported(&rig, "everything.packed.ron"), &old);
    let verdict = rig.ok("hedgerow check format-2/everything.ron");
    assert!(verdict.contains("ok: 5 checks"), "{verdict}");
}

#[test]
fn levels_and_kits_are_saved_as_they_were() {
    let rig = rig();
    for (read, saved) in [
        ("everything.ron", "everything.ron"),
        ("kit.ron", "kit.ron"),
        ("by-hand.ron", "by-hand.saved.ron"),
    ] {
        assert_eq!(
            rig.ok(&format!("cd format-2 && hedgerow import {read} -o -")),
            in_newest_format(&rig.read(&format!("format-2/{saved}")))
        );
    }
}

#[test]
fn exports_come_back_and_are_won_as_they_were() {
    let rig = rig();
    let old = rig.json("format-2/everything.json");
    let moves = rig.read("format-2/everything.moves");
    for name in ["everything.json", "everything.baked.ron"] {
        let new = exported(&rig, name);
        for field in ["name", "cells", "room_of", "ground", "obstacles", "doors"] {
            assert_holds(&new[field], &old[field]);
        }
        let end = rig.ok(&format!("hedgerow play format-2/{name} --moves {moves}"));
        assert!(end.contains(r#""won":true"#), "{name}: {end}");
    }
    for name in ["by-hand.tmx", "by-hand.tmj", "by-hand.ldtk"] {
        assert_eq!(
            exported(&rig, name)["cells"],
            exported(&rig, "by-hand.ron")["cells"],
            "{name}"
        );
    }
}

#[test]
fn a_theme_with_terrains_draws_what_it_drew() {
    let rig = rig();
    rig.ok("hedgerow export format-2/by-hand.ron --theme format-2/theme --no-markers -o new.png");
    assert!(rig.pixels("new.png") == rig.pixels("format-2/by-hand.png"));
}
