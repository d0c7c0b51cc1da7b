//! Finds a block on a user's sheet by its layout, and settles which of its tiles are bare.

use std::collections::BTreeMap;

use super::backdrop::Backdrop;
use super::block::check_tile_px;
use super::layouts::Placing;
use super::layouts::{LoneTile, a2_place};
use super::mask::STEPS;
use super::{Block, Joins, SheetTile};
use crate::theme::Picture;
use crate::tiling::{Context, Quarter, WallRule};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::CellKind;
use hedgerow_core::store::Error;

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
            animations: BTreeMap::new(),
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
                let (x, y) = a2_place(WallRule::of(&context, quarter), quarter);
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
            animations: BTreeMap::new(),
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
        self.animations
            .retain(|&at, _| tiles.iter().any(|tile| tile.at == at));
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
            let is_bare = |&at: &(u32, u32)| backdrop.fills(&self.picture_at(at));
            match spare.iter().copied().find(is_bare) {
                Some(at) => self.tiles.push(SheetTile::new(None, at)),
                None => self.backdrop = backdrop.plain_colour(),
            }
        }
        self.check().map_err(Error::new)?;
        Ok(self)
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
