//! Notices when some files change.
//!
//! Their folders are watched, because most programs save by putting a new file in the old one's place. It counts
//! changes and says no more: whoever asks reads the files again when the count has risen.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Workers;
use hedgerow_core::store;

#[derive(Default)]
pub struct FileWatcher {
    files: Vec<PathBuf>,
    /// The count of changes when the watcher was set up.
    armed_at: u64,
    changes: Arc<AtomicU64>,
    watcher: Option<RecommendedWatcher>,
}

impl FileWatcher {
    /// Watches these files from now on. Returns a number that rises whenever a watched file changes.
    pub fn follow(&mut self, workers: &Workers, files: &[PathBuf]) -> u64 {
        let changes = self.changes.load(Ordering::SeqCst);
        // A change may have been to a folder on the way, or to where a link leads.
        if self.files != files || self.armed_at != changes {
            self.files = files.to_vec();
            self.armed_at = changes;
            self.watcher = self.arm(workers.clone());
        }
        changes
    }

    fn arm(&self, workers: Workers) -> Option<RecommendedWatcher> {
        let paths: Vec<PathBuf> = self.files.iter().flat_map(|file| aliases(file)).collect();
        let folders: Vec<PathBuf> = paths
            .iter()
            .filter_map(|path| nearest_folder(path))
            .collect();
        if folders.is_empty() {
            return None;
        }
        let changes = self.changes.clone();
        let count_change = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_change_to(&paths, &event)) {
                changes.fetch_add(1, Ordering::SeqCst);
                workers.wake();
            }
        };
        let mut watcher = notify::recommended_watcher(count_change).ok()?;
        for folder in &folders {
            // A folder that cannot be watched must not keep the others from it.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Some(watcher)
    }
}

/// Where a file really is, and where its name is, which differ if it is a symbolic link.
fn aliases(file: &Path) -> [PathBuf; 2] {
    let folder = store::resolved(store::folder_of(file));
    let name = file.file_name().unwrap_or_default();
    [store::resolved(file), folder.join(name)]
}

/// The innermost folder on the way to a file that exists.
fn nearest_folder(file: &Path) -> Option<PathBuf> {
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir())?;
    Some(folder.to_owned())
}

/// Whether an event changed one of some files, or a folder on the way to one.
fn is_change_to(files: &[PathBuf], event: &Event) -> bool {
    // The system has dropped events, and any of them may have been to these files.
    if event.need_rescan() {
        return true;
    }
    // Reading a file is an event too, and a reload would never end.
    if event.kind.is_access() {
        return false;
    }
    let leads_to_a_file = |path: &PathBuf| files.iter().any(|file| file.starts_with(path));
    event.paths.iter().any(leads_to_a_file)
}

#[cfg(test)]
mod tests {
    use notify::EventKind;
    use notify::event::Flag;

    use super::*;

    #[test]
    fn files_are_read_again_when_events_have_been_dropped() {
        let files = [PathBuf::from("/levels/keep.ron")];
        let nameless = Event::new(EventKind::Other);
        assert!(!is_change_to(&files, &nameless));
        assert!(is_change_to(&files, &nameless.set_flag(Flag::Rescan)));
    }
}
