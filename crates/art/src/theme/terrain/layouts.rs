//! The orders in which other tools lay out a terrain's tiles, and what a sheet's size says about which it has.

use super::Joins;
use crate::theme::Picture;
use crate::tiling::{Quarter, WallRule};
use hedgerow_core::store::Error;
use hedgerow_core::words::listing;

/// A place in a block that holds no tile of the terrain.
const NO: i16 = -1;
/// The sizes that a tile is taken to have when nobody says.
const USUAL_SIDES: [u32; 11] = [8, 12, 16, 20, 24, 32, 48, 64, 96, 128, 256];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileLayout {
    pub name: &'static str,
    pub summary: &'static str,
    pub joins: Joins,
    masks: &'static [&'static [i16]],
}

/// Only its quarters are used. The masks are what its six tiles look like.
pub const A2: TileLayout = TileLayout {
    name: "a2",
    summary: "RPG Maker: drawn by quarters",
    joins: Joins::Blob,
    masks: &[&[0, 85], &[28, 112], &[7, 193]],
};

const GODOT_3X3: TileLayout = TileLayout {
    name: "godot-3x3",
    summary: "Godot's 3×3 minimal: 47 whole tiles",
    joins: Joins::Blob,
    masks: &[
        &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
        &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, NO, 245],
        &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
        &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
    ],
};

const BLOB_7X7: TileLayout = TileLayout {
    name: "blob-7x7",
    summary: "The Wang blob: 47 whole tiles",
    joins: Joins::Blob,
    masks: &[
        &[0, 4, 92, 124, 116, 80, 0],
        &[16, 20, 87, 223, 241, 21, 64],
        &[29, 117, 85, 71, 221, 125, 112],
        &[31, 253, 113, 28, 127, 247, 209],
        &[23, 199, 213, 95, 255, 245, 81],
        &[5, 84, 93, 119, 215, 193, 17],
        &[0, 1, 7, 197, 69, 68, 65],
    ],
};

const TILESETTER_BLOB: TileLayout = TileLayout {
    name: "tilesetter-blob",
    summary: "Tilesetter's blob: 47 whole tiles",
    joins: Joins::Blob,
    masks: &[
        &[28, 124, 112, 16, 20, 116, 92, 80, 84, 221, NO],
        &[31, 255, 241, 17, 23, 247, 223, 209, 215, 119, NO],
        &[7, 199, 193, 1, 29, 253, 127, 113, 125, 93, 117],
        &[4, 68, 64, 0, 5, 197, 71, 65, 69, 87, 213],
        &[NO, NO, NO, NO, 21, 245, 95, 81, 85, NO, NO],
    ],
};

const SIDES: TileLayout = TileLayout {
    name: "sides",
    summary: "16 whole tiles, by four neighbours",
    joins: Joins::Sides,
    masks: &[
        &[16, 20, 84, 80],
        &[17, 21, 85, 81],
        &[1, 5, 69, 65],
        &[0, 4, 68, 64],
    ],
};

const CORNERS: TileLayout = TileLayout {
    name: "corners",
    summary: "The dual grid: 16 tiles on the cells' corners",
    joins: Joins::Corners,
    masks: &[
        &[32, 10, 168, 40],
        &[136, 42, 170, 162],
        &[2, 130, 138, 160],
        &[0, 8, 34, 128],
    ],
};

const TILESETTER_WANG: TileLayout = TileLayout {
    name: "tilesetter-wang",
    summary: "Tilesetter's Wang set: 15 tiles on the cells' corners",
    joins: Joins::Corners,
    masks: &[
        &[8, 40, 32, 162, 138],
        &[10, 170, 160, 168, 42],
        &[2, 130, 128, 136, 34],
    ],
};

const NINE_AND_FOUR: TileLayout = TileLayout {
    name: "nine-and-four",
    summary: "An island and four inner corners, on the cells' corners",
    joins: Joins::Corners,
    masks: &[
        &[8, 40, 32, 162, 138],
        &[10, 170, 160, 168, 42],
        &[2, 130, 128, NO, NO],
    ],
};

impl TileLayout {
    pub const ALL: [TileLayout; 8] = [
        A2,
        GODOT_3X3,
        BLOB_7X7,
        TILESETTER_BLOB,
        SIDES,
        CORNERS,
        TILESETTER_WANG,
        NINE_AND_FOUR,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.name == name)
    }

    pub fn is_a2(self) -> bool {
        self == A2
    }

    pub(super) fn lone_tile(self) -> LoneTile {
        if self == BLOB_7X7 {
            LoneTile::MayBeBare
        } else {
            LoneTile::Drawn
        }
    }

    /// Its columns and rows.
    pub fn size(self) -> (u32, u32) {
        (self.masks[0].len() as u32, self.masks.len() as u32)
    }

    /// Each tile's column and row, with its mask.
    pub fn tiles(self) -> Vec<((u32, u32), u8)> {
        let mut tiles = Vec::new();
        for (row, y) in self.masks.iter().zip(0..) {
            for (&mask, x) in row.iter().zip(0..) {
                if let Ok(mask) = u8::try_from(mask) {
                    tiles.push(((x, y), mask));
                }
            }
        }
        tiles
    }

    /// `sides (4×4)`
    pub fn phrase(self) -> String {
        let (columns, rows) = self.size();
        format!("{} ({columns}×{rows})", self.name)
    }

    /// The size of a tile, if the sheet is this block and no more.
    fn exact_tile_px(self, sheet: &Picture) -> Option<u32> {
        let (columns, rows) = self.size();
        let px = sheet.width / columns;
        (px * columns == sheet.width && px * rows == sheet.height).then_some(px)
    }

    /// The same, or else the usual size at which the block spans the sheet one way and has little beside it.
    fn likely_tile_px(self, sheet: &Picture) -> Option<u32> {
        let (columns, rows) = self.size();
        let spans = |&px: &u32| {
            let is_whole = sheet.width.is_multiple_of(px) && sheet.height.is_multiple_of(px);
            let spare = [(sheet.width / px, columns), (sheet.height / px, rows)]
                .map(|(has, needs)| has.checked_sub(needs));
            is_whole && matches!(spare, [Some(0), Some(0..=2)] | [Some(0..=2), Some(0)])
        };
        self.exact_tile_px(sheet)
            .or_else(|| USUAL_SIDES.into_iter().find(spans))
    }
}

