//! The distinct quarters of one level, numbered for the tile layers of Tiled and LDtk.

use std::cell::RefCell;
use std::io::{self, Write};

use super::picture::{self, MAX_CELL_PX, MAX_PIXELS};
use crate::baked::Baked;
use crate::scene::{Layer, Tile, TileMap, Tiles, Window};
use crate::store::{Error, Output, Progress};
use crate::theme::{Picture, Pixel};

/// The names of [`Layer::PICTURE`].
pub const LAYERS: [&str; 3] = ["Background", "Caves", "Doors"];
/// Tiles 1 and 2 are plain tints for wall and tunnel, so that a cell's tile is the number of its kind.
const TINTS: [Pixel; 2] = [[200, 60, 60, 160], [230, 170, 60, 160]];

/// Tiles are numbered from 1 in reading order, and 0 is no tile.
pub struct Tileset<'a> {
    pub baked: &'a Baked,
    pub progress: &'a Progress,
    /// The side of a tile.
    pub px: u32,
    tiles: RefCell<Tiles>,
    used: Vec<Tile>,
    numbers: Vec<u32>,
}

impl<'a> Tileset<'a> {
    pub fn survey(
        baked: &'a Baked,
        tiles: Tiles,
        cell_px: u32,
        progress: &'a Progress,
    ) -> Result<Self, Error> {
        if !(2..=MAX_CELL_PX).contains(&cell_px) || !cell_px.is_multiple_of(2) {
            return Err(Error::new(format!(
                "a tile is half a cell wide, so the limit for --cell-px is an even number from 2 to {MAX_CELL_PX}"
            )));
        }
        let mut set = Self {
            baked,
            progress,
            px: cell_px / 2,
            tiles: tiles.into(),
            used: Vec::new(),
            numbers: Vec::new(),
        };
        for band in picture::bands(baked) {
            set.reach(0, band.area.top).map_err(Error::new)?;
            for layer in 0..LAYERS.len() {
                let map = set.compose(&band, layer);
                set.numbers.resize(set.tiles.get_mut().count(), 0);
                for tile in map.tiles {
                    if tile != Tile::CLEAR && set.numbers[tile.0 as usize] == 0 {
                        set.used.push(tile);
                        set.numbers[tile.0 as usize] = set.count();
                    }
                }
            }
        }
        match set.grid().map(|tiles| u128::from(tiles * set.px)) {
            [width, height] if width * height > MAX_PIXELS => Err(Error::new(format!(
                "the tileset picture would be {width}×{height}, and the limit is 2^30 pixels; pass a smaller --cell-px"
            ))),
            _ => Ok(set),
        }
    }

    /// The survey is pass 0, and each layer is one more.
    fn reach(&self, pass: usize, row: i32) -> io::Result<()> {
        let height = self.baked.layout.height();
        self.progress.reach(
            pass as i32 * height + row,
            (LAYERS.len() as i32 + 1) * height,
        )
    }

    fn compose(&self, band: &Window, layer: usize) -> TileMap {
        let mut tiles = self.tiles.borrow_mut();
        let mut map = tiles.compose(band, &Layer::PICTURE[layer..=layer]);
        // Shrinking and then blending gives other colours than the PNG's blending and then shrinking.
        if layer > 0 && self.px < tiles.theme.quarter_px() {
            let flat = tiles.compose(band, &Layer::PICTURE[..=layer]).tiles;
            for (top, flat) in map.tiles.iter_mut().zip(flat) {
                if *top != Tile::CLEAR {
                    *top = flat;
                }
            }
        }
        map
    }

    fn count(&self) -> u32 {
        (TINTS.len() + self.used.len()) as u32
    }

    /// The columns and rows of the picture.
    pub fn grid(&self) -> [u32; 2] {
        let columns = self.count().isqrt().next_power_of_two();
        [columns, self.count().div_ceil(columns)]
    }

    /// The tile numbers of one of [`LAYERS`], a row of quarters at a time. They end early on a cancel.
    pub fn rows(&self, layer: usize) -> impl Iterator<Item = Vec<u32>> {
        let bands = picture::bands(self.baked)
            .take_while(move |band| self.reach(layer + 1, band.area.top).is_ok());
        bands.flat_map(move |band| {
            let numbered = |row: &[Tile]| {
                row.iter()
                    .map(|tile| self.numbers[tile.0 as usize])
                    .collect()
            };
            self.compose(&band, layer)
                .rows()
                .map(numbered)
                .collect::<Vec<_>>()
        })
    }

    pub fn write_png(&self, out: Output) -> io::Result<()> {
        let [columns, rows] = self.grid();
        let px = self.px;
        let mut tiles = self.tiles.borrow_mut();
        let mut encoder = png::Encoder::new(out, columns * px, rows * px);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let drawn_px = tiles.theme.quarter_px();
        let plain = |pixel| Picture::filled(px, px, pixel);
        let drawn = self
            .used
            .iter()
            .map(|&tile| tiles.picture(tile, drawn_px, drawn_px).resized(px, px));
        let mut pictures = TINTS
            .into_iter()
            .map(plain)
            .chain(drawn)
            .chain(std::iter::repeat(plain([0; 4])));
        for _ in 0..rows {
            let row: Vec<Picture> = pictures.by_ref().take(columns as usize).collect();
            for y in 0..px {
                for picture in &row {
                    stream.write_all(picture.row(y).as_flattened())?;
                }
            }
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }
}
