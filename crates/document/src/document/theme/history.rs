//! A rulebook with its history, which has an open step as a level's has.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pick::ThemePick;
use crate::document::history::How;
use hedgerow_art::rules::{Flaw, Rule, Rulebook};

/// A book as history keeps it. It shares the rules that did not change with the state before it.
struct State {
    without_rules: Rulebook,
    /// For each group of each layer in turn.
    rules: Vec<Vec<Arc<Rule>>>,
    revision: u64,
}

struct Step {
    label: &'static str,
    /// What lies on the far side of it, and what was picked there.
    state: State,
    picked: ThemePick,
}

pub struct RulesDocument {
    book: Arc<Rulebook>,
    picked: ThemePick,
    /// The book without the open step.
    settled: State,
    /// The open step's label, and the book and the pick before it.
    open: Option<(&'static str, Arc<Rulebook>, ThemePick)>,
    done: Vec<Step>,
    undone: Vec<Step>,
    last_revision: u64,
    saved: Option<u64>,
}

impl State {
    fn of(book: &Rulebook, revision: u64, before: &[Vec<Arc<Rule>>]) -> Self {
        let known: BTreeMap<u32, &Arc<Rule>> = before
            .iter()
            .flatten()
            .map(|rule| (rule.id, rule))
            .collect();
        let shared = |rule: Rule| match known.get(&rule.id) {
            Some(&same) if **same == rule => same.clone(),
            _ => Arc::new(rule),
        };
        let mut without_rules = book.clone();
        let mut rules = Vec::new();
        for group in without_rules
            .layers
            .iter_mut()
            .flat_map(|layer| &mut layer.groups)
        {
            rules.push(
                std::mem::take(&mut group.rules)
                    .into_iter()
                    .map(shared)
                    .collect(),
            );
        }
        Self {
            without_rules,
            rules,
            revision,
        }
    }

    fn book(&self) -> Rulebook {
        let mut book = self.without_rules.clone();
        let groups = book.layers.iter_mut().flat_map(|layer| &mut layer.groups);
        for (group, rules) in groups.zip(&self.rules) {
            group.rules = rules.iter().map(|rule| Rule::clone(rule)).collect();
        }
        book
    }
}

impl RulesDocument {
    pub fn new(book: Arc<Rulebook>) -> Self {
        Self {
            settled: State::of(&book, 0, &[]),
            book,
            picked: ThemePick::Nothing,
            open: None,
            done: Vec::new(),
            undone: Vec::new(),
            last_revision: 0,
            saved: Some(0),
        }
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn picked(&self) -> &ThemePick {
        &self.picked
    }

    /// Makes an edit, unless it would leave the book invalid. The edit may change what is picked.
    pub fn apply(
        &mut self,
        label: &'static str,
        how: How,
        edit: impl FnOnce(&mut Rulebook, &mut ThemePick),
    ) -> Result<(), Flaw> {
        if how == How::Commit || self.open.as_ref().is_some_and(|(open, ..)| *open != label) {
            self.finish();
        }
        let mut book = Rulebook::clone(&self.book);
        let mut picked = self.picked.clone();
        edit(&mut book, &mut picked);
        book.validate()?;
        if book != *self.book {
            self.open
                .get_or_insert_with(|| (label, self.book.clone(), self.picked.clone()));
            self.book = Arc::new(book);
        }
        self.pick(picked);
        if how == How::Commit {
            self.finish();
        }
        Ok(())
    }

    /// Picks nothing in the place of what the book does not have.
    pub fn pick(&mut self, picked: ThemePick) {
        self.picked = if picked.is_in(&self.book) {
            picked
        } else {
            ThemePick::Nothing
        };
    }

    /// Closes the open step. One that changed nothing leaves no trace.
    pub fn finish(&mut self) {
        let Some((label, before, picked)) = self.open.take() else {
            return;
        };
        if before != self.book {
            self.last_revision += 1;
            let now = State::of(&self.book, self.last_revision, &self.settled.rules);
            let state = std::mem::replace(&mut self.settled, now);
            self.done.push(Step {
                label,
                state,
                picked,
            });
            self.undone.clear();
        }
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
        std::mem::swap(&mut self.settled, &mut step.state);
        std::mem::swap(&mut self.picked, &mut step.picked);
        self.book = Arc::new(self.settled.book());
        step
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        let open = self.open.as_ref().map(|(label, ..)| *label);
        open.or(self.done.last().map(|step| step.label))
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.undone.last().map(|step| step.label)
    }

    /// Names the book without the open step. Undo and redo come back to the same revisions.
    pub fn revision(&self) -> u64 {
        self.settled.revision
    }

    /// Notes which revision is on disk, if any is.
    pub fn mark_saved(&mut self, revision: Option<u64>) {
        self.saved = revision;
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.revision()) || self.open.is_some()
    }
}
