//! What each family of formats can hold of a user's tiles.

use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{TileSheet, Tileset};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Tiled,
    /// Tiled's Lua as STI reads it: a tileset is one sheet, and a tile object stands on its bottom left.
    Lua,
    /// A layer has one tileset, whose tiles are square and are never turned.
    Ldtk,
    Godot,
}

impl Dialect {
    /// Why the format cannot use a tileset's pictures as they are, if it cannot.
    pub(super) fn objection_to(self, tileset: &Tileset) -> Option<&'static str> {
        let Some(sheet) = &tileset.sheet else {
            // Few of Tiled's loaders know tiles that are parts of one picture.
            let mut paths = BTreeSet::new();
            let mut pictures = tileset.pictures.iter();
            let are_whole = pictures.all(|own| own.at == (0, 0) && paths.insert(&own.picture));
            return (self != Self::Tiled || !are_whole)
                .then_some("the format needs its tiles on one sheet");
        };
        let as_counted = Tileset {
            tile_px: tileset.tile_px,
            sheet: Some(TileSheet {
                counts_cut_tiles: self == Self::Ldtk,
                ..sheet.clone()
            }),
            ..Tileset::default()
        };
        let (own, counted) = (tileset.grid(), as_counted.grid());
        if counted.width != own.width || counted.height < own.height {
            Some(
                "its picture does not end at a whole tile, so the format would number them otherwise",
            )
        } else if self != Self::Tiled && sheet.clear.is_some() {
            Some("the format has no transparent colour")
        } else if self == Self::Ldtk && tileset.tile_px.0 != tileset.tile_px.1 {
            Some("the format has only square tiles")
        } else {
            None
        }
    }

    /// Where the format draws the top left of a tile of this size, from the top left of its cell.
    pub(super) fn corner_of(self, tileset: &Tileset, tile: Size, cell_px: i32) -> Cell {
        match self {
            Self::Tiled | Self::Lua => Cell::from(tileset.offset).moved(0, cell_px - tile.height),
            Self::Ldtk => Cell::new(0, 0),
            Self::Godot => Cell::new((cell_px - tile.width) / 2, (cell_px - tile.height) / 2),
        }
    }

    /// A layer's name, with `_` for each letter that the format does not allow in one.
    pub(super) fn layer_name(self, name: &str) -> String {
        match self {
            Self::Tiled | Self::Lua => name.to_owned(),
            Self::Godot => {
                name.replace(|it: char| it.is_control() || r#".:@/"%\"#.contains(it), "_")
            }
            Self::Ldtk => {
                let word = name.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
                if word.starts_with(|first: char| first.is_ascii_digit()) {
                    format!("_{word}")
                } else {
                    word
                }
            }
        }
    }
}
