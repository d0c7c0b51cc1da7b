//! The Tile tool, and the layers that it works in.

use super::rig::{Rig, castle, spot};
use super::touching::{keep, pair};
use crate::document::edits::tile_layers;
use crate::document::{
    Draft, Press, TileMode, TileShape, TileStamp, Tool, ToolContext, Turn, prefab_draft,
};
use crate::live::NewTiles;
use hedgerow_art::theme::{LevelTilesets, Theme};
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::level::{Flips, Kit, LayerLook, Level, Tile};
use hedgerow_testing::{FILES, tile_sketch};

fn layer_names(level: &Level) -> Vec<String> {
    let layers = tile_layers::seen(level, &Kit::of(level), &castle());
    layers
        .iter()
        .map(|layer| layer.name().to_string())
        .collect()
}

#[test]
fn the_eraser_takes_the_designers_tile_and_then_the_rules_and_restoring_brings_that_back() {
    let mut rig = Rig::tiling(keep(1));
    let cell = rig.open_cell("store").unwrap();
    let by_rule = rig.drawn("floor", cell);
    rig.tools.tiles.layer = Some("floor".into());
    rig.take_tile(70);
    rig.use_on(Tool::Tile, &[cell]);
    assert_eq!(rig.drawn("floor", cell).last(), Some(&70));
    assert_eq!(rig.room("store").touch_ups.len(), 1);

    rig.erase_on(Tool::Tile, cell);
    assert_eq!(rig.drawn("floor", cell), by_rule);
    assert!(rig.room("store").touch_ups.is_empty());
    rig.erase_on(Tool::Tile, cell);
    assert!(!by_rule.is_empty() && rig.drawn("floor", cell).is_empty());

    rig.tools.tiles.mode = TileMode::Restore;
    rig.use_on(Tool::Tile, &Vec::from_iter(Area::of(cell).grown(1).cells()));
    assert_eq!(rig.drawn("floor", cell), by_rule);
}

#[test]
fn a_stamp_turns_and_repeats_and_a_fill_ends_with_the_room() {
    let mut rig = Rig::tiling(Level::blank(keep(1).size()));
    let tile = |id, x| (Tile::new("castle".into(), id), Cell::new(x, 0));
    rig.tools.tiles.stamp = TileStamp(vec![tile(1, 0), tile(2, 1)]);
    rig.work(|tools, context| tools.turn(context, Turn::LEFT_RIGHT));
    rig.drag(&[(1, 1), (3, 1)]);
    let tiles = tile_sketch(&rig.level().generate(0));
    assert_eq!(
        tiles,
        [
            "(1, 1) castle:2h",
            "(2, 1) castle:1h",
            "(3, 1) castle:2h",
            "(4, 1) castle:1h"
        ]
        .map(|it| format!("Details {it}!"))
    );

    let mut rig = Rig::tiling(keep(1));
    rig.tools.tiles.shape = TileShape::Fill;
    rig.use_on(Tool::Tile, &[rig.free_cell("store")]);
    assert_eq!(
        rig.room("store").touch_ups[0].tile_count(),
        rig.cells("store").len()
    );
    rig.document.undo();
    assert_eq!(*rig.level(), keep(1));
}

#[test]
fn a_tile_on_a_wall_follows_its_room_but_never_lies_in_a_doorway() {
    let mut rig = Rig::tiling(keep(1));
    let frame = rig
        .level()
        .grown()
        .cells_and_turn(rig.level().room_index("store").unwrap())
        .0
        .bounds();
    let layout = rig.level().generate(1);
    let walls = Vec::from_iter(frame.ring().filter(|&cell| layout.is_wall(cell)));
    for &cell in &walls {
        rig.use_on(Tool::Tile, &[cell]);
    }
    let own = rig.room("store").touch_ups[0].tile_count();
    let mut counts = Vec::new();
    for seed in 2..6 {
        let generated = rig.level().with_seed(seed).grown();
        let store = generated
            .cells_and_turn(rig.level().room_index("store").unwrap())
            .0
            .bounds();
        let tiles = Vec::from_iter(generated.layout.tiles_within(store.grown(1)));
        assert!(tiles.iter().all(|laid| generated.layout.is_wall(laid.cell)));
        counts.push(tiles.len());
    }
    assert!(
        counts.iter().all(|&count| count + 2 >= own) && counts.iter().any(|&count| count < own),
        "{counts:?} of {own}"
    );
}

#[test]
fn picking_takes_the_uppermost_tile_with_its_layer() {
    let mut rig = Rig::tiling(keep(1));
    let wall = rig.cells("store")[1].step(Side::Up);
    let press = Press {
        spot: spot(pair(wall)),
        alt: true,
        ..Press::default()
    };
    rig.work(|tools, context| tools.press(context, press));
    let layer = rig.tools.tiles.layer.clone().unwrap();
    assert_eq!(
        rig.drawn(&layer, wall).last(),
        Some(&rig.tools.tiles.stamp.0[0].0.id)
    );
    assert_eq!(*rig.level(), keep(1));
}

