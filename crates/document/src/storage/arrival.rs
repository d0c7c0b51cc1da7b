//! Files, folders and zips from the user's own computer: where they go, and which of them is then to be opened.
//!
//! All is read and checked before anything is written, so what is refused leaves nothing behind.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::tree::{OWN_FOLDER, ROOT, common_folder};
use hedgerow_art::rules::RULES_FILE;
use hedgerow_art::theme::THEME_FILE;
use hedgerow_core::store::{self, Error, Files, Guard, MAX_BYTES, quoted};
use hedgerow_core::words::number;
use hedgerow_formats::is_room_file;

const MOST_FILES: usize = 10_000;
const MOST_DEPTH: usize = 32;

/// A file on its way in, under a name that may have folders in it.
type Incoming = (PathBuf, Vec<u8>);

#[derive(Debug, PartialEq)]
pub struct Arrived {
    /// The innermost folder that holds all the files.
    pub folder: PathBuf,
    /// Every file, where it now lies.
    pub files: Vec<PathBuf>,
    /// What stands for them, as if it had been dropped on a desktop's window: each loose file, and of each folder its
    /// level, its theme or its rooms.
    pub chief: Vec<PathBuf>,
    /// The copies of files that were replaced.
    pub backups: Vec<PathBuf>,
}

/// Refuses so many files, or so many bytes, at once.
pub fn check_amount(files: usize, bytes: u64) -> Result<(), Error> {
    if files > MOST_FILES {
        let most = number(MOST_FILES);
        Err(Error::new(format!(
            "these are more files than the limit of {most} at once"
        )))
    } else if bytes > MAX_BYTES {
        Err(Error::new("this is more than the limit of 256 MiB at once"))
    } else {
        Ok(())
    }
}

/// Stores some named files. A zip among them that lies in no folder is unpacked into a folder of its name.
///
/// `into` is a folder that the user has chosen, where a file takes the place of one of its name, which is kept as a
/// backup. Without it, nothing that is there is replaced.
pub fn bring_in(
    files: &dyn Files,
    named: Vec<(String, Vec<u8>)>,
    into: Option<&Path>,
) -> Result<Arrived, Error> {
    let mut incoming = unpacked(named)?;
    if incoming.is_empty() {
        return Err(Error::new("there are no files in it"));
    }
    let base = match into {
        Some(folder) => files.resolved(folder),
        None => free_place(files, &mut incoming),
    };
    let paths: Vec<PathBuf> = incoming.iter().map(|(name, _)| base.join(name)).collect();
    refuse_clashes(files, &paths)?;
    let mut backups = Vec::new();
    for (path, (_, bytes)) in paths.iter().zip(incoming) {
        backups.extend(store::replace_keeping_backup(
            files,
            path,
            Guard::NONE,
            &bytes,
        )?);
    }
    Ok(Arrived {
        folder: common_folder(&paths).to_owned(),
        chief: chief_among(&base, &paths),
        files: paths,
        backups,
    })
}

fn unpacked(named: Vec<(String, Vec<u8>)>) -> Result<Vec<Incoming>, Error> {
    let mut incoming = Vec::new();
    for (name, bytes) in named {
        match checked_name(&name)? {
            Some(zip) if store::has_zip_extension(&zip) && zip.iter().count() == 1 => {
                unpack(&zip, bytes, &mut incoming).map_err(|error| error.in_file(&zip))?;
            }
            Some(name) => incoming.push((name, bytes)),
            None => {}
        }
    }
    check_amount(incoming.len(), size_of_all(&incoming))?;
    Ok(incoming)
}

fn size_of_all(incoming: &[Incoming]) -> u64 {
    incoming.iter().map(|(_, bytes)| bytes.len() as u64).sum()
}

/// Whether a name is of what systems and version control leave among the user's files.
pub fn is_litter(path: &Path) -> bool {
    const LITTER: [&str; 4] = ["__MACOSX", ".DS_Store", "Thumbs.db", ".git"];
    path.iter().any(|part| LITTER.iter().any(|it| part == *it))
}

/// A name that stays within its folder. None for litter.
fn checked_name(name: &str) -> Result<Option<PathBuf>, Error> {
    let inside = store::inside(Path::new(&name.replace('\\', "/"))).map(PathBuf::from);
    let Some(path) = inside.filter(|path| path.file_name().is_some()) else {
        let name = quoted(name);
        return Err(Error::new(format!(
            "the name {name} leads out of its folder"
        )));
    };
    if path.iter().count() > MOST_DEPTH {
        let name = quoted(name);
        return Err(Error::new(format!(
            "{name} lies deeper than the limit of {MOST_DEPTH} folders"
        )));
    }
    Ok((!is_litter(&path)).then_some(path))
}

