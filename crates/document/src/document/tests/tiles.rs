//! Tiles go along with every edit of the map.

use hedgerow_core::analysis::Report;
use hedgerow_core::grid::{Area, Cell, Mapping, Turn};
use hedgerow_core::level::{Level, RoomIndex};
use hedgerow_testing::{TILESETS, blank, tile_sketch};

use super::rig::{Rig, region};
use crate::document::edits::frame::Reframe;
use crate::document::edits::make_prefab::Extraction;
use crate::document::edits::{cells, rooms};
use crate::document::{Clip, Draft, EditLayer, EditLayers, Tool};

fn hut() -> Rig {
    let fields = r#"rooms: [(id: "hut", at: (1, 1), shape: Rect(width: 2, height: 1))],
        drawn_for: (background: (5, 6, 7), rows: ["", "_.."]),
        tile_layers: [
            (name: "Floor", cell_px: (8, 8), tileset: "cave", rows: ["", "_ 1 2h"]),
            (name: "Roof", cell_px: (8, 8), tileset: "roof", rows: ["", "", "", "", "_ _ _ _ _ -  9"]),
        ]"#;
    Rig::new(blank(8, 6, &format!("{TILESETS}, {fields}")), Tool::Select)
}

fn tiles(level: &Level) -> Vec<String> {
    tile_sketch(&level.generate(0))
}

#[test]
fn tiles_move_and_flip_with_a_selection_unless_they_are_locked_and_undo_brings_them_back() {
    let (mut rig, selection) = (hut(), region((1, 1), (2, 1)));
    let before = rig.level().clone();
    let mapping = Mapping {
        from: selection.bounds(),
        to: Cell::new(3, 2),
        turn: Turn::LEFT_RIGHT,
    };
    rig.edit(|level| cells::carry(level, &selection, mapping, &EditLayers::default()));
    assert_eq!(
        tiles(rig.level())[..2],
        ["Floor (3, 2) cave:2", "Floor (4, 2) cave:1h"]
    );
    rig.document.undo();
    assert_eq!(rig.level().to_text(), before.to_text());

    let mut layers = EditLayers::default();
    layers.locked.insert(EditLayer::Tiles);
    rig.edit(|level| cells::carry(level, &selection, mapping, &layers));
    assert_eq!(rig.level().layers.list, before.layers.list);
}

#[test]
fn tiles_keep_their_cells_when_the_map_is_resized() {
    let mut rig = hut();
    rig.edit(|level| Reframe::to(Area::sized(Cell::new(2, -1), 4, 9)).apply(level));
    assert_eq!(
        tiles(rig.level()),
        ["Floor (0, 2) cave:2h", "Roof (3, 5) -!"]
    );
}

#[test]
fn a_paste_brings_its_layers_and_tilesets_under_names_that_mean_the_same_tiles() {
    let copied = hut().copy(&region((1, 1), (2, 1)));
    let other = r#"(name: "cave", tile_px: (8, 8), sheet: (picture: "other.png", size: (80, 80)))"#;
    let same =
        r#"(name: "rock", tile_px: (8, 8), sheet: (picture: "art/cave.png", size: (80, 80)))"#;
    for (tilesets, name, count) in [("", "cave", 1), (other, "cave_2", 2), (same, "rock", 1)] {
        let mut rig = Rig::new(
            blank(6, 6, &format!("tilesets: [{tilesets}]")),
            Tool::Select,
        );
        rig.paste(&copied, (2, 2));
        rig.paste(&copied, (2, 4));
        let pasted = [
            format!("Floor (1, 2) {name}:1"),
            format!("Floor (2, 2) {name}:2h"),
        ];
        assert_eq!(tiles(rig.level())[..2], pasted);
        let list = &rig.level().layers.list;
        assert_eq!(
            (list.tiles.len(), list.drawn_for.background),
            (1, Some((5, 6, 7)))
        );
        assert_eq!(rig.level().definitions.tilesets.len(), count);
    }
    assert!(Clip::from_text(&copied).is_ok() && !copied.contains("roof"));
}

#[test]
fn a_prefab_takes_the_tiles_of_its_room_through_its_draft_and_baking_gives_them_back() {
    let mut rig = hut();
    let before = tiles(rig.level());
    let extraction = Extraction::of_room(&rig.level().grown(), RoomIndex::new(0)).unwrap();
    rig.edit(|level| extraction.apply(level));
    assert!(rig.level().layers.list.tiles[0].cells.is_empty());
    assert_eq!(tiles(rig.level()), before);

    let prefab = &rig.level().definitions.prefabs[0];
    assert!(!prefab.turns);
    let drafted = Draft::of(prefab).to_level(&prefab.id, rig.level());
    assert_eq!(
        tiles(&drafted),
        ["Floor (6, 6) cave:1", "Floor (7, 6) cave:2h"]
    );
    assert_eq!(
        Draft::in_level(&drafted).unwrap().redrawn(prefab).as_ref(),
        Ok(prefab)
    );

    let report = Report::of(rig.level().grown());
    rig.edit(|level| rooms::bake(level, &report));
    assert!(!rig.level().layers.list.tiles[0].cells.is_empty());
    assert_eq!(tiles(rig.level()), before);
}
