//! The built-in theme that is made of rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use hedgerow_art::rules::{
    DoorCell, DoorPart, DoorSort, DrawnTile, Program, Surroundings, ValueIndex,
};
use hedgerow_art::theme::{BUILT_IN, Theme};
use hedgerow_core::grid::{Cell, Side, Size};

fn castle() -> Arc<Theme> {
    let index = BUILT_IN.iter().position(|theme| theme.name == "castle");
    Theme::built_in(index.expect("it is built in"))
}

fn program() -> Arc<Program> {
    castle().rules.clone().expect("it has rules")
}

fn tiles_of(layer: &str, surroundings: &Surroundings) -> Vec<DrawnTile> {
    let program = program();
    let mut layers = program.book().layers.iter();
    let place = layers.position(|own| *own.look.name == *layer);
    let mut tiles = Vec::new();
    program.run(surroundings, surroundings.area)[place.expect("it has that layer")]
        .tiles(|drawn| tiles.push(drawn));
    tiles
}

/// Every arrangement of walls in a block of 3×4 cells, which is all that a wall's tile depends on.
fn all_walls() -> Surroundings {
    let map = Size::new(3 * 64, 4 * 64);
    Surroundings::of(map, map.area(), |cell| {
        let block = cell.y / 4 * 64 + cell.x / 3;
        match block >> (cell.y % 4 * 3 + cell.x % 3) & 1 {
            1 => ValueIndex::WALL,
            _ => ValueIndex::FLOOR,
        }
    })
}

#[test]
fn walls_of_any_thickness_and_the_floor_between_them_have_no_holes() {
    let (surroundings, theme) = (all_walls(), castle());
    let tileset = &theme.rule_tilesets()[0].tileset;
    for (layer, value) in [("walls", ValueIndex::WALL), ("floor", ValueIndex::FLOOR)] {
        let tiles = tiles_of(layer, &surroundings);
        assert!(tiles.iter().all(|drawn| tileset.is_opaque(drawn.tile.id)));
        let covered: BTreeSet<Cell> = tiles.iter().map(|drawn| drawn.cell).collect();
        let cells = surroundings.area.cells();
        let wanted = cells.filter(|&cell| surroundings.value(cell) == value);
        assert!(covered == wanted.collect(), "{layer}");
    }
}

#[test]
fn the_tiles_of_walls_collide_and_no_others_do() {
    let theme = castle();
    let described = theme.rule_tilesets()[0].tileset.tiles.iter();
    let colliding = described.filter(|text| text.contains("objectgroup"));
    let id_of = |text: &str| text.split([':', ',']).nth(1)?.parse().ok();
    let colliding: BTreeSet<u32> = colliding.filter_map(|text| id_of(text)).collect();
    let walls = tiles_of("walls", &all_walls());
    assert_eq!(colliding, walls.iter().map(|drawn| drawn.tile.id).collect());
}

#[test]
fn the_tiles_that_the_rules_take_for_opaque_are_so_on_the_sheet() {
    let theme = castle();
    let loaded = &theme.rule_tilesets()[0];
    let mut found = loaded.tileset.clone();
    found.set_opaque(loaded.opaque_ids());
    assert_eq!(found.opaque, loaded.tileset.opaque);
}

#[test]
fn every_part_of_every_door_is_drawn_on_every_side_and_looks_different_when_open() {
    let parts = [
        DoorPart::Whole,
        DoorPart::First,
        DoorPart::Middle,
        DoorPart::Last,
    ];
    let map = Size::new(3, 3);
    let mut surroundings = Surroundings::of(map, map.area(), |_| ValueIndex::FLOOR);
    let sorts = DoorSort::ALL.into_iter();
    for sort in sorts.filter(|&sort| sort != DoorSort::Secret) {
        for side in Side::ALL {
            for part in parts {
                let [shut, open] = [false, true].map(|is_open| {
                    let cell = Cell::new(1, 1);
                    surroundings.doors = vec![DoorCell {
                        cell,
                        side,
                        sort,
                        part,
                        is_open,
                    }];
                    let tiles = tiles_of("doors", &surroundings);
                    Vec::from_iter(tiles.iter().map(|drawn| drawn.tile))
                });
                let case = format!("{sort:?} {side:?} {part:?}");
                assert!(!shut.is_empty() && !open.is_empty(), "{case}");
                assert_eq!(shut == open, sort == DoorSort::Archway, "{case}");
            }
        }
    }
}
