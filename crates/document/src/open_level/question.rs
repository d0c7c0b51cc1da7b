//! What an open level asks of its user, and what it tells them.

use std::path::PathBuf;

use super::closing::Closing;
use super::outside::TheirLevel;
use super::saving::Consent;
use super::{Clash, ExportTarget, OpenLevel};
use hedgerow_core::store::Error;

/// A level holds at most one. Each can also be answered with [`Answer::Cancel`].
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// The level is closing with unsaved edits: [`Answer::Save`] or [`Answer::Discard`].
    SaveChanges,
    /// The level is closing with drawings of prefabs that cannot be saved, each for the reason in one of these
    /// sentences: [`Answer::Discard`].
    DropDrawings(Vec<String>),
    /// A kit has other things under the names of what is being moved there: [`Answer::KeepBoth`] or
    /// [`Answer::Overwrite`].
    NamesInKit(Clash),
    /// [`Answer::SaveTo`].
    WhereToSave,
    /// The chosen path holds another file: [`Answer::Overwrite`].
    Replace(PathBuf),
    /// Saving would drop the comments on these lines: [`Answer::Overwrite`] or [`Answer::SaveAs`].
    DropComments(Vec<usize>),
    /// A save found the file changed: [`Answer::Overwrite`] or [`Answer::SaveAs`].
    SaveConflict(PathBuf),
    /// [`Answer::SaveAs`].
    SaveFailed(Error),
    /// The file changed under unsaved edits: [`Answer::KeepMine`] or [`Answer::LoadTheirs`].
    OutsideChange(Box<TheirLevel>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    SaveAs,
    SaveTo(PathBuf),
    Overwrite,
    KeepBoth,
    KeepMine,
    LoadTheirs,
    Cancel,
}

/// Something that has happened, for the window to show or the preferences to note.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Said(String),
    Warned(String),
    /// A failure that must not be missed.
    Failed {
        title: &'static str,
        error: Error,
    },
    /// A file was opened or saved.
    Used(PathBuf),
    /// The level in a file is exported this way from now on.
    ExportChosen {
        level: PathBuf,
        target: ExportTarget,
    },
    /// A file cannot be read until the user has said how.
    ImportNeedsChoices(PathBuf),
}

impl OpenLevel {
    /// None during a gesture, which a question never interrupts.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().filter(|_| !self.tools.is_busy())
    }

    /// An answer that does not fit the question cancels it.
    pub(super) fn answer(&mut self, answer: Answer) {
        let Some(question) = self.question.take() else {
            return;
        };
        match (question, answer) {
            (Question::SaveChanges, Answer::Save) => self.save(),
            (Question::SaveChanges, Answer::Discard) => {
                self.closing = Closing::Discarding(Box::new(self.level().clone()));
            }
            (Question::DropDrawings(_), Answer::Discard) => self.give_up_drawings(),
            (Question::WhereToSave, Answer::SaveTo(path)) => self.save_as(path),
            (Question::Replace(path) | Question::SaveConflict(path), Answer::Overwrite) => {
                self.write_to(path, Consent::ToOverwrite);
            }
            (Question::DropComments(_), Answer::Overwrite) => self.save_without_stray_comments(),
            (
                Question::DropComments(_) | Question::SaveConflict(_) | Question::SaveFailed(_),
                Answer::SaveAs,
            ) => self.question = Some(Question::WhereToSave),
            (Question::OutsideChange(theirs), Answer::KeepMine) => self.keep_mine(&theirs),
            (Question::OutsideChange(theirs), Answer::LoadTheirs) => self.reload(*theirs),
            _ => self.closing = Closing::No,
        }
    }
}
