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
    lines.join("\n") + "\n"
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
