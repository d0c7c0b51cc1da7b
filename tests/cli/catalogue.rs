//! What levels generate, pinned as text in `tests/catalogue`. Users' seeds depend on it never changing.
//!
//! After adding or editing a file in `levels`, pin it with
//!
//!     INSTA_UPDATE=always cargo test --test cli catalogue::every_sample

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::rig::{Rig, project};

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

/// The values that are there, without the quotes of plain words.
fn words<const N: usize>(item: &Value, fields: [&str; N]) -> String {
    let word = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), |text| text.escape_debug().to_string())
    };
    let values = fields
        .iter()
        .map(|field| &item[field])
        .filter(|value| !value.is_null());
    values
        .map(word)
        .filter(|word| word != "{}")
        .collect::<Vec<_>>()
        .join(" ")
}

/// One seed of a level: its map with a letter a room, and then all that its export lists. Sentences are not pinned.
fn entry(rig: &Rig, level: &str) -> String {
    rig.ok(&format!(
        "hedgerow export {level} -o entry.json && hedgerow export {level} -o entry.plan.json"
    ));
    let (file, plan) = (rig.json("entry.json"), rig.json("entry.plan.json"));
    let letter = |room: usize| {
        char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[room % 52])
    };
    let mut lines = vec![format!("seed {}", file["seed"])];
    for (kinds, rooms) in list(&file["cells"]).zip(list(&file["room_of"])) {
        let symbol = |(kind, room): (&Value, &Value)| match room.as_u64() {
            Some(room) => letter(room as usize),
            None if kind == 2 => '=',
            None => '#',
        };
        lines.push(list(kinds).zip(list(rooms)).map(symbol).collect());
    }
    let room = |(index, room)| format!("{} {}", letter(index), words(room, ["id", "cells"]));
    lines.push(format!(
        "rooms: {}",
        list(&file["rooms"])
            .enumerate()
            .map(room)
            .collect::<Vec<_>>()
            .join(", ")
    ));
    let state = |door: &Value| if door["open"] == true { " open" } else { "" };
    lines.extend(
        list(&file["doors"])
            .map(|it| format!("door {}{}", words(it, ["cells", "kind", "key"]), state(it))),
    );
    lines.extend(
        list(&file["markers"])
            .map(|it| format!("marker {}", words(it, ["cell", "kind", "name", "props"]))),
    );
    lines.extend(list(&file["warnings"]).map(|it| format!("warning {}", words(it, ["code"]))));
    let metrics = BTreeSet::from_iter(
        file["metrics"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(a, b)| format!("{a} {b}")),
    );
    lines.push(format!("metrics: {}", Vec::from_iter(metrics).join(", ")));
    lines.push(plan_line(&plan));
    // The entries of format 1 levels were pinned before exports had the further fields.
    let level_file = level.split(' ').next().unwrap();
    if !rig.read(level_file).contains("format: 1,") {
        lines.extend(format_2_lines(&file));
    }
    lines.join("\n") + "\n"
}

/// What an export of format 2 adds.
fn format_2_lines(file: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for link in list(&file["links"]) {
        let fields = ["from", "to", "made", "broken", "length", "hall"];
        lines.push(format!("link {}", words(link, fields)));
    }
    for room in list(&file["rooms"]).filter(|room| !room["prefab"].is_null()) {
        let fields = ["id", "prefab", "turn", "origin", "tags"];
        lines.push(format!("prefab {}", words(room, fields)));
    }
    let doors = list(&file["doors"]).map(|door| words(door, ["width", "frame", "from"]));
    lines.push(format!("doors: {}", Vec::from_iter(doors).join(", ")));
    let markers = list(&file["markers"]).map(|it| words(it, ["room", "size", "solid", "fields"]));
    let markers = Vec::from_iter(markers).join(", ");
    for (name, text) in [
        ("markers' rooms, sizes and fields", markers),
        ("ground", file["ground"].to_string()),
        ("obstacles", file["obstacles"].to_string()),
    ] {
        lines.push(format!("{name}: CRC-32 {:08x}", checksum_of(&text)));
    }
    lines
}

fn checksum_of(text: &str) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    checksum.sum()
}

/// A plan is too long to read, so it is pinned by its checksum.
fn plan_line(plan: &Value) -> String {
    let (placements, mut checksum) = (
        || list(&plan["background"]).chain(list(&plan["caves"])),
        flate2::Crc::new(),
    );
    placements()
        .for_each(|it| checksum.update(words(it, ["sprite", "variant", "x", "y"]).as_bytes()));
    let flowers = placements().filter(|it| it["sprite"] == "flower").count();
    format!(
        "plan: {} sprites, {flowers} flowers, CRC-32 {:08x}",
        placements().count(),
        checksum.sum()
    )
}

#[track_caller]
fn is_pinned(folder: &str, name: &str, entries: String) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(project("tests/catalogue").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, entries));
}

