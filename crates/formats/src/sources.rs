//! The files that a level is made from: which they are, and that nothing made from them replaces them.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::read;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level, MarkerType};
use hedgerow_core::store::{self, Error, Guard, Output};
use hedgerow_core::words::listing;

/// Protects a level's kits, and the themes and pictures of the level and of its kits. Its paths lead from `folder`.
pub fn protect_sources(guard: &mut Guard, level: &Level, folder: &Path) {
    protect_art(
        guard,
        Kit::of(level).marker_types(),
        &level.looks.theme,
        folder,
    );
    guard.protect(level.used.files(), "a kit that the level uses");
    // A kit has art that the level does not see: its own theme, and the pictures of types that others override.
    for file in level.used.files() {
        let text = store::read_plain_file(file).and_then(store::decode_text);
        if let Ok(kit) = text.and_then(|text| Level::parse_unresolved(&text)) {
            protect_art(
                guard,
                Kit::of(&kit).marker_types(),
                &kit.looks.theme,
                store::folder_of(file),
            );
        }
    }
}

pub fn protect_art(guard: &mut Guard, types: &[Arc<MarkerType>], theme: &str, folder: &Path) {
    let pictures = types.iter().filter_map(|it| it.picture.as_deref());
    let files: BTreeSet<PathBuf> = pictures.map(|picture| folder.join(picture)).collect();
    guard.protect(files, "the picture of a marker type");
    protect_theme(guard, &ThemeSource::named(theme, folder));
}

pub fn protect_theme(guard: &mut Guard, theme: &ThemeSource) {
    guard.protect(theme.files(), "a file of the level's theme");
}

/// Writes a picture or another file that is derived from a level, which never takes the place of any level.
pub fn write_derived(
    path: &Path,
    guard: &Guard,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> Result<(), Error> {
    guard.check(path)?;
    refuse_level_file(path)?;
    store::replace(path, guard, write)
}

/// Refuses a file that is meant as a level, even one that has mistakes. Only its beginning is read.
pub fn refuse_level_file(path: &Path) -> Result<(), Error> {
    const BEGINNING: u64 = 1 << 20;
    let is_packed = store::level_at(path).is_ok_and(|level| level != path);
    let is_level = path.is_file()
        && store::read_beginning(path, BEGINNING).is_ok_and(|text| read::begins_as_level(&text));
    if is_packed || is_level {
        let cause = "this is a level file, and an export never overwrites one";
        return Err(Error::new(cause).in_file(path));
    }
    Ok(())
}

/// The pictures of the markers that a level can place, as far as they lie outside its folder.
pub fn pictures_from_outside(level: &Level, folder: &Path) -> Vec<String> {
    let types = level.placeable_types(&Kit::of(level));
    let pictures = types.iter().filter_map(|it| it.picture.as_deref());
    outside(pictures.map(|picture| folder.join(picture)), folder)
}

/// The sheets of a theme that lie neither in the theme's folder nor in the level's.
pub fn sheets_from_outside(theme: &ThemeSource, folder: &Path) -> Vec<String> {
    let ThemeSource::Folder(theme_folder) = theme else {
        return Vec::new();
    };
    let files = theme.files().into_iter();
    outside(files.filter(|file| !is_within(file, theme_folder)), folder)
}

pub fn outside_note(pictures: &[String]) -> Option<String> {
    let names = listing(pictures);
    (!pictures.is_empty()).then(|| format!("holds art from outside the level's folder: {names}"))
}

fn outside(files: impl Iterator<Item = PathBuf>, folder: &Path) -> Vec<String> {
    let files = files.filter(|file| !is_within(file, folder));
    let names: BTreeSet<String> = files.map(|file| store::relative(&file, folder)).collect();
    names.into_iter().collect()
}

fn is_within(file: &Path, folder: &Path) -> bool {
    store::resolved(file).starts_with(store::resolved(folder))
}
