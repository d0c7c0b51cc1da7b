//! One terrain's tiles on a sheet.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Joins;
use crate::theme::Picture;
use crate::tiling::Quarter;
use hedgerow_core::store::{MAX_BYTES, whole};

const MAX_TILE_PX: u32 = 512;
/// The most tiles in one block.
pub const MAX_TILES: usize = 10_000;
/// The most frames in one tile's animation.
pub const MAX_FRAMES: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub sheet: Picture,
    pub tile_px: u32,
    pub joins: Joins,
    pub tiles: Vec<SheetTile>,
    /// The plain colour round the terrain, for a block that has no bare tile.
    pub backdrop: Option<(u8, u8, u8)>,
    /// The frames of the tiles that are animated, by the place of each such tile.
    pub animations: BTreeMap<(u32, u32), Vec<SheetFrame>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheetFrame {
    /// Its top left, in pixels.
    #[serde(deserialize_with = "whole")]
    pub at: (u32, u32),
    /// How long it is shown, in milliseconds.
    #[serde(deserialize_with = "whole")]
    pub ms: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheetTile {
    /// Its neighbours that are of the terrain. A bare tile, which shows none of the terrain, has no mask.
    #[serde(default, deserialize_with = "whole")]
    pub mask: Option<u8>,
    /// Its top left, in pixels.
    #[serde(deserialize_with = "whole")]
    pub at: (u32, u32),
    /// Its odds among the tiles of its mask.
    #[serde(default = "usual_weight", deserialize_with = "whole")]
    pub weight: u32,
}

fn usual_weight() -> u32 {
    SheetTile::USUAL_WEIGHT
}

impl SheetTile {
    pub const USUAL_WEIGHT: u32 = 1000;

    pub fn new(mask: Option<u8>, at: (u32, u32)) -> Self {
        Self {
            mask,
            at,
            weight: Self::USUAL_WEIGHT,
        }
    }
}

pub fn check_tile_px(tile_px: u32) -> Result<(), String> {
    if (1..=MAX_TILE_PX).contains(&tile_px) {
        return Ok(());
    }
    Err(format!(
        "a tile is {tile_px} pixels wide, and the limit is 1 to {MAX_TILE_PX}"
    ))
}

impl Block {
    pub fn check(&self) -> Result<(), String> {
        check_tile_px(self.tile_px)?;
        if self.tiles.len() > MAX_TILES {
            return Err("the terrain has more tiles than the limit of 10,000".to_owned());
        }
        if self.tiles.iter().all(|tile| tile.mask.is_none()) {
            return Err("it has no tile of the terrain".to_owned());
        }
        let frames = self.animations.values().flatten().map(|frame| frame.at);
        for (x, y) in self.tiles.iter().map(|tile| tile.at).chain(frames) {
            let ends = |start: u32| start.saturating_add(self.tile_px);
            if ends(x) > self.sheet.width || ends(y) > self.sheet.height {
                return Err(format!(
                    "the tile at ({x}, {y}), counted in pixels, is not wholly on the sheet"
                ));
            }
        }
        if let Some((x, y)) =
            (self.animations.keys()).find(|&&at| self.tiles.iter().all(|tile| tile.at != at))
        {
            return Err(format!(
                "it has an animation for ({x}, {y}), but no tile there"
            ));
        }
        for SheetTile { mask, .. } in &self.tiles {
            if let Some(mask) = mask.filter(|&mask| self.joins.reduced(mask) != mask) {
                return Err(format!("no tile of {:?} has the mask {mask}", self.joins));
            }
        }
        if self.bytes_at(self.tile_px) > MAX_BYTES {
            return Err("the tiles add up to more than the limit of 256 MiB".to_owned());
        }
        Ok(())
    }

    /// The most memory that its drawings take in a theme with cells of this size.
    pub fn bytes_at(&self, cell_px: u32) -> u64 {
        const MOST_MADE: u64 = 60;
        let counts = self
            .tiles
            .iter()
            .map(|tile| 1 + self.frames_of(tile).len() as u64);
        let made = MOST_MADE * counts.clone().max().unwrap_or(1);
        4 * u64::from(cell_px).pow(2) * (counts.sum::<u64>() + made)
    }

    /// A tile that stands still has none.
    pub fn frames_of(&self, tile: &SheetTile) -> &[SheetFrame] {
        self.animations.get(&tile.at).map_or(&[], Vec::as_slice)
    }

    pub fn picture_at(&self, (x, y): (u32, u32)) -> Picture {
        self.sheet.cropped(x, y, self.tile_px, self.tile_px)
    }

    /// The tile whose quarter stands in best for that of a tile with this mask.
    pub fn nearest(&self, mask: u8, quarter: Quarter) -> Option<&SheetTile> {
        let cost = |tile: &&SheetTile| {
            let mismatch = tile.mask.map(|own| self.joins.mismatch(quarter, mask, own));
            (mismatch.unwrap_or(u32::MAX), std::cmp::Reverse(tile.weight))
        };
        self.tiles.iter().min_by_key(cost)
    }
}
