//! The Play view. The level is exported in memory and loaded again, so that what is played is what
//! a game would get. A change to the level begins a new game.

mod player;

use std::sync::Arc;

use egui::{Key, Ui};

pub use player::Player;

use crate::analysis::Report;
use crate::baked::Baked;
use crate::editor::commands::{Command, View, ViewContext};
use crate::editor::widgets::shell_word;
use crate::formats::through_export;
use crate::grid::Cell;
use crate::level::Level;
use crate::live::{Latest, Live};
use crate::preview::{Control, Session};
use crate::store::Error;

#[derive(Default)]
pub struct Play {
    pub came_from: View,
    pub player: Option<Player>,
    /// Where the game begins, if not at the level's start.
    pub start: Option<Cell>,
    baked: Latest<Level, Result<Arc<Baked>, Error>>,
    walk: Option<Walk>,
}

/// What is left of a game once it is over.
struct Walk {
    level: Level,
    route: Vec<Cell>,
    moves: String,
}

impl Play {
    /// Those of the game that is going on, or else of the last one.
    pub fn moves(&self) -> Option<&str> {
        match &self.player {
            Some(player) => Some(&player.session.game.moves),
            None => Some(&self.walk.as_ref()?.moves),
        }
    }

    /// What `hedgerow play` needs to repeat the game.
    pub fn flags(&self) -> String {
        let moves = shell_word(self.moves().unwrap_or_default());
        match self.start {
            Some(Cell { x, y }) => format!(" --start {x},{y} --moves {moves}"),
            None => format!(" --moves {moves}"),
        }
    }

    /// The way that was last walked, for as long as the level is the one that it was walked in.
    pub fn route(&self, level: &Level) -> &[Cell] {
        match &self.walk {
            Some(walk) if walk.level == level.for_generation() => &walk.route,
            _ => &[],
        }
    }

    pub(super) fn forget_route(&mut self) {
        self.walk = None;
    }

    pub(super) fn enter(&mut self, from: View) {
        *self = Self {
            came_from: from,
            ..Self::default()
        };
    }

    pub(super) fn leave(&mut self) {
        if let Some(player) = self.player.take()
            && let Some((level, _)) = self.baked.newest()
        {
            let game = player.session.game;
            self.walk = Some(Walk {
                level: level.for_generation(),
                route: game.route,
                moves: game.moves,
            });
        }
        self.baked.clear();
    }

    pub(super) fn rest(&mut self) {
        self.baked.pause();
        if let Some(player) = &mut self.player {
            player.rest();
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if let Err(error) = self.follow_level(cx) {
            cx.run(Command::Back);
            cx.warn(format!("This cannot be played: {error}."));
            return;
        }
        let has_keys = !cx.facts.has_dialog && !cx.facts.had_keyboard;
        let Some(player) = &mut self.player else {
            ui.centered_and_justified(|ui| ui.label("Exporting the level…"));
            if has_keys && ui.input(|input| input.key_pressed(Key::Escape)) {
                cx.run(Command::Back);
            }
            return;
        };
        match player.ui(ui, cx.theme(), has_keys) {
            Some(Control::Leave) => cx.run(Command::Back),
            Some(Control::NextSeed) => cx.run(Command::NextSeed),
            _ => {}
        }
    }

    /// Has the level exported, and begins a game as soon as that is done.
    fn follow_level(&mut self, cx: &ViewContext) -> Result<(), Error> {
        let level = cx.level();
        let is_small = Live::is_small(level);
        self.baked
            .want_soon(cx.workers(), level.clone(), is_small, |level, job| {
                let baked = Baked::of(&Report::of(level.grown()));
                Some(through_export(&baked, &job.progress).map(Arc::new))
            });
        let Some(exported) = self.baked.get(level) else {
            return Ok(());
        };
        let baked = exported.clone()?;
        if let Some(player) = &self.player
            && Arc::ptr_eq(&player.session.game.baked, &baked)
        {
            return Ok(());
        }
        self.start = self.start.filter(|&start| baked.layout.is_walkable(start));
        let session = Session::new(baked, self.start, true)?;
        match &mut self.player {
            Some(player) => player.session = session,
            None => self.player = Some(Player::new(session)),
        }
        Ok(())
    }
}
