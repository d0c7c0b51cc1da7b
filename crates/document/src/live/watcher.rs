//! Counts the changes to some files, and says no more: whoever asks reads them again when the count has risen.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use hedgerow_core::store::Hold;

use super::Workers;

/// A changed file is read only after this long, since the program that changed it may still be writing.
pub const TIME_TO_FINISH_WRITING: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct FileWatcher {
    paths: Vec<PathBuf>,
    /// The count of changes when the watch was set up.
    armed_at: u64,
    changes: Arc<AtomicU64>,
    watch: Option<Hold>,
}

impl FileWatcher {
    /// Watches these files from now on. Returns a number that rises whenever a watched file changes.
    pub fn follow(&mut self, workers: &Workers, paths: &[PathBuf]) -> u64 {
        let changes = self.changes.load(Ordering::SeqCst);
        // A change may have been to a folder on the way, or to where a link leads.
        if self.paths != paths || self.armed_at != changes {
            self.paths = paths.to_vec();
            self.armed_at = changes;
            self.watch = self.arm(workers);
        }
        changes
    }

    fn arm(&self, workers: &Workers) -> Option<Hold> {
        let (changes, woken) = (self.changes.clone(), workers.clone());
        let count_change = move || {
            changes.fetch_add(1, Ordering::SeqCst);
            woken.wake();
        };
        let note_failure = |cause| workers.note_watch_failure(cause);
        workers
            .files()
            .watch(&self.paths, Box::new(count_change), &note_failure)
    }
}
