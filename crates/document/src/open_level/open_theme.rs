//! The rules of a theme that is open in a tab: their history, saving, outside changes, and what closing must ask.
//!
//! Like the parts of an open level, it is handed what it needs, and returns what has happened.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::file::SaveFailure;
use super::question::{Answer, Event, Question};
use super::rules_file::{RulesFile, StoredRules};
use super::tab_id::TabId;
use crate::document::How;
use crate::document::theme::{RulesDocument, ThemePick};
use crate::live::{FileWatcher, TIME_TO_FINISH_WRITING, Task, Workers};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::Level;
use hedgerow_core::store::Error;

pub struct OpenTheme {
    pub(super) document: RulesDocument,
    pub(super) file: RulesFile,
    /// The tab of the level that is shown beside the rules, and that level as it was last taken from there.
    pub(super) shown: Option<(TabId, Level)>,
    /// A save that is under way ends with the revision that it wrote, and its outcome.
    saving: Option<Task<(u64, Result<RulesFile, SaveFailure>)>>,
    /// Whether a save has been asked for and has not begun.
    wants_saving: bool,
    watcher: FileWatcher,
    /// The watcher's count of changes when the file was last looked at. None if it must be looked at again.
    changes: Option<u64>,
    looking: Option<Task<Result<StoredRules, Error>>>,
    /// What another program has written, while the user is asked about it.
    theirs: Option<StoredRules>,
    /// The book that the user has agreed to close without saving.
    pub(super) given_up: Option<Arc<Rulebook>>,
}

/// What the tab has to tell or to ask.
pub enum ThemeNews {
    Tell(Event),
    Ask(Question),
}

impl OpenTheme {
    pub(super) fn new(file: RulesFile, book: Arc<Rulebook>) -> Self {
        Self {
            document: RulesDocument::new(book),
            file,
            shown: None,
            saving: None,
            wants_saving: false,
            watcher: FileWatcher::default(),
            changes: None,
            looking: None,
            theirs: None,
            given_up: None,
        }
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        self.document.book()
    }

    pub fn picked(&self) -> &ThemePick {
        self.document.picked()
    }

    pub fn folder(&self) -> &Path {
        &self.file.folder
    }

    /// Whether the level beside the rules is open in a tab of its own, where it can be changed.
    pub fn has_open_level(&self) -> bool {
        self.shown.is_some()
    }

    /// What the theme is called on its tab.
    pub fn name(&self) -> String {
        let folder = self.folder().file_name().unwrap_or_default();
        format!("Theme {}", folder.to_string_lossy())
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saving.is_some() || self.wants_saving
    }

    pub(super) fn closing_question(&self) -> Option<Question> {
        let is_given_up = self.given_up.as_ref() == Some(self.book());
        (self.document.is_unsaved() && !is_given_up).then_some(Question::SaveChanges)
    }

    pub(super) fn save(&mut self) {
        self.wants_saving = true;
    }

    /// Returns false if the answer does not fit the question, which cancels what was going on.
    pub(super) fn answer(
        &mut self,
        workers: &Workers,
        question: &Question,
        answer: &Answer,
    ) -> bool {
        match (question, answer, self.theirs.take()) {
            (Question::SaveChanges, Answer::Save, _) => self.save(),
            (Question::SaveChanges, Answer::Discard, _) => {
                self.given_up = Some(self.book().clone())
            }
            (Question::DropComments(_), Answer::Overwrite, _) => self.file.commented_lines.clear(),
            (Question::SaveConflict(_), Answer::Overwrite, _) => {
                self.file = self.file.given_up(workers.files());
                self.save();
            }
            (Question::RulesChanged, Answer::KeepMine, Some(theirs)) => self.file = theirs.file,
            (Question::RulesChanged, Answer::LoadTheirs, Some(theirs)) => self.reload(theirs),
            _ => {
                self.wants_saving = false;
                return false;
            }
        }
        true
    }

    /// To be called on each frame on which no question is waiting for its answer.
    pub(super) fn follow(&mut self, workers: &Workers) -> Option<ThemeNews> {
        if self.saving.is_some() {
            let (revision, outcome) = Task::take(&mut self.saving)?;
            workers.wake();
            return Some(self.note_outcome(revision, outcome));
        }
        if self.wants_saving {
            return self.start_saving(workers);
        }
        self.follow_outside_changes(workers)
    }

    fn start_saving(&mut self, workers: &Workers) -> Option<ThemeNews> {
        if !self.file.commented_lines.is_empty() {
            return Some(ThemeNews::Ask(Question::DropComments(
                self.file.commented_lines.clone(),
            )));
        }
        self.document.finish();
        self.wants_saving = false;
        // What a look finds now says nothing of the file as the save leaves it.
        self.looking = None;
        self.changes = None;
        let (files, file, book) = (workers.files(), self.file.clone(), self.book().clone());
        let revision = self.document.revision();
        self.saving = Some(workers.start(move |_| Some((revision, file.save(files, &book)))));
        None
    }

    fn note_outcome(
        &mut self,
        revision: u64,
        outcome: Result<RulesFile, SaveFailure>,
    ) -> ThemeNews {
        match outcome {
            Ok(file) => {
                self.file = file;
                self.document.mark_saved(Some(revision));
                ThemeNews::Tell(Event::Said(format!("Saved {}", self.file.path().display())))
            }
            Err(SaveFailure::Changed) => ThemeNews::Ask(Question::SaveConflict(self.file.path())),
            Err(SaveFailure::Refused(error)) => ThemeNews::Tell(Event::Failed {
                title: "The theme was not saved",
                error,
            }),
        }
    }

    /// Blocks until the running save has ended, or for a second at most.
    pub(super) fn wait(&self) {
        if let Some(task) = &self.saving {
            task.wait(Duration::from_secs(1));
        }
    }

    /// Rules without edits reload, and edited ones ask.
    fn follow_outside_changes(&mut self, workers: &Workers) -> Option<ThemeNews> {
        let changes = self.watcher.follow(workers, &[self.file.path()]);
        if self.changes.replace(changes) != Some(changes) {
            let (files, file) = (workers.files(), self.file.clone());
            self.looking = Some(
                workers.start_after(TIME_TO_FINISH_WRITING, move |_| file.outside_change(files)),
            );
        }
        let found = Task::take(&mut self.looking)?;
        let had_edits = self.document.is_unsaved();
        self.document.mark_saved(None);
        let event = match found {
            Ok(theirs) if theirs.book.is_none() => {
                self.file = theirs.file;
                Event::Warned("The file of these rules is gone. Save to write it again.".to_owned())
            }
            Ok(theirs) if had_edits => {
                self.theirs = Some(theirs);
                return Some(ThemeNews::Ask(Question::RulesChanged));
            }
            Ok(theirs) => {
                self.reload(theirs);
                Event::Said(
                    "The rules have changed, and are reloaded. Undo brings back what was here."
                        .to_owned(),
                )
            }
            Err(error) => Event::Warned(format!(
                "The file has changed and cannot be read, so the rules stay as they were. {error}"
            )),
        };
        Some(ThemeNews::Tell(event))
    }

    fn reload(&mut self, theirs: StoredRules) {
        let Some(new) = theirs.book else { return };
        if self
            .document
            .apply("Reload", How::Commit, |book, _| *book = new)
            .is_ok()
        {
            self.document.mark_saved(Some(self.document.revision()));
            self.file = theirs.file;
        }
    }
}
