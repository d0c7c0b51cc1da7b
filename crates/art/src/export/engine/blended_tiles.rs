//! The distinct quarters of one level as a tileset, with floor, shadow, wall and partition blended into one tile.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Plane, Sheet, TileLayer, Tileset};
use crate::export::bands::{bands, window};
use crate::scene::{Layer, Tile, Tiles, Window};
use crate::theme::Picture;
use hedgerow_core::grid::Area;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Progress};

const LAYERS: [TileLayer; 4] = [
    TileLayer::new("Background", Some(Layer::Background)),
    TileLayer::new("Caves", Some(Layer::Caves)),
    TileLayer::new("Doors", Some(Layer::Doors)),
    TileLayer::new("Overhead", Some(Layer::Overhead)),
];

pub struct BlendedTiles {
    sheet: Sheet,
    tiles: RefCell<Tiles>,
    /// In the order of the sheet.
    used: Vec<Tile>,
    /// The number in the sheet of each of the scene's tiles, or 0.
    numbers: Vec<u32>,
}

impl BlendedTiles {
    /// `file` is the name that the picture is to have.
    pub fn survey(
        snapshot: &Snapshot,
        tiles: Tiles,
        cell_px: u32,
        file: String,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut set = Self {
            sheet: Sheet {
                name: "hedgerow".to_owned(),
                file,
                tile_px: cell_px as i32 / 2,
                tiles_per_cell: 2,
                columns: 1,
                drawn_count: 0,
                grounds: BTreeMap::new(),
                animations: BTreeMap::new(),
            },
            tiles: RefCell::new(tiles),
            used: Vec::new(),
            numbers: Vec::new(),
        };
        for band in bands(snapshot.layout.size()) {
            progress.reach(0, 1).map_err(Error::new)?;
            let window = window(snapshot, band, &set.tiles.get_mut().theme);
            for layer in Layer::PICTURE {
                let tiles = set.compose(&window, layer);
                set.add(&tiles);
            }
        }
        set.sheet.columns = set.sheet.count().isqrt().next_power_of_two() as i32;
        set.sheet.check_size()?;
        Ok(set)
    }

    fn add(&mut self, tiles: &[Tile]) {
        self.numbers.resize(self.tiles.get_mut().count(), 0);
        for &tile in tiles {
            if tile != Tile::CLEAR && self.numbers[tile.0 as usize] == 0 {
                self.used.push(tile);
                self.sheet.drawn_count += 1;
                self.numbers[tile.0 as usize] = self.sheet.count();
            }
        }
    }

    fn compose(&self, window: &Window, layer: Layer) -> Vec<Tile> {
        let mut tiles = self.tiles.borrow_mut();
        let mut composed = tiles.compose(window, &[layer]).tiles;
        // Shrinking and then blending gives other colours than the PNG's blending and then shrinking.
        let is_shrunk = (self.sheet.tile_px as u32) < tiles.theme.quarter_px();
        if is_shrunk && layer != Layer::Background {
            let lower = Layer::PICTURE
                .into_iter()
                .take_while(|&under| under != layer);
            let up_to_here: Vec<Layer> = lower.chain([layer]).collect();
            let blended = tiles.compose(window, &up_to_here).tiles;
            for (top, blended) in composed.iter_mut().zip(blended) {
                if *top != Tile::CLEAR {
                    *top = blended;
                }
            }
        }
        composed
    }
}

impl Tileset for BlendedTiles {
    fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    fn layers(&self, _: &Snapshot, _: &Progress) -> Vec<TileLayer> {
        let has_overhead = !self.tiles.borrow().theme.tilesets.is_empty();
        LAYERS[..LAYERS.len() - usize::from(!has_overhead)].to_vec()
    }

    fn numbers(&self, snapshot: &Snapshot, layer: Layer, _: Plane, cells: Area) -> Vec<u32> {
        let window = window(snapshot, cells, &self.tiles.borrow().theme);
        let tiles = self.compose(&window, layer);
        let number = |tile: &Tile| self.numbers[tile.0 as usize];
        tiles.iter().map(number).collect()
    }

    fn picture(&self, number: u32) -> Picture {
        let mut tiles = self.tiles.borrow_mut();
        let px = tiles.theme.quarter_px();
        let tile = self.used[(number - Sheet::FIRST_DRAWN) as usize];
        tiles.picture(tile, px, px).clone()
    }
}
