//! The files that a level is made from: which they are, and that nothing made from them replaces them.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Opened;
use super::read;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level, MarkerType, Run, Tileset};
use hedgerow_core::store::{self, Error, Files, Guard, Output};

/// Protects a level's kits, and the themes and pictures of the level and of its kits. Its paths lead from `folder`.
pub fn protect_sources(files: &dyn Files, guard: &mut Guard, level: &Level, folder: &Path) {
    protect_art_of(files, guard, level, folder);
    guard.protect(level.used.files(), "a kit that the level uses");
    // A kit has art that the level does not see: its own theme, and the pictures of types that others override.
    for file in level.used.files() {
        let text = store::read_plain_text(files, file);
        if let Ok(kit) = text.and_then(|text| Level::parse_unresolved(&text)) {
            protect_art_of(files, guard, &kit, store::folder_of(file));
        }
    }
}

/// Protects the levels of a run that come after its first, with all that they are made from.
pub fn protect_later_levels(files: &dyn Files, guard: &mut Guard, run: &Run) {
    for floors in run.by_level().skip(1) {
        let place = &floors[0].place;
        guard.protect(&place.file, "a later floor of the level");
        protect_sources(files, guard, &floors[0].level, &place.folder);
    }
}

fn protect_art_of(files: &dyn Files, guard: &mut Guard, level: &Level, folder: &Path) {
    let kit = Kit::of(level);
    protect_art(
        files,
        guard,
        kit.marker_types(),
        &level.settings.looks.theme,
        folder,
    );
    let sources = kit
        .prefabs()
        .iter()
        .filter_map(|prefab| prefab.source.as_ref());
    let names: BTreeSet<_> = sources.flat_map(|source| source.paths()).collect();
    guard.protect(
        names.into_iter().map(|name| folder.join(&**name)),
        "the source of a prefab",
    );
    protect_tilesets(guard, kit.tilesets().iter(), folder);
}

fn protect_tilesets<'a>(
    guard: &mut Guard,
    tilesets: impl Iterator<Item = &'a Tileset>,
    folder: &Path,
) {
    for tileset in tilesets {
        let paths = tileset.picture_paths().chain(&tileset.file);
        guard.protect(
            paths.map(|path| folder.join(&**path)),
            "a file of a tileset",
        );
    }
}

fn protect_art(
    files: &dyn Files,
    guard: &mut Guard,
    types: &[Arc<MarkerType>],
    theme: &str,
    folder: &Path,
) {
    let pictures = types.iter().filter_map(|it| it.picture.as_deref());
    let paths: BTreeSet<PathBuf> = pictures.map(|picture| folder.join(picture)).collect();
    guard.protect(paths, "the picture of a marker type");
    protect_theme(files, guard, &ThemeSource::named(theme, folder));
}

pub fn protect_theme(files: &dyn Files, guard: &mut Guard, theme: &ThemeSource) {
    guard.protect(theme.paths(files), "a file of the level's theme");
}

/// Writes a picture or another file that is derived from a level, which never takes the place of any level.
pub fn write_derived(
    files: &dyn Files,
    path: &Path,
    guard: &Guard,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> Result<(), Error> {
    guard.check(files, path)?;
    refuse_level_file(files, path)?;
    store::replace(files, path, guard, write)
}

/// Refuses a file that is meant as a level, even one that has mistakes. Only its beginning is read.
pub fn refuse_level_file(files: &dyn Files, path: &Path) -> Result<(), Error> {
    const BEGINNING: u64 = 1 << 20;
    let is_packed = store::level_at(files, path).is_ok_and(|level| level != path);
    let is_level = files.is_file(path)
        && store::read_beginning(files, path, BEGINNING)
            .is_ok_and(|text| read::begins_as_level(&text));
    if is_packed || is_level {
        let cause = "this is a level file, and an export never overwrites one";
        return Err(Error::new(cause).in_file(path));
    }
    Ok(())
}

impl Opened {
    /// Protects the file at `path`, which this was read from, and every other file that it draws on.
    pub fn protect(&self, files: &dyn Files, guard: &mut Guard, path: &Path) {
        guard.protect([path], "the file being read");
        let folder = store::folder_of(path);
        match self {
            Opened::Level(level) => protect_sources(files, guard, level, folder),
            Opened::Snapshot(snapshot) => {
                let layout = &snapshot.layout;
                protect_art(
                    files,
                    guard,
                    layout.marker_types(),
                    &snapshot.looks.theme,
                    folder,
                );
                protect_tilesets(guard, layout.tilesets().iter().map(Arc::as_ref), folder);
            }
            Opened::Foreign { parts, .. } => guard.protect(parts, "a part of the map being read"),
        }
    }
}
