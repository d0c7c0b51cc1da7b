//! A level as engines want it, whatever the format: numbered tiles in layers, and objects in layers.
//!
//! Tiled, LDtk and Godot are all written from one [`EngineMap`], so their names and contents cannot differ. Tiles are
//! numbered from 1 in the reading order of a [`Sheet`], and 0 is no tile. They come a band of rows at a time, from the
//! [`BlendedTiles`] of one level, the [`SharedTiles`] of a theme, or the [`UserLayers`] of a map in the user's own
//! tilesets. Nothing here writes a file or codes a picture.

mod blended_tiles;
mod exact;
mod frame;
mod map_objects;
mod marker_sheet;
mod object_groups;
mod objects;
mod shared_table;
mod shared_tiles;
mod sheet;
mod styles;
mod tile_facts;
mod tile_layer;
mod user;
mod value;

pub use blended_tiles::BlendedTiles;
pub use exact::{ExactFigure, rounded};
pub use frame::Frame;
pub use map_objects::MapObjects;
pub use marker_sheet::{FigureTile, MarkerSheet, MarkerSlot};
pub use object_groups::ObjectGroup;
pub use objects::{Object, ObjectFigure, ObjectLayer};
pub use shared_tiles::SharedTiles;
pub use sheet::{Sheet, Tileset};
pub use styles::{LayerNotes, font_settings};
pub use tile_facts::DOOR_TILE_FACTS;
pub use tile_layer::{Plane, TileLayer};
pub use user::{
    Dialect, MapTile, MapTileset, TileData, TileProperty, TileShape, UserLayer, UserLayers,
    UserTilesets,
};
pub use value::Value;

use super::bands::bands;
use crate::scene::Layer;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::Layout;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Progress;

#[derive(Clone, Copy)]
pub struct EngineMap<'a> {
    pub snapshot: &'a Snapshot,
    pub tileset: &'a dyn Tileset,
    /// What [`Tileset::layers`] gave for this level.
    pub drawn_layers: &'a [TileLayer],
    pub marker_sheet: &'a MarkerSheet,
    /// For a map with the user's own tiles, whose layers these are instead.
    pub user: Option<&'a UserLayers<'a>>,
    /// How a property names the tile of a number.
    pub spell_tile: &'a dyn Fn(u32) -> String,
    pub progress: &'a Progress,
}

impl<'a> EngineMap<'a> {
    pub fn layout(self) -> &'a Layout {
        &self.snapshot.layout
    }

    pub fn sheet(self) -> &'a Sheet {
        self.tileset.sheet()
    }

    pub fn cell_px(self) -> i32 {
        self.sheet().tile_px * self.sheet().tiles_per_cell
    }

    /// The lowest first. The cells' kinds are the last of those that lie under the objects.
    pub fn tile_layers(self) -> Vec<TileLayer> {
        let of_user = 0..self.user.map_or(0, |user| user.layers.len());
        let mut layers = self.drawn_layers.to_vec();
        layers.extend(of_user.map(TileLayer::of_user));
        let under = layers
            .iter()
            .take_while(|&&layer| !self.is_over(layer))
            .count();
        layers.insert(under, TileLayer::CELLS);
        layers
    }

    /// The tile layers that come before the layers of objects, and those that come after them.
    pub fn under_and_over(self) -> (Vec<TileLayer>, Vec<TileLayer>) {
        let layers = self.tile_layers().into_iter();
        layers.partition(|&layer| !self.is_over(layer))
    }

    pub fn user_layer(self, layer: TileLayer) -> Option<&'a UserLayer> {
        Some(&self.user?.layers[layer.of_user?])
    }

    /// The user's tilesets that it lists, each with its place among them all.
    pub fn user_tilesets(self) -> impl Iterator<Item = (usize, &'a MapTileset)> + use<'a> {
        self.user.into_iter().flat_map(UserLayers::listed_tilesets)
    }

    pub fn name_of(self, layer: TileLayer) -> String {
        self.user_layer(layer)
            .map_or_else(|| layer.name(), |own| own.name.clone())
    }

    pub fn opacity_of(self, layer: TileLayer) -> f64 {
        self.user_layer(layer).map_or(1.0, |own| own.opacity)
    }

    pub fn is_visible(self, layer: TileLayer) -> bool {
        layer.is_drawn() && !self.user_layer(layer).is_some_and(|own| own.is_hidden)
    }

    pub fn is_over(self, layer: TileLayer) -> bool {
        layer.drawn == Some(Layer::Overhead)
            || self.user_layer(layer).is_some_and(|own| own.is_over)
    }

    /// The size of the map and of each of its layers, in tiles. Many loaders take that for granted.
    pub fn size(self) -> Size {
        let (cells, per_cell) = (self.layout().size(), self.sheet().tiles_per_cell);
        Size::new(cells.width * per_cell, cells.height * per_cell)
    }

    /// Where a layer begins, in pixels.
    pub fn offset_of(self, layer: TileLayer) -> Cell {
        if let Some(own) = self.user_layer(layer) {
            return own.offset;
        }
        let (x, y) = layer.plane.shift;
        let half = self.cell_px() / 2;
        Cell::new(x * half, y * half)
    }

    /// A layer's cells in bands of whole rows. They end early on a cancel.
    fn bands(self, layer: TileLayer) -> impl Iterator<Item = Area> + use<'a> {
        let layers = self.tile_layers();
        let pass = layers.iter().take_while(|&&lower| lower != layer).count() as i32;
        let height = self.layout().height();
        let total = layers.len() as i32 * height;
        bands(self.layout().size())
            .take_while(move |band| self.progress.reach(pass * height + band.top, total).is_ok())
    }

    /// The numbers of a layer's tiles in row order, a band of whole rows at a time. They end early on a cancel.
    pub fn bands_of(self, layer: TileLayer) -> impl Iterator<Item = Vec<u32>> + use<'a> {
        self.bands(layer).map(
            move |band| match (self.user.zip(layer.of_user), layer.drawn) {
                (Some((user, index)), _) => {
                    let mut numbers = vec![0; band.size().cells()];
                    for tile in user.tiles(index, band) {
                        numbers[band.position(tile.place)] = tile.number;
                    }
                    numbers
                }
                (None, Some(drawn)) => {
                    self.tileset
                        .numbers(self.snapshot, drawn, layer.plane, band)
                }
                (None, None) => self.kinds(band),
            },
        )
    }

    /// A layer's tiles. Places without a tile are left out.
    pub fn tiles_of(self, layer: TileLayer) -> Box<dyn Iterator<Item = MapTile> + 'a> {
        if let Some((user, index)) = self.user.zip(layer.of_user) {
            return Box::new(
                self.bands(layer)
                    .flat_map(move |band| user.tiles(index, band)),
            );
        }
        let places = self.size().area().cells();
        let numbered = places.zip(self.bands_of(layer).flatten());
        let tile = |(place, number)| MapTile {
            place,
            number,
            nudge: Cell::default(),
        };
        Box::new(numbered.filter(|&(_, number)| number != 0).map(tile))
    }

    fn kinds(self, band: Area) -> Vec<u32> {
        let per_cell = self.sheet().tiles_per_cell as usize;
        let mut numbers = Vec::new();
        for y in band.rows() {
            let row_start = numbers.len();
            for x in band.columns() {
                let kind = self.layout().kind(Cell::new(x, y));
                numbers.extend(std::iter::repeat_n(kind as u32, per_cell));
            }
            let row = row_start..numbers.len();
            for _ in 1..per_cell {
                numbers.extend_from_within(row.clone());
            }
        }
        numbers
    }
}
