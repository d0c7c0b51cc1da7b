//! The limits on users' tiles, rules and objects, and on the zips that hold them.

use std::fs::File;
use std::io::{self, Read};

use super::past::{is_refused, refuses};
use super::*;
use crate::rig::Rig;

const TILESET: &str =
    r#"(name: "set", tile_px: (8, 8), sheet: (picture: "set.png", size: (8192, 8192))),"#;

fn layer(rows: &str) -> String {
    format!(r#"(name: "a", cell_px: (8, 8), tileset: "set", rows: [{rows}]),"#)
}

#[test]
fn too_many_tile_layers_or_tiles() {
    let layers = |layers: String| {
        level(
            4096,
            &format!("tilesets: [{TILESET}], tile_layers: [{layers}]"),
        )
    };
    is_refused(layers(bulk(&layer(""))), "256");
    is_refused(layers(layer(&bulk("\"\","))), "4096");
    is_refused(layers(layer(&format!("{:?}", bulk("1 ")))), "4096");
    is_refused(layers(layer(&format!("\"{}1\"", bulk("1+")))), "64");
    is_refused(layers(layer("\"1@4097,0\"")), "4096");
    is_refused(
        level(9, &format!("tilesets: [{}]", bulk(TILESET))),
        "10,000",
    );
    let vast = TILESET.replace("8192, 8192", "65536, 65536");
    is_refused(level(9, &format!("tilesets: [{vast}]")), "limit");
}

#[test]
fn too_many_different_tiles() {
    let row = |y: usize| {
        let words = (0..4096).map(|x| format!("{}@{y},0 ", x + 1));
        format!("{:?}", String::from_iter(words).trim_end())
    };
    let layer = layer(&numbered(BULK >> 16, row));
    is_refused(
        level(
            4096,
            &format!("tilesets: [{TILESET}], tile_layers: [{layer}]"),
        ),
        "1,000,000",
    );
}

#[test]
fn too_many_touch_ups_points_or_former_names() {
    let touch_ups = bulk(r#"(number: 1, cells: ["."]),"#);
    let room = format!(r#"rooms: [(id: "a", shape: Cave(cells: 1), touch_ups: [{touch_ups}])]"#);
    is_refused(level(9, &room), "limit");
    let marker = |fields: String| {
        level(
            9,
            &format!("markers: [(kind: Rat, place: At(1, 1), {fields})]"),
        )
    };
    is_refused(
        marker(format!(
            "figure: (shape: Path, points: [{}])",
            bulk("(1,1),")
        )),
        "limit",
    );
    is_refused(
        marker(format!("props: {{\"a\": [{}]}}", bulk("1,"))),
        "limit",
    );
    let nested = format!("{}1{}", "[".repeat(17), "]".repeat(17));
    is_refused(marker(format!("props: {{\"a\": {nested}}}")), "16");
    let renamed = bulk(r#"(of: Prefab, was: "a", now: "b"),"#);
    is_refused(level(9, &format!("renamed: [{renamed}]")), "10,000");
}

#[test]
fn too_many_rules_or_layers_of_them() {
    let rig = Rig::new();
    rig.write("level.ron", level(9, r#"theme: "art""#));
    rig.ok("mkdir art");
    rig.write("art/theme.ron", "(format: 3, cell_px: 8)");
    let layer = |rules: &str| format!(r#"(name: "a", groups: [(name: "g", rules: [{rules}])]),"#);
    let rule = r#"(id: 1, tiles: ["1"]),"#;
    let fill = |item: &str| item.repeat((15 << 20) / item.len());
    let with_tiles = |tiles: &str| layer(&format!("(id: 1, tiles: [{tiles}])"));
    for (layers, limit) in [
        (layer(&bulk(rule)), "16 MiB"),
        (layer(&fill(rule)), "10,000"),
        (fill(&layer("")), "64"),
        (layer(&rule.repeat(10_000)).repeat(64), "10,000"),
        (with_tiles(&"\"1\",".repeat(4097)), "4,096"),
        (with_tiles(&fill("\"1\",")), "1,000,000"),
        (with_tiles(&fill("\"\",")), "1,000,000"),
        (with_tiles(&format!("{:?}", fill("1 "))), "1,000,000"),
    ] {
        let rules = format!("(format: 3, cell_px: 8, tilesets: [{TILESET}], layers: [{layers}])");
        rig.write("art/rules.ron", rules);
        refuses(&rig, "export level.ron -o a.png", "./art/rules.ron", limit);
    }
}

#[test]
fn too_large_an_example_or_a_room() {
    let rig = Rig::new();
    rig.fetch("tests/rooms/four.png");
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
        <image source="four.png" width="64" height="16"/></tileset>"#;
    let layer = |name, cells: String| {
        format!(
            r#"<layer name="{name}" width="2048" height="2048"><data encoding="csv">{cells}0</data></layer>"#
        )
    };
    let floor = layer("Floor", "1,".repeat(2048 * 2048 - 1));
    let walls = layer("Walls", "2,0,0,".repeat(2048 * 2048 / 3));
    let map = format!(
        r#"<map width="2048" height="2048" tilewidth="16" tileheight="16">{tileset}{floor}{walls}</map>"#
    );
    rig.write("vast.tmx", map);
    refuses(&rig, "theme new art --from vast.tmx", "vast.tmx", "262,144");
    rig.refused(
        &format!("{IN_A_GIBIBYTE}; hedgerow import vast.tmx --prefabs -o kit.ron"),
        r#"vast.tmx: left out "vast": this prefab is 2048×2048, and the limit is 256×256"#,
    );
}

#[test]
fn a_zip_that_blows_up() {
    let rig = Rig::new();
    let mut zip = zip::ZipWriter::new(File::create(rig.path("run.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    zip.start_file("top.ron", options).unwrap();
    io::copy(&mut io::repeat(b' ').take(1100 << 20), &mut zip).unwrap();
    zip.finish().unwrap();
    refuses(&rig, "check run.zip", "run.zip/top.ron", "256 MiB");

    // The same zip, whose directory claims that the file is small.
    let mut bytes = std::fs::read(rig.path("run.zip")).unwrap();
    let entry = bytes
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&9_u32.to_le_bytes());
    rig.write("run.zip", bytes);
    refuses(&rig, "check run.zip", "run.zip/top.ron", "");
}
