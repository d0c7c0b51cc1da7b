//! One terrain's tiles on a sheet, and how they are found in a layout.

use serde::Deserialize;

use super::Joins;
use super::backdrop::Backdrop;
use super::layouts::Placing;
use super::mask::STEPS;
use crate::grid::Cell;
use crate::layout::CellKind;
use crate::store::{Error, MAX_BYTES, whole};
use crate::theme::Picture;
use crate::theme::starter::a2_place;
use crate::tiling::{Context, Quarter, Rule};

const MAX_TILE_PX: u32 = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub sheet: Picture,
    pub tile_px: u32,
    pub joins: Joins,
    pub tiles: Vec<SheetTile>,
    /// The plain colour round the terrain, for a block that has no bare tile.
    pub backdrop: Option<(u8, u8, u8)>,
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

/// What a set has for a cell with no neighbour of its terrain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneTile {
    Drawn,
    /// Wang tiles often show nothing of the terrain there. A lone cell would then vanish, so its tile is put together.
    MayBeBare,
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

fn check_tile_px(tile_px: u32) -> Result<(), String> {
    if (1..=MAX_TILE_PX).contains(&tile_px) {
        return Ok(());
    }
    Err(format!(
        "a tile is {tile_px} pixels wide, and the limit is 1 to {MAX_TILE_PX}"
    ))
}

impl Block {
    pub fn of_layout(sheet: Picture, placing: Placing) -> Result<Self, Error> {
        let Placing {
            layout,
            tile_px,
            at: (left, top),
        } = placing;
        check_tile_px(tile_px).map_err(Error::new)?;
        let (columns, rows) = layout.size();
        let room = (sheet.width / tile_px, sheet.height / tile_px);
        if left.saturating_add(columns) > room.0 || top.saturating_add(rows) > room.1 {
            return Err(Error::new(format!(
                "{} at {left},{top} is not wholly on the picture, which is {}×{} tiles of {tile_px} pixels",
                layout.phrase(),
                room.0,
                room.1
            )));
        }
        if layout.is_a2() {
            let block = sheet.cropped(left * tile_px, top * tile_px, 2 * tile_px, 3 * tile_px);
            return Self::of_a2(&block).finished(&[], LoneTile::Drawn);
        }
        let in_pixels = |(x, y): (u32, u32)| (x * tile_px, y * tile_px);
        let tile_of = |((x, y), mask)| SheetTile::new(Some(mask), in_pixels((left + x, top + y)));
        let tiles: Vec<SheetTile> = layout.tiles().into_iter().map(tile_of).collect();
        // People keep the bare tile in a gap of the block, or beside it.
        let mut spare = Vec::new();
        for y in top..top + rows {
            spare.extend((left.saturating_sub(1)..room.0.min(left + columns + 1)).map(|x| (x, y)));
        }
        spare.sort_by_key(|(x, _)| !(left..left + columns).contains(x));
        let mut spare: Vec<(u32, u32)> = spare.into_iter().map(in_pixels).collect();
        spare.retain(|&at| tiles.iter().all(|tile| tile.at != at));
        Self {
            sheet,
            tile_px,
            joins: layout.joins,
            tiles,
            backdrop: None,
        }
        .finished(&spare, layout.lone_tile())
    }

