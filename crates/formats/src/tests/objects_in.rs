//! An artist's objects and entities become markers.

use std::fs;

use super::import;
use hedgerow_core::analysis::Report;
use hedgerow_core::level::Level;

/// The markers as a level's file has them.
fn listed(level: &Level) -> Vec<String> {
    level
        .graph
        .markers
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn tmx(more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
        <layer name="Walls" width="4" height="3"><data encoding="csv">1,1,1,1,1,0,0,1,1,1,1,1</data></layer>{more}</map>"#
    )
}

const EXPECTED: [&str; 4] = [
    r##"(kind: Custom("lever"), name: "a <b>", place: At(1, 1), opens: "vault", figure: (shape: Point, offset: (0.5, 0.375), layer: "Things"), props: {"far": None, "hp": 5, "note": "two\nlines", "on": true, "side": (enum: "Side", value: "North"), "sound": (file: "a.ogg"), "speed": 1.5, "stats": (class: "Stats", members: {"level": 2}), "target": (marker: "2"), "tint": (colour: "#ff880080")})"##,
    r#"(kind: Custom("path"), id: "2", place: At(0, 0), figure: (shape: Path, offset: (0.25, 0.5), points: [(0, 0), (2, -0.5)], layer: "Things"))"#,
    r#"(kind: Custom(""), place: At(1, 2), figure: (shape: Rect, offset: (-0.5, -0.5), size: (2, 1), rotation: 90, layer: "Things", hidden: true))"#,
    r#"(kind: Custom("sign"), place: At(3, 2), figure: (shape: Rect, offset: (6, -0.5), size: (1, 1), layer: "Things", font: (size: 1)), props: {"text": "Keep out"})"#,
];

#[test]
fn tiled_objects_keep_their_names_shapes_and_typed_properties() {
    let xml = tmx(r##"<objectgroup name="Things">
        <object id="1" name="a &lt;b&gt;" type="lever" x="24" y="22"><properties>
         <property name="opens" value="vault"/><property name="hp" type="int" value="5"/>
         <property name="speed" type="float" value="1.5"/><property name="on" type="bool" value="true"/>
         <property name="tint" type="color" value="#80ff8800"/><property name="sound" type="file" value="a.ogg"/>
         <property name="side" propertytype="Side" value="North"/><property name="target" type="object" value="2"/>
         <property name="far" type="object" value="77"/><property name="note">two&#10;lines</property>
         <property name="stats" type="class" propertytype="Stats"><properties><property name="level" type="int" value="2"/></properties></property>
        </properties><point/></object>
        <object id="2" class="path" x="4" y="8"><polyline points="0,0 32,-8"/></object>
        <object id="3" x="32" y="16" width="32" height="16" rotation="90" visible="0"/>
        <object id="4" type="sign" x="144" y="24" width="16" height="16"><text>Keep out</text></object>
        </objectgroup>"##);
    let json = r##"{"orientation":"orthogonal","width":4,"height":3,"tilewidth":16,"tileheight":16,"layers":[
        {"type":"tilelayer","name":"Walls","data":[1,1,1,1,1,0,0,1,1,1,1,1]},{"type":"objectgroup","name":"Things","objects":[
        {"id":1,"name":"a <b>","type":"lever","x":24,"y":22,"point":true,"properties":[
         {"name":"opens","type":"string","value":"vault"},{"name":"hp","type":"int","value":5},
         {"name":"speed","type":"float","value":1.5},{"name":"on","type":"bool","value":true},
         {"name":"tint","type":"color","value":"#80ff8800"},{"name":"sound","type":"file","value":"a.ogg"},
         {"name":"side","type":"string","propertytype":"Side","value":"North"},{"name":"target","type":"object","value":2},
         {"name":"far","type":"object","value":77},{"name":"note","type":"string","value":"two\nlines"},
         {"name":"stats","type":"class","propertytype":"Stats","value":{"level":2}}]},
        {"id":2,"class":"path","x":4,"y":8,"polyline":[{"x":0,"y":0},{"x":32,"y":-8}]},
        {"id":3,"name":"","type":"","x":32,"y":16,"width":32,"height":16,"rotation":90,"visible":false},
        {"id":4,"type":"sign","x":144,"y":24,"width":16,"height":16,"text":{"text":"Keep out"}}]}]}"##;
    for (call, text) in [("a.tmx", &*xml), ("a.tmj", json)] {
        let (level, reading) = import(call, text);
        assert_eq!(listed(&level), EXPECTED, "{call}");
        assert!(reading.contains("kept 4 objects"), "{reading}");
        let report = Report::of(level.grown());
        assert_eq!(
            (report.layout().markers().len(), &report.warnings),
            (4, &vec![])
        );
    }
}

