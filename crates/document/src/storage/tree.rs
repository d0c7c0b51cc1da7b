//! The folders of a storage, and work on all that one holds.

use std::path::{Path, PathBuf};

use hedgerow_core::store::{self, Error, Files};

pub const ROOT: &str = "/";
/// Where the preferences and the recovery copies lie. No dialog lists it, and nothing that is brought in goes there.
pub const OWN_FOLDER: &str = "/.hedgerow";

/// The file at a path, or all the files in the folder there and in its folders, in the order of their paths.
pub fn files_under(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let (mut found, mut left) = (Vec::new(), vec![path.to_owned()]);
    while let Some(path) = left.pop() {
        if files.is_folder(&path) {
            left.extend(files.list(&path).unwrap_or_default());
        } else if files.is_file(&path) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Gives the innermost folder that holds all of some paths, or the root if there is none.
pub fn common_folder(paths: &[PathBuf]) -> &Path {
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
    let folder = paths
        .first()
        .and_then(|first| first.ancestors().skip(1).find(holds_all));
    folder.unwrap_or(Path::new(ROOT))
}

/// Removes a file, or a folder with all that it holds.
pub fn remove_all(files: &dyn Files, path: &Path) -> Result<(), Error> {
    for inside in files.list(path).unwrap_or_default() {
        remove_all(files, &inside)?;
    }
    if files.kind(path).is_none() {
        // A folder that was only there for its files has gone with them.
        return Ok(());
    }
    let removed = files.remove(path);
    removed.map_err(|error| store::refused("delete it", path, &error))
}
