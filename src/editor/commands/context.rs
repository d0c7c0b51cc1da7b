//! What every view, panel and dialog is handed: what it may read, and the queue for its actions.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Action, Command, Keymap, ThemeAction, ViewFacts};
use crate::editor::preferences::Preferences;
use crate::editor::widgets::Sprites;
use crate::preview::Backend;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::Theme;
use hedgerow_core::level::{Kit, Level, Pattern};
use hedgerow_core::store::Files;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::{How, Picked, Tools};
use hedgerow_document::live::{Derived, Workers};
use hedgerow_document::open_level::LevelView;
use hedgerow_document::shell::Shell;

pub struct ViewContext<'a> {
    pub open: LevelView<'a>,
    pub workers: &'a Workers,
    pub preferences: &'a Preferences,
    pub keymap: &'a Keymap,
    /// Single sprites of the level's theme.
    pub sprites: &'a Sprites,
    pub shell: &'a dyn Shell,
    /// What play is drawn with.
    pub backend: &'static dyn Backend,
    pub facts: ViewFacts,
    pub queue: &'a RefCell<Vec<Action>>,
}

impl<'a> ViewContext<'a> {
    pub fn level(&self) -> &'a Level {
        self.open.level
    }

    pub fn tools(&self) -> &'a Tools {
        self.open.tools
    }

    pub fn kit(&self) -> &'a Kit {
        self.open.kit
    }

    /// The level whose kit is in view: this one, or the one that has the prefab that it is a draft of.
    pub fn owner_level(&self) -> &'a Level {
        self.open.owner_level
    }

    /// Whether the level in view is the draft of a prefab.
    pub fn is_draft(&self) -> bool {
        self.open.drafted_prefab.is_some()
    }

    /// The pattern that the level in view is a draft of.
    pub fn pattern(&self) -> Option<&'a Pattern> {
        self.open.drafted_pattern
    }

    /// Whether the tab in view is a theme's.
    pub fn is_theme(&self) -> bool {
        self.open.open_theme.is_some()
    }

    pub fn theme(&self) -> &'a Arc<Theme> {
        &self.open.themes.theme
    }

    pub fn files(&self) -> &'static dyn Files {
        self.workers.files()
    }

    pub fn workers(&self) -> &'a Workers {
        self.workers
    }

    /// The newest layout, which on a large map may be a few edits old.
    pub fn derived(&self) -> Option<Arc<Derived>> {
        self.open.live.derived()
    }

    pub fn send(&self, action: Action) {
        self.queue.borrow_mut().push(action);
    }

    pub fn run(&self, command: Command) {
        self.send(Action::Command(command));
    }

    /// Queues an edit that is one step of history.
    pub fn edit(&self, label: &'static str, change: impl FnOnce(&mut Level) + 'static) {
        self.queue_edit(label, How::Commit, change);
    }

    /// Queues an edit that joins those of the same drag or typing.
    pub fn adjust(&self, label: &'static str, change: impl FnOnce(&mut Level) + 'static) {
        self.queue_edit(label, How::Extend, change);
    }

    /// Queues an edit that says what is picked once it has been accepted.
    pub fn edit_and_pick(
        &self,
        label: &'static str,
        how: How,
        change: impl FnOnce(&mut Level) -> Picked + 'static,
    ) {
        let change = Box::new(|level: &mut Level| Some(change(level)));
        self.send(Action::Edit { label, how, change });
    }

    fn queue_edit(&self, label: &'static str, how: How, change: impl FnOnce(&mut Level) + 'static) {
        let change = Box::new(|level: &mut Level| {
            change(level);
            None
        });
        self.send(Action::Edit { label, how, change });
    }

    /// Queues an edit of the rules in a theme's tab, which joins those of the same drag or typing.
    pub fn edit_rules(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Rulebook, &mut ThemePick) + 'static,
    ) {
        let (how, change) = (How::Extend, Box::new(change));
        self.send(Action::Theme(ThemeAction::Edit { label, how, change }));
    }

    pub fn pick_in_theme(&self, picked: ThemePick) {
        self.send(Action::Theme(ThemeAction::Pick(picked)));
    }

    pub fn change_kit(&self, change: impl FnOnce(&mut Level) + 'static) {
        self.send(Action::ChangeKit(Box::new(change)));
    }

    pub fn change_tools(&self, change: impl FnOnce(&mut Tools) + 'static) {
        self.send(Action::ChangeTools(Box::new(change)));
    }

    pub fn change_preferences(&self, change: impl FnOnce(&mut Preferences) + 'static) {
        self.send(Action::ChangePreferences(Box::new(change)));
    }

    pub fn warn(&self, text: impl ToString) {
        self.send(Action::Warn(text.to_string()));
    }
}
