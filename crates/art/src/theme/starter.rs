//! New themes for an artist to paint over.

use std::path::Path;

use super::a2::{a2_block, a2_description};
use super::built_in::SHEET_FILE;
use super::guide::guide;
use super::{BUILT_IN, Picture, THEME_FILE};
use hedgerow_core::store::{self, Error, Files, Guard};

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
