//! The application: the tabs, the preferences, the frame, and the one place that applies actions.
//!
//! A frame takes in what workers have finished, applies the keys and the pointer, draws, and then
//! applies what drawing has queued. It draws no panel's insides.

mod apply;
mod edits;
mod frame;
mod keyboard;
mod kit;
#[cfg(target_family = "wasm")]
mod page;
mod patterns;
mod plan;
#[cfg(not(target_family = "wasm"))]
pub mod player_window;
#[cfg(feature = "internals")]
pub mod probe;
mod report;
mod rooms;
mod run;
mod sharing;
mod storage;
mod storage_state;
mod theme;
mod typing;
#[cfg(not(target_family = "wasm"))]
pub mod window;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::commands::{Action, Keymap, ViewContext, ViewFacts};
use super::dialogs::{ChoiceDialog, Dialog, Dialogs, RecoveryOffer};
use super::panels::Panels;
use super::panels::notices::Message;
use super::preferences::{Preferences, PreferencesFile};
use super::views::Views;
use super::widgets::{Sprites, style};
use crate::preview::Backend;
use hedgerow_core::store::Files;
use hedgerow_document::document::Dice;
use hedgerow_document::live::{Task, Workers};
use hedgerow_document::open_level::Shared;
use hedgerow_document::open_level::{OpenLevel, Orphan, TabId, Workspace};
use hedgerow_document::shell::Shell;
use storage_state::StorageState;
use typing::Keyboard;

/// A small level is there for the first frame, and a large one does not hold the window back.
const OPENING_PATIENCE: Duration = Duration::from_millis(150);

/// What the window keeps for one tab.
#[derive(Default)]
pub struct TabWindow {
    pub views: Views,
    pub panels: Panels,
}

pub struct Editor {
    pub(super) ctx: egui::Context,
    pub(super) workspace: Workspace<TabWindow>,
    pub(super) preferences: Preferences,
    pub(super) dialogs: Dialogs,
    preferences_file: PreferencesFile,
    keymap: Keymap,
    keyboard: Keyboard,
    sprites: Sprites,
    shell: Rc<dyn Shell>,
    backend: &'static dyn Backend,
    storage: StorageState,
    message: Option<Message>,
    /// The links and zips that workers have in hand.
    sharing: Vec<Task<Shared>>,
    /// The tab that the last frame drew.
    shown_tab: Option<TabId>,
    pub(super) title: String,
}

impl Editor {
    /// Opens some files, or else the tabs that were open last, or else the first sample.
    ///
    /// The workers, the shell and the backend of play are its host: it reaches the system only through them.
    pub fn new(
        ctx: &egui::Context,
        workers: Workers,
        shell: Rc<dyn Shell>,
        backend: &'static dyn Backend,
        files: &[PathBuf],
        dice: Dice,
    ) -> Self {
        let folders = shell.folders().clone();
        let (preferences_file, warning) = PreferencesFile::load(workers.files(), &folders);
        let preferences = preferences_file.preferences().clone();
        style::install(ctx, preferences.appearance.into(), preferences.scale);
        let (exports, depths) = (preferences.exports.clone(), preferences.depths.clone());
        let mut editor = Self {
            ctx: ctx.clone(),
            workspace: Workspace::new(workers, folders.recovery(), exports, depths, dice),
            keymap: Keymap::of(&preferences.keys, shell.abilities().kept_keys),
            preferences,
            preferences_file,
            dialogs: Dialogs::default(),
            keyboard: Keyboard::default(),
            sprites: Sprites::default(),
            shell,
            backend,
            storage: StorageState::default(),
            message: None,
            sharing: Vec::new(),
            shown_tab: None,
            title: String::new(),
        };
        editor.open_first(files);
        if let Some(warning) = warning {
            editor.warn(warning);
        }
        for orphan in Orphan::all_in(editor.files(), &folders.recovery())
            .into_iter()
            .rev()
        {
            if orphan.work.is_ok() && !editor.shell.abilities().offers_recovery {
                editor.resume(orphan);
            } else {
                editor.dialogs.push(Box::new(RecoveryOffer(orphan)), None);
            }
        }
        editor
    }

