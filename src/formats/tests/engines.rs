//! What the exports for other tools hold besides cells.

use std::collections::BTreeSet;

use base64::Engine;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::grid::{Cell, Edge, Side};
use crate::testing::{baked, cases, level, random_level};
use crate::theme::Picture;

fn json_of(baked: &Baked, format: Format) -> Value {
    serde_json::from_str(&export(baked, format, false).0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The map as the `tiled` crate reads it.
fn tiled_map(baked: &Baked) -> tiled::Map {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("map.tmx"),
        export(baked, Format::Tmx, false).0,
    )
    .unwrap();
    tiled::Loader::new()
        .load_tmx_map(folder.path().join("map.tmx"))
        .unwrap()
}

fn objects(map: &tiled::Map, name: &str) -> Vec<tiled::ObjectData> {
    let layer = map
        .layers()
        .find(|layer| layer.name == name && !layer.visible)
        .unwrap();
    layer.as_object_layer().unwrap().object_data().to_vec()
}

/// The edges that a straight line of `{x, y}` points runs along.
fn edges_along(line: &Value) -> Vec<Edge> {
    let [a, b] = [0, 1].map(|end| ["x", "y"].map(|axis| line[end][axis].as_i64().unwrap() as i32));
    let across = (a[0]..b[0]).map(|x| Edge::of(Cell::new(x, a[1]), Side::Up));
    across
        .chain((a[1]..b[1]).map(|y| Edge::of(Cell::new(a[0], y), Side::Left)))
        .collect()
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn the_tiled_crate_finds_cells_rooms_doors_and_markers(seed: u32) {
        let baked = baked(&random_level(seed));
        let (layout, map) = (&baked.layout, tiled_map(&baked));
        let text = |text: &str| tiled::PropertyValue::StringValue(text.to_owned());
        prop_assert_eq!(&map.properties["name"], &text(&baked.name));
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
            prop_assert_eq!(Cell::new(object.x as i32 / 2, object.y as i32 / 2), door.edge.ends()[0]);
            prop_assert_eq!(object.properties.get("key").cloned(), door.kind.key().map(|key| text(key)));
        }
        for (object, marker) in objects(&map, "Markers").iter().zip(layout.markers()) {
            prop_assert_eq!(&object.user_type, marker.kind().word());
            prop_assert!(marker.props().all(|(name, value)| object.properties[name] == text(value)));
        }
    }

    #[test]
    fn vtt_walls_and_portals_are_just_the_edges_that_stop_a_step(seed: u32) {
        let baked = baked(&random_level(seed));
        let (layout, file) = (&baked.layout, json_of(&baked, Format::Uvtt));
        let walkable = layout.size().area().cells().filter(|&cell| layout.is_walkable(cell));
        let sides = walkable.flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        let stops = sides.filter(|&(cell, side)| !layout.can_step(cell, cell.step(side)));
        let expected: BTreeSet<Edge> = stops.map(|(cell, side)| Edge::of(cell, side)).collect();
        let lines: Vec<Vec<Edge>> = list(&file["line_of_sight"]).iter().map(edges_along).collect();
        let mut found = lines.concat();
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(expected.iter().copied()));
        for last in lines.iter().filter_map(|line| line.last()) {
            let onward = last.cell.step(if last.below { Side::Right } else { Side::Down });
            prop_assert!(!expected.contains(&Edge { cell: onward, ..*last }), "the line stops short at {}", last);
        }
        let portals = list(&file["portals"]).iter().map(|it| (edges_along(&it["bounds"]), it["closed"] == false));
        prop_assert!(portals.eq(layout.doors().iter().map(|door| (vec![door.edge], door.open))));
        let png = base64::engine::general_purpose::STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
        prop_assert_eq!(Picture::from_png(&png).unwrap().width, 2 * layout.width() as u32);
    }

    #[test]
    fn ldtk_ids_are_unique_and_the_same_on_every_export(seed: u32) {
        let baked = baked(&random_level(seed));
        let text = export(&baked, Format::Ldtk, false).0;
        let ids: Vec<&str> = text.split(r#""iid":""#).skip(1).map(|rest| &rest[..36]).collect();
        prop_assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
        prop_assert!(ids.len() >= 7 + baked.layout.doors().len() + baked.layout.markers().len());
        prop_assert_eq!(&text, &export(&baked, Format::Ldtk, false).0);
    }
}

#[test]
fn ldtk_has_entities_for_doors_and_markers() {
    let fields = r#"rooms: [(id: "a", at: (1, 0), shape: Cave(cells: 1), gate: Locked("brass"))],
        markers: [(kind: Custom("chest"), place: At(1, 0), props: {"gold": "12"})]"#;
    let file = json_of(&baked(&level(&[".."], fields)), Format::Ldtk);
    let layers = &file["levels"][0]["layerInstances"];
    let summary = |entity: &Value| {
        let values: Vec<_> = list(&entity["fieldInstances"])
            .iter()
            .map(|field| &field["__value"])
            .collect();
        json!([entity["__identifier"], entity["px"], values])
    };
    let door = json!(["Door", [1, 0], ["locked", "brass", false, "hall@0,0", "a"]]);
    let chest = json!(["Custom", [2, 0], ["chest", ["gold"], ["12"]]]);
    assert_eq!(
        list(&layers[0]["entityInstances"])
            .iter()
            .map(summary)
            .collect::<Vec<_>>(),
        [door, chest]
    );
    assert_eq!(
        (
            list(&layers[4]["gridTiles"]).len(),
            &layers[4]["gridTiles"][7]["px"]
        ),
        (8, &json!([3, 1]))
    );
}

#[test]
fn a_cancelled_export_leaves_no_files() {
    let (folder, baked, progress) = (
        tempfile::tempdir().unwrap(),
        baked(&level(&["."], "")),
        Progress::default(),
    );
    let theme = Source::named("garden", Path::new(""));
    progress.cancel();
    for &format in Format::ALL {
        let export = Export {
            baked: &baked,
            format,
            theme: &theme,
            cell_px: 2,
            markers: false,
            folder: std::path::Path::new(""),
            expand: false,
            progress: &progress,
        };
        assert!(
            export
                .to_file(&folder.path().join("out"))
                .unwrap_err()
                .to_string()
                .contains("cancelled")
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