fn unpack(zip: &Path, bytes: Vec<u8>, incoming: &mut Vec<Incoming>) -> Result<(), Error> {
    let damaged = |cause: &dyn std::error::Error| Error::new(format!("cannot unpack it: {cause}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut size = size_of_all(incoming);
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let name = entry.name().map_err(|error| damaged(&error))?;
        if name.ends_with(['/', '\\']) {
            continue;
        }
        let Some(name) = checked_name(&name)? else {
            continue;
        };
        // A zip may lie about its sizes, so what comes out of it is counted too.
        let count = incoming.len() + entries.len() + 1;
        check_amount(count, size.saturating_add(entry.size()))?;
        let mut content = Vec::new();
        let read = entry.take(MAX_BYTES - size + 1).read_to_end(&mut content);
        size += read.map_err(|error| damaged(&error))? as u64;
        check_amount(count, size)?;
        entries.push((name, content));
    }
    // A zip of a folder brings its own.
    let folder = match only_top(&entries) {
        Some(top) if entries.iter().all(|(name, _)| *name != top) => PathBuf::new(),
        _ => name_for_folder(zip),
    };
    incoming.extend(
        entries
            .into_iter()
            .map(|(name, bytes)| (folder.join(name), bytes)),
    );
    Ok(())
}

/// A folder that is named after a file, and is not hidden.
fn name_for_folder(file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    match stem.trim_start_matches('.') {
        "" => "files".into(),
        name => name.into(),
    }
}

/// The first part of all names, if they share it.
fn only_top(incoming: &[Incoming]) -> Option<PathBuf> {
    let top = incoming.first()?.0.iter().next()?;
    let is_shared = incoming.iter().all(|(name, _)| name.starts_with(top));
    is_shared.then(|| top.into())
}

/// The folder where the files replace nothing but their like. One file or folder goes to the root, and gets a number if
/// it must. Several get a new folder, since they may name each other.
fn free_place(files: &dyn Files, incoming: &mut [Incoming]) -> PathBuf {
    let root = Path::new(ROOT);
    let fits = |place: &Path, top: &Path| {
        let is_there = |(name, bytes): &Incoming| {
            let path = place.join(name.strip_prefix(top).unwrap_or(name));
            store::read(files, &path).is_ok_and(|old| old == *bytes)
        };
        place != Path::new(OWN_FOLDER)
            && (files.kind(place).is_none() || incoming.iter().all(is_there))
    };
    let first_fit = |name: &Path, top: &Path| {
        let mut places = (1..).map(|number| root.join(numbered(name, number)));
        places.find(|place| fits(place, top)).unwrap_or_default()
    };
    let Some(top) = only_top(incoming) else {
        let names = || incoming.iter().map(|(name, _)| name);
        let chief = names().find(|name| is_level(name) || is_room_file(name));
        let folder = name_for_folder(chief.unwrap_or(&incoming[0].0));
        return first_fit(&folder, Path::new(""));
    };
    let place = first_fit(&top, &top);
    for (name, _) in incoming {
        let rest = name.iter().skip(1);
        *name = place.file_name().into_iter().chain(rest).collect();
    }
    root.to_owned()
}

/// `keep.ron`, and then `keep-2.ron`.
fn numbered(name: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return name.to_owned();
    }
    let stem = name.file_stem().unwrap_or_default().display();
    let numbered = PathBuf::from(format!("{stem}-{number}"));
    numbered.with_added_extension(name.extension().unwrap_or_default())
}

fn refuse_clashes(files: &dyn Files, paths: &[PathBuf]) -> Result<(), Error> {
    let mut all = BTreeSet::new();
    if let Some(twice) = paths.iter().find(|path| !all.insert(path.as_path())) {
        return Err(Error::new("two of the files have this name").in_file(twice));
    }
    for path in paths {
        let mut way = path.ancestors().skip(1);
        let is_blocked = way.any(|folder| all.contains(folder) || files.is_file(folder));
        if is_blocked || files.is_folder(path) || path.starts_with(OWN_FOLDER) {
            return Err(Error::new("a file and a folder would have one name").in_file(path));
        }
    }
    Ok(())
}

fn is_level(path: &Path) -> bool {
    let is_of_a_theme = path.ends_with(THEME_FILE) || path.ends_with(RULES_FILE);
    path.extension().is_some_and(|it| it == "ron") && !is_of_a_theme
}

fn chief_among(base: &Path, paths: &[PathBuf]) -> Vec<PathBuf> {
    let depth = base.iter().count() + 1;
    let tops: BTreeSet<PathBuf> = paths
        .iter()
        .map(|path| path.iter().take(depth).collect())
        .collect();
    let chief_of = |top: &PathBuf| {
        let first = |is_wanted: fn(&Path) -> bool| {
            let wanted = paths
                .iter()
                .filter(|path| path.starts_with(top) && is_wanted(path));
            wanted.min_by_key(|path| (path.iter().count(), *path))
        };
        if paths.contains(top) || paths.contains(&top.join(THEME_FILE)) {
            return Some(top.clone());
        }
        let rooms = || Some(first(is_room_file)?.parent()?.to_owned());
        first(is_level).cloned().or_else(rooms)
    };
    tops.iter().filter_map(chief_of).collect()
}
