//! Notices when another program changes the level's file, and reads what it has put there.

use super::file::{LevelFile, TheirLevel};
use crate::live::{FileWatcher, TIME_TO_FINISH_WRITING, Task, Workers};
use hedgerow_core::store::Error;

/// What was found on disk, with what it was compared to.
struct Look {
    compared_to: LevelFile,
    found: Result<Option<TheirLevel>, Error>,
}

#[derive(Default)]
pub struct Outside {
    watcher: FileWatcher,
    /// The watcher's count of changes when the file was last suspected.
    changes: u64,
    is_suspected: bool,
    task: Option<Task<Look>>,
}

impl Outside {
    /// Has the file read again, in case it has changed.
    pub fn suspect(&mut self) {
        self.is_suspected = true;
    }

    /// What has taken the place of the text that `file` last saw, or why that cannot be read. While the level is
    /// busy, a change is only noted for later.
    pub fn follow(
        &mut self,
        workers: &Workers,
        file: &LevelFile,
        is_busy: bool,
    ) -> Option<Result<TheirLevel, Error>> {
        let changes = self.watcher.follow(workers, file.path.as_slice());
        if changes != self.changes {
            self.changes = changes;
            self.suspect();
        }
        if is_busy {
            return None;
        }
        if std::mem::take(&mut self.is_suspected) {
            let files = workers.files();
            let file = file.clone();
            self.task = Some(workers.start_after(TIME_TO_FINISH_WRITING, move |_| {
                Some(Look {
                    found: file.outside_change(files),
                    compared_to: file,
                })
            }));
        }
        let look = Task::take(&mut self.task)?;
        if look.compared_to != *file {
            // A save came between, so the look says nothing of the file as it is now.
            self.suspect();
            workers.wake();
            return None;
        }
        look.found.transpose()
    }
}
