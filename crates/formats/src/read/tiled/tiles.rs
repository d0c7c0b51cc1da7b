//! The decoded tiles of tile layers, and where they lie.

use std::fmt::Display;
use std::ops::Range;

use super::data::TILE_BITS;
use super::map::{Block, Map, TileLayer, checked_size};
use crate::read::source::error_in;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Paint, PaintMap};
use hedgerow_core::store::{Error, MAX_BYTES, quoted};

/// How far a chunk may be from the origin, so that no sum overflows.
const FARTHEST: i64 = 1_000_000_000;

/// One layer: each block's area, and its gids in row order.
pub struct Tiles(Vec<(Area, Vec<u32>)>);

impl TileLayer<'_> {
    pub fn error(&self, file: &str, place: &str, cause: impl Display) -> Error {
        let name = quoted(&self.heading.name);
        error_in(file, place, format!("layer {name}: {cause}"))
    }

    fn gids(&self, file: &str, block: &Block, per_cell: i64) -> Result<(Size, Vec<u32>), Error> {
        let fault = |cause| self.error(file, block.place, cause);
        let size = checked_size(block.size, per_cell).map_err(fault)?;
        Ok((
            size,
            block
                .data
                .decode(&self.encoding, &self.compression, size)
                .map_err(fault)?,
        ))
    }

    /// Its gids still have their flips.
    pub fn decode(&self, file: &str, is_infinite: bool) -> Result<Tiles, Error> {
        let mut blocks = Vec::new();
        for block in &self.blocks {
            let [x, y] = if is_infinite { block.origin } else { [0, 0] };
            if [x, y]
                .iter()
                .any(|place| !(-FARTHEST..=FARTHEST).contains(place))
            {
                let cause = "this chunk lies past the limit of 10^9 tiles from the origin";
                return Err(self.error(file, block.place, cause));
            }
            let (size, gids) = self.gids(file, block, 1)?;
            let origin = Cell::new(x as i32, y as i32);
            blocks.push((Area::sized(origin, size.width, size.height), gids));
        }
        Ok(Tiles(blocks))
    }

    /// The cells of our own export, each of which is one tile or 2×2 like tiles.
    pub fn own_cells(
        &self,
        file: &str,
        map: &Map,
        paint_of: impl Fn(u32) -> Paint,
    ) -> Result<PaintMap, Error> {
        let ([block], false) = (&self.blocks[..], map.is_infinite) else {
            let cause = "the cells of our own export can only be read from a finite map";
            return Err(self.error(file, self.place, cause));
        };
        let (size, gids) = self.gids(file, block, map.tiles_per_cell())?;
        let paint_of = |gid: u32| paint_of(gid & TILE_BITS);
        if map.tiles_per_cell() == 1 {
            return Ok(PaintMap::from_fn(size, |cell| {
                paint_of(gids[size.area().position(cell)])
            }));
        }
        let width = size.width as usize;
        let mut first_split = None;
        let paint = PaintMap::from_fn(Size::new(size.width / 2, size.height / 2), |cell| {
            let first = 2 * (cell.y as usize * width + cell.x as usize);
            let quarters = [0, 1, width, width + 1].map(|step| paint_of(gids[first + step]));
            if quarters != [quarters[0]; 4] {
                first_split.get_or_insert(cell);
            }
            quarters[0]
        });
        if let Some(cell) = first_split {
            let cause = format!("the four tiles of cell {cell} differ");
            return Err(self.error(file, block.place, cause));
        }
        Ok(paint)
    }
}

/// Decodes some of a map's tile layers, unless together they are too large.
pub fn decode(file: &str, map: &Map, layers: &[usize]) -> Result<Vec<Tiles>, Error> {
    check_size(file, map, layers)?;
    let decoded = |&index: &usize| map.tile_layers[index].decode(file, map.is_infinite);
    layers.iter().map(decoded).collect()
}

pub fn check_size(file: &str, map: &Map, layers: &[usize]) -> Result<(), Error> {
    let mut bytes = 0;
    for layer in layers.iter().map(|&index| &map.tile_layers[index]) {
        for block in &layer.blocks {
            bytes += checked_size(block.size, 1).map_or(0, |size| 4 * size.cells() as u64);
        }
        if bytes > MAX_BYTES {
            let cause = "with it, the tiles to read unpack to more than the limit of 256 MiB";
            return Err(layer.error(file, layer.place, cause));
        }
    }
    Ok(())
}

impl Tiles {
    /// Gives the row, the columns and the gid, with its flips, of each run of like tiles. Empty ones are left out.
    pub fn each_run(&self, mut take: impl FnMut(i32, Range<i32>, u32)) {
        for (strip, row) in self.rows() {
            let mut x = strip.left;
            for run in row.chunk_by(u32::eq) {
                let end = x + run.len() as i32;
                if run[0] & TILE_BITS != 0 {
                    take(strip.top, x..end, run[0]);
                }
                x = end;
            }
        }
    }

    /// Each row of each block, with its gids.
    pub fn rows(&self) -> impl Iterator<Item = (Area, &[u32])> {
        self.0.iter().flat_map(|(area, gids)| {
            let strips = area.rows().map(|y| area.row(y));
            strips.zip(gids.chunks(area.width() as usize))
        })
    }

    /// `is_wanted` takes a gid without its flips.
    pub fn count(&self, is_wanted: impl Fn(u32) -> bool) -> usize {
        let mut count = 0;
        self.each_run(|_, columns, gid| {
            if is_wanted(gid & TILE_BITS) {
                count += columns.len();
            }
        });
        count
    }

    /// Its blocks in a finite map, and the smallest rectangle that holds its tiles in an infinite one.
    pub fn extent(&self, is_infinite: bool) -> Area {
        let mut extent = Area::default();
        if is_infinite {
            self.each_run(|y, columns, _| {
                let run = Area::sized(Cell::new(columns.start, y), columns.len() as i32, 1);
                extent = extent.union(run);
            });
        } else {
            for (area, _) in &self.0 {
                extent = extent.union(*area);
            }
        }
        extent
    }
}
