//! What the exports for other tools hold besides cells.

use std::collections::BTreeSet;

use base64::Engine;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use hedgerow_art::scene::back_to_front;
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::{Cell, Edge, Side};
use hedgerow_core::level::DoorKind;
use hedgerow_testing::{cases, level, random_level, snapshot};

fn json_of(snapshot: &Snapshot, format: ExportFormat) -> Value {
    serde_json::from_str(&export(snapshot, format, false).0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The map as the `tiled` crate reads it.
fn tiled_map(snapshot: &Snapshot) -> tiled::Map {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("map.tmx"),
        export(snapshot, ExportFormat::Tmx, false).0,
    )
    .unwrap();
    tiled::Loader::new()
        .load_tmx_map(folder.path().join("map.tmx"))
        .unwrap()
}

fn objects(map: &tiled::Map, name: &str) -> Vec<tiled::ObjectData> {
    let layer = map
        .layers()
        .find(|layer| layer.name == name && (layer.opacity > 0.0) == (name == "Markers"))
        .unwrap();
    layer.as_object_layer().unwrap().object_data().to_vec()
}

/// The edges that a polyline of `{x, y}` points runs along.
fn edges_along(line: &Value) -> Vec<Edge> {
    let corner = |point: &Value| ["x", "y"].map(|axis| point[axis].as_i64().unwrap() as i32);
    let mut edges = Vec::new();
    for ends in list(line).windows(2) {
        let a = corner(&ends[0]).min(corner(&ends[1]));
        let b = corner(&ends[0]).max(corner(&ends[1]));
        edges.extend((a[0]..b[0]).map(|x| Edge::of(Cell::new(x, a[1]), Side::Up)));
        edges.extend((a[1]..b[1]).map(|y| Edge::of(Cell::new(a[0], y), Side::Left)));
    }
    edges
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn the_tiled_crate_finds_cells_rooms_doors_and_markers(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let layout = &snapshot.layout;
let map = tiled_map(&snapshot);
        let text = |text: &str| tiled::PropertyValue::StringValue(text.to_owned());
        prop_assert_eq!(&map.properties["level_name"], &text(&snapshot.name));
        let cells = map.layers().find(|layer| layer.name == "Cells").unwrap().as_tile_layer().unwrap();
        for cell in layout.size().area().cells() {
            let kind = cells.get_tile(2 * cell.x + 1, 2 * cell.y).map_or(0, |tile| tile.id() + 1);
            prop_assert_eq!(kind, layout.kind(cell) as u32);
        }
        let rooms: Vec<_> = layout.rooms().filter(|room| room.cell_count() > 0).collect();
        let counts = ["Rooms", "Doorways", "Markers"].map(|name| objects(&map, name).len());
        prop_assert_eq!(counts, [rooms.len(), layout.doors().len(), layout.markers().len()]);
        for (object, room) in objects(&map, "Rooms").iter().zip(rooms) {
            let tiled::ObjectShape::Polygon { points } = &object.shape else { panic!("{object:?}") };
            let sides = || points.iter().zip(points.iter().cycle().skip(1));
            for cell in layout.size().area().cells().filter(|&cell| layout.node_at(cell) == room.node()) {
                let (x, y) = ((2 * cell.x + 1) as f32 - object.x, (2 * cell.y + 1) as f32 - object.y);
                prop_assert_eq!(sides().filter(|(a, b)| a.0 < x && (a.1 < y) != (b.1 < y)).count() % 2, 1);
            }
            prop_assert_eq!(&object.name, &room.name());
        }
        for (object, door) in objects(&map, "Doorways").iter().zip(layout.doors()) {
            // A door is a box of one pixel to either side of its edge.
            let (x, y) = if door.edge.below { (object.x, object.y + 1.0) } else { (object.x + 1.0, object.y) };
            prop_assert_eq!(Cell::new(x as i32 / 2, y as i32 / 2), door.edge.ends()[0]);
            prop_assert_eq!(object.properties.get("key").cloned(), door.kind.key().map(|key| text(key)));
        }
        for (object, marker) in objects(&map, "Markers").iter().zip(back_to_front(layout.markers().iter())) {
            prop_assert_eq!(&object.properties["kind"], &text(marker.kind().word()));
            prop_assert!(marker.listed.props.iter().all(|(name, value)| object.properties[name] == text(value.as_text().unwrap())));
        }
    }

    #[test]
    fn vtt_walls_and_portals_are_just_the_edges_that_stop_a_step(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let layout = &snapshot.layout;
let file = json_of(&snapshot, ExportFormat::Uvtt);
        let walkable = layout.size().area().cells().filter(|&cell| layout.is_walkable(cell));
        let sides = walkable.flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        let stops = sides.filter(|&(cell, side)| !layout.can_step(cell, cell.step(side)));
        let expected: BTreeSet<Edge> = stops.map(|(cell, side)| Edge::of(cell, side)).collect();
        let lines: Vec<Vec<Edge>> = list(&file["line_of_sight"]).iter().map(edges_along).collect();
        let mut found = lines.concat();
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(expected.iter().copied()));
        let polylines = list(&file["line_of_sight"]).iter().map(list);
        let ends = polylines.map(|line| [&line[0], &line[line.len() - 1]].map(Value::to_string));
        let loose_ends: Vec<String> = ends.filter(|[first, last]| first != last).flatten().collect();
        prop_assert_eq!(BTreeSet::from_iter(&loose_ends).len(), loose_ends.len(), "two lines could be one");
        let portals = list(&file["portals"]).iter().map(|it| (edges_along(&it["bounds"]), it["closed"] == true));
        let leaves = layout.doors().iter().filter(|door| door.kind != DoorKind::Archway);
        prop_assert!(portals.eq(leaves.map(|door| (vec![door.edge], true))));
        let png = base64::engine::general_purpose::STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
        prop_assert_eq!(Picture::from_png(&png).unwrap().width, 2 * layout.width() as u32);
    }

    #[test]
    fn ldtk_ids_are_unique_and_the_same_on_every_export(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let text = export(&snapshot, ExportFormat::Ldtk, false).0;
        let ids: Vec<&str> = text.split(r#""iid":""#).skip(1).map(|rest| &rest[..36]).collect();
        prop_assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
        prop_assert!(ids.len() >= 7 + snapshot.layout.doors().len() + snapshot.layout.markers().len());
        prop_assert_eq!(&text, &export(&snapshot, ExportFormat::Ldtk, false).0);
    }
}

#[test]
fn ldtk_has_entities_for_doors_and_markers() {
    let fields = r#"rooms: [(id: "a", at: (1, 0), shape: Cave(cells: 1), gate: Locked("brass"))],
        markers: [(kind: Custom("chest"), place: At(1, 0), props: {"gold": "12"})]"#;
    let file = json_of(&snapshot(&level(&[".."], fields)), ExportFormat::Ldtk);
    let layers = &file["levels"][0]["layerInstances"];
    let summary = |entity: &Value| {
        let values: Vec<_> = list(&entity["fieldInstances"])
            .iter()
            .map(|field| &field["__value"])
            .collect();
        json!([entity["__identifier"], entity["px"], values])
    };
    let layer = |name: &str| {
        list(layers)
            .iter()
            .find(|layer| layer["__identifier"] == name)
            .unwrap()
    };
    let entities = |name| Vec::from_iter(list(&layer(name)["entityInstances"]).iter().map(summary));
    let door = json!([
        "Door",
        [1, 0],
        [
            "locked", "brass", false, "hall@0,0", "a", true, 1, true, null
        ]
    ]);
    let chest = json!(["Custom", [2, 0], ["chest", ["gold"], ["12"], false, "a", 0]]);
    assert_eq!(entities("Doorways"), [door]);
    assert_eq!(entities("Markers"), [chest]);
    let floor = list(&layer("Floor")["gridTiles"]);
    assert_eq!((floor.len(), &floor[7]["px"]), (8, &json!([3, 1])));
}

#[test]
fn a_cancelled_export_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let level = level(&["."], "");
    let progress = Progress::default();
    progress.cancel();
    for &format in ExportFormat::ALL {
        for &tiles in TileMode::ALL {
            let settings = ExportSettings {
                tiles,
                ..settings(format)
            };
            let path = folder.path().join("out");
            let written = exporter(&level, settings).to_file(&snapshot(&level), &path, &progress);
            assert!(written.unwrap_err().to_string().contains("cancelled"));
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_vtt_map_has_lights_and_gaps_for_archways_and_is_seen_over_water() {
    let text = r#"(format: 2, size: (4, 1), paint: ["...."], ground: (key: {"~": "water"}, rows: ["___~"]),
        marker_types: [(name: "torch", light: 30, colour: (255, 170, 60))],
        rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1), gate: Archway)],
        markers: [(kind: Custom("torch"), place: At(1, 0))])"#;
    let file = json_of(&snapshot(&text.parse().unwrap()), ExportFormat::Uvtt);
    let ring = [(0, 0), (0, 1), (4, 1), (4, 0), (0, 0)].map(|(x, y)| json!({"x": x, "y": y}));
    assert_eq!(file["line_of_sight"], json!([ring]));
    assert_eq!(file["portals"], json!([]));
    assert_eq!(
        file["lights"],
        json!([{"position": {"x": 1.5, "y": 0.5}, "range": 30, "intensity": 1.0, "color": "ffffaa3c", "shadows": true}])
    );
}