/// Where a block lies on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub layout: TileLayout,
    pub tile_px: u32,
    /// Its top left, in tiles.
    pub at: (u32, u32),
}

impl Placing {
    /// Completes what the user has said by the sheet's size, or asks for the rest.
    pub fn settle(
        sheet: &Picture,
        layout: Option<TileLayout>,
        tile_px: Option<u32>,
        at: Option<(u32, u32)>,
    ) -> Result<Self, Error> {
        let layout = match layout {
            Some(layout) => layout,
            None => only_layout(sheet, tile_px)?,
        };
        let is_moved = at.is_some_and(|at| at != (0, 0));
        let likely_px = layout
            .likely_tile_px(sheet)
            .filter(|&px| !is_moved || Some(px) != layout.exact_tile_px(sheet));
        let Some(tile_px) = tile_px.or(likely_px) else {
            return Err(Error::new(format!(
                "the picture is {}×{}, which does not tell how large the tiles of {} are; pass --tile-px",
                sheet.width,
                sheet.height,
                layout.phrase()
            )));
        };
        // Tilesetter puts a column before the block, which is empty at its top.
        let has_leading_column = [TILESETTER_BLOB, TILESETTER_WANG].contains(&layout)
            && sheet.width.checked_div(tile_px) == Some(layout.size().0 + 1)
            && sheet.height >= tile_px
            && is_empty(sheet, tile_px, (0, 0));
        let at = at.unwrap_or((has_leading_column.into(), 0));
        Ok(Self {
            layout,
            tile_px,
            at,
        })
    }

    /// A first guess for a user to correct: of the layouts that the sheet's size allows, the one that agrees best with
    /// which of its tiles are empty.
    pub fn likeliest(sheet: &Picture) -> Option<Self> {
        let settle = |layout| Self::settle(sheet, layout, None, None).ok();
        let layouts = TileLayout::ALL.into_iter().filter(|layout| !layout.is_a2());
        let placings = layouts.filter_map(|layout| settle(Some(layout)));
        settle(None).or_else(|| placings.min_by_key(|placing| placing.misfits(sheet)))
    }

    /// The tiles that it needs and that are empty, and those that are drawn and that it does not need.
    fn misfits(self, sheet: &Picture) -> usize {
        let on_sheet = |((x, y), _): ((u32, u32), u8)| (x + self.at.0, y + self.at.1);
        let needed: Vec<(u32, u32)> = self.layout.tiles().into_iter().map(on_sheet).collect();
        let mut misfits = 0;
        for y in 0..sheet.height / self.tile_px {
            for x in 0..sheet.width / self.tile_px {
                let is_misfit = needed.contains(&(x, y)) == is_empty(sheet, self.tile_px, (x, y));
                misfits += usize::from(is_misfit);
            }
        }
        misfits
    }
}

fn is_empty(sheet: &Picture, tile_px: u32, (column, row): (u32, u32)) -> bool {
    let tile = sheet.cropped(column * tile_px, row * tile_px, tile_px, tile_px);
    tile.pixels.iter().all(|pixel| pixel[3] == 0)
}

fn only_layout(sheet: &Picture, tile_px: Option<u32>) -> Result<TileLayout, Error> {
    let mut fitting = TileLayout::ALL.to_vec();
    fitting.retain(|layout| {
        layout
            .exact_tile_px(sheet)
            .is_some_and(|px| tile_px.is_none_or(|given| given == px))
    });
    let is_usual = |layout: &TileLayout| {
        layout
            .exact_tile_px(sheet)
            .is_some_and(|px| USUAL_SIDES.contains(&px))
    };
    if fitting.iter().any(is_usual) {
        fitting.retain(is_usual);
    }
    let doubt = match fitting[..] {
        [layout] => return Ok(layout),
        [] => "is not just one block of any layout; pass --layout, with --tile-px and --at for the block".to_owned(),
        _ => format!("could be {}; pass --layout", listing(fitting.iter().map(|layout| layout.name)).replace(" and ", " or ")),
    };
    Err(Error::new(format!(
        "the picture is {}×{}, which {doubt}. The layouts are {}",
        sheet.width,
        sheet.height,
        listing(TileLayout::ALL.map(TileLayout::phrase))
    )))
}

/// What a set has for a cell with no neighbour of its terrain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneTile {
    Drawn,
    /// Wang tiles often show nothing of the terrain there. A lone cell would then vanish, so its tile is put together.
    MayBeBare,
}

/// Where an RPG Maker block has a cell's quarter, counted in quarters.
pub fn a2_place(rule: WallRule, quarter: Quarter) -> (u32, u32) {
    let places = match rule {
        WallRule::Corner => [(0, 2), (3, 2), (0, 5), (3, 5)],
        WallRule::OpenVertically => [(2, 2), (1, 2), (2, 5), (1, 5)],
        WallRule::OpenHorizontally => [(0, 4), (3, 4), (0, 3), (3, 3)],
        WallRule::Inner => [(2, 0), (3, 0), (2, 1), (3, 1)],
        WallRule::Enclosed => [(2, 4), (1, 4), (2, 3), (1, 3)],
    };
    places[quarter as usize]
}
