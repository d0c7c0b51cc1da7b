//! Tiled, LDtk, donjon and Watabou.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use hedgerow_core::grid::Cell;

pub const INFINITE: &str = r#"<map orientation="orthogonal" width="99999" height="1" infinite="1">
    <layer name="a"><data encoding="csv">
    <chunk x="-2" y="-1" width="2" height="2">0,0,0,7</chunk><chunk x="0" y="1" width="2" height="1">0,7</chunk>
    </data></layer></map>"#;
pub const TILED_JSON: &str = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "layers": [
    {"type": "tilelayer", "name": "Ground", "data": [1, 1]}, {"type": "objectgroup", "name": "walls"},
    {"type": "group", "name": "g", "layers": [{"type": "tilelayer", "name": "Collision", "encoding": "base64",
     "chunks": [{"x": 4, "y": 4, "width": 3, "height": 1, "data": "AQAAAAAAAAABAAAA"}]}]}], "infinite": true}"#;
pub const WORLDS: &str = r#"{"jsonVersion": "1.5.3", "levels": [], "worlds": [{"identifier": "W", "levels": [
    {"identifier": "New", "layerInstances": [
        {"__identifier": "Water", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [0]},
        {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "intGridCsv": [2, 0, 1]}]},
    {"identifier": "Old", "layerInstances": [
        {"__identifier": "A", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "intGrid": [{"coordId": 2, "v": 0}]}]}]}]}"#;
const DONJON: &str = "\t\t\t\t\nSU\tF\tDSL\tF\t\nDT\t\t\tF\t\nF\tDPR\tDR\tSD\t\n";
pub const WATABOU: &str = r#"{"title": "Crypt", "rects": [{"x": -3, "y": -1, "w": 3, "h": 2}, {"x": 0, "y": 0, "w": 1, "h": 1},
    {"x": 1, "y": 0, "w": 2, "h": 2}, {"x": -4, "y": 0, "w": 1, "h": 1}, {"x": 3, "y": 1, "w": 1, "h": 1}],
    "doors": [{"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 5}, {"x": -4, "y": 0, "type": 3}, {"x": 3, "y": 1, "type": 8}],
    "notes": [{"text": "A rusty key.", "pos": {"x": -1.5, "y": -0.5}}]}"#;

fn tmx(layers: &[(&str, &str)]) -> String {
    let layers: String = layers
        .iter()
        .map(|(name, data)| format!("<layer name='{name}'>{data}</layer>\n"))
        .collect();
    format!(
        "<map orientation='orthogonal' width='3' height='1'><tileset source='gone.tsx'/>\n{layers}</map>"
    )
}

/// A map of a flipped tile, flags without a tile, and a plain tile, in each encoding.
pub fn encodings() -> Vec<String> {
    let bytes = [0x8000_0005_u32, 0xF000_0000, 2]
        .map(u32::to_le_bytes)
        .concat();
    let mut zlib = ZlibEncoder::new(vec![], Compression::fast());
    let mut gzip = GzEncoder::new(vec![], Compression::fast());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = compress_to_vec(&bytes[..], CompressionLevel::Fastest);
    let packed = [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
        ("", bytes),
    ];
    let packed = packed.map(|(compression, bytes)| {
        let text = base64::engine::general_purpose::STANDARD.encode(bytes);
        format!(
            "<data encoding='base64' compression='{compression}'>\n {}\n {}\n</data>",
            &text[..6],
            &text[6..]
        )
    });
    let plain = [
        "<data encoding='csv'>\n2147483653,&#10;4026531840,<!-- -->\"2.0\"\n</data>",
        "<data> <tile gid='2147483653'/> <tile/> <tile gid='2'></tile> </data>",
    ];
    packed
        .iter()
        .map(String::as_str)
        .chain(plain)
        .map(|data| tmx(&[("a", data)]))
        .collect()
}

#[test]
fn tiled_is_read_in_every_encoding() {
    for map in encodings() {
        reads("a.txt", &map, "#.#");
    }
    reads("a.tmx", INFINITE, "#../..#");
    reads("a.json", TILED_JSON, "#.#");
    reads("a.json layer Ground", TILED_JSON, "##");
    reads("a.tmx walls 5 tunnels 2", &encodings()[0], "#.=");
}

#[test]
fn a_tiled_layer_is_chosen_by_name_or_asked_for() {
    let [left, right] = [
        "<data encoding='csv'>1,0,0</data>",
        "<data encoding='csv'>0,0,1</data>",
    ];
    reads(
        "a.tmx",
        &tmx(&[("Ground", left), ("SOLID bits", right)]),
        "..#",
    );
    let map = tmx(&[("Walls", left), ("Walls", right), ("a &amp; b", left)]);
    asks("a.tmx", &map, Flag::Layer, &["Walls#1", "Walls#2", "a & b"]);
    asks(
        "a.tmx layer Walls",
        &map,
        Flag::Layer,
        &["Walls#1", "Walls#2", "a & b"],
    );
    reads("a.tmx layer Walls#2", &map, "..#");
    refuses("a.tmx level 1", &map, "--level does not apply");
}

#[test]
fn a_tiled_map_that_cannot_be_read_says_why() {
    let map = |tiles: &str| tmx(&[("a", &format!("<data encoding='csv'>{tiles}</data>"))]);
    refuses(
        "a.tmx",
        &map("1,0"),
        "line 2: layer \"a\": it has 2 tiles, and 3×1 needs 3",
    );
    refuses("a.tmx", &map("1,0,1,1"), "more tiles than");
    refuses("a.tmx", &map("1,x,1"), "in row 1, column 2, \"x\" is not");
    refuses(
        "a.tmx",
        &map("1,0,1").replace("orthogonal", "isometric"),
        "only orthogonal",
    );
    refuses("a.tmx", &tmx(&[]), "there is no tile layer");
    refuses("a.tmx", &INFINITE.replace('7', "0"), "it has no tiles");
    refuses("a.tsx", "<tileset/>", "this XML is a <tileset>");
}

#[test]
fn ldtk_is_read_from_worlds_and_old_versions() {
    asks("a.ldtk", WORLDS, Flag::Level, &["W/New", "W/Old"]);
    reads("a.ldtk level New", WORLDS, "#.#");
    reads("a.ldtk level New walls 1", WORLDS, "..#");
    reads("a.ldtk level 2", WORLDS, "../#.");
    asks(
        "a.ldtk level 1 layer Lava",
        WORLDS,
        Flag::Layer,
        &["Water", "Walls"],
    );
    refuses(
        "a.ldtk level 1",
        &WORLDS.replace("2, 0, 1", "2, 0"),
        "line 4: intGridCsv has 2 values",
    );
}

fn door_kinds(level: &Level) -> Vec<&'static str> {
    level
        .generate(0)
        .doors()
        .iter()
        .map(|door| door.kind.name())
        .collect()
}