#[test]
fn a_tile_object_has_its_tile_and_what_its_template_and_its_tile_say() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let sheet = hedgerow_art::theme::Picture::filled(32, 32, [9, 9, 9, 255]);
    let mut png = Vec::new();
    sheet.write_png(&mut png).unwrap();
    write("set.png", &png);
    write(
        "set.tsx",
        br#"<tileset name="set" tilewidth="16" tileheight="16"><image source="set.png"/>
        <tile id="3" type="ghost"><properties><property name="hp" type="int" value="1"/><property name="undead" type="bool" value="true"/></properties></tile></tileset>"#,
    );
    write(
        "ghost.tx",
        br#"<template><tileset firstgid="1" source="set.tsx"/><object name="pale" gid="4" width="16" height="16">
        <properties><property name="hp" type="int" value="2"/></properties></object></template>"#,
    );
    let map = tmx(
        r#"<tileset firstgid="11" source="set.tsx"/><objectgroup name="E"><object id="1" template="ghost.tx" x="18" y="32"/>
        <object id="2" gid="2147483659" x="32" y="32" width="16" height="16"/></objectgroup>"#,
    );
    let (level, _) = import(
        &format!("{} walls 1", folder.path().join("a.tmx").display()),
        &map,
    );
    assert_eq!(
        listed(&level),
        [
            r#"(kind: Custom("ghost"), name: "pale", place: At(1, 1), figure: (shape: Rect, offset: (0.125, 0), size: (1, 1), tile: "set:3", layer: "E"), props: {"hp": 2, "undead": true})"#,
            r#"(kind: Custom(""), place: At(2, 1), figure: (shape: Rect, size: (1, 1), tile: "set:0h", layer: "E"))"#,
        ]
    );
    assert_eq!(level.generate(0).tilesets().len(), 1);
}

#[test]
fn objects_that_cannot_be_kept_are_left_out_with_the_cause() {
    let (level, reading) = import(
        "a.tmx",
        &tmx(r#"<objectgroup name="E"><object id="1" x="1e9" y="0"/></objectgroup>"#),
    );
    assert!(level.graph.markers.is_empty());
    assert!(
        reading.contains("left out its objects") && reading.contains("100,000 cells"),
        "{reading}"
    );
}

#[test]
fn ldtk_entities_keep_their_boxes_and_fields() {
    let field = |name: &str, kind: &str, value: &str| {
        format!(r#"{{"__identifier":"{name}","__type":"{kind}","__value":{value}}}"#)
    };
    let fields = [
        field("hp", "Int", "7"),
        field("gone", "Int", "null"),
        field("loot", "Array<LocalEnum.Item>", r#"["Gold"]"#),
        field(
            "patrol",
            "Array<Point>",
            r#"[{"cx":2,"cy":1},{"cx":0,"cy":0}]"#,
        ),
        field("target", "EntityRef", r#"{"entityIid":"b"}"#),
        field("tint", "Color", r##""#FF8800""##),
    ];
    let project = format!(
        r#"{{"identifier":"L","layerInstances":[{{"__identifier":"Things","__type":"Entities","__cWid":3,"__cHei":2,"__gridSize":16,
        "entityInstances":[{{"__identifier":"Mob","iid":"a","px":[24,32],"__pivot":[0.5,1],"width":16,"height":24,"fieldInstances":[{}]}},
        {{"__identifier":"Door","iid":"b","px":[0,0],"width":16,"height":16}}]}},
        {{"__identifier":"Walls","__type":"IntGrid","__cWid":3,"__cHei":2,"__gridSize":16,"intGridCsv":[1,0,0,0,0,0]}}]}}"#,
        fields.join(",")
    );
    assert_eq!(
        listed(&import("a.ldtkl", &project).0),
        [
            r##"(kind: Custom("Mob"), place: At(1, 1), figure: (shape: Rect, offset: (0, -0.5), size: (1, 1.5), layer: "Things", origin: (0.5, 1)), props: {"hp": 7, "loot": [(enum: "Item", value: "Gold")], "patrol": [(point: (1.5, 0.5)), (point: (-0.5, -0.5))], "target": (marker: "b"), "tint": (colour: "#ff8800")})"##,
            r#"(kind: Custom("Door"), id: "b", place: At(0, 0), figure: (shape: Rect, size: (1, 1), layer: "Things"))"#,
        ]
    );
}
