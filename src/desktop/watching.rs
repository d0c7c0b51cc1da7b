//! Notices when some files on the disk change.
//!
//! Their folders are watched, because most programs save by putting a new file in the old one's place.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use hedgerow_core::store::{self, Files};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::library::ReadOnlyDisk;

pub fn watch(
    files: &[PathBuf],
    on_change: Box<dyn Fn() + Send>,
    on_failure: &dyn Fn(io::Error),
) -> Option<RecommendedWatcher> {
    let paths: Vec<PathBuf> = files.iter().flat_map(|file| aliases(file)).collect();
    let mut folders: BTreeSet<PathBuf> = paths
        .iter()
        .filter_map(|path| nearest_folder(path))
        .collect();
    folders.extend(paths.iter().filter(|path| path.is_dir()).cloned());
    if folders.is_empty() {
        return None;
    }
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_change_to(&paths, &event)) {
            on_change();
        }
    };
    let mut watcher = match notify::recommended_watcher(on_event) {
        Ok(watcher) => watcher,
        Err(error) => {
            on_failure(io::Error::other(error));
            return None;
        }
    };
    for folder in &folders {
        // A folder that cannot be watched must not keep the others from it.
        if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive)
            && let Some(failure) = failure_in(folder, error)
        {
            on_failure(failure);
        }
    }
    Some(watcher)
}

/// Says why a folder cannot be watched, unless the reason is only that the folder has just gone.
fn failure_in(folder: &Path, error: notify::Error) -> Option<io::Error> {
    let cause = match error.kind {
        notify::ErrorKind::PathNotFound => return None,
        notify::ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => return None,
        // A new error has no list of paths, which would be printed as Rust code.
        kind => notify::Error::new(kind),
    };
    Some(io::Error::other(format!("{}: {cause}", folder.display())))
}

/// Where a file really is, and where its name is, which differ if it is a symbolic link.
fn aliases(file: &Path) -> [PathBuf; 2] {
    let folder = ReadOnlyDisk.resolved(store::folder_of(file));
    let name = file.file_name().unwrap_or_default();
    [ReadOnlyDisk.resolved(file), folder.join(name)]
}

/// The innermost folder on the way to a file that exists.
fn nearest_folder(file: &Path) -> Option<PathBuf> {
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
    Some(folder.to_owned())
}

/// Whether an event changed one of some files, a folder on the way to one, or something in one that is a folder.
fn is_change_to(files: &[PathBuf], event: &Event) -> bool {
    // The system has dropped events, and any of them may have been to these files.
    if event.need_rescan() {
        return true;
    }
    // Reading a file is an event too, and a reload would never end.
    if event.kind.is_access() {
        return false;
    }
    let leads_to_a_file = |path: &PathBuf| {
        files
            .iter()
            .any(|file| file.starts_with(path) || path.parent() == Some(file))
    };
    event.paths.iter().any(leads_to_a_file)
}

#[cfg(test)]
mod tests {
    use notify::EventKind;
    use notify::event::Flag;

    use super::*;

    #[test]
    fn a_watch_tells_when_another_file_takes_the_place_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let [level, draft] = ["level.ron", "draft"].map(|name| folder.path().join(name));
        std::fs::write(&level, "old").unwrap();
        let (tell, told) = std::sync::mpsc::channel();
        let on_change = Box::new(move || tell.send(()).unwrap_or_default());
        let _watch = watch(std::slice::from_ref(&level), on_change, &|error| {
            panic!("{error}")
        })
        .unwrap();

        std::fs::write(&draft, "new").unwrap();
        std::fs::rename(draft, level).unwrap();
        told.recv().unwrap();
    }

    #[test]
    fn a_limit_is_a_failure_and_a_missing_folder_is_none() {
        let folder = tempfile::tempdir().unwrap();
        let files = [folder.path().join("not/yet/level.ron")];
        assert!(watch(&files, Box::new(|| {}), &|error| panic!("{error}")).is_some());

        let levels = Path::new("levels");
        assert!(failure_in(levels, notify::Error::path_not_found()).is_none());
        let limit = notify::Error::new(notify::ErrorKind::MaxFilesWatch);
        let failure = failure_in(levels, limit).unwrap().to_string();
        assert!(failure.starts_with("levels: ") && failure.contains("limit"));
    }

    #[test]
    fn files_are_read_again_when_events_have_been_dropped() {
        let files = [PathBuf::from("/levels/keep.ron")];
        let nameless = Event::new(EventKind::Other);
        assert!(!is_change_to(&files, &nameless));
        assert!(is_change_to(&files, &nameless.set_flag(Flag::Rescan)));
    }
}
