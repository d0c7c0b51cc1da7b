//! Tiles and tilesets by themselves.

use super::{Flips, Tile, TileSheet, Tileset};
use crate::grid::{Area, Cell, Size};
use crate::store::from_ron;

fn all_flips() -> impl Iterator<Item = Flips> + Clone {
    (0..8).map(|bits| Flips::of_gid(bits << 29))
}

#[test]
fn two_flips_come_to_what_they_do_in_turn() {
    let step = Cell::new(1, 2);
    for first in all_flips() {
        for second in all_flips() {
            assert_eq!(first.then(second).step(step), second.step(first.step(step)));
        }
    }
}

#[test]
fn a_tile_is_read_as_it_is_spelt() {
    for flips in all_flips() {
        for set in ["cave", "roof"] {
            let tile = Tile::new(set.into(), 40).flipped(flips);
            let word = tile.spelt("cave").to_string();
            assert_eq!(Tile::parse(&word, &"cave".into()), Ok(tile));
        }
    }
    assert!(Tile::parse("4x", &"cave".into()).is_err());
}

#[test]
fn tiles_lie_where_margin_and_spacing_put_them() {
    let tileset = Tileset {
        name: "cave".into(),
        tile_px: (16, 16),
        sheet: Some(TileSheet {
            picture: "cave.png".into(),
            size: (60, 37),
            margin: 2,
            spacing: 1,
            ..TileSheet::default()
        }),
        tiles: vec![r#"{"id":1,"type":"door"}"#.into()],
        ..Tileset::default()
    };
    assert_eq!(tileset.grid(), Size::new(3, 2));
    let region = tileset.region(4).map(|(_, area)| area);
    assert_eq!(region, Some(Area::sized(Cell::new(19, 19), 16, 16)));
    assert_eq!(tileset.region(6), None);
    assert_eq!(tileset.validate(), Ok(()));
    assert_eq!(from_ron(&tileset.to_string()), Ok(tileset));
}
