//! The picture of a marker that is a tile: stretched over its rectangle, and rotated with it.

use crate::rules::SetTile;
use crate::theme::{Picture, Theme};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{MarkerFigure, Rgba};

/// The longest side of a rotated tile's picture, which is then stretched further where it is drawn.
const LARGEST_PX: f64 = 1024.0;

/// Its numbers are kept as their bits, so that it can be a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileObject {
    tile: SetTile,
    size: [u64; 2],
    rotation: u64,
    /// The tint of the object's layer, with that layer's opacity.
    tint: Rgba,
}

impl TileObject {
    /// None unless the figure has a tile, and the theme has that tile's tileset.
    pub fn of(theme: &Theme, figure: &MarkerFigure) -> Option<Self> {
        let tile = figure.tile.as_ref()?;
        let tint = figure.layer_look.as_ref().map_or(Rgba::WHITE, |look| {
            let fade = Rgba([
                u8::MAX,
                u8::MAX,
                u8::MAX,
                (255.0 * look.opacity).round() as u8,
            ]);
            look.style.tint.unwrap_or(Rgba::WHITE).times(fade)
        });
        Some(Self {
            tint,
            tile: SetTile {
                set: theme.level_tileset(&tile.set)? as u16,
                id: tile.id,
                flips: tile.flips,
            },
            size: [figure.size.x, figure.size.y].map(f64::to_bits),
            rotation: figure.rotation.to_bits(),
        })
    }

    /// The width and height in cells of the upright box that holds it.
    pub fn extent(self) -> Point {
        let [width, height] = self.size.map(f64::from_bits);
        let [across, down] = [Point::new(width, 0.0), Point::new(0.0, height)]
            .map(|side| side.rotated(f64::from_bits(self.rotation)));
        Point::new(across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs())
    }

    /// What fills that box.
    pub fn picture(self, theme: &Theme) -> Picture {
        let set = &theme.tilesets[usize::from(self.tile.set)];
        let tile = set
            .tile(self.tile.id, self.tile.flips)
            .multiplied(self.tint);
        let rotation = f64::from_bits(self.rotation);
        if rotation == 0.0 {
            return tile;
        }
        let [width, height] = self.size.map(f64::from_bits);
        let extent = self.extent();
        let [columns, rows] = [extent.x, extent.y].map(|cells| {
            (cells * f64::from(set.cell_px))
                .round()
                .clamp(1.0, LARGEST_PX)
        });
        Picture::from_fn(columns as u32, rows as u32, |x, y| {
            let from_middle = Point::new(
                ((f64::from(x) + 0.5) / columns - 0.5) * extent.x,
                ((f64::from(y) + 0.5) / rows - 0.5) * extent.y,
            );
            let unrotated = from_middle.rotated(-rotation);
            let [across, down] = [unrotated.x / width + 0.5, unrotated.y / height + 0.5];
            if !(0.0..1.0).contains(&across) || !(0.0..1.0).contains(&down) {
                return [0; 4];
            }
            let pixel = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
            tile.at(pixel(across, tile.width), pixel(down, tile.height))
        })
    }
}
