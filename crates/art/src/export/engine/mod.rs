//! A level as engines want it, whatever the format: numbered tiles in layers, and objects in layers.
//!
//! Tiled, LDtk and Godot are all written from one [`EngineMap`], so their names and contents cannot differ. Tiles are
//! numbered from 1 in the reading order of a [`Sheet`], and 0 is no tile. They come a band of rows at a time, from the
//! [`BlendedTiles`] of one level or the [`SharedTiles`] of a theme. Nothing here touches a file or codes a picture.

mod blended_tiles;
mod marker_sheet;
mod objects;
mod shared_table;
mod shared_tiles;
mod sheet;
mod tile_layer;

pub use blended_tiles::BlendedTiles;
pub use marker_sheet::{MarkerSheet, MarkerSlot};
pub use objects::{Object, ObjectFigure, ObjectLayer, Value};
pub use shared_tiles::SharedTiles;
pub use sheet::{Sheet, Tileset};
pub use tile_layer::{Plane, TileLayer};

use super::bands::bands;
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

    /// The lowest first, and the cells' kinds last.
    pub fn tile_layers(self) -> Vec<TileLayer> {
        [self.drawn_layers, &[TileLayer::CELLS]].concat()
    }

    /// In tiles.
    pub fn size_of(self, layer: TileLayer) -> Size {
        let per_cell = self.sheet().tiles_per_cell;
        let cells = self.cells_of(layer);
        Size::new(cells.width * per_cell, cells.height * per_cell)
    }

    fn cells_of(self, layer: TileLayer) -> Size {
        let (x, y) = layer.plane.shift;
        Size::new(self.layout().width() + x, self.layout().height() + y)
    }

    /// Where a layer begins, in pixels.
    pub fn offset_of(self, layer: TileLayer) -> Cell {
        let (x, y) = layer.plane.shift;
        let half = self.cell_px() / 2;
        Cell::new(-x * half, -y * half)
    }

    /// The numbers of a layer's tiles in row order, a band of whole rows at a time. They end early on a cancel.
    pub fn bands_of(self, layer: TileLayer) -> impl Iterator<Item = Vec<u32>> + use<'a> {
        let layers = self.tile_layers();
        let pass = layers.iter().take_while(|&&lower| lower != layer).count() as i32;
        let height = self.layout().height();
        let total = layers.len() as i32 * height;
        bands(self.cells_of(layer))
            .take_while(move |band| self.progress.reach(pass * height + band.top, total).is_ok())
            .map(move |band| match layer.drawn {
                Some(drawn) => self
                    .tileset
                    .numbers(self.snapshot, drawn, layer.plane, band),
                None => self.kinds(band),
            })
    }

    /// A layer's tiles, each as its place in the layer and its number. Places without a tile are left out.
    pub fn tiles_of(self, layer: TileLayer) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let places = self.size_of(layer).area().cells();
        let numbers = self.bands_of(layer).flatten();
        places.zip(numbers).filter(|&(_, number)| number != 0)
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