fn stems(folder: &str, extension: &str) -> BTreeSet<String> {
    let names = fs::read_dir(project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter_map(|name| Some(name.strip_suffix(extension)?.to_owned()))
        .collect()
}

#[test]
fn every_sample_generates_what_is_pinned() {
    let (rig, samples) = (Rig::new(), stems("levels", ".ron"));
    samples
        .iter()
        .for_each(|name| is_pinned("levels", name, entry(&rig, &format!("{name}.ron"))));
    assert_eq!(
        stems("tests/catalogue/levels", ".snap"),
        samples,
        "delete the entries of levels that are gone"
    );
}

/// A change to this entry breaks format 1. Change the code back, not the entry.
#[test]
fn the_level_with_every_feature_generates_what_is_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-1/everything.ron");
    let seeds = (0..24)
        .chain([u32::MAX])
        .map(|seed| entry(&rig, &format!("everything.ron --seed {seed}")));
    is_pinned("", "everything", seeds.collect::<Vec<_>>().join("\n"));
}

/// A change to these entries breaks format 2. Change the code back, not the entries.
#[test]
fn the_levels_with_every_feature_of_format_2_generate_what_is_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-2");
    for (name, count) in [("everything", 12), ("keep", 4)] {
        let seeds = (0..count).chain([u32::MAX]);
        let entries = seeds.map(|seed| entry(&rig, &format!("format-2/{name}.ron --seed {seed}")));
        is_pinned("format-2", name, Vec::from_iter(entries).join("\n"));
    }
}

/// A change to these entries breaks format 3. Change the code back, not the entries.
#[test]
fn the_level_with_every_field_of_a_plan_generates_what_is_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-3");
    let floors = (0..3)
        .chain([u32::MAX])
        .flat_map(|seed| (1..=3).map(move |depth| (seed, depth)));
    let entries = floors.map(|(seed, depth)| {
        entry(
            &rig,
            &format!("format-3/plan.ron --seed {seed} --depth {depth}"),
        )
    });
    is_pinned("format-3", "plan", Vec::from_iter(entries).join("\n"));
}

/// The tiles of one seed, as a checksum for each layer.
fn tile_lines(rig: &Rig, level: &str) -> String {
    rig.ok(&format!("hedgerow export {level} -o entry.tmj"));
    let map = rig.json("entry.tmj");
    // A tile goes by its own tileset's id, so that the tilesets before it may grow.
    let tile = |gid: &Value| {
        let gid = gid.as_u64().unwrap();
        let (flips, id) = (gid >> 28, gid & 0x0fff_ffff);
        let firsts = list(&map["tilesets"]).map(|set| (set["firstgid"].as_u64().unwrap(), set));
        match firsts.filter(|(first, _)| *first <= id).last() {
            Some((first, set)) => format!("{}:{}:{flips} ", set["name"], id - first),
            None => "_ ".to_owned(),
        }
    };
    let line = |layer: &Value| {
        let checksum = checksum_of(&String::from_iter(list(&layer["data"]).map(tile)));
        format!("tiles of {}: CRC-32 {checksum:08x}\n", layer["name"])
    };
    let layers = list(&map["layers"]).filter(|layer| layer["type"] == "tilelayer");
    layers.map(line).collect()
}

/// A change to these entries breaks format 3. Change the code back, not the entries.
#[test]
fn the_run_with_a_kept_floor_generates_what_is_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-3/kept-floor");
    let entries = (1..=3).map(|depth| entry(&rig, &format!("kept-floor/run.ron --depth {depth}")));
    is_pinned("format-3", "kept-floor", Vec::from_iter(entries).join("\n"));
}

#[test]
fn the_level_with_every_tile_rule_and_object_generates_what_is_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-3");
    let entries = (0..6).chain([u32::MAX]).map(|seed| {
        let level = format!("format-3/everything.ron --seed {seed}");
        entry(&rig, &level) + &tile_lines(&rig, &level)
    });
    is_pinned("format-3", "everything", Vec::from_iter(entries).join("\n"));
}

/// The rules of the built-in castle decide users' tiles, so they are frozen too.
#[test]
fn the_castle_lays_the_tiles_that_are_pinned() {
    let rig = Rig::new();
    rig.fetch("tests/format-2/keep.ron");
    let levels = ["stronghold.ron", "keep.ron --theme castle"];
    let entries = levels.map(|level| format!("{level}\n{}", tile_lines(&rig, level)));
    is_pinned("format-3", "castle", entries.join("\n"));
}

/// Any change to a built-in kit, a new prefab too, changes what users' seeds draw from it.
#[test]
fn the_built_in_kits_are_frozen() {
    let rig = Rig::new();
    rig.fetch("assets/kits");
    let mut lines = String::new();
    for name in stems("assets/kits", ".ron") {
        let saved = rig.ok(&format!("hedgerow import kits/{name}.ron -o -"));
        let saved = saved.replacen("format: 3", "format: 2", 1);
        lines += &format!("{name}: CRC-32 {:08x}\n", checksum_of(&saved));
    }
    is_pinned("format-2", "kits", lines);
}
