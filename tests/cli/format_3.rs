//! The files in `tests/format-3` are as version 2.0 read and wrote them. Every later one must open them unchanged.

use serde_json::Value;

use crate::rig::{Rig, assert_holds, forget_version, in_newest_format};

fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/format-3");
    rig
}

/// It is written beside the level, since its paths lead from where it lies.
fn exported(rig: &Rig, level: &str) -> Value {
    rig.ok(&format!(
        "hedgerow export format-3/{level} -o format-3/new.json"
    ));
    rig.json("format-3/new.json")
}

#[test]
fn a_level_gives_the_export_that_it_gave() {
    let rig = rig();
    for (level, export) in [
        ("everything.ron", "everything.json"),
        ("everything.packed.ron", "everything.json"),
        ("plan.ron", "plan.json"),
    ] {
        let mut old = rig.json(&format!("format-3/{export}"));
        forget_version(&mut old);
        assert_holds(&exported(&rig, level), &old);
    }
    let verdict = rig.ok("hedgerow check format-3/everything.ron --run");
    assert!(verdict.contains("ok: 7 checks"), "{verdict}");
}

#[test]
fn levels_and_kits_are_saved_as_they_were() {
    let rig = rig();
    for (name, saved) in [
        ("everything.ron", "everything.saved.ron"),
        ("kit.ron", "kit.ron"),
        ("plan.ron", "plan.saved.ron"),
    ] {
        assert_eq!(
            rig.ok(&format!("cd format-3 && hedgerow import {name} -o -")),
            in_newest_format(&rig.read(&format!("format-3/{saved}")))
        );
    }
}

#[test]
fn kits_and_themes_are_still_in_step_with_their_sources() {
    let rig = rig();
    rig.ok("cp -r format-3 before && hedgerow sync format-3/kit.ron format-3/everything.ron");
    rig.ok("diff -r before format-3");
}

#[test]
fn exports_come_back_and_are_won_as_they_were() {
    let rig = rig();
    let old = rig.json("format-3/everything.json");
    let moves = rig.read("format-3/everything.moves");
    for name in ["everything.json", "everything.baked.ron"] {
        let new = exported(&rig, name);
        for field in ["name", "cells", "room_of", "ground", "obstacles", "doors"] {
            assert_holds(&new[field], &old[field]);
        }
        let end = rig.ok(&format!("hedgerow play format-3/{name} --moves {moves}"));
        assert!(end.contains(r#""won":true"#), "{name}: {end}");
    }
    for name in [
        "out/everything.tmx",
        "out/everything.tmj",
        "out/everything.ldtk",
    ] {
        assert_eq!(exported(&rig, name)["cells"], old["cells"], "{name}");
    }
}

#[test]
fn a_theme_of_rules_draws_what_it_drew_from_a_folder_and_from_a_zip() {
    let rig = rig();
    for level in ["everything.ron", "everything.zip"] {
        rig.ok(&format!(
            "hedgerow export format-3/{level} --no-markers -o new.png"
        ));
        assert!(
            rig.pixels("new.png") == rig.pixels("format-3/everything.png"),
            "{level}"
        );
    }
}