    /// Brings back unsaved work without asking, and goes on showing the file that was in view last.
    fn resume(&mut self, orphan: Orphan) {
        self.workspace.recover(orphan);
        let in_view = self
            .preferences
            .tabs
            .as_ref()
            .and_then(|tabs| tabs.active.as_ref());
        if let Some(file) = in_view
            .map(PathBuf::from)
            .filter(|file| self.files().is_file(file))
        {
            self.workspace.open(file);
        }
    }

    fn open_first(&mut self, files: &[PathBuf]) {
        let files = match files {
            [] => self.preferences.files_to_restore(self.files()),
            files => files.to_vec(),
        };
        if files.is_empty() {
            self.workspace
                .show_placeholder(crate::editor::samples::sample(0));
        }
        for file in files {
            self.workspace.open(file);
        }
        self.workspace.wait_for_opening(OPENING_PATIENCE);
    }

    pub(super) fn files(&self) -> &'static dyn Files {
        self.workspace.files()
    }

    /// The level in view.
    pub(super) fn open(&self) -> &OpenLevel {
        &self.workspace.active().open
    }

    pub(super) fn open_mut(&mut self) -> &mut OpenLevel {
        &mut self.workspace.active_mut().open
    }

    pub(super) fn views(&self) -> &Views {
        &self.workspace.active().window.views
    }

    pub(super) fn views_mut(&mut self) -> &mut Views {
        &mut self.workspace.active_mut().window.views
    }

    fn panels_mut(&mut self) -> &mut Panels {
        &mut self.workspace.active_mut().window.panels
    }

    pub(super) fn has_dialog(&self) -> bool {
        let is_waiting = self.open().tools().is_busy();
        (!self.dialogs.is_empty() && !is_waiting) || self.open().question().is_some()
    }

    fn facts(&self) -> ViewFacts {
        ViewFacts {
            tabs: self.workspace.tabs().len(),
            other_files: self.other_files(),
            has_dialog: self.has_dialog(),
            had_popup: self.keyboard.had_popup,
            had_keyboard: self.keyboard.had_popup || self.keyboard.was_typing,
            ..self.views().facts(self.open().level())
        }
    }

    fn other_files(&self) -> Vec<PathBuf> {
        let active = self.workspace.active().id;
        let others = self.workspace.tabs().iter().filter(|tab| tab.id != active);
        others
            .filter_map(|tab| tab.open.file().path.clone())
            .collect()
    }

    /// Asks something of the context that views get.
    fn read<R>(&self, ask: impl FnOnce(&ViewContext) -> R) -> R {
        ask(&ViewContext {
            open: self.open().view(),
            workers: self.workspace.workers(),
            preferences: &self.preferences,
            keymap: &self.keymap,
            sprites: &self.sprites,
            shell: &*self.shell,
            backend: self.backend,
            facts: self.facts(),
            queue: &RefCell::default(),
        })
    }

    /// Lets the window's parts read the level in view, and returns what they ask for.
    fn collect_actions(
        &mut self,
        parts: impl FnOnce(&ViewContext, &mut TabWindow, &mut Dialogs),
    ) -> Vec<Action> {
        let queue = RefCell::default();
        let facts = self.facts();
        let tab = self.workspace.active_mut();
        let cx = ViewContext {
            open: tab.open.view(),
            workers: tab.open.workers(),
            preferences: &self.preferences,
            keymap: &self.keymap,
            sprites: &self.sprites,
            shell: &*self.shell,
            backend: self.backend,
            facts,
            queue: &queue,
        };
        parts(&cx, &mut tab.window, &mut self.dialogs);
        queue.into_inner()
    }

    fn now(&self) -> f64 {
        self.ctx.input(|input| input.time)
    }

    fn say(&mut self, text: impl ToString) {
        self.message = Some(Message::new(text.to_string(), false, self.now()));
    }

    fn warn(&mut self, text: impl ToString) {
        self.message = Some(Message::new(text.to_string(), true, self.now()));
    }

    /// Tells of a failure that must not be missed.
    fn fail(&mut self, title: &str, cause: impl ToString) {
        self.dialogs
            .push(Box::new(ChoiceDialog::new(title, cause)), None);
    }

    /// Opens a dialog that is about the level in view.
    fn show_dialog(&mut self, dialog: impl Dialog) {
        self.open_mut().end_gesture();
        self.dialogs
            .push(Box::new(dialog), Some(self.workspace.active().id));
    }
}
