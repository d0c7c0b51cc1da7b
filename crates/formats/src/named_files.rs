//! The files that a level names and that are not there: its next floor, its theme, and its markers' pictures.

use std::fs;
use std::path::Path;

use hedgerow_art::theme::{BUILT_IN, THEME_FILE, ThemeSource};
use hedgerow_core::analysis::Spelling;
use hedgerow_core::level::{Fault, Kit, Level};
use hedgerow_core::store::{self, folder_of, quoted};
use hedgerow_core::words::did_you_mean;

/// How many of a folder's entries are compared with a name that is not among them.
const MOST_COMPARED: usize = 2000;
const MOST_PICTURES_LISTED: usize = 20;

/// All the wrong names of a level whose paths lead from `folder`.
pub fn wrong_names(level: &Level, folder: &Path) -> Vec<Fault> {
    let kit = Kit::of(level);
    let spelling = Spelling::of(level, &kit);
    let mut faults = Vec::from_iter(missing_theme(level, folder));
    faults.extend(missing_next(level, folder));

    let types = kit.marker_types().iter();
    let pictures = types
        .filter(|it| spelling.can_place(&it.name))
        .filter_map(|it| {
            let cause = missing_file(it.picture.as_ref()?, folder)?;
            let mut own = level.marker_types.iter();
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
    faults.extend(spelling.faults());
    faults
}

pub fn missing_next(level: &Level, folder: &Path) -> Option<Fault> {
    let cause = missing_file(level.next.as_ref()?, folder)?;
    Some(Fault {
        field: "next",
        item: None,
        cause: format!("the next floor: {cause}"),
    })
}

fn missing_theme(level: &Level, folder: &Path) -> Option<Fault> {
    let name = &level.looks.theme;
    let ThemeSource::Folder(path) = ThemeSource::named(name, folder) else {
        return None;
    };
    if store::exists(&path.join(THEME_FILE)) {
        return None;
    }
    let folders = neighbours(name, folder, Path::is_dir);
    let built_in = BUILT_IN.map(|theme| theme.name);
    let meant = did_you_mean(name, folders.iter().map(String::as_str).chain(built_in));
    Some(Fault {
        field: "theme",
        item: None,
        cause: format!("there is no theme {}{meant}", quoted(name)),
    })
}

fn missing_file(name: &str, folder: &Path) -> Option<String> {
    if store::exists(&folder.join(name)) {
        return None;
    }
    let files = neighbours(name, folder, Path::is_file);
    let meant = did_you_mean(name, files.iter().map(String::as_str));
    Some(format!("there is no file {}{meant}", quoted(name)))
}

/// What lies where `name` points to, as a level in `folder` would name it, in alphabetical order.
fn neighbours(name: &str, folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<String> {
    let way = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    let entries = fs::read_dir(folder_of(&folder.join(name)))
        .into_iter()
        .flatten();
    let mut names: Vec<String> = entries
        .take(MOST_COMPARED)
        .flatten()
        .filter(|entry| is_wanted(&entry.path()))
        .map(|entry| format!("{way}{}", entry.file_name().to_string_lossy()))
        .collect();
    names.sort();
    names
}
