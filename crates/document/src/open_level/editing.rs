//! The ways in which an open level changes: edits, gestures, undo and redo.
//!
//! Each of them says why it was refused, or what else it removed.

use super::{Event, OpenLevel};
use crate::document::edits::made;
use crate::document::{Dice, How, ToolContext, Tools, losses};
use hedgerow_core::level::{Fault, Level};
use hedgerow_core::words::capitalised;

impl OpenLevel {
    /// Makes an edit that is one step of history. Returns whether it was accepted.
    pub fn edit(&mut self, label: &'static str, change: impl FnOnce(&mut Level)) -> bool {
        self.apply(label, How::Commit, |level, _| change(level))
    }

    /// As [`Self::edit`], for one that keeps in another form all that it takes out, and so loses nothing.
    pub fn rework(&mut self, label: &'static str, change: impl FnOnce(&mut Level)) -> bool {
        self.end_gesture();
        let outcome = self.document.apply(label, How::Commit, change);
        self.report_fault(outcome)
    }

    /// Makes an edit that may draw ids and seeds. Returns whether it was accepted.
    pub fn apply(
        &mut self,
        label: &'static str,
        how: How,
        change: impl FnOnce(&mut Level, &mut Dice),
    ) -> bool {
        self.end_gesture();
        let before = self.level().clone();
        let dice = &mut self.tools.dice;
        let outcome = self.document.apply(label, how, |level| change(level, dice));
        if how == How::Commit {
            self.tell_losses(&before);
        }
        self.report_fault(outcome)
    }

    /// Shows the floor at another depth, which is no edit.
    pub fn go_to_depth(&mut self, depth: u32) {
        self.end_gesture();
        let outcome = self.document.set_depth(depth);
        self.report_fault(outcome);
    }

    /// Lets the tool in hand work on the level and on the layout that is on screen.
    pub fn use_tool(
        &mut self,
        work: impl FnOnce(&mut Tools, &mut ToolContext) -> Result<(), Fault>,
    ) {
        // Typing that is still open is a step of its own, and none of the tool's doing.
        if !self.tools.is_busy() {
            self.document.finish();
        }
        let before = self.document.settled().clone();
        let revision = self.document.revision();
        let derived = self.live.derived();
        let mut context = ToolContext {
            document: &mut self.document,
            generated: derived.as_ref().map(|derived| &derived.report.generated),
        };
        let outcome = work(&mut self.tools, &mut context);
        if self.document.revision() != revision {
            self.tell_losses(&before);
        }
        self.report_fault(outcome);
    }

    /// Commits what the gesture has shown.
    pub fn release_tool(&mut self) {
        if self.tools.is_busy() {
            self.use_tool(Tools::release);
        }
    }

    /// Takes back the gesture or the paste that is going on. Returns whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        self.tools.cancel(&mut self.document)
    }

    /// Makes way for something else. What a drag has done stays. A paste that has not been put
    /// down is still in the clipboard, and goes.
    pub fn end_gesture(&mut self) {
        self.release_tool();
        if !self.tools.traced_points().is_empty() {
            self.use_tool(Tools::finish_tracing);
        }
        self.cancel_gesture();
    }

    /// Closes the step that a slider's drag or a field's typing has been adding to.
    pub fn finish_step(&mut self) {
        if let Some(theme) = &mut self.theme {
            theme.document.finish();
        }
        if !self.tools.is_busy() {
            self.document.finish();
        }
    }

    /// In the middle of a gesture, the thing to take back is the gesture.
    pub fn undo(&mut self) {
        if let Some(theme) = &mut self.theme {
            theme.document.undo();
        } else if !self.cancel_gesture() {
            self.document.undo();
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        match &mut self.theme {
            Some(theme) => theme.document.redo(),
            None => self.document.redo(),
        }
    }

    fn tell_losses(&mut self, before: &Level) {
        if let Some(sentence) = losses(before, self.document.settled()) {
            self.say(sentence);
        }
    }

    /// Says why something was refused, if it was. Returns whether it was accepted.
    pub fn report_fault(&mut self, outcome: Result<(), Fault>) -> bool {
        if let Err(fault) = &outcome {
            let sentence = format!("{}.", capitalised(&fault.cause));
            if made::is_offer(fault) {
                self.events.push(Event::OfferedToKeepPlan(sentence));
            } else {
                self.warn(sentence);
            }
        }
        outcome.is_ok()
    }
}
