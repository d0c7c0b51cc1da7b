//! Puts a block into a theme's folder: its sheet, and its entry in `terrains.ron`.

use std::fmt::Write;
use std::path::Path;

use super::file::{
    ListedAnimation, ListedTerrain, ListedTerrains, TERRAINS_FILE, TERRAINS_VERSION, parse,
    read_text,
};
use super::{Block, Role, SheetTile};
use crate::theme::{BUILT_IN, Picture, THEME_FILE, Theme, file};
use hedgerow_core::store::{self, AtMost, Error, Files, Guard, MAX_BYTES, quoted};

impl ListedTerrain {
    fn of(block: &Block, sheet: String) -> Self {
        let animations = block
            .animations
            .iter()
            .map(|(&at, frames)| ListedAnimation {
                at,
                frames: AtMost(frames.clone()),
            });
        Self {
            sheet,
            tile_px: block.tile_px,
            joins: block.joins,
            backdrop: block.backdrop,
            tiles: AtMost(block.tiles.clone()),
            animations: AtMost(animations.collect()),
        }
    }
}

fn to_text(entries: &ListedTerrains) -> String {
    // Without animations, a game that was built with an earlier release can read it too.
    let is_still = entries.values().all(|entry| entry.animations.0.is_empty());
    let version = if is_still { 1 } else { TERRAINS_VERSION };
    let mut text = format!("Terrains(\n    format: {version},\n    terrains: {{\n");
    for (role, entry) in entries {
        let _ = writeln!(text, "        {}: (", quoted(role));
        let _ = writeln!(text, "            sheet: {},", quoted(&entry.sheet));
        let _ = writeln!(text, "            tile_px: {},", entry.tile_px);
        let _ = writeln!(text, "            joins: {:?},", entry.joins);
        if let Some(colour) = entry.backdrop {
            let _ = writeln!(text, "            backdrop: {colour:?},");
        }
        text += "            tiles: [\n";
        for tile in &entry.tiles.0 {
            let mask = tile
                .mask
                .map(|mask| format!("mask: {mask}, "))
                .unwrap_or_default();
            let weight = match tile.weight {
                SheetTile::USUAL_WEIGHT => String::new(),
                weight => format!(", weight: {weight}"),
            };
            let _ = writeln!(text, "                ({mask}at: {:?}{weight}),", tile.at);
        }
        text += "            ],\n";
        if !entry.animations.0.is_empty() {
            text += "            animations: [\n";
            for ListedAnimation { at, frames } in &entry.animations.0 {
                let frames = frames
                    .0
                    .iter()
                    .map(|own| format!("(at: {:?}, ms: {})", own.at, own.ms));
                let frames = Vec::from_iter(frames).join(", ");
                let _ = writeln!(text, "                (at: {at:?}, frames: [{frames}]),");
            }
            text += "            ],\n";
        }
        text += "        ),\n";
    }
    text + "    },\n)\n"
}

fn description(base: usize, block: &Block, sheet: &str) -> String {
    let [red, green, blue, _] = Theme::built_in(base).fill;
    format!(
        "Theme(\n    format: 2,\n    sheet: {},\n    cell_px: {},\n    fill: {:?},\n    base: {},\n    sprites: {{}},\n)\n",
        quoted(sheet),
        block.tile_px,
        (red, green, blue),
        quoted(BUILT_IN[base].name),
    )
}

/// The theme that [`write_theme_of`] would write.
pub fn new_theme_of(base: usize, role: &Role, block: &Block) -> Result<Theme, Error> {
    let unused_sheet = Picture::filled(1, 1, [0; 4]);
    let mut theme = file::parse(&description(base, block, ""), |_| Ok(unused_sheet))?;
    theme.set_terrain(role, block);
    Ok(theme)
}

/// Writes a theme of one block into a folder that holds none.
pub fn write_theme_of(
    files: &dyn Files,
    folder: &Path,
    base: usize,
    role: &Role,
    block: &Block,
) -> Result<(), Error> {
    for path in [THEME_FILE, TERRAINS_FILE].map(|name| folder.join(name)) {
        if store::exists(files, &path) {
            let cause =
                "this file is already there; choose a new folder, or use `hedgerow theme add`";
            return Err(Error::new(cause).in_file(&path));
        }
    }
    store::create_folder(files, folder)?;
    let sheet = write_sheet(files, folder, block)?;
    let entries = ListedTerrains::from([(
        role.name().to_owned(),
        ListedTerrain::of(block, sheet.clone()),
    )]);
    store::replace_with_bytes(
        files,
        &folder.join(TERRAINS_FILE),
        Guard::NONE,
        to_text(&entries).as_bytes(),
    )?;
    store::replace_with_bytes(
        files,
        &folder.join(THEME_FILE),
        Guard::NONE,
        description(base, block, &sheet).as_bytes(),
    )
}

/// Puts blocks into a theme. Gives what the user should know of what that did.
pub fn add_terrains(
    files: &dyn Files,
    folder: &Path,
    blocks: &[(Role, Block)],
) -> Result<Vec<String>, Error> {
    let theme = file::load(files, folder)?;
    let more_bytes = blocks
        .iter()
        .map(|(_, block)| block.bytes_at(theme.cell_px));
    let drawn_bytes: usize = theme
        .drawings
        .iter()
        .map(|drawing| drawing.bytes().len())
        .sum();
    if drawn_bytes as u64 + more_bytes.sum::<u64>() > MAX_BYTES {
        return Err(Error::new(
            "with this block, the drawings add up to more than the limit of 256 MiB",
        )
        .in_file(folder));
    }
    let old_text = read_text(files, folder)?;
    let mut entries = old_text
        .as_deref()
        .map(parse)
        .transpose()?
        .unwrap_or_default();
    let is_edited = old_text.is_some_and(|text| text != to_text(&entries));
    let mut is_replaced = false;
    for (role, block) in blocks {
        let entry = ListedTerrain::of(block, write_sheet(files, folder, block)?);
        is_replaced |= entries.insert(role.name().to_owned(), entry).is_some();
    }
    let path = folder.join(TERRAINS_FILE);
    let text = to_text(&entries);
    parse(&text).map_err(|error| error.in_file(&path))?;
    let mut notes = Vec::new();
    if !is_edited && !is_replaced {
        store::replace_with_bytes(files, &path, Guard::NONE, text.as_bytes())?;
    } else if let Some(backup) =
        store::replace_keeping_backup(files, &path, Guard::NONE, text.as_bytes())?
    {
        notes.push(format!(
            "the old {TERRAINS_FILE} is kept as {}",
            backup.display()
        ));
    }
    if let Some((_, block)) = blocks.first()
        && !theme.cell_px.is_multiple_of(block.tile_px)
    {
        notes.push(format!(
            "its tiles of {} pixels are scaled to the theme's {}",
            block.tile_px, theme.cell_px
        ));
    }
    Ok(notes)
}

/// Gives the name of a picture in the folder that holds the block's sheet. No picture is ever written over.
fn write_sheet(files: &dyn Files, folder: &Path, block: &Block) -> Result<String, Error> {
    let mut number = 1;
    loop {
        let name = match number {
            1 => "tiles.png".to_owned(),
            _ => format!("tiles-{number}.png"),
        };
        let path = folder.join(&name);
        if !store::exists(files, &path) {
            store::replace(files, &path, Guard::NONE, |out| block.sheet.write_png(out))?;
            return Ok(name);
        }
        let there =
            store::read_plain_file(files, &path).and_then(|bytes| Picture::from_png(&bytes));
        if there.is_ok_and(|picture| picture == block.sheet) {
            return Ok(name);
        }
        number += 1;
    }
}
