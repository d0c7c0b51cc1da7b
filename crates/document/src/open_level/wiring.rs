//! Wires saving, outside changes, exporting and closing to the document and to each other.
//!
//! Each of those parts is handed what it needs and returns what has happened. Here that becomes an edit, a question, an
//! event, or a request to another part.

use std::path::PathBuf;

use super::export_target::ExportTarget;
use super::file::{Consent, LevelFile, TheirLevel};
use super::open::OpenLevel;
use super::question::{Answer, Event, Question};
use super::recovery_file::UnsavedWork;
use super::saving::{SaveOutcome, SaveRequest, SaveStep};
use super::seen::Seen;
use crate::document::How;
use hedgerow_core::store::Error;

impl OpenLevel {
    /// Takes in what workers have read or written, and goes on from there.
    pub(super) fn follow_file(&mut self) {
        self.follow_saving();
        self.follow_outside_changes();
        self.follow_rules_file();
        if let Some(event) = self.exporting.follow() {
            self.tell_of_export(event);
        }
        self.follow_closing();
        self.keep_recovery_copy();
    }

    /// An answer that does not fit the question cancels it.
    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(question) = self.question.take() else {
            return;
        };
        if let Some(theme) = &mut self.theme {
            if !theme.answer(&self.workers, &question, &answer) {
                self.cancel_closing();
            }
            return self.follow_rules_file();
        }
        match (question, answer) {
            (Question::SaveChanges, Answer::Save) => self.save(),
            (Question::SaveChanges, Answer::Discard) => {
                self.closing.give_up_edits(self.document.level())
            }
            (Question::DropDrawings(_), Answer::Discard) => {
                self.closing.give_up_drawings(&self.unfit_drawings)
            }
            (Question::WhereToSave, Answer::SaveTo(path)) => self.save_as(path),
            (Question::Replace(path) | Question::SaveConflict(path), Answer::Overwrite) => {
                self.write_to(path, Consent::ToOverwrite);
            }
            (Question::DropComments(_), Answer::Overwrite) => {
                if let Some(path) = self.file.path.clone() {
                    self.write_to(path, Consent::None);
                }
            }
            (
                Question::DropComments(_) | Question::SaveConflict(_) | Question::SaveFailed(_),
                Answer::SaveAs,
            ) => self.question = Some(Question::WhereToSave),
            (Question::OutsideChange(theirs), Answer::KeepMine) => {
                self.file.seen = Some(theirs.fingerprint)
            }
            (Question::OutsideChange(theirs), Answer::LoadTheirs) => self.reload(*theirs),
            _ => self.closing.cancel(),
        }
    }

    fn keep_recovery_copy(&mut self) {
        if self.draft.is_none() && self.is_unsaved() {
            self.recovery.keep(UnsavedWork {
                level: self.document.level().clone(),
                file: self.file.clone(),
                drawings: self.unfit_drawings.clone(),
                rules: self.unsaved_rules(),
            });
        } else {
            self.recovery.remove();
        }
        if let Some(error) = self.recovery.take_failure() {
            self.warn(format!("There is no recovery copy, so save often. {error}"));
        }
    }

    /// Writes the recovery copy at once.
    pub(super) fn rescue(&mut self) {
        self.keep_recovery_copy();
        self.recovery.flush();
    }
}

/// Saving.
impl OpenLevel {
    /// Writes the level to its file, or asks for one.
    pub fn save(&mut self) {
        if let Some(theme) = &mut self.theme {
            theme.save();
            self.follow_rules_file();
        } else if self.question.is_none() {
            let step = self.saving.request(SaveRequest::Save, &self.file);
            self.take_save_step(step);
        }
    }

    /// Asks for another file to write the level to.
    pub fn ask_where_to_save(&mut self) {
        let step = self.saving.request(SaveRequest::SaveAs, &self.file);
        self.take_save_step(step);
    }

    pub(super) fn save_as(&mut self, path: PathBuf) {
        let (files, level) = (self.files(), self.document.level());
        let step = self.saving.request_path(files, level, &self.file, path);
        self.take_save_step(step);
    }

    pub(super) fn refuse_path(&mut self, error: Error) {
        self.question = Some(Question::SaveFailed(error));
    }

    fn take_save_step(&mut self, step: SaveStep) {
        match step {
            SaveStep::Wait => {}
            SaveStep::Ask(question) => {
                self.question.get_or_insert(question);
            }
            SaveStep::Write(path) => self.write_to(path, Consent::None),
        }
    }

    /// Only a question or [`SaveStep::Write`] leads here, and neither does while a save is running.
    fn write_to(&mut self, path: PathBuf, consent: Consent) {
        self.finish_step();
        self.note_writing();
        self.saving
            .write(&self.workers, &self.document, &self.file, path, consent);
    }

