//! What a terrain's tiles show round the terrain, such as the sea round an island.
//!
//! It is seen at the very corners of the tiles that end the terrain both ways. That tells which other tile on a sheet
//! is bare, or else gives a plain colour to draw where the terrain is not.

use super::Block;
use crate::theme::{Picture, Pixel};
use crate::tiling::{Quarter, WallRule};

/// Colours that differ by no more than this, summed over the channels, look alike.
const ALIKE: u32 = 60;

pub struct Backdrop {
    /// From the outer corners.
    samples: Vec<Pixel>,
    /// The mean of the middle of the terrain.
    terrain: Pixel,
}

fn mean(pixels: &[Pixel]) -> Pixel {
    let sum = |channel: usize| {
        pixels
            .iter()
            .map(|pixel| usize::from(pixel[channel]))
            .sum::<usize>()
    };
    std::array::from_fn(|channel| (sum(channel) / pixels.len().max(1)) as u8)
}

fn distance(one: Pixel, other: Pixel) -> u32 {
    one.into_iter()
        .zip(other)
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}

fn middle_of(tile: &Picture) -> Pixel {
    let side = tile.width.div_ceil(2);
    let margin = (tile.width - side) / 2;
    mean(&tile.cropped(margin, margin, side, side).pixels)
}

impl Backdrop {
    pub fn of(block: &Block) -> Self {
        let side = block.tile_px.div_ceil(8);
        let mut samples = Vec::new();
        for quarter in Quarter::ALL {
            let (mask, _) = block.joins.quarter_for(WallRule::Corner, quarter);
            if let Some(tile) = block.nearest(mask, quarter) {
                let (column, row) = quarter.position();
                let far = block.tile_px - side;
                let corner = block.picture_at(tile.at).cropped(
                    column as u32 * far,
                    row as u32 * far,
                    side,
                    side,
                );
                samples.extend(corner.pixels);
            }
        }
        let full = block.nearest(block.joins.full(), Quarter::NorthWest);
        let terrain = full.map(|tile| middle_of(&block.picture_at(tile.at)));
        Self {
            samples,
            terrain: terrain.unwrap_or_default(),
        }
    }

    /// Its mean, unless it is motley, transparent, or cannot be told from the terrain.
    fn colour(&self) -> Option<Pixel> {
        let colour = mean(&self.samples);
        let alike = self
            .samples
            .iter()
            .filter(|&&pixel| distance(pixel, colour) <= ALIKE);
        let is_even = 2 * alike.count() >= self.samples.len();
        (is_even && colour[3] == u8::MAX && distance(colour, self.terrain) > ALIKE)
            .then_some(colour)
    }

    /// Whether a tile shows the backdrop and nothing else.
    pub fn fills(&self, tile: &Picture) -> bool {
        let Some(colour) = self.colour() else {
            return false;
        };
        let is_backdrop =
            |seen: Pixel| distance(seen, colour) <= ALIKE.min(distance(seen, self.terrain));
        tile.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
            && is_backdrop(mean(&tile.pixels))
            && is_backdrop(middle_of(tile))
    }

    /// Its commonest colour, if it is even enough to pass for that.
    pub fn plain_colour(&self) -> Option<(u8, u8, u8)> {
        let colour = self.colour()?;
        let alike = self
            .samples
            .iter()
            .filter(|&&pixel| distance(pixel, colour) <= ALIKE);
        let mut alike: Vec<Pixel> = alike.copied().collect();
        if 4 * alike.len() < 3 * self.samples.len() {
            return None;
        }
        alike.sort_unstable();
        let [red, green, blue, _] = alike.chunk_by(Pixel::eq).max_by_key(|run| run.len())?[0];
        Some((red, green, blue))
    }
}
