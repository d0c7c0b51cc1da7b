//! The files that a level names and that are not there: its next floor, its theme, and the pictures of its markers and tiles.

use std::path::Path;

use hedgerow_art::theme::{BUILT_IN, THEME_FILE, ThemeSource};
use hedgerow_core::analysis::Spelling;
use hedgerow_core::level::{Fault, Kit, Level, Tileset};
use hedgerow_core::store::{self, FileKind, Files, folder_of, quoted};
use hedgerow_core::words::did_you_mean;

/// How many of a folder's entries are compared with a name that is not among them.
const MOST_COMPARED: usize = 2000;
const MOST_PICTURES_LISTED: usize = 20;

/// All the wrong names of a level whose paths lead from `folder`.
pub fn wrong_names(files: &dyn Files, level: &Level, folder: &Path) -> Vec<Fault> {
    let kit = Kit::of(level);
    let spelling = Spelling::of(level, &kit);
    let mut faults = Vec::from_iter(missing_theme(files, level, folder));
    faults.extend(missing_next(files, level, folder));

    let types = kit.marker_types().iter();
    let pictures = types
        .filter(|it| spelling.can_place(&it.name))
        .filter_map(|it| {
            let cause = missing_file(files, it.picture.as_ref()?, folder)?;
            let mut own = level.definitions.marker_types.iter();
            let item = own.position(|own| own.name == it.name);
            Some(Fault {
                field: if item.is_some() {
                    "marker_types"
                } else {
                    "uses"
                },
                item,
                cause: format!("the picture of marker type {}: {cause}", quoted(&it.name)),
            })
        });
    faults.extend(pictures.take(MOST_PICTURES_LISTED));
    let tilesets = kit.placeable_tilesets(level).into_iter();
    let pictures = tilesets.filter_map(|tileset| missing_tiles(files, level, &tileset, folder));
    faults.extend(pictures.take(MOST_PICTURES_LISTED));
    faults.extend(spelling.faults());
    faults
}

fn missing_tiles(
    files: &dyn Files,
    level: &Level,
    tileset: &Tileset,
    folder: &Path,
) -> Option<Fault> {
    let mut pictures = tileset.picture_paths();
    let cause = pictures.find_map(|picture| missing_file(files, picture, folder))?;
    let mut own = level.definitions.tilesets.iter();
    let item = own.position(|own| own.name == tileset.name);
    Some(Fault {
        field: if item.is_some() { "tilesets" } else { "uses" },
        item,
        cause: format!("the picture of tileset {}: {cause}", quoted(&tileset.name)),
    })
}

pub fn missing_next(files: &dyn Files, level: &Level, folder: &Path) -> Option<Fault> {
    let settings = &level.settings;
    let next = settings.next.as_ref().filter(|_| !settings.holds_next())?;
    let cause = missing_file(files, next, folder)?;
    Some(Fault {
        field: "next",
        item: None,
        cause: format!("the next floor: {cause}"),
    })
}

fn missing_theme(files: &dyn Files, level: &Level, folder: &Path) -> Option<Fault> {
    let name = &level.settings.looks.theme;
    let ThemeSource::Folder(path) = ThemeSource::named(name, folder) else {
        return None;
    };
    if store::exists(files, &path.join(THEME_FILE)) {
        return None;
    }
    let folders = neighbours(files, name, folder, FileKind::Folder);
    let built_in = BUILT_IN.map(|theme| theme.name);
    let meant = did_you_mean(name, folders.iter().map(String::as_str).chain(built_in));
    Some(Fault {
        field: "theme",
        item: None,
        cause: format!("there is no theme {}{meant}", quoted(name)),
    })
}

fn missing_file(files: &dyn Files, name: &str, folder: &Path) -> Option<String> {
    if store::exists(files, &folder.join(name)) {
        return None;
    }
    let others = neighbours(files, name, folder, FileKind::File);
    let meant = did_you_mean(name, others.iter().map(String::as_str));
    Some(format!("there is no file {}{meant}", quoted(name)))
}

/// What lies where `name` points to, as a level in `folder` would name it, in alphabetical order.
fn neighbours(files: &dyn Files, name: &str, folder: &Path, kind: FileKind) -> Vec<String> {
    let way = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    let entries = files
        .list(folder_of(&folder.join(name)))
        .unwrap_or_default();
    let mut names: Vec<String> = entries
        .iter()
        .take(MOST_COMPARED)
        .filter(|entry| files.kind(entry) == Some(kind))
        .filter_map(|entry| Some(format!("{way}{}", entry.file_name()?.to_string_lossy())))
        .collect();
    names.sort();
    names
}
