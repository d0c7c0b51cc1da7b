//! Closing: whether the user wants a level gone, and what of its unsaved work they have given up.
//!
//! Consent covers only the work that the user was asked about. Later work is asked about anew.

use super::draft::UnfitDrawing;
use super::question::Question;
use hedgerow_core::level::Level;

#[derive(Default)]
pub struct Closing {
    is_wanted: bool,
    level_given_up: Option<Level>,
    drawings_given_up: Vec<UnfitDrawing>,
}

impl Closing {
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn begin(&mut self) {
        self.is_wanted = true;
    }

    /// Keeps the level open, and takes back what was given up.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    pub fn give_up_edits(&mut self, level: &Level) {
        self.is_wanted = true;
        self.level_given_up = Some(level.clone());
    }

    pub fn give_up_drawings(&mut self, drawings: &[UnfitDrawing]) {
        self.drawings_given_up = drawings.to_vec();
    }

    /// What the user must answer before the level may go. `unsaved` is the level, if it has edits that no file has.
    pub fn question(&self, unsaved: Option<&Level>, drawings: &[UnfitDrawing]) -> Option<Question> {
        let is_given_up = |drawing| self.drawings_given_up.contains(drawing);
        if !self.is_wanted {
            None
        } else if !drawings.iter().all(is_given_up) {
            let complaints = drawings.iter().map(UnfitDrawing::complaint);
            Some(Question::DropDrawings(complaints.collect()))
        } else if unsaved.is_some() && unsaved != self.level_given_up.as_ref() {
            Some(Question::SaveChanges)
        } else {
            None
        }
    }
}