#[test]
fn donjon_keeps_its_rock_rooms_and_doors() {
    let level = import("a.txt", DONJON).0;
    assert_eq!(paint(&level), "#####/....#/.##.#/....#");
    assert_eq!(door_kinds(&level), ["door", "secret", "door", "door"]);
    let snapshot = hedgerow_testing::snapshot(&level);
    assert_eq!(
        (snapshot.layout.exit(), snapshot.warnings.len()),
        (Some(Cell::new(3, 3)), 0)
    );
    reads(
        "a.csv",
        &format!("My dungeon,,,,\n{}", DONJON.replace('\t', ",")),
        &paint(&level),
    );
    reads("a.txt", &format!("```\n{DONJON}```\n"), &paint(&level));
    refuses(
        "a.txt",
        &DONJON.replace("DT", "DX"),
        "line 3: \"DX\" in column 1",
    );
}

#[test]
fn a_door_within_one_room_gets_a_room_of_its_own() {
    let level = import("a.txt", "F\tDSR\tF\nF\t\tF\nF\tF\tF").0;
    assert_eq!(
        (level.graph.rooms.len(), door_kinds(&level)),
        (2, vec!["archway", "secret"])
    );
}

#[test]
fn watabou_gets_a_margin_its_lock_and_its_key() {
    let level = import("a.json", WATABOU).0;
    assert_eq!(
        paint(&level),
        "##########/##...#####/#.......##/######...#/##########"
    );
    assert_eq!(
        (level.name(), level.graph.rooms.len(), door_kinds(&level)),
        ("Crypt", 2, vec!["locked"])
    );
    let snapshot = hedgerow_testing::snapshot(&level);
    assert_eq!(
        (snapshot.layout.exit(), snapshot.warnings.len()),
        (Some(Cell::new(8, 3)), 0)
    );
}

#[test]
fn watabou_locks_nothing_where_there_is_no_key() {
    let (level, line) = import("a.json", &WATABOU.replace("rusty key", "keyhole"));
    assert_eq!(door_kinds(&level), ["door"]);
    assert!(line.ends_with("left 1 door of type 5 unlocked, as no note tells of a key"));
}

#[test]
fn donjon_json_is_read_by_its_own_table_of_bits() {
    let map = r#"{"cell_bit": {"room": 1, "corridor": 2, "arch": 4, "locked": 8, "perimeter": 16},
        "cells": [[16, 2, 6, 1, 10, 2, 0]]}"#;
    let level = import("a.json", map).0;
    assert_eq!(paint(&level), "#.....#");
    assert_eq!(door_kinds(&level), ["archway", "door"]);
}
