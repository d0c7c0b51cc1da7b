//! The two stacks of a history, and the revisions that tell whether it is saved.
//!
//! A step keeps what lies on its far side. Its owner crosses it by swapping that with the present, which leaves in the
//! step what leads back. So undo and redo are one operation.

struct Step<C> {
    label: &'static str,
    change: C,
    /// The revision on the far side of the change.
    revision: u64,
}

pub struct Steps<C> {
    done: Vec<Step<C>>,
    undone: Vec<Step<C>>,
    revision: u64,
    last_revision: u64,
    saved: Option<u64>,
}

impl<C> Steps<C> {
    /// An empty history, whose present counts as saved.
    pub fn new() -> Self {
        Self {
            done: Vec::new(),
            undone: Vec::new(),
            revision: 0,
            last_revision: 0,
            saved: Some(0),
        }
    }

    /// Adds a step that has just been made, and forgets the undone steps. `way_back` leads to the state before it.
    pub fn push(&mut self, label: &'static str, way_back: C) {
        self.done.push(Step {
            label,
            change: way_back,
            revision: self.revision,
        });
        self.undone.clear();
        self.last_revision += 1;
        self.revision = self.last_revision;
    }

    /// Counts the last step as undone, and gives its change for the caller to swap with the present.
    pub fn undo(&mut self) -> Option<&mut C> {
        move_step(&mut self.done, &mut self.undone, &mut self.revision)
    }

    /// Counts the last undone step as done, and gives its change for the caller to swap with the present.
    pub fn redo(&mut self) -> Option<&mut C> {
        move_step(&mut self.undone, &mut self.done, &mut self.revision)
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.done.last().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.undone.last().map(|step| step.label)
    }

    /// The change of every step, whether it is done or undone.
    pub fn changes_mut(&mut self) -> impl Iterator<Item = &mut C> {
        let steps = self.done.iter_mut().chain(&mut self.undone);
        steps.map(|step| &mut step.change)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn mark_saved(&mut self, revision: Option<u64>) {
        self.saved = revision;
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.revision)
    }
}

fn move_step<'a, C>(
    from: &mut Vec<Step<C>>,
    to: &'a mut Vec<Step<C>>,
    revision: &mut u64,
) -> Option<&'a mut C> {
    let mut step = from.pop()?;
    std::mem::swap(&mut step.revision, revision);
    to.push(step);
    to.last_mut().map(|step| &mut step.change)
}
