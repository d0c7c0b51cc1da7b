//! A theme's shared tileset: its layers make up the picture, and its numbers are the same for every level.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use hedgerow_art::export::MapLayers;
use hedgerow_art::export::engine::{MapTile, MarkerSheet, SharedTiles, Tileset};
use hedgerow_art::scene::{Layer, Tiles, Window};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::grid::Size;
use hedgerow_core::level::{DoorKind, DoorOverride, DoorPlace, Kit};
use hedgerow_testing::{blank, cases, keep, random_level, snapshot};

const LAYERS: [&str; 7] = [
    "Floor", "Ground", "Shadows", "Walls", "Edges", "Caves", "Doors",
];

/// Holds a level's layers, one over the other, to its picture. Returns their names.
fn layers_that_draw(level: &Level, theme: usize) -> Vec<String> {
    const PX: u32 = 8;
    let theme = Theme::built_in(theme).resized(PX);
    let snapshot = snapshot(level);
    let progress = &Progress::default();
    let tileset = &SharedTiles::new(
        theme.clone(),
        "",
        Kit::of(level).grounds(),
        &BTreeSet::new(),
        PX,
    )
    .unwrap();
    let markers = MarkerSheet::new(theme.clone(), "", level, &Kit::of(level), PX).unwrap();
    let layers = MapLayers {
        drawn: tileset.layers(&snapshot, progress),
        user: None,
    };
    let map = layers.map(&snapshot, tileset, &markers, progress);
    let Size { width, height } = level.size();
    let mut drawn = Picture::filled(width as u32 * PX, height as u32 * PX, [0; 4]);
    let px = tileset.sheet().tile_px;
    for &layer in map.drawn_layers {
        for MapTile { place, number, .. } in map.tiles_of(layer) {
            drawn.draw(&tileset.picture(number), place.x * px, place.y * px);
        }
    }
    let window = Window::of(
        &snapshot.layout,
        Decorator::of(&snapshot),
        level.size().area(),
        &theme,
    );
    let wanted = Tiles::new(theme).render(&window, &Layer::PICTURE, PX / 2);
    let channels = drawn.bytes().iter().zip(wanted.bytes());
    let worst = channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst <= 2, "a channel differs by {worst}");
    map.drawn_layers
        .iter()
        .map(|&layer| map.name_of(layer))
        .collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_layers_make_up_the_picture(seed: u32) {
        let mut names = layers_that_draw(&random_level(seed), seed as usize % 2);
        // A lock on a door that meets another at a corner needs a further layer, and two such locks need two.
        names.retain(|name| name != "Doors_2" && name != "Doors_3");
        prop_assert_eq!(names, LAYERS);
    }
}

#[test]
fn a_furnished_level_with_ground_of_its_own_has_just_the_named_layers() {
    let mut level = keep();
    level
        .definitions
        .grounds
        .push(hedgerow_core::level::Ground::new("acid".into()));
    level.graph.rooms.edit(0).ground = Some("acid".into());
    assert_eq!(layers_that_draw(&level, 1), LAYERS);
}

#[test]
fn every_kind_and_width_of_door_is_in_one_layer() {
    for second in ["(7, 0)", "(0, 7)"] {
        let square = format!("Painted(rows: {:?})", ["xxxxxxx"; 7]);
        let rooms = format!(
            r#"rooms: [(id: "a", at: (0, 0), shape: {square}), (id: "b", at: {second}, shape: {square})]"#
        );
        for kind in DoorKind::all("moon".into()) {
            for width in 1..=4 {
                let mut level = blank(14, 14, &rooms);
                level.graph.doors.push(DoorOverride {
                    width: Some(width),
                    ..DoorOverride::new(DoorPlace::Between("a".into(), "b".into()), kind.clone())
                });
                assert_eq!(layers_that_draw(&level, 0), LAYERS, "{kind:?} {width}");
            }
        }
    }
}

#[test]
fn levels_and_seeds_of_one_theme_share_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut plain = blank(9, 9, "");
    plain.settings.looks = keep().settings.looks;
    let mut tilesets = BTreeSet::new();
    for level in [keep().with_seed(1), keep().with_seed(2), plain] {
        let settings = ExportSettings {
            tiles: TileMode::Shared,
            ..settings(ExportFormat::Tmj)
        };
        let path = folder.path().join("map.tmj");
        let written =
            exporter(&level, settings).to_file(&snapshot(&level), &path, &Progress::default());
        assert_eq!(written.unwrap(), [""; 0]);
        let map: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        tilesets.insert(map["tilesets"].to_string());
    }
    assert_eq!(tilesets.len(), 1);
    let files = folder.path().read_dir().unwrap();
    let names: BTreeSet<_> = files.map(|file| file.unwrap().file_name()).collect();
    assert_eq!(
        Vec::from_iter(names),
        [
            "dungeon.markers-2px.png",
            "dungeon.tiles-2px.png",
            "map.tmj"
        ]
    );
}