    /// A new sheet of all 47 tiles that the quarters of an RPG Maker block make.
    fn of_a2(block: &Picture) -> Self {
        const COLUMNS: u32 = 8;
        let scale = 1 + block.width / 2 % 2;
        let block = block.resized(block.width * scale, block.height * scale);
        let quarter_px = block.width / 4;
        let tile_px = 2 * quarter_px;
        let mut sheet = Picture::filled(COLUMNS * tile_px, 6 * tile_px, [0; 4]);
        let mut tiles = Vec::new();
        for (mask, place) in Joins::Blob.masks().zip(0..) {
            let at = (place % COLUMNS * tile_px, place / COLUMNS * tile_px);
            let context = Context::around(Cell::default(), |cell| {
                match STEPS.iter().position(|&step| step == (cell.x, cell.y)) {
                    Some(bit) if mask >> bit & 1 == 0 => CellKind::Floor,
                    _ => CellKind::Wall,
                }
            });
            for quarter in Quarter::ALL {
                let (x, y) = a2_place(Rule::of(&context, quarter), quarter);
                let part = block.cropped(x * quarter_px, y * quarter_px, quarter_px, quarter_px);
                let (column, row) = quarter.position();
                let side = quarter_px as i32;
                sheet.draw(&part, at.0 as i32 + column * side, at.1 as i32 + row * side);
            }
            tiles.push(SheetTile::new(Some(mask), at));
        }
        Self {
            sheet,
            tile_px,
            joins: Joins::Blob,
            tiles,
            backdrop: None,
        }
    }

    /// Checks a new block, and settles what is drawn where its terrain is not. `spare` are places to look for a bare tile.
    pub fn finished(mut self, spare: &[(u32, u32)], lone: LoneTile) -> Result<Self, Error> {
        self.check().map_err(Error::new)?;
        let is_clear = |tile: &SheetTile| {
            self.picture_at(tile.at)
                .pixels
                .iter()
                .all(|pixel| pixel[3] == 0)
        };
        let (clear, mut tiles): (Vec<SheetTile>, Vec<SheetTile>) =
            self.tiles.iter().copied().partition(is_clear);
        // An empty place is a tile that has not been drawn. Only the two that may show nothing are meant so.
        let may_be_clear = |tile: &&SheetTile| {
            self.joins == Joins::Corners && tile.mask == Some(0)
                || tile.mask == Some(self.joins.full())
        };
        if tiles.iter().all(|tile| tile.mask.is_none()) {
            return Err(Error::new("the block's tiles are all transparent"));
        }
        tiles.extend(clear.iter().filter(may_be_clear));
        self.tiles = tiles;
        let backdrop = Backdrop::of(&self);
        for index in 0..self.tiles.len() {
            let SheetTile { mask, at, .. } = self.tiles[index];
            let is_bare = || lone == LoneTile::MayBeBare && backdrop.fills(&self.picture_at(at));
            if mask == Some(0) && (self.joins == Joins::Corners || is_bare()) {
                self.tiles[index].mask = None;
            }
        }
        if self.tiles.iter().all(|tile| tile.mask.is_some()) {
            match spare
                .iter()
                .find(|&&at| backdrop.fills(&self.picture_at(at)))
            {
                Some(&at) => self.tiles.push(SheetTile::new(None, at)),
                None => self.backdrop = backdrop.plain_colour(),
            }
        }
        self.check().map_err(Error::new)?;
        Ok(self)
    }

    pub fn check(&self) -> Result<(), String> {
        check_tile_px(self.tile_px)?;
        if self.tiles.iter().all(|tile| tile.mask.is_none()) {
            return Err("it has no tile of the terrain".to_owned());
        }
        for &SheetTile {
            mask, at: (x, y), ..
        } in &self.tiles
        {
            let ends = |start: u32| start.saturating_add(self.tile_px);
            if ends(x) > self.sheet.width || ends(y) > self.sheet.height {
                return Err(format!(
                    "the tile at ({x}, {y}), counted in pixels, is not wholly on the sheet"
                ));
            }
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
        4 * u64::from(cell_px).pow(2) * (self.tiles.len() as u64 + MOST_MADE)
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

    /// How many tiles of a full set it lacks, which are put together from quarters.
    pub fn lacking_count(&self) -> usize {
        let is_needed = |&mask: &u8| mask != 0 || self.joins != Joins::Corners;
        let is_lacking = |&mask: &u8| self.tiles.iter().all(|tile| tile.mask != Some(mask));
        self.joins
            .masks()
            .filter(is_needed)
            .filter(is_lacking)
            .count()
    }
}