    fn follow_saving(&mut self) {
        match self.saving.follow() {
            None => return,
            Some(SaveOutcome::Panicked) => return self.closing.cancel(),
            Some(SaveOutcome::Refused(question)) => self.question = Some(question),
            Some(SaveOutcome::Written {
                file,
                path,
                revision,
            }) => self.note_saved(file, path, revision),
        }
        match self.saving.take_waiting() {
            Some(SaveRequest::Save) => self.save(),
            Some(SaveRequest::SaveAs) => self.ask_where_to_save(),
            None => {}
        }
    }

    fn note_saved(&mut self, file: LevelFile, path: PathBuf, revision: u64) {
        if self.file.path.is_some() && self.file.path != file.path {
            // The old target belongs to the level in the old file.
            self.exporting.set_target(None);
        }
        self.file = file;
        self.document.mark_saved(Some(revision));
        self.events.extend(self.exporting.announcement(&self.file));
        let announcement = self.saving.announcement.take();
        match self.unfit_drawings.first() {
            None => self.say(announcement.unwrap_or_else(|| format!("Saved {}", path.display()))),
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
        while self.saving.is_running() {
            self.saving.wait();
            self.follow_saving();
        }
        while let Some(theme) = &self.theme
            && theme.is_saving()
            && self.question.is_none()
        {
            theme.wait();
            self.follow_rules_file();
        }
    }
}

/// Outside changes. A clean level reloads, and an edited one asks.
impl OpenLevel {
    pub(super) fn suspect_outside_change(&mut self) {
        self.outside.suspect();
    }

    fn follow_outside_changes(&mut self) {
        let is_busy = self.saving.is_running() || self.tools.is_busy() || self.question.is_some();
        match self.outside.follow(&self.workers, &self.file, is_busy) {
            None => {}
            Some(Ok(theirs)) if self.has_unsaved_edits() => {
                self.document.mark_saved(None);
                self.question = Some(Question::OutsideChange(Box::new(theirs)));
            }
            Some(Ok(theirs)) => self.reload(theirs),
            Some(Err(error)) => {
                // The level in the editor is now the only good copy.
                self.document.mark_saved(None);
                self.warn(format!(
                    "The file has changed and cannot be read, so the level stays as it was. {error}"
                ));
            }
        }
    }

    fn reload(&mut self, theirs: TheirLevel) {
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

/// Exporting.
impl OpenLevel {
    pub fn export(&mut self, target: ExportTarget) {
        if self.export_progress().is_some() {
            self.warn("An export is going on. Wait for it, or cancel it in the status bar.");
            return;
        }
        self.end_gesture();
        let open = self.view().run();
        if let Some(event) = self.exporting.start(&self.workers, open, target) {
            self.tell_of_export(event);
        }
    }

    /// A level whose export has failed stays open, so that it can be exported again.
    fn tell_of_export(&mut self, event: Event) {
        if matches!(event, Event::Failed { .. }) {
            self.cancel_closing();
        }
        let has_unsaved_rules = self
            .edited_rules
            .open
            .as_ref()
            .is_some_and(|rules| rules.is_unsaved);
        self.events.push(match event {
            Event::Said(text) | Event::Warned(text) if has_unsaved_rules => Event::Warned(format!(
                "{}. Exports have the theme as it is saved, without the changes in its tab.",
                text.trim_end_matches('.')
            )),
            event => event,
        });
    }
}

/// Closing. A level may go once all that it is writing is written, and its work is saved or given up.
impl OpenLevel {
    pub(super) fn begin_closing(&mut self) {
        self.end_gesture();
        self.closing.begin();
        self.follow_closing();
    }

    /// Closes a draft along with its owner, which is the one to ask about the draft's drawing.
    pub(super) fn close_with_owner(&mut self) {
        self.end_gesture();
        self.cancel_closing();
        self.closing.begin();
        self.closing.give_up_drawings(&self.unfit_drawings);
    }

    pub(super) fn cancel_closing(&mut self) {
        self.closing.cancel();
        if let Some(theme) = &mut self.theme {
            theme.given_up = None;
        }
        self.question.take_if(|question| {
            matches!(question, Question::SaveChanges | Question::DropDrawings(_))
        });
    }

    fn closing_question(&self) -> Option<Question> {
        if let Some(theme) = &self.theme {
            return theme
                .closing_question()
                .filter(|_| self.closing.is_wanted());
        }
        let unsaved = self.has_unsaved_edits().then(|| self.level());
        self.closing.question(unsaved, &self.unfit_drawings)
    }

    fn follow_closing(&mut self) {
        if self.question.is_none() && !self.is_saving() {
            self.question = self.closing_question();
        }
    }

    pub(super) fn can_be_dropped(&self) -> bool {
        let is_writing = self.is_saving() || self.export_progress().is_some();
        self.closing.is_wanted()
            && !is_writing
            && self.question.is_none()
            && self.closing_question().is_none()
    }

    /// Drops the level with its recovery copy. Only for one that [`Self::can_be_dropped`].
    pub(super) fn close(mut self) {
        self.recovery.remove();
        self.recovery.flush();
        self.workers.discard(self.document);
    }
}
