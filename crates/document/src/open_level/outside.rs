//! When another program changes the level's file: a clean level reloads, and an edited one asks.

use std::time::Duration;

use super::file::{Fingerprint, LevelFile};
use super::{OpenLevel, Question, Seen};
use crate::document::How;
use crate::live::{FileWatcher, Task};
use hedgerow_core::level::{Comments, Level};
use hedgerow_core::store::Error;

/// Time for the other program to finish writing.
const SETTLING: Duration = Duration::from_millis(120);

/// What another program has put in the level's file.
#[derive(Clone, Debug, PartialEq)]
pub struct TheirLevel {
    pub(super) level: Level,
    pub(super) comments: Comments,
    pub(super) fingerprint: Fingerprint,
}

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

impl OpenLevel {
    /// Has the file read again, in case it has changed.
    pub(super) fn suspect_outside_change(&mut self) {
        self.outside.is_suspected = true;
    }

    pub(super) fn follow_outside_changes(&mut self) {
        let watched = self.file.path.as_slice();
        let changes = self.outside.watcher.follow(&self.workers, watched);
        if changes != self.outside.changes {
            self.outside.changes = changes;
            self.suspect_outside_change();
        }
        if self.saving.is_running() || self.tools.is_busy() || self.question.is_some() {
            return;
        }
        if std::mem::take(&mut self.outside.is_suspected) {
            let files = self.files();
            let file = self.file.clone();
            self.outside.task = Some(self.workers.start(move |job| {
                job.hesitate(SETTLING)?;
                Some(Look {
                    found: file.outside_change(files),
                    compared_to: file,
                })
            }));
        }
        if let Some(look) = Task::take(&mut self.outside.task) {
            self.take_look(look);
        }
    }

    fn take_look(&mut self, look: Look) {
        if look.compared_to != self.file {
            // A save came between, so this says nothing of the file as it is now.
            self.suspect_outside_change();
            self.workers.wake();
            return;
        }
        match look.found {
            Ok(None) => {}
            Ok(Some(theirs)) if self.has_unsaved_edits() => {
                self.document.mark_saved(None);
                self.question = Some(Question::OutsideChange(Box::new(theirs)));
            }
            Ok(Some(theirs)) => self.reload(theirs),
            Err(error) => {
                // The level in the editor is now the only good copy.
                self.document.mark_saved(None);
                self.warn(format!(
                    "The file has changed and cannot be read, so the level stays as it was. {error}"
                ));
            }
        }
    }

    pub(super) fn keep_mine(&mut self, theirs: &TheirLevel) {
        self.file.seen = Some(theirs.fingerprint);
    }

    pub(super) fn reload(&mut self, theirs: TheirLevel) {
        self.apply("Reload", How::Commit, |level, _| {
            let used = level.used.clone();
            *level = theirs.level;
            level.used = used;
        });
        self.document.mark_saved(Some(self.document.revision()));
        self.seen = Seen::in_file(self.level());
        self.file.seen = Some(theirs.fingerprint);
        self.file.comments = theirs.comments;
        // Undo can bring back edits that are in no file, so closing must be asked for anew.
        self.cancel_closing();
        self.say("The file has changed, and is reloaded. Undo brings back what was here.");
    }
}
