//! Cuts a whole tile, wherever it lies, into the quarters of the cells that it touches.

use crate::rules::{DrawnTile, SetTile};
use crate::theme::{Picture, Theme};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{LayerLook, Rgba};

/// A tile that would be enlarged past this is left out. Only a cell of a pixel or two under a huge tile comes to that.
const LARGEST_PX: i32 = 8192;

/// All that decides the quarters of a tile, counted from its cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut {
    tile: SetTile,
    alpha: u8,
    tint: Rgba,
    /// In pixels of the art, its layer's included.
    offset: Cell,
}

impl Cut {
    pub fn of(drawn: DrawnTile, look: &LayerLook) -> Self {
        Self {
            tile: drawn.tile,
            alpha: (f64::from(drawn.alpha) * look.opacity + 0.5) as u8,
            tint: look.style.tint.unwrap_or(Rgba::WHITE),
            offset: drawn.offset.moved(look.offset.0, look.offset.1),
        }
    }

    /// The quarters that show any of it, each with its place in quarters from the top left of its cell.
    pub fn quarters(self, theme: &Theme) -> Vec<(Cell, Picture)> {
        let set = &theme.tilesets[usize::from(self.tile.set)];
        let tile = set
            .tile(self.tile.id, self.tile.flips)
            .faded(self.alpha)
            .multiplied(self.tint);
        let left = self.offset.x + set.tileset.offset.0;
        let bottom = self.offset.y + set.tileset.offset.1 + set.cell_height_px as i32;
        let scaled = |px: i32, cell_px: u32| {
            (i64::from(px) * i64::from(theme.cell_px)).div_euclid(cell_px.into()) as i32
        };
        let place = Area {
            left: scaled(left, set.cell_px),
            top: scaled(bottom - tile.height as i32, set.cell_height_px),
            right: scaled(left + tile.width as i32, set.cell_px),
            bottom: scaled(bottom, set.cell_height_px),
        };
        if place.is_empty() || place.width().max(place.height()) > LARGEST_PX {
            return Vec::new();
        }
        let tile = tile.resized(place.width() as u32, place.height() as u32);
        let px = theme.quarter_px() as i32;
        let quarter_of = |x: i32, y: i32| Cell::new(x.div_euclid(px), y.div_euclid(px));
        let first = quarter_of(place.left, place.top);
        let last = quarter_of(place.right - 1, place.bottom - 1);
        let mut quarters = Vec::new();
        for quarter in Area::spanning(first, last).cells() {
            let corner = Cell::new(quarter.x * px - place.left, quarter.y * px - place.top);
            let picture = tile.part(Area::sized(corner, px, px));
            if picture.pixels.iter().any(|pixel| pixel[3] != 0) {
                quarters.push((quarter, picture));
            }
        }
        quarters
    }
}