#[test]
fn layers_are_added_moved_renamed_and_removed_with_the_tiles_in_rooms() {
    let (mut rig, theme) = (Rig::tiling(keep(1)), castle());
    let cell = rig.free_cell("store");
    rig.use_on(Tool::Tile, &[cell]);
    rig.edit(|level| tile_layers::add(level, &theme));
    let names = layer_names(rig.level());
    assert_eq!(names[names.len() - 2..], ["Details", "Layer"]);

    for _ in 0..names.len() - 3 {
        rig.edit(|level| tile_layers::shift(level, &theme, &"Details".into(), -1));
    }
    rig.edit(|level| {
        tile_layers::restyle(
            level,
            &theme,
            &"Details".into(),
            &LayerLook::new("Rugs".into()),
        )
    });
    let moved = layer_names(rig.level());
    assert_eq!(
        (&moved[..3], moved.last()),
        (
            &["floor", "Rugs", "grounds"].map(String::from)[..],
            names.last()
        )
    );
    assert_eq!(rig.drawn("Rugs", cell), [5]);

    rig.edit(|level| tile_layers::remove(level, &"Rugs".into()));
    assert!(rig.room("store").touch_ups.is_empty());
}

#[test]
fn a_level_keeps_the_tiles_of_a_theme_that_it_no_longer_has() {
    let mut rig = Rig::tiling(keep(1));
    rig.use_on(Tool::Tile, &[rig.free_cell("store")]);
    let tilesets = LevelTilesets::of_kit(rig.level(), &Kit::of(rig.level()), "nowhere".as_ref());
    let garden = Theme::built_in(0)
        .with_all_tilesets(FILES, &tilesets)
        .unwrap();
    let set = &garden.tilesets[garden.level_tileset("castle").unwrap()];
    assert_eq!(
        set.tile(5, Flips::NONE),
        castle().tilesets[0].tile(5, Flips::NONE)
    );
    assert_eq!(
        castle()
            .with_all_tilesets(FILES, &tilesets)
            .unwrap()
            .tilesets
            .len(),
        1
    );
}

#[test]
fn new_tiles_lie_on_an_old_layout_as_they_will_on_the_new_one() {
    let mut rig = Rig::tiling(keep(1));
    let (old, cell) = (rig.level().grown(), rig.free_cell("hall"));
    assert!(NewTiles::of(rig.level(), &old, &[]).is_none());
    let press = Press {
        spot: spot(pair(cell)),
        ..Press::default()
    };
    let (_, foreseen) = rig
        .tools
        .foresee_tiles(rig.level(), &old.kit, Some(&old), press)
        .unwrap();
    rig.use_on(Tool::Tile, &[cell]);
    assert_eq!(foreseen, *rig.level());
    assert_eq!(
        old.art_of(rig.level()).as_ref(),
        rig.level().grown().layout.art()
    );

    // Further tiles in that room grow nothing again.
    rig.use_on(Tool::Tile, &[rig.cells("hall")[0]]);
    assert!(foreseen.grows_like(rig.level()));
    assert_eq!(
        foreseen.grown().renamed(rig.level()).layout,
        rig.level().grown().layout
    );
}

#[test]
fn tiles_that_are_painted_in_a_draft_are_the_prefabs_own() {
    let (prefab, owner) = (prefab_draft::starter("hut".into()), keep(1));
    let mut rig = Rig::tiling(Draft::of(&prefab).to_level(&prefab.id, &owner));
    let shown = Draft::in_level(rig.level())
        .unwrap()
        .shown_in(rig.level())
        .grown();
    let mut context = ToolContext {
        document: &mut rig.document,
        generated: Some(&shown),
    };
    rig.tools
        .press(
            &mut context,
            Press {
                spot: spot((7, 8)),
                ..Press::default()
            },
        )
        .unwrap();
    rig.tools.release(&mut context).unwrap();

    let draft = Draft::in_level(rig.level()).unwrap();
    let layers = draft.redrawn(&prefab).unwrap().layers;
    assert!(
        layers
            .tiles
            .named("Details")
            .unwrap()
            .cells
            .get(Cell::new(2, 3))
            .is_some()
    );
    assert!(draft.pasted().tileset("castle").is_some());
}

#[test]
fn a_tile_that_its_tileset_lacks_is_refused_in_a_room_and_in_the_rock() {
    let mut rig = Rig::tiling(keep(1));
    let cell = rig.free_cell("store");
    rig.use_on(Tool::Tile, &[cell]);
    rig.take_tile(100_000);
    let generated = rig.level().grown();
    for follows_rooms in [true, false] {
        rig.tools.tiles.follows_rooms = follows_rooms;
        let mut context = ToolContext {
            document: &mut rig.document,
            generated: Some(&generated),
        };
        let press = Press {
            spot: spot(pair(cell)),
            ..Press::default()
        };
        let fault = rig.tools.press(&mut context, press).unwrap_err();
        assert!(fault.cause.contains("has no tile 100000"), "{fault:?}");
        rig.tools.cancel(&mut rig.document);
    }
}
