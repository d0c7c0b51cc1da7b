//! A theme without its pictures, inside a packed level.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::description::Description;
use super::{LoadedTileset, Picture, THEME_FILE, Theme, file, terrain};
use crate::rules::Rulebook;
use hedgerow_core::level::{PackedArt, Text, Tileset};
use hedgerow_core::store::{self, Error, Files, MAX_BYTES};

/// Adds the theme in a folder. `current` gives a tileset as its file is now.
pub fn pack_into(
    packed: &mut PackedArt,
    files: &dyn Files,
    folder: &Path,
    current: &mut dyn FnMut(&Tileset, &Path) -> Tileset,
) -> Result<(), Error> {
    if terrain::read_text(files, folder)?.is_some() {
        return Err(Error::new("its terrains are cut from their pictures").in_file(folder));
    }
    let lines = |text: &str| text.lines().map(Text::from).collect();
    let description = store::read_text(files, &folder.join(THEME_FILE))?;
    if let Some(sheet) = Description::parse(&description)?.sheet {
        let sheet = Picture::from_png(&store::read_plain_file(files, &folder.join(sheet))?)?;
        packed.sheet_px = (sheet.width, sheet.height);
    }
    packed.description = lines(&description);
    if let Some(mut book) = file::read_rules(files, folder)? {
        for tileset in &mut book.tilesets {
            *tileset = current(tileset, folder);
        }
        // Only the editor asks what the examples showed, and a packed theme follows no project.
        book.shown.clear();
        book.source = None;
        packed.rules = lines(&book.to_string());
    }
    Ok(())
}

/// A theme whose pictures are all clear, which is enough to tell which tile goes where. `folder` is where the level says
/// that the theme lies, and the paths of its tilesets come to lead from the level's folder.
pub fn unpacked(packed: &PackedArt, folder: &Path) -> Result<Theme, Error> {
    let (width, height) = packed.sheet_px;
    let clear_sheet = |_: &str| {
        if u64::from(width) * u64::from(height) > MAX_BYTES / 4 {
            return Err(Error::new("its sheet is past the limit of 256 MiB"));
        }
        Ok(Picture::filled(width, height, [0; 4]))
    };
    let theme = file::parse(&packed.description.join("\n"), clear_sheet)?;
    if packed.rules.is_empty() {
        return Ok(theme);
    }
    let book = Rulebook::parse(&packed.rules.join("\n"))?;
    let mut tilesets = Vec::new();
    for mut tileset in book.tilesets.iter().cloned() {
        for path in tileset.paths_mut() {
            *path = straightened(&folder.join(&**path)).to_string_lossy().into();
        }
        let loaded = LoadedTileset::without_pictures(&tileset, Some(Path::new("")), book.cell_px);
        tilesets.push(Arc::new(loaded));
    }
    Ok(Arc::new(theme).with_loaded_rules(book, tilesets))
}

/// A path that goes into no folder only to leave it again, since that folder need not come with the game.
fn straightened(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}
