//! What Tiled and LDtk files themselves say is solid.

use std::fs;

use super::*;
use hedgerow_core::layout::CellKind;

pub const COLLIDES: &str = r#"<properties><property name="collides" value="true"/></properties>"#;

/// A map of 10 px tiles.
pub fn tmx(width: usize, height: usize, content: &str) -> String {
    format!("<map width='{width}' height='{height}' tilewidth='10' tileheight='10'>{content}</map>")
}

pub fn layer(name: &str, gids: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{gids}</data></layer>")
}

/// Marks gid 2.
pub fn tileset(mark: &str) -> String {
    format!("<tileset firstgid='1'><tile id='1'>{mark}</tile></tileset>")
}

pub fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

#[track_caller]
pub fn says(call: &str, text: &str, words: &str) {
    let line = import(call, text).1;
    assert!(line.contains(words), "{line}");
}

#[test]
fn marked_tiles_are_wall_however_the_mark_is_spelled() {
    let map = |mark: &str| tmx(3, 1, &(tileset(mark) + &layer("Ground", "1,2,0")));
    for mark in [
        property("collides", "true"),
        property("isSolid", "1"),
        property("ge_collide", "true"),
        property("Blocked", ""),
        property("walkable", "false"),
        property("type", "wall"),
        "<objectgroup><object width='4' height='4'/></objectgroup>".to_owned(),
    ] {
        reads("a.tmx", &map(&mark), ".#.");
    }
    reads("a.tmx", &map(&property("walkable", "true")), "#.#");
    for other in [property("collides", "false"), property("wallColour", "red")] {
        reads("a.tmx", &map(&other), "##.");
        says(
            "a.tmx",
            &map(&other),
            "wall = any tile, 1 floor cell; assumed",
        );
    }
}

#[test]
fn marks_count_in_all_layers_or_in_those_named() {
    let layers = layer("Ground", "1,2,1,1")
        + &layer("Props", "0,0,2147483650,3")
        + &layer("Moss", "3,0,0,0");
    let map = tmx(4, 1, &(tileset(COLLIDES) + &layers));
    reads("a.tmx", &map, ".##.");
    says(
        "a.tmx",
        &map,
        r#"layers "Ground" and "Props", wall = tiles marked "collides""#,
    );
    reads("a.tmx layer Props", &map, "..#.");
    reads("a.tmx layer Moss layer Ground", &map, "##..");
    reads("a.tmx layer Props walls any", &map, "..##");
    reads("a.tmx layer Props walls 3-9", &map, "...#");
}

#[test]
fn tiled_json_marks_tiles_in_its_old_and_new_ways() {
    for tileset in [
        r#""tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#,
        r#""tileproperties": {"1": {"collides": true}}"#,
        r#""tiles": {"1": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}"#,
    ] {
        let map = format!(
            r#"{{"width": 2, "height": 1, "tilesets": [{{"firstgid": 5, {tileset}}}], "layers": [{{"data": [5, 6]}}]}}"#
        );
        reads("a.json", &map, ".#");
    }
}

