//! A rulebook with its history, which has an open step as a level's has.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pick::ThemePick;
use crate::document::history::How;
use crate::document::steps::Steps;
use hedgerow_art::rules::{Flaw, Rule, Rulebook};

/// A book as history keeps it. It shares the rules that did not change with the state before it.
struct State {
    without_rules: Rulebook,
    /// There is one list of rules for each group of each layer in turn.
    rules: Vec<Vec<Arc<Rule>>>,
}

/// What lies on the far side of a step, and what was picked there.
struct FarSide {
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
    steps: Steps<FarSide>,
}

impl State {
    fn of(book: &Rulebook, before: &[Vec<Arc<Rule>>]) -> Self {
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
            settled: State::of(&book, &[]),
            book,
            picked: ThemePick::Nothing,
            open: None,
            steps: Steps::new(),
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
        let (mut book, mut picked) = match &self.open {
            Some((_, book, picked)) if how == How::Redraft => {
                (Rulebook::clone(book), picked.clone())
            }
            _ => (Rulebook::clone(&self.book), self.picked.clone()),
        };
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
            let now = State::of(&self.book, &self.settled.rules);
            let state = std::mem::replace(&mut self.settled, now);
            self.steps.push(label, FarSide { state, picked });
        }
    }

    pub fn undo(&mut self) {
        self.cross(Steps::undo);
    }

    pub fn redo(&mut self) {
        self.cross(Steps::redo);
    }

    /// Goes to the far side of the step that `take` gives, if there is one.
    fn cross(&mut self, take: fn(&mut Steps<FarSide>) -> Option<&mut FarSide>) {
        self.finish();
        let Some(far_side) = take(&mut self.steps) else {
            return;
        };
        std::mem::swap(&mut self.settled, &mut far_side.state);
        std::mem::swap(&mut self.picked, &mut far_side.picked);
        self.book = Arc::new(self.settled.book());
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        let open = self.open.as_ref().map(|(label, ..)| *label);
        open.or(self.steps.undo_label())
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.steps.redo_label()
    }

    /// Names the book without the open step. Undo and redo come back to the same revisions.
    pub fn revision(&self) -> u64 {
        self.steps.revision()
    }

    /// Notes which revision is on disk, if any is.
    pub fn mark_saved(&mut self, revision: Option<u64>) {
        self.steps.mark_saved(revision);
    }

    pub fn is_unsaved(&self) -> bool {
        self.steps.is_unsaved() || self.open.is_some()
    }
}
