//! Notices when some files on the disk change.
//!
//! Their folders are watched, because most programs save by putting a new file in the old one's place.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hedgerow_core::store::{self, Files};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::library::ReadOnlyDisk;

pub fn watch(files: &[PathBuf], on_change: Box<dyn Fn() + Send>) -> Option<RecommendedWatcher> {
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
    let mut watcher = notify::recommended_watcher(on_event).ok()?;
    for folder in &folders {
        // A folder that cannot be watched must not keep the others from it.
        let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
    }
    Some(watcher)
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
        let _watch = watch(std::slice::from_ref(&level), on_change).unwrap();

        std::fs::write(&draft, "new").unwrap();
        std::fs::rename(draft, level).unwrap();
        told.recv().unwrap();
    }

    #[test]
    fn files_are_read_again_when_events_have_been_dropped() {
        let files = [PathBuf::from("/levels/keep.ron")];
        let nameless = Event::new(EventKind::Other);
        assert!(!is_change_to(&files, &nameless));
        assert!(is_change_to(&files, &nameless.set_flag(Flag::Rescan)));
    }
}
