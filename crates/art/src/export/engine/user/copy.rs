//! A tileset drawn anew on one plain sheet, with the same ids, for a map that cannot use its pictures where they lie.

use std::sync::Arc;

use super::TileData;
use crate::theme::{LoadedTileset, Picture};
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Flips, TileSheet, Tileset};
use hedgerow_core::store::{Error, quoted};

const MOST_PIXELS: u64 = 1 << 26;

/// Each tile stands on the bottom left of its slot.
#[derive(Clone)]
pub struct SheetCopy {
    source: Arc<LoadedTileset>,
    cell_px: u32,
    /// Whether each slot is flipped along its diagonal, for a format that cannot do that.
    is_turned: bool,
    slot: Size,
    grid: Size,
}

impl SheetCopy {
    pub fn new(
        source: &Arc<LoadedTileset>,
        cell_px: u32,
        is_square: bool,
        is_turned: bool,
    ) -> Result<Self, Error> {
        let tileset = &source.tileset;
        let sizes = tileset.pictures.iter().map(|own| own.size);
        let largest = sizes.fold(tileset.tile_px, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let count = tileset.id_count().max(1);
        let columns = match tileset.grid().width {
            0 => count.isqrt(),
            columns => columns as u32,
        };
        let mut slot = scaled_size(
            source,
            cell_px,
            Size::new(largest.0 as i32, largest.1 as i32),
        );
        if is_square {
            let side = slot.width.max(slot.height);
            slot = Size::new(side, side);
        }
        let grid = Size::new(columns as i32, count.div_ceil(columns) as i32);
        if (slot.cells() as u64).saturating_mul(grid.cells() as u64) > MOST_PIXELS {
            return Err(Error::new(format!(
                "the copy of the tileset {} would pass the limit of 2^26 pixels; pass a smaller --cell-px, or --tiles baked",
                quoted(&tileset.name)
            )));
        }
        Ok(Self {
            source: source.clone(),
            cell_px,
            is_turned,
            slot,
            grid,
        })
    }

    /// The name of its picture tells all in which two copies can differ but their pixels, which a game does not have.
    pub fn tileset(&self) -> Tileset {
        let source = &self.source.tileset;
        let mut file = format!("{}.sheet", source.name);
        if self.cell_px != self.source.cell_px {
            file += &format!("-{}px", self.cell_px);
        }
        if self.is_turned {
            file += "-turned";
        }
        if self.source.folder.is_some() {
            let layout = format!("{:?}", (self.slot, self.grid, &source.opaque));
            file += &format!("-{:08x}", Key(0).with_text(&layout).0 >> 32);
        }
        let offset = scaled(&self.source, self.cell_px, source.offset.into());
        let size = self.size();
        Tileset {
            name: source.name.clone(),
            tile_px: (self.slot.width as u32, self.slot.height as u32),
            offset: (offset.x, offset.y),
            sheet: Some(TileSheet {
                picture: format!("{file}.png").into(),
                size: (size.width as u32, size.height as u32),
                ..TileSheet::default()
            }),
            ..Tileset::default()
        }
    }

    pub fn fit(&self, data: &mut TileData) {
        let own_px = [self.source.cell_px, self.source.cell_height_px];
        let scale = own_px.map(|px| f64::from(self.cell_px) / f64::from(px));
        let down = self.slot.height - self.size_of(data.id).map_or(0, |size| size.height);
        data.fit_shapes(scale, down.into());
    }

    fn size(&self) -> Size {
        Size::new(
            self.grid.width * self.slot.width,
            self.grid.height * self.slot.height,
        )
    }

    /// The part of its slot that a tile fills.
    pub fn size_of(&self, id: u32) -> Option<Size> {
        let (_, region) = self.source.tileset.region(id)?;
        Some(scaled_size(&self.source, self.cell_px, region.size()))
    }

    pub fn picture(&self) -> Picture {
        let Size { width, height } = self.size();
        let mut sheet = Picture::filled(width as u32, height as u32, [0; 4]);
        for (place, id) in self.grid.area().cells().zip(0..) {
            let Some(size) = self.size_of(id) else {
                continue;
            };
            let tile = self.source.tile(id, Flips::NONE);
            let tile = tile.resized(size.width as u32, size.height as u32);
            let slot = tile.part(Area::sized(
                Cell::new(0, size.height - self.slot.height),
                self.slot.width,
                self.slot.height,
            ));
            sheet.draw(
                &slot.flipped(Flips::new(false, false, self.is_turned)),
                place.x * self.slot.width,
                place.y * self.slot.height,
            );
        }
        sheet
    }
}

/// A distance in the pixels of a tileset, on a map whose cells have this size.
pub fn scaled(source: &LoadedTileset, cell_px: u32, distance: Cell) -> Cell {
    if [source.cell_px, source.cell_height_px] == [cell_px; 2] {
        return distance;
    }
    let scaled = |px: i32, own_px: u32| {
        (i64::from(px) * i64::from(cell_px)).div_euclid(own_px.into()) as i32
    };
    Cell::new(
        scaled(distance.x, source.cell_px),
        scaled(distance.y, source.cell_height_px),
    )
}

fn scaled_size(source: &LoadedTileset, cell_px: u32, size: Size) -> Size {
    let Cell { x, y } = scaled(source, cell_px, Cell::new(size.width, size.height));
    Size::new(x.max(1), y.max(1))
}
