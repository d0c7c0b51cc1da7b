//! Saving. One worker writes at a time, and a save that is asked for meanwhile waits its turn.
//!
//! A save writes the level without the gesture in progress, and leaves that gesture alone.

use std::path::PathBuf;
use std::time::Duration;

use super::closing::Closing;
use super::file::{LevelFile, SaveFailure};
use super::{Event, OpenLevel, Question};
use crate::live::Task;
use hedgerow_core::store::Error;

/// What the user has agreed may be written over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    /// Only what the editor last saw in the level's own file.
    None,
    ToOverwrite,
}

/// A save that was asked for while another was running.
#[derive(Clone, Copy)]
enum Request {
    Save,
    SaveAs,
}

struct Written {
    path: PathBuf,
    revision: u64,
    outcome: Result<LevelFile, SaveFailure>,
}

#[derive(Default)]
pub struct Saving {
    task: Option<Task<Written>>,
    waiting: Option<Request>,
}

impl Saving {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }
}

impl OpenLevel {
    /// Writes the level to its file, or asks for one.
    pub fn save(&mut self) {
        if self.question.is_some() {
            return;
        }
        if self.saving.is_running() {
            self.saving.waiting.get_or_insert(Request::Save);
            return;
        }
        let stray_comments = self.file.comments.lines_not_kept();
        match self.file.path.clone() {
            None => self.question = Some(Question::WhereToSave),
            Some(_) if !stray_comments.is_empty() => {
                self.question = Some(Question::DropComments(stray_comments.to_vec()));
            }
            Some(path) => self.write_to(path, Consent::None),
        }
    }

    /// Asks for another file to write the level to.
    pub fn ask_where_to_save(&mut self) {
        if self.saving.is_running() {
            self.saving.waiting = Some(Request::SaveAs);
        } else {
            self.question.get_or_insert(Question::WhereToSave);
        }
    }

    pub(super) fn save_as(&mut self, path: PathBuf) {
        if self.file.is_at(self.files(), &path) {
            self.save();
        } else if let Err(error) = self
            .file
            .guard(self.files(), self.level())
            .check(self.files(), &path)
        {
            self.refuse_path(error);
        } else if self.files().is_file(&path) {
            self.question = Some(Question::Replace(path));
        } else {
            self.write_to(path, Consent::None);
        }
    }

    pub(super) fn refuse_path(&mut self, error: Error) {
        self.question = Some(Question::SaveFailed(error));
    }

    pub(super) fn save_without_stray_comments(&mut self) {
        if let Some(path) = self.file.path.clone() {
            self.write_to(path, Consent::None);
        }
    }

    /// Only a question or [`Self::save`] leads here, and neither does while a save is running.
    pub(super) fn write_to(&mut self, path: PathBuf, consent: Consent) {
        self.finish_step();
        self.note_writing();
        let files = self.files();
        let file = self.file.clone();
        let level = self.document.settled().clone();
        let revision = self.document.revision();
        self.saving.task = Some(self.workers.start(move |_| {
            let outcome = file.save(files, &level, &path, consent);
            Some(Written {
                path,
                revision,
                outcome,
            })
        }));
    }

    pub(super) fn follow_saving(&mut self) {
        let was_running = self.saving.is_running();
        let Some(written) = Task::take(&mut self.saving.task) else {
            if was_running && !self.saving.is_running() {
                // The worker panicked, which is reported elsewhere.
                self.closing = Closing::No;
            }
            return;
        };
        match written.outcome {
            Ok(file) => self.note_saved(file, written.path, written.revision),
            Err(SaveFailure::Changed) => self.question = Some(Question::SaveConflict(written.path)),
            Err(SaveFailure::Refused(error)) => self.question = Some(Question::SaveFailed(error)),
        }
        match self.saving.waiting.take() {
            Some(Request::Save) => self.save(),
            Some(Request::SaveAs) => self.ask_where_to_save(),
            None => {}
        }
    }

    fn note_saved(&mut self, file: LevelFile, path: PathBuf, revision: u64) {
        let had_file = self.file.path.is_some();
        let has_moved = self.file.path != file.path;
        self.file = file;
        self.document.mark_saved(Some(revision));
        if had_file && has_moved {
            // The old target belongs to the level in the old file.
            self.exporting.target = None;
        }
        self.announce_export_target();
        match self.unfit_drawings.first() {
            None => self.say(format!("Saved {}", path.display())),
            Some(drawing) => self.warn(format!(
                "{} All else is written to {}.",
                drawing.complaint(),
                path.display()
            )),
        }
        self.events.push(Event::Used(path));
    }

    /// Blocks until what was asked to be saved is on disk, for when the program ends.
    pub(super) fn finish_saving(&mut self) {
        while let Some(task) = &self.saving.task {
            task.wait(Duration::from_secs(1));
            self.follow_saving();
        }
    }
}
