//! New themes for an artist to paint over.

use std::fmt::Write;
use std::path::Path;

use super::built_in::SHEET_FILE;
use super::description::{Description, NamedDrawings, QUARTER_SUFFIXES};
use super::terrain::a2_place;
use super::{BUILT_IN, LETTER_HEIGHT, LETTER_WIDTH, Picture, THEME_FILE, TileLayout};
use crate::tiling::{Quarter, WallRule};
use hedgerow_core::store::{self, Error, Files, Guard, Whole};
use hedgerow_core::words::listing;

const GUIDE_FILE: &str = "guide.png";

/// What a new theme starts from.
pub struct Starter<'a> {
    /// The built-in theme that it copies, or takes the sprites from that an autotile lacks.
    pub base: usize,
    /// A picture of RPG Maker A2 autotiles, and which of its blocks to use.
    pub autotile: Option<(&'a Path, Option<u32>)>,
}

impl Starter<'_> {
    /// Whether the new theme is a copy of a theme of rules, which has no guide.
    pub fn copies_rules(&self) -> bool {
        BUILT_IN[self.base].has_rules() && self.autotile.is_none()
    }

    /// What to know for painting over its sheet.
    pub fn advice(&self) -> &'static str {
        if self.copies_rules() {
            "rules.ron says where each tile goes"
        } else {
            "guide.png names the sprites"
        }
    }
}

/// Writes a theme into a folder that holds none.
pub fn write_starter(files: &dyn Files, folder: &Path, starter: &Starter) -> Result<(), Error> {
    if !starter.copies_rules() {
        return write_sprites(files, folder, starter);
    }
    let copies = BUILT_IN[starter.base].files();
    refuse_if_there(files, folder, copies.iter().rev().map(|&(name, _)| name))?;
    store::create_folder(files, folder)?;
    for (name, bytes) in copies {
        store::replace_with_bytes(files, &folder.join(name), Guard::NONE, bytes)?;
    }
    Ok(())
}

fn refuse_if_there<'a>(
    files: &dyn Files,
    folder: &Path,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), Error> {
    let mut paths = names.into_iter().map(|name| folder.join(name));
    match paths.find(|path| store::exists(files, path)) {
        Some(path) => {
            Err(Error::new("this file is already there; choose a new folder").in_file(&path))
        }
        None => Ok(()),
    }
}

fn write_sprites(files: &dyn Files, folder: &Path, starter: &Starter) -> Result<(), Error> {
    refuse_if_there(files, folder, [THEME_FILE, SHEET_FILE, GUIDE_FILE])?;
    let lender = BUILT_IN[BUILT_IN[starter.base].lender];
    let base = lender.name;
    let mut description = lender.description.to_owned();
    let mut sheet = lender.sheet.to_vec();
    if let Some((path, block)) = starter.autotile {
        let block = Picture::from_png(&store::read(files, path)?)
            .and_then(|picture| a2_block(&picture, block))
            .map_err(|error| error.in_file(path))?;
        description = a2_description(block.width / 2);
        sheet.clear();
        block.write_png(&mut sheet).map_err(Error::new)?;
    }
    let description = description.replacen(
        "    sprites:",
        &format!("    base: \"{base}\",\n    sprites:"),
        1,
    );
    super::file::from_bytes(&description, &sheet)?;
    let guide = guide(&description, &sheet)?;
    store::create_folder(files, folder)?;
    store::replace_with_bytes(files, &folder.join(SHEET_FILE), Guard::NONE, &sheet)?;
    store::replace(files, &folder.join(GUIDE_FILE), Guard::NONE, |out| {
        guide.write_png(out)
    })?;
    store::replace_with_bytes(
        files,
        &folder.join(THEME_FILE),
        Guard::NONE,
        description.as_bytes(),
    )
}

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

fn a2_description(cell_px: u32) -> String {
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

/// The side of a quarter in the guide.
const GUIDE_QUARTER: u32 = 10 * LETTER_WIDTH;

/// The sheet enlarged, with each drawing framed and named where it lies.
fn guide(description: &str, sheet: &[u8]) -> Result<Picture, Error> {
    const FRAME: u32 = 2;
    let description = Description::parse(description)?;
    let sheet = Picture::from_png(sheet)?;
    let enlarged = |side: u32| side * 2 * GUIDE_QUARTER / description.cell_px;
    let sheet = sheet.resized(enlarged(sheet.width), enlarged(sheet.height));
    let mut guide = Picture::filled(sheet.width, sheet.height, [34, 36, 44, 255]);
    for entry in description.entries() {
        let width = entry.quarters.0 * GUIDE_QUARTER - 2 * FRAME;
        let height = entry.quarters.1 * GUIDE_QUARTER - 2 * FRAME;
        for &Whole((x, y)) in entry.places {
            let left = x * GUIDE_QUARTER + FRAME;
            let top = y * GUIDE_QUARTER + FRAME;
            let mut card = Picture::filled(width, height, [128, 128, 128, 255]);
            card.draw(&sheet.cropped(left, top, width, height), 0, 0);
            label(&mut card, &entry);
            guide.draw(&card, left as i32, top as i32);
        }
    }
    Ok(guide)
}

fn label(card: &mut Picture, entry: &NamedDrawings) {
    let mut lines = Vec::new();
    for name in [&entry.name].into_iter().chain(&entry.piece) {
        if name.len() as u32 * LETTER_WIDTH <= card.width {
            lines.push(name.as_str());
        } else {
            lines.extend(name.split_inclusive(['_', '.']));
        }
    }
    for (line, y) in lines.iter().zip((0..).step_by(LETTER_HEIGHT as usize)) {
        let width = line.len() as u32 * LETTER_WIDTH + 2;
        let plate = Picture::filled(width, LETTER_HEIGHT, [16, 18, 28, 215]);
        card.draw(&plate, 0, y);
        card.write(line, 1, y, [240, 240, 230, 255]);
    }
}