#[test]
fn an_external_tileset_is_read_or_said_to_be_missing() {
    let folder = tempfile::tempdir().unwrap();
    let call = folder.path().join("a.tmx").display().to_string();
    let map = |file: &str| {
        tmx(
            3,
            1,
            &format!(
                "<tileset firstgid='1' source='{file}'/>{}",
                layer("A", "1,2,0")
            ),
        )
    };
    reads(&call, &map("a.tsx"), "##.");
    says(&call, &map("a.tsx"), r#"the tileset "a.tsx" is missing"#);
    fs::write(folder.path().join("a.tsx"), tileset(COLLIDES)).unwrap();
    fs::write(
        folder.path().join("a.tsj"),
        r#"{"tiles": [{"id": 0, "type": "Wall"}]}"#,
    )
    .unwrap();
    fs::write(folder.path().join("b.tsx"), "<tileset>\n<tile").unwrap();
    reads(&call, &map("a.tsx"), ".#.");
    reads(&call, &map(".\\a.tsj"), "#..");
    refuses(&call, &map("b.tsx"), "b.tsx:2: this is not valid XML");
}

#[test]
fn a_cell_is_wall_if_its_centre_is_in_a_shape() {
    let map = |offset: u32, object: &str| {
        let objects = format!(
            "<objectgroup name='Obstacles' offsetx='{offset}'><object {object}</object></objectgroup>"
        );
        tmx(
            4,
            4,
            &format!("<group name='g' offsety='{offset}'>{objects}</group>"),
        )
    };
    for (offset, object, expected) in [
        (
            0,
            "x='6' y='4' width='28' height='10'>",
            ".##./..../..../....",
        ),
        (10, "width='20' height='10'>", "..../.##./..../...."),
        (
            0,
            "x='10' width='30' height='10' rotation='90'>",
            "#.../#.../#.../....",
        ),
        (
            0,
            "width='40' height='40'><ellipse/>",
            ".##./####/####/.##.",
        ),
        (
            0,
            "x='40' width='40' height='10' rotation='90'><ellipse/>",
            "...#/...#/...#/...#",
        ),
        (
            0,
            "><polygon points='0,0 32,0 0,32'/>",
            "###./##../#.../....",
        ),
        (
            0,
            "gid='1' y='20' width='10' height='10'>",
            "..../#.../..../....",
        ),
    ] {
        reads("a.tmx", &map(offset, object), expected);
    }
}

#[test]
fn marked_tiles_outweigh_shapes_and_the_line_names_both() {
    let objects = "<objectgroup name='Walls'><object width='10' height='10'/></objectgroup>";
    let map = tmx(2, 1, &(tileset(COLLIDES) + &layer("A", "1,2") + objects));
    reads("a.tmx", &map, ".#");
    says(
        "a.tmx",
        &map,
        r#"kept 1 object; took no wall from object layer "Walls""#,
    );
    reads("a.tmx layer Walls", &map, "#.");
    reads("a.tmx layer Walls layer A", &map, "##");
}

#[test]
fn a_lone_full_layer_is_refused_with_its_tiles() {
    let map = tmx(3, 1, &layer("A", "7,1,7"));
    refuses("a.tmx", &map, "1 (1 cell) and 7 (2 cells)");
    asks("a.tmx", &map, Flag::Walls, &["1", "7", "any"]);
    reads("a.tmx walls any", &map, "###");
    reads("a.tmx layer A", &map, "###");
}

/// A project whose one row of cells is unset and then holds each of the values, which are listed backwards.
fn ldtk(names: [&str; 3]) -> String {
    let [one, two, three] = names;
    format!(
        r#"{{"defs": {{"layers": [{{"identifier": "Grid", "intGridValues": [{{"value": 3, "identifier": "{three}"}},
            {{"value": 2, "identifier": "{two}"}}, {{"value": 1, "identifier": "{one}"}}]}}]}},
        "levels": [{{"identifier": "A", "layerInstances": [
            {{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "intGridCsv": [0, 1, 2, 3]}}]}}]}}"#
    )
}

#[test]
fn ldtk_values_are_read_by_their_names() {
    let cave = ldtk(["dirt", "Ladder", "water"]);
    // A second value that is wall is a ground that blocks, so these go by what the level grows.
    let reads = |call: &str, text: &str, expected: &str| {
        let layout = import(call, text).0.generate(0);
        let letter = |cell| match layout.kind(cell) {
            CellKind::Floor => '.',
            CellKind::Wall => '#',
            CellKind::Tunnel => '=',
        };
        assert_eq!(
            String::from_iter(layout.size().area().cells().map(letter)),
            expected,
            "{call}"
        );
    };
    reads("a.ldtk", &cave, ".#.#");
    says(
        "a.ldtk",
        &cave,
        r#"wall = "dirt", "water", 2 floor cells; assumed"#,
    );
    let house = ldtk(["stone_floor", "ladder", "walls"]);
    reads("a.ldtk", &house, "#..#");
    reads("a.ldtk walls any", &house, ".###");
    reads("a.ldtk walls Walls,0 tunnels ladder", &house, "#.=#");
    reads("a.ldtk walls 1-2", &house, ".##.");
    refuses(
        "a.ldtk walls lava",
        &house,
        r#"called "lava"; there are "ladder""#,
    );
}

#[test]
fn a_single_ldtk_level_finds_its_names_in_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let level = r#"{"layerInstances": [{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1]}]}"#;
    fs::create_dir(folder.path().join("game")).unwrap();
    let call = folder.path().join("game/A.ldtkl").display().to_string();
    says(
        &call,
        level,
        "its project, which names its values, is missing",
    );
    fs::write(folder.path().join("game.ldtk"), ldtk(["floor", "b", "c"])).unwrap();
    reads(&call, level, "#.");
    reads(&call.replace("A.ldtkl", "A.LDTKL"), level, "#.");
}

#[test]
fn ldtk_without_an_int_grid_takes_tiles_or_entities() {
    let project = include_str!("../../../../.fuzz/seeds/ldtk/things.ldtk");
    asks("a.ldtk", project, Flag::Layer, &["Rock", "Things"]);
    reads("a.ldtk layer Rock", project, ".#/..");
    reads("a.ldtk layer Things", project, "##../##../....");
    reads("a.ldtk walls Hero", project, "...#/..../....");
    reads("a.ldtk layer Things walls any", project, "##.#/##../....");
    reads("a.ldtk layer Things layer Rock", project, "##/..");
}
