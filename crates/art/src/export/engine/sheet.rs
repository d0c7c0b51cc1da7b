//! The picture that a map's tiles are cut from.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::{Plane, TileLayer};
use crate::export::{MAX_CELL_PX, MAX_PIXELS};
use crate::scene::Layer;
use crate::theme::Picture;
use crate::theme::Theme;
use hedgerow_core::chance::Key;
use hedgerow_core::grid::Cell;
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Text;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Progress};

impl Theme {
    /// Whether the maps that it draws have any of the user's own tiles, by rule or by hand.
    pub fn has_user_tiles(&self) -> bool {
        self.rules.is_some() || !self.tilesets.is_empty()
    }
}

/// A sheet, and the way from a level to its tiles.
pub trait Tileset {
    fn sheet(&self) -> &Sheet;

    /// Those that a level is drawn in, the lowest first.
    fn layers(&self, snapshot: &Snapshot, progress: &Progress) -> Vec<TileLayer>;

    /// The tiles of a layer over some cells, in row order.
    fn numbers(&self, snapshot: &Snapshot, layer: Layer, plane: Plane, cells: Area) -> Vec<u32>;

    /// The picture of a drawn tile, at any size.
    fn picture(&self, number: u32) -> Picture;
}

/// The name of a picture that maps share. It tells all in which two of them can differ, so that one export does not
/// spoil the maps of another: `garden.tiles.png`, or `garden.tiles-16px-9f3c02aa.png` with what a level adds
/// and for every theme that is not built in.
pub fn file_name(
    theme_name: &str,
    content: &str,
    theme: &Theme,
    cell_px: u32,
    additions: Option<Key>,
) -> String {
    let mut name = format!("{theme_name}.{content}");
    if cell_px != theme.cell_px {
        name += &format!("-{cell_px}px");
    }
    let hash = match (theme.fingerprint, additions) {
        (Some(fingerprint), Some(additions)) => Some(fingerprint.with(additions.0)),
        (fingerprint, additions) => fingerprint.or(additions),
    };
    if let Some(Key(hash)) = hash {
        name += &format!("-{:08x}", hash >> 32);
    }
    name + ".png"
}

pub struct Sheet {
    /// What maps call the tileset.
    pub name: String,
    /// The name of its picture, which lies beside the map.
    pub file: String,
    pub tile_px: i32,
    /// How many tiles go along the side of a cell: 2, or 1 for whole tiles.
    pub tiles_per_cell: i32,
    pub columns: i32,
    pub drawn_count: usize,
    /// The tiles that draw a ground, by number, with its name.
    pub grounds: BTreeMap<u32, Text>,
    /// The tiles that are animated, by number, with the number and the milliseconds of each frame.
    pub animations: BTreeMap<u32, Vec<(u32, u32)>>,
}

impl Sheet {
    /// Every sheet begins with tiles for wall and tunnel, so that a cell's tile is the number of its kind. They are
    /// clear, since a `tmx` cannot hide their layer, and many games draw a layer without its opacity.
    const KINDS: [CellKind; 2] = [CellKind::Wall, CellKind::Tunnel];
    /// The number of the first tile after those.
    pub const FIRST_DRAWN: u32 = Self::KINDS.len() as u32 + 1;

    /// Scenes are made of quarter cells, so even a whole tile has an even side.
    pub fn check_cell_px(cell_px: u32) -> Result<(), Error> {
        if (2..=MAX_CELL_PX).contains(&cell_px) && cell_px.is_multiple_of(2) {
            return Ok(());
        }
        Err(Error::new(format!(
            "tiles are made of quarter cells, so the limit for --cell-px is an even number from 2 to {MAX_CELL_PX}"
        )))
    }

    pub fn check_size(&self) -> Result<(), Error> {
        let Size { width, height } = self.picture_size();
        if width as u128 * height as u128 > MAX_PIXELS {
            return Err(Error::new(format!(
                "the tileset picture would be {width}×{height}, and the limit is 2^30 pixels; pass a smaller --cell-px"
            )));
        }
        Ok(())
    }

    /// The kinds of cell that have a tile, with its number.
    pub fn kinds() -> [(u32, CellKind); 2] {
        Self::KINDS.map(|kind| (kind as u32, kind))
    }

    /// A tile's animation as Tiled has it, which counts tiles from 0.
    pub fn frames_of(&self, number: u32) -> Vec<Frame> {
        let frames = self.animations.get(&number).into_iter().flatten();
        frames
            .map(|&(frame, duration)| Frame {
                tileid: frame - 1,
                duration,
            })
            .collect()
    }

    /// The number of the last tile.
    pub fn count(&self) -> u32 {
        (Self::KINDS.len() + self.drawn_count) as u32
    }

    /// In tiles.
    pub fn grid(&self) -> Size {
        let rows = self.count().div_ceil(self.columns as u32);
        Size::new(self.columns, rows as i32)
    }

    pub fn picture_size(&self) -> Size {
        let grid = self.grid();
        Size::new(grid.width * self.tile_px, grid.height * self.tile_px)
    }

    /// The column and row of a tile.
    pub fn place_of(&self, number: u32) -> Cell {
        let index = number as i32 - 1;
        Cell::new(index % self.columns, index / self.columns)
    }
}