#[test]
fn ldtk_has_rooms_and_an_entity_for_each_marker_type() {
    let text = r#"(format: 2, size: (12, 5),
        marker_types: [(name: "old chest", fields: {"gold": Int(10), "name": Text("x"), "weight": Float(0.5)})],
        rooms: [
            (id: "a", at: (2, 2), shape: Rect(width: 3, height: 3), tags: ["safe"], props: {"music": "calm"}),
            (id: "b", at: (8, 2), shape: Rect(width: 3, height: 3)),
        ],
        links: [(from: "a", to: "b")],
        markers: [(kind: Custom("old chest"), place: At(2, 2), props: {"gold": "50", "note": "y"})])"#;
    let file = json_of(&snapshot(&text.parse().unwrap()), ExportFormat::Ldtk);
    let first_of = |name: &str| {
        let layers = list(&file["levels"][0]["layerInstances"]);
        let layer = layers.iter().find(|layer| layer["__identifier"] == name);
        let entity = &layer.unwrap()["entityInstances"][0];
        let mut fields =
            json!({"entity": entity["__identifier"], "is_drawn": entity["__tile"].is_object()});
        for field in list(&entity["fieldInstances"]) {
            fields[field["__identifier"].as_str().unwrap()] = field["__value"].clone();
        }
        fields
    };
    let room = first_of("Rooms");
    assert_eq!(
        json!((["room_id", "tags", "links", "prop_values"].map(|field| &room[field]))),
        json!(["a", ["safe"], ["b"], ["calm"]])
    );
    let chest = first_of("Markers");
    assert_eq!(
        json!(
            ([
                "entity",
                "is_drawn",
                "gold",
                "prop_name",
                "weight",
                "prop_names"
            ]
            .map(|field| &chest[field]))
        ),
        json!(["old_chest", true, 50, "x", 0.5, ["note"]])
    );
}

#[test]
fn a_vtt_map_has_the_cells_that_foundry_assumes_and_tells_of_doors_that_it_lacks() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1), gate: Locked("brass")),
        (id: "b", at: (2, 0), shape: Cave(cells: 1), gate: Secret)]"#;
    let level = level(&["..."], rooms);
    let settings = ExportSettings {
        cell_px: None,
        ..settings(ExportFormat::Uvtt)
    };
    let mut bytes = Vec::new();
    let warnings =
        exporter(&level, settings).to_stream(&snapshot(&level), &mut bytes, &Progress::default());
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(file["resolution"]["pixels_per_grid"], 100);
    assert_eq!(
        warnings.unwrap().unwrap(),
        [
            "the format has only plain doors, so 1 locked door and 1 secret door must be set up on the tabletop"
        ]
    );
}

#[test]
fn a_vtt_map_that_is_too_large_for_those_cells_says_what_grid_to_set() {
    let level = hedgerow_testing::blank(330, 330, "");
    assert_eq!(ExportFormat::Uvtt.assumed_cell_px(level.size()), None);
    let warnings = crate::write::uvtt::losses(&snapshot(&level).layout, 40);
    assert!(warnings[0].ends_with("set the scene's grid to 40"));
}
