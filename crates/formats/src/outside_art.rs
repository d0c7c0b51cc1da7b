//! Finds the art that a level takes from outside its folder, so that an export or a pack can say that it holds some.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::store::{self, Files};
use hedgerow_core::words::listing;

/// The pictures of the markers and tiles that a level can place, as far as they lie outside its folder.
pub fn pictures_from_outside(files: &dyn Files, level: &Level, folder: &Path) -> Vec<String> {
    let kit = Kit::of(level);
    let (types, tilesets) = (
        kit.placeable_types(&level.graph),
        kit.placeable_tilesets(level),
    );
    let of_types = types.iter().filter_map(|it| it.picture.as_ref());
    let pictures = of_types.chain(tilesets.iter().flat_map(|it| it.picture_paths()));
    outside(
        files,
        pictures.map(|picture| folder.join(&**picture)),
        folder,
    )
}

/// The sheets of a theme that lie neither in the theme's folder nor in the level's.
pub fn sheets_from_outside(files: &dyn Files, theme: &ThemeSource, folder: &Path) -> Vec<String> {
    let ThemeSource::Folder(theme_folder) = theme else {
        return Vec::new();
    };
    let paths = theme.paths(files).into_iter();
    outside(
        files,
        paths.filter(|file| !is_within(files, file, theme_folder)),
        folder,
    )
}

pub fn outside_note(pictures: &[String]) -> Option<String> {
    let names = listing(pictures);
    (!pictures.is_empty()).then(|| format!("holds art from outside the level's folder: {names}"))
}

fn outside(files: &dyn Files, paths: impl Iterator<Item = PathBuf>, folder: &Path) -> Vec<String> {
    // What lies in a level's zip has come with it.
    let is_packed = |file: &Path| store::archive_of(files, file).is_some();
    let paths = paths.filter(|file| !is_within(files, file, folder) && !is_packed(file));
    let names: BTreeSet<String> = paths
        .map(|file| store::relative(files, &file, folder))
        .collect();
    names.into_iter().collect()
}

fn is_within(files: &dyn Files, file: &Path, folder: &Path) -> bool {
    files.resolved(file).starts_with(files.resolved(folder))
}
