//! RPG Maker's A2 sheets: telling one by its shape, cutting a block out, and describing the block as a theme.

use std::fmt::Write;

use super::built_in::SHEET_FILE;
use super::description::QUARTER_SUFFIXES;
use super::terrain::a2_place;
use super::{Picture, TileLayout};
use crate::tiling::{Quarter, WallRule};
use hedgerow_core::store::Error;
use hedgerow_core::words::listing;

fn is_a2_block(picture: &Picture) -> bool {
    picture.width.is_multiple_of(2) && 3 * picture.width == 2 * picture.height
}

fn is_whole_a2_sheet(picture: &Picture) -> bool {
    picture.width.is_multiple_of(16) && 3 * picture.width == 4 * picture.height
}

/// Whether a picture has the shape of one RPG Maker block, which is 2×3 tiles, or of a sheet of 8×4 blocks.
pub fn is_a2_sheet(picture: &Picture) -> bool {
    is_a2_block(picture) || is_whole_a2_sheet(picture)
}

pub fn a2_block(picture: &Picture, block: Option<u32>) -> Result<Picture, Error> {
    let Picture { width, height, .. } = *picture;
    match block {
        None | Some(1) if is_a2_block(picture) => Ok(picture.clone()),
        _ if is_a2_block(picture) => Err(Error::new(
            "this is a single A2 block, so --block can only be 1",
        )),
        Some(number @ 1..=32) if is_whole_a2_sheet(picture) => {
            let across = width / 8;
            let down = height / 4;
            Ok(picture.cropped(
                (number - 1) % 8 * across,
                (number - 1) / 8 * down,
                across,
                down,
            ))
        }
        _ if is_whole_a2_sheet(picture) => Err(Error::new(format!(
            "this has the shape of a whole A2 sheet; choose one of its blocks with --block, 1 to 32 in reading order. \
             For another kind of sheet, pass --layout: {}",
            listing(TileLayout::ALL.map(TileLayout::phrase))
        ))),
        _ => Err(Error::new(format!(
            "the picture is {width}×{height}, but an A2 block is 2 tiles wide and 3 high, such as 96×144"
        ))),
    }
}

/// The text of a `theme.ron` whose sheet is one block.
pub fn a2_description(cell_px: u32) -> String {
    let mut text = format!(
        "Theme(\n    format: 2,\n    sheet: \"{SHEET_FILE}\",\n    cell_px: {cell_px},\n    sprites: {{\n"
    );
    for rule in WallRule::ALL {
        for quarter in Quarter::ALL {
            let place = a2_place(rule, quarter);
            let _ = writeln!(
                text,
                "        \"{}{}\": [{place:?}],",
                rule.sprite(quarter).name(),
                QUARTER_SUFFIXES[quarter as usize]
            );
        }
    }
    // A block has no flowers, and those of the base theme would stand on the wrong ground.
    text + &format!(
        "        \"flower\": [{:?}],\n    }},\n)\n",
        a2_place(WallRule::Enclosed, Quarter::SouthEast)
    )
}
