use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Crew;
use crate::store;

/// Notices when some files change.
///
/// Their folders are watched, because most programs save by putting a new file in the old one's place.
#[derive(Default)]
pub struct Watched {
    files: Vec<PathBuf>,
    /// The count of changes when the watcher was set up.
    armed_at: u64,
    changes: Arc<AtomicU64>,
    watcher: Option<RecommendedWatcher>,
}

impl Watched {
    /// Watches these files from now on. Returns a number that rises whenever a watched file changes.
    pub fn follow(&mut self, crew: &Crew, files: &[PathBuf]) -> u64 {
        let changes = self.changes.load(Ordering::SeqCst);
        // A change may have been to a folder on the way, or to where a link leads.
        if self.files != files || self.armed_at != changes {
            (self.files, self.armed_at) = (files.to_vec(), changes);
            self.watcher = self.arm(crew.clone());
        }
        changes
    }

    fn arm(&self, crew: Crew) -> Option<RecommendedWatcher> {
        let both = |file: &PathBuf| {
            [
                store::resolved(file),
                store::resolved(store::folder_of(file)).join(file.file_name().unwrap_or_default()),
            ]
        };
        let (files, changes): (Vec<PathBuf>, _) = (
            self.files.iter().flat_map(both).collect(),
            self.changes.clone(),
        );
        let folders: Vec<PathBuf> = files
            .iter()
            .filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()))
            .map(Path::to_owned)
            .collect();
        let notice = move |event: notify::Result<Event>| {
            let is_ours = |path: &PathBuf| files.iter().any(|file| file.starts_with(path));
            // Reading a file is an event too, and a reload would never end.
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                changes.fetch_add(1, Ordering::SeqCst);
                crew.wake();
            }
        };
        folders.first()?;
        let mut watcher = notify::recommended_watcher(notice).ok()?;
        folders
            .iter()
            .for_each(|folder| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
        Some(watcher)
    }
}
