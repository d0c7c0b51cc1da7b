//! Closing. A level may go once all that it is writing is written, and its edits are saved or
//! given up.

use super::{OpenLevel, Question};
use crate::level::Level;

#[derive(Clone, PartialEq)]
pub enum Closing {
    No,
    Wanted,
    /// The user has given up the edits that make this level. Later ones are asked about anew.
    Discarding(Box<Level>),
}

impl OpenLevel {
    pub(super) fn begin_closing(&mut self) {
        self.end_gesture();
        if self.closing == Closing::No {
            self.closing = Closing::Wanted;
        }
        self.follow_closing();
    }

    pub(super) fn cancel_closing(&mut self) {
        self.closing = Closing::No;
        self.question
            .take_if(|question| *question == Question::SaveChanges);
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing != Closing::No
    }

    pub(super) fn follow_closing(&mut self) {
        let is_free = self.question.is_none() && !self.saving.is_running();
        if self.is_closing() && is_free && self.would_lose_edits() {
            self.question = Some(Question::SaveChanges);
        }
    }

    pub(super) fn can_be_dropped(&self) -> bool {
        let is_writing = self.saving.is_running() || self.export_progress().is_some();
        self.is_closing() && self.question.is_none() && !is_writing && !self.would_lose_edits()
    }

    fn would_lose_edits(&self) -> bool {
        let is_given_up =
            matches!(&self.closing, Closing::Discarding(level) if **level == *self.level());
        self.is_unsaved() && !is_given_up
    }

    /// Drops the level with its recovery copy. Only for one that [`Self::can_be_dropped`].
    pub(super) fn close(mut self) {
        self.recovery.remove();
        self.recovery.flush();
        crate::live::discard(self.document);
    }
}
