//! A level with its history.
//!
//! History is two stacks of steps, done and undone, and each step keeps only what differs. One
//! more step may be *open*: a gesture or a slider is still shaping it, and it joins the history
//! when it is finished. The level without it is the *settled* one.
//!
//! The level's depth says which floor is in view. No file holds it, so it is no part of history.

use super::edits::touch_ups;
use super::pattern_draft;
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

struct Step {
    label: &'static str,
    change: LevelChange,
    /// The revision on the far side of the change.
    revision: u64,
}

/// A level with its history. Every change to it goes through [`Document::apply`].
pub struct Document {
    level: Level,
    /// The level without the open step.
    settled: Level,
    open: Option<&'static str>,
    done: Vec<Step>,
    undone: Vec<Step>,
    revision: u64,
    last_revision: u64,
    saved: Option<u64>,
    /// Whether the level is the draft of a pattern.
    is_of_pattern: bool,
}

impl Document {
    pub fn new(level: Level) -> Self {
        Self {
            settled: level.clone(),
            level,
            open: None,
            done: Vec::new(),
            undone: Vec::new(),
            revision: 0,
            last_revision: 0,
            saved: Some(0),
            is_of_pattern: false,
        }
    }

    /// A level that exists nowhere else, such as a recovered one.
    pub fn unsaved(level: Level) -> Self {
        Self {
            saved: None,
            ..Self::new(level)
        }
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
        level.settings.depth = before.depth();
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
        for step in self.done.iter_mut().chain(&mut self.undone) {
            renames.follow_in_change(&mut step.change, &before);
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
            self.done.push(Step {
                label,
                change: self.level.change_to(&self.settled),
                revision: self.revision,
            });
            self.undone.clear();
            self.last_revision += 1;
            self.revision = self.last_revision;
        }
        self.settled = self.level.clone();
    }

    /// Takes back the open step.
    pub fn cancel(&mut self) {
        self.level = self.settled.clone();
        self.open = None;
    }

    pub fn undo(&mut self) {
        self.finish();
        if let Some(step) = self.done.pop() {
            let way_back = self.cross(step);
            self.undone.push(way_back);
        }
    }

    pub fn redo(&mut self) {
        self.finish();
        if let Some(step) = self.undone.pop() {
            let way_back = self.cross(step);
            self.done.push(way_back);
        }
    }

    /// Goes to the far side of a step, and returns the step that leads back.
    fn cross(&mut self, mut step: Step) -> Step {
        let depth = self.level.depth();
        self.level.swap(&mut step.change);
        self.level.settings.depth = depth;
        if depth > 1 && self.level.check_depth().is_err() {
            self.level.settings.depth = 1;
        }
        std::mem::swap(&mut step.revision, &mut self.revision);
        self.settled = self.level.clone();
        step
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        if self.open.is_some() && self.level != self.settled {
            return self.open;
        }
        self.done.last().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.undone.last().map(|step| step.label)
    }

    /// Names the settled level. Undo and redo come back to the same revisions.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Notes which revision is on disk, if any is.
    pub fn mark_saved(&mut self, revision: Option<u64>) {
        self.saved = revision;
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.revision) || self.level != self.settled
    }
}

/// A level that passes a limit only at the depth in view is still a good file, and goes back to its first floor.
fn validate_at_some_depth(level: &mut Level) -> Result<(), Fault> {
    if level.depth() > 1 {
        if level.validate().is_ok() {
            return Ok(());
        }
        level.settings.depth = 1;
    }
    level.validate()
}
