//! The editor's window: canvas, panels and commands. What they show and change lives in other modules.

mod canvas;
mod commands;
mod dialogs;
mod files;
mod grow;
mod icons;
mod overlays;
mod panels;
mod play;
mod preferences;
mod report;
mod seeds;
mod style;
mod widgets;
mod window;

use std::path::Path;

use egui::{Context, Ui};

pub use preferences::Folders;
pub use window::{run, run_player};

use crate::document::{Bench, Desk, Dice, Document, Home, How, Recovery};
use crate::grid::Size;
use crate::level::{Fault, Level};
use crate::live::{Crew, Live, Themes};
use crate::words::capitalised;
use preferences::Preferences;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Design,
    Grow,
    Seeds,
    Play,
}

/// A line over the canvas that goes away by itself.
struct Message {
    text: String,
    is_problem: bool,
    until: f64,
}

pub struct Editor {
    ctx: Context,
    document: Document,
    home: Home,
    desk: Desk,
    live: Live,
    themes: Themes,
    recovery: Recovery,
    files: files::Files,
    preferences: Preferences,
    keeper: preferences::Keeper,
    keymap: commands::Keymap,
    view: View,
    canvas: canvas::Canvas,
    overlays: overlays::Overlays,
    panels: panels::Panels,
    grow: grow::Grow,
    workbench: seeds::Workbench,
    play: play::Play,
    /// The last is on top.
    dialogs: Vec<Box<dyn dialogs::Dialog>>,
    shown_dialog: Option<egui::Id>,
    message: Option<Message>,
}

impl Editor {
    /// Opens a file, or else the level that was open last, or else the showcase.
    pub fn new(ctx: &Context, folders: &Folders, file: Option<&Path>, dice: Dice) -> Self {
        let crew = Crew::new({
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        });
        let (keeper, preferences, damage) = preferences::Keeper::load(folders);
        style::install(ctx, &preferences);
        let level = Level::blank(Size::new(1, 1));
        let mut editor = Self {
            ctx: ctx.clone(),
            live: Live::new(crew, &level),
            document: Document::new(level),
            home: Home::untitled(),
            desk: Desk::new(dice),
            themes: Themes::default(),
            recovery: Recovery::new(folders.recovery()),
            files: files::Files::default(),
            keymap: commands::Keymap::of(&preferences.keys),
            preferences,
            keeper,
            view: View::Design,
            canvas: canvas::Canvas::default(),
            overlays: overlays::Overlays::default(),
            panels: panels::Panels::default(),
            grow: grow::Grow::default(),
            workbench: seeds::Workbench::default(),
            play: play::Play::default(),
            dialogs: Vec::new(),
            shown_dialog: None,
            message: None,
        };
        editor.open_first(file);
        damage.into_iter().for_each(|damage| editor.warn(damage));
        dialogs::offer_recovery(&mut editor, &folders.recovery());
        editor
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.follow_files();
        if let Some(cause) = self.live.crew.take_panic() {
            self.rescue();
            self.fail(
                "Some background work failed",
                format!("This is a fault in Hedgerow: {cause}. Your level is unharmed."),
            );
        }
        let after_typing = commands::follow_keys(self);
        self.follow_level();
        let shown = self.level().clone();
        panels::window_ui(self, ui);
        dialogs::show(self);
        after_typing
            .into_iter()
            .for_each(|command| self.run(command));

        // A slider's drag and a name's typing are each one step, which lasts until the hand lets go.
        if !self.desk.is_busy()
            && !self.ctx.input(|input| input.pointer.any_down())
            && !self.ctx.text_edit_focused()
        {
            self.document.finish();
        }
        if *self.level() != shown {
            self.ctx.request_repaint();
        }
        self.keep_recovery_copy();
        self.keeper.keep(&self.live.crew, &self.preferences);
    }

    /// Brings what is derived from the level up to date.
    fn follow_level(&mut self) {
        self.live.follow(self.document.level());
        self.themes
            .follow(&self.live.crew, self.home.theme(self.document.level()));
        let map = self.level().size().area();
        if self.desk.selection.bounds().union(map) != map {
            self.desk.selection = self.desk.selection.within(map);
        }
    }

    fn keep_recovery_copy(&mut self) {
        let is_at_risk = self.document.is_unsaved() && !self.files.is_closing;
        self.recovery
            .keep(is_at_risk.then_some((self.document.level(), &self.home)));
        if let Some(error) = self.recovery.take_failure() {
            self.warn(format!("There is no recovery copy, so save often. {error}"));
        }
    }

    /// Writes the recovery copy at once.
    fn rescue(&mut self) {
        self.keep_recovery_copy();
        self.recovery.flush();
    }

    fn level(&self) -> &Level {
        self.document.level()
    }

    /// Makes an edit that is one step of history.
    fn edit(&mut self, label: &'static str, edit: impl FnOnce(&mut Level)) -> bool {
        self.apply(label, How::Commit, edit)
    }

    /// Makes an edit that joins those of the same drag or typing.
    fn adjust(&mut self, label: &'static str, edit: impl FnOnce(&mut Level)) -> bool {
        self.apply(label, How::Extend, edit)
    }

    fn apply(&mut self, label: &'static str, how: How, edit: impl FnOnce(&mut Level)) -> bool {
        self.desk.cancel(&mut self.document);
        let outcome = self.document.apply(label, how, edit);
        self.heed(outcome)
    }

    fn with_tool(&mut self, act: impl FnOnce(&mut Desk, &mut Bench) -> Result<(), Fault>) {
        let derived = self.live.derived();
        let generated = derived.as_ref().map(|derived| &derived.report.generated);
        let outcome = act(
            &mut self.desk,
            &mut Bench {
                document: &mut self.document,
                generated,
            },
        );
        self.heed(outcome);
    }

    fn heed(&mut self, outcome: Result<(), Fault>) -> bool {
        outcome
            .map_err(|fault| self.warn(format!("{}.", capitalised(&fault.cause))))
            .is_ok()
    }

    fn say(&mut self, text: impl ToString) {
        let text = text.to_string();
        let until = self.ctx.input(|input| input.time) + 2.5 + text.len() as f64 / 25.0;
        self.message = Some(Message {
            text,
            is_problem: false,
            until,
        });
    }

    fn warn(&mut self, text: impl ToString) {
        self.say(text);
        self.message
            .iter_mut()
            .for_each(|message| (message.is_problem, message.until) = (true, message.until + 3.0));
    }

    /// Tells of a failure that must not be missed.
    fn fail(&mut self, title: &str, cause: impl ToString) {
        self.show(dialogs::Question::new(title, cause));
    }

    fn show(&mut self, dialog: impl dialogs::Dialog + 'static) {
        self.desk.cancel(&mut self.document);
        self.dialogs.push(Box::new(dialog));
        self.ctx.request_repaint();
    }

    fn show_view(&mut self, view: View) {
        match (self.view, view) {
            (old, new) if old == new => {}
            (old, View::Play) => self.play.enter(old),
            (View::Play, _) => self.play.leave(),
            _ => {}
        }
        if view == View::Grow {
            self.grow.enter();
        }
        self.view = view;
    }
}

#[cfg(feature = "internals")]
pub mod probe;
#[cfg(test)]
mod tests;
