//! Closing. A level may go once all that it is writing is written, and its edits are saved or
//! given up.

use super::{OpenLevel, Question, UnfitDrawing};
use hedgerow_core::level::Level;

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
            self.drawings_given_up.clear();
        }
        self.follow_closing();
    }

    /// Closes a draft along with its owner, which is the one to ask about the draft's drawing.
    pub(super) fn close_with_owner(&mut self) {
        self.end_gesture();
        self.cancel_closing();
        self.closing = Closing::Wanted;
        self.give_up_drawings();
    }

    pub(super) fn give_up_drawings(&mut self) {
        self.drawings_given_up.clone_from(&self.unfit_drawings);
    }

    pub(super) fn cancel_closing(&mut self) {
        self.closing = Closing::No;
        self.question.take_if(|question| {
            matches!(question, Question::SaveChanges | Question::DropDrawings(_))
        });
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing != Closing::No
    }

    pub(super) fn follow_closing(&mut self) {
        let is_free = self.question.is_none() && !self.saving.is_running();
        if !self.is_closing() || !is_free {
            return;
        }
        if self.would_lose_drawings() {
            let complaints = self.unfit_drawings.iter().map(UnfitDrawing::complaint);
            self.question = Some(Question::DropDrawings(complaints.collect()));
        } else if self.would_lose_edits() {
            self.question = Some(Question::SaveChanges);
        }
    }

    pub(super) fn can_be_dropped(&self) -> bool {
        let is_writing = self.saving.is_running() || self.export_progress().is_some();
        let would_lose_work = self.would_lose_edits() || self.would_lose_drawings();
        self.is_closing() && self.question.is_none() && !is_writing && !would_lose_work
    }

    fn would_lose_drawings(&self) -> bool {
        let is_given_up = |drawing| self.drawings_given_up.contains(drawing);
        !self.unfit_drawings.iter().all(is_given_up)
    }

    fn would_lose_edits(&self) -> bool {
        let is_given_up =
            matches!(&self.closing, Closing::Discarding(level) if **level == *self.level());
        self.has_unsaved_edits() && !is_given_up
    }

    /// Drops the level with its recovery copy. Only for one that [`Self::can_be_dropped`].
    pub(super) fn close(mut self) {
        self.recovery.remove();
        self.recovery.flush();
        crate::live::discard(self.document);
    }
}
