//! What LDtk itself, bevy_ecs_ldtk and godot-ldtk-importer take for granted of a project.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::objects::{assert_comes_back, studio};
use super::readers::list;
use super::studio::Studio;
use crate::{Choices, open};
use hedgerow_core::level::{Level, Prop};
use hedgerow_testing::FILES;

/// With two ghosts, of which one lacks all the properties of the other.
fn haunted() -> Studio {
    let mut studio = studio();
    let den = studio.level.definitions.prefabs.edit(0);
    let mut bare = den.markers[0].clone();
    bare.props = [("gold".to_owned(), Prop::Int(1 << 40))].into();
    bare.name = Some("g2".into());
    den.markers.push(bare);
    studio
}

fn entities(project: &Value) -> impl Iterator<Item = &Value> {
    let layers = list(&project["levels"][0]["layerInstances"]).iter();
    layers.flat_map(|layer| list(&layer["entityInstances"]))
}

#[track_caller]
fn assert_have(items: &Value, keys: &str) {
    assert!(!list(items).is_empty());
    for item in list(items) {
        for key in keys.split(' ') {
            assert!(item.get(key).is_some(), "{key} is not in {item}");
        }
    }
}

#[test]
fn the_keys_that_the_schema_lets_us_leave_out_and_loaders_need_are_there() {
    let project = haunted().json("maps/a.ldtk");
    let defs = &project["defs"];
    assert_have(&project["levels"], "bgColor bgRelPath __bgPos __neighbours");
    assert_have(
        &defs["layers"],
        "uiColor tilesetDefUid autoSourceLayerDefUid",
    );
    assert_have(&defs["entities"], "uiTileRect tileRect");
    assert_have(&defs["tilesets"], "tagsSourceEnumUid relPath embedAtlas");
    for definition in list(&defs["enums"]) {
        assert_have(&definition["values"], "tileRect color");
    }
    let layers = &project["levels"][0]["layerInstances"];
    assert_have(layers, "overrideTilesetUid __tilesetDefUid");
}

#[test]
fn every_field_has_a_value_that_bevy_s_types_can_hold() {
    let studio = haunted();
    let project = studio.json("maps/a.ldtk");
    for field in entities(&project).flat_map(|entity| list(&entity["fieldInstances"])) {
        let value = &field["__value"];
        let fits = match field["__type"].as_str().unwrap() {
            "Bool" => value.is_boolean(),
            "Color" => value.is_string(),
            "Int" => value.is_null() || i32::try_from(value.as_i64().unwrap()).is_ok(),
            kind => value.is_array() == kind.starts_with("Array<"),
        };
        assert!(fits, "{field}");
    }
    assert_comes_back(&studio, &["maps/a.ldtk"]);
}

#[test]
fn a_type_s_field_of_whole_numbers_is_json_if_one_of_them_is_wide() {
    let mut studio = Studio::new();
    let level = r#"(format: 2, size: (2, 1), paint: [".."], marker_types: [(name: "chest", fields: {"gold": Int(10)})],
        markers: [(kind: Custom("chest"), place: At(0, 0)), (kind: Custom("chest"), place: At(1, 0), props: {"gold": "5000000000"})])"#;
    studio.level = level.parse::<Level>().unwrap();
    let project = studio.json("maps/a.ldtk");
    let fields = entities(&project).flat_map(|entity| list(&entity["fieldInstances"]));
    let gold = fields.filter(|field| field["__identifier"] == "gold");
    assert_eq!(
        Value::from_iter(gold.map(|field| json!([field["__type"], field["__value"]]))),
        json!([["Multilines", "10"], ["Multilines", "5000000000"]])
    );
    let opened = open(FILES, &studio.path("maps/a.ldtk"), &Choices::default());
    let (level, _) = opened.map_err(|it| it.error).unwrap().into_level().unwrap();
    assert_eq!(
        level.graph.markers[1].props["gold"],
        Prop::Int(5_000_000_000)
    );
}

#[test]
fn the_cells_are_clear_and_each_layer_is_as_wide_as_ldtk_works_out() {
    for studio in [haunted(), Studio::with_terrain("slime")] {
        let project = studio.json("maps/a.ldtk");
        let level = &project["levels"][0];
        let int = |value: &Value| value.as_u64().unwrap();
        let definitions = list(&project["defs"]["layers"]);
        for (layer, definition) in list(&level["layerInstances"]).iter().zip(definitions) {
            let is_cells = layer["__identifier"] == "Cells";
            assert_eq!(layer["__opacity"] == 0.0, is_cells);
            assert_eq!(definition["displayOpacity"], layer["__opacity"]);
            let width = int(&level["pxWid"]) - int(&layer["pxOffsetX"]);
            assert_eq!(
                int(&layer["__cWid"]),
                width.div_ceil(int(&layer["__gridSize"]))
            );
        }
    }
}

#[test]
fn uids_are_unique_and_fit_the_ids_of_godot_s_atlases() {
    let project = haunted().json("maps/a.ldtk");
    let defs = &project["defs"];
    let fields = list(&defs["entities"]).iter().map(|it| &it["fieldDefs"]);
    let lists = ["layers", "entities", "tilesets", "enums", "levelFields"].map(|it| &defs[it]);
    let all = lists.into_iter().chain(fields).flat_map(list);
    let uids: Vec<i64> = all.map(|it| it["uid"].as_i64().unwrap()).collect();
    assert_eq!(BTreeSet::from_iter(&uids).len(), uids.len());
    let next = project["nextUid"].as_i64().unwrap();
    assert!(uids.iter().all(|&uid| uid < next) && next <= i16::MAX.into());
}
