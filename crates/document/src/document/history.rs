//! A level with its history.
//!
//! History is a list of [`Steps`], each of which keeps only what differs. One
//! more step may be *open*: a gesture or a slider is still shaping it, and it joins the history
//! when it is finished. The level without it is the *settled* one.
//!
//! The level's depth says which floor is in view. No file holds it, so it is no part of history.

use super::edits::touch_ups;
use super::pattern_draft;
use super::steps::Steps;
use hedgerow_core::level::{Fault, Level, LevelChange, Rename, Renames, Undo, Used};

/// How an edit relates to the step of history that is being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// It is a step of its own.
    Commit,
    /// It takes the place of the open step, as a line does while its end is dragged.
    Redraft,
    /// It adds to the open step, as a brush or a slider does.
    Extend,
}

/// A level with its history. Every change to it goes through [`Document::apply`].
pub struct Document {
    level: Level,
    /// The level without the open step.
    settled: Level,
    open: Option<&'static str>,
    steps: Steps<LevelChange>,
    /// Whether the level is the draft of a pattern.
    is_of_pattern: bool,
}

impl Document {
    pub fn new(level: Level) -> Self {
        Self {
            settled: level.clone(),
            level,
            open: None,
            steps: Steps::new(),
            is_of_pattern: false,
        }
    }

    /// A level that exists nowhere else, such as a recovered one.
    pub fn unsaved(level: Level) -> Self {
        let mut document = Self::new(level);
        document.mark_saved(None);
        document
    }

    /// A level that [`pattern_draft::to_level`] has made.
    pub fn of_pattern(draft: Level) -> Self {
        Self {
            is_of_pattern: true,
            ..Self::new(draft)
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level as it was before the open step.
    pub fn settled(&self) -> &Level {
        &self.settled
    }

    /// Makes an edit, unless it would leave the level invalid. An open step of another label is finished first.
    pub fn apply(
        &mut self,
        label: &'static str,
        how: How,
        edit: impl FnOnce(&mut Level),
    ) -> Result<(), Fault> {
        if how == How::Commit || self.open != Some(label) {
            self.finish();
        }
        let before = if how == How::Redraft {
            &self.settled
        } else {
            &self.level
        };
        let mut level = before.clone();
        edit(&mut level);
        level.settings.depth = depth_after(before, &level);
        if self.is_of_pattern {
            pattern_draft::settle(&mut level, before)?;
        }
        if level.settings.uses.is_empty() && level.needs_resolving() {
            level.used = Used::default();
        }
        // A brush must not pay for checking every room.
        if !level.is_as_valid_as(before) {
            touch_ups::prune(&mut level);
            if !level.has_only_other_tiles_than(before) {
                validate_at_some_depth(&mut level)?;
            }
        }
        self.settled.settings.depth = level.depth();
        self.level = level;
        self.open = Some(label);
        if how == How::Commit {
            self.finish();
        }
        Ok(())
    }

    /// Shows the level at another depth, unless it grows past a limit there.
    pub fn set_depth(&mut self, depth: u32) -> Result<(), Fault> {
        self.finish();
        let level = self.level.at_depth(depth);
        level.check_depth()?;
        self.settled = level.clone();
        self.level = level;
        Ok(())
    }

    /// Takes in what the level's kits hold by now. That is no edit, and no step of history.
    pub fn take_kits(&mut self, used: &Used) {
        self.level.used = used.clone();
        self.settled.used = used.clone();
    }

    /// Follows what a kit has renamed, in the level and all through its history. That is no step of history either:
    /// the step is the kit's, and is undone there.
    pub fn follow_renames(&mut self, renames: &Renames) {
        if renames.is_empty() {
            return;
        }
        let before = self.level.clone();
        renames.follow_in(&mut self.level, &before);
        renames.follow_in(&mut self.settled, &before);
        for change in self.steps.changes_mut() {
            renames.follow_in_change(change, &before);
        }
    }

    /// Adds a former name that no undo takes away.
    pub fn remember(&mut self, rename: Rename) {
        self.level.renamed.push(rename.clone());
        self.settled.renamed.push(rename);
    }

    /// Closes the open step. One that changed nothing leaves no trace.
    pub fn finish(&mut self) {
        let Some(label) = self.open.take() else {
            return;
        };
        if self.level != self.settled {
            self.steps.push(label, self.level.change_to(&self.settled));
        }
        self.settled = self.level.clone();
    }

    /// Takes back the open step.
    pub fn cancel(&mut self) {
        self.level = self.settled.clone();
        self.open = None;
    }

    pub fn undo(&mut self) {
        self.cross(Steps::undo);
    }

    pub fn redo(&mut self) {
        self.cross(Steps::redo);
    }

    /// Goes to the far side of the step that `take` gives, if there is one.
    fn cross(&mut self, take: fn(&mut Steps<LevelChange>) -> Option<&mut LevelChange>) {
        self.finish();
        let Some(change) = take(&mut self.steps) else {
            return;
        };
        self.level.swap(change);
        self.level.settings.depth = depth_after(&self.settled, &self.level);
        let first_depth = self.level.settings.first_depth;
        if self.level.depth() > first_depth && self.level.check_depth().is_err() {
            self.level.settings.depth = first_depth;
        }
        self.settled = self.level.clone();
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        if self.open.is_some() && self.level != self.settled {
            return self.open;
        }
        self.steps.undo_label()
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.steps.redo_label()
    }

    /// Names the settled level. Undo and redo come back to the same revisions.
    pub fn revision(&self) -> u64 {
        self.steps.revision()
    }

    /// Notes which revision is on disk, if any is.
    pub fn mark_saved(&mut self, revision: Option<u64>) {
        self.steps.mark_saved(revision);
    }

    pub fn is_unsaved(&self) -> bool {
        self.steps.is_unsaved() || self.level != self.settled
    }
}

/// A change keeps the depth in view, unless it hands that depth to another level.
fn depth_after(before: &Level, after: &Level) -> u32 {
    let own = after.settings.own_depths();
    if own == before.settings.own_depths() {
        return before.depth();
    }
    before.depth().min(*own.end()).max(*own.start())
}

/// A level that passes a limit only at the depth in view is still a good file, and goes back to its first floor.
fn validate_at_some_depth(level: &mut Level) -> Result<(), Fault> {
    if level.depth() > level.settings.first_depth {
        if level.validate().is_ok() {
            return Ok(());
        }
        level.settings.depth = level.settings.first_depth;
    }
    level.validate()
}
