//! When another program changes the level's file: a clean level reloads, and an edited one asks.

use std::time::Duration;

use crate::document::{Fingerprint, Home};
use crate::editor::Editor;
use crate::editor::dialogs::Question;
use crate::level::Level;
use crate::live::{Task, Watched};
use crate::store::Error;

/// Time for the other program to finish writing.
const SETTLING: Duration = Duration::from_millis(120);

type Change = (Level, Fingerprint);
/// What was found on disk, with the home that it was compared to.
type Look = (Home, Result<Option<Change>, Error>);

#[derive(Default)]
pub struct Outside {
    watched: Watched,
    /// The count of changes that has been looked into.
    looked_at: u64,
    task: Option<Task<Look>>,
}

impl Editor {
    pub(super) fn follow_outside_changes(&mut self) {
        let outside = &mut self.files.outside;
        let changes = outside
            .watched
            .follow(&self.live.crew, self.home.path.as_slice());
        if self.files.saving.is_running() || self.desk.is_busy() || !self.dialogs.is_empty() {
            return;
        }
        if changes != outside.looked_at {
            let home = self.home.clone();
            outside.looked_at = changes;
            outside.task = Some(self.live.crew.start(move |job| {
                job.hesitate(SETTLING)
                    .map(|()| (home.clone(), home.outside_change()))
            }));
        }
        // A look from before a save knows nothing of the file as it is now, and the save causes another.
        match Task::take(&mut outside.task)
            .filter(|(home, _)| *home == self.home)
            .map(|(_, change)| change)
        {
            Some(Ok(Some(change))) if self.document.is_unsaved() => self.ask_about(change),
            Some(Ok(Some(change))) => self.reload(change),
            Some(Err(error)) => {
                if self.home.path.as_ref().is_some_and(|path| !path.exists()) {
                    self.document.mark_saved(None);
                }
                self.warn(format!(
                    "The file has changed and cannot be read, so the level stays as it was. {error}"
                ));
            }
            Some(Ok(None)) | None => {}
        }
    }

    fn reload(&mut self, (theirs, seen): Change) {
        self.edit("Reload", |level| *level = theirs);
        self.document.mark_saved(Some(self.document.revision()));
        self.home.seen = Some(seen);
        self.say("The file has changed, and is reloaded. Undo brings back what was here.");
    }

    fn ask_about(&mut self, change: Change) {
        self.document.mark_saved(None);
        let text = format!(
            "Another program has changed {}, and you have unsaved edits.",
            self.name()
        );
        let question = Question::about(change, "The file has changed", text)
            .answer(
                "Keep mine",
                "The next save writes over the other program's changes.",
                |editor, (_, seen)| {
                    editor.home.seen = Some(seen);
                },
            )
            .answer(
                "Load theirs",
                "Undo brings your edits back.",
                Editor::reload,
            );
        self.show(question);
    }
}
