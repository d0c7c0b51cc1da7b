//! The Play view. The level is exported in memory and loaded again, so that what is played is what
//! a game would get. A change to the level begins a new game.

mod player;

use std::sync::Arc;

use egui::{Key, Ui};

pub use player::Player;

use crate::editor::commands::{
    Command, Demonstration, PlayCommand, SeedCommand, View, ViewContext,
};
use crate::editor::widgets::shell_word;
use crate::preview::{Control, Floor, Session, as_exported};
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::game::Game;
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::level::{Level, LevelKey, RunFloor};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Files};
use hedgerow_document::live::{Latest, Live};

#[derive(Default)]
pub struct Play {
    pub came_from: View,
    pub player: Option<Player>,
    /// Where the game begins, if not at the level's start.
    pub start: Option<Cell>,
    /// What the game plays by itself.
    pub demonstration: Option<Demonstration>,
    prepared: Latest<Level, Result<Arc<Prepared>, Error>>,
    /// What the game that is going on began with.
    begun: Option<Arc<Prepared>>,
    later: Option<LaterFloor>,
    walk: Option<PlayedRoute>,
}

/// The moves of a demonstration and what they show, or why there are none.
type Shown = Result<(Vec<Side>, String), String>;

struct Prepared {
    snapshot: Arc<Snapshot>,
    shown: Option<Shown>,
}

/// Play beyond the open level's exit.
struct LaterFloor {
    first_game: Game,
    wanted: WantedFloor,
    loaded: Latest<WantedFloor, Result<(Floor, Option<Shown>), Error>>,
    playing: Option<Floor>,
    is_waiting: bool,
}

#[derive(Clone, PartialEq)]
struct WantedFloor {
    /// The floor whose exit leads to it.
    above: RunFloor,
    seed: u32,
    /// Whether it plays its shortest win by itself.
    is_solved: bool,
}

impl WantedFloor {
    fn load(&self, files: &dyn Files) -> Result<(Floor, Option<Shown>), Error> {
        let below = self.above.below(files)?;
        let below = below.ok_or_else(|| Error::new("the run ends here"))?;
        let (floor, report) = Floor::grown(files, below, self.seed)?;
        let shown = self
            .is_solved
            .then(|| moves_of(Demonstration::ShortestWin, &report));
        Ok((floor, shown))
    }
}

/// What is left of a game once it is over.
struct PlayedRoute {
    level: LevelKey,
    route: Vec<Cell>,
    moves: String,
}

impl Play {
    /// Gives the moves of the game that is going on, or else of the last one.
    pub fn moves(&self) -> Option<&str> {
        match self.game() {
            Some(game) => Some(&game.moves),
            None => Some(&self.walk.as_ref()?.moves),
        }
    }

    /// The game in the open level.
    fn game(&self) -> Option<&Game> {
        match &self.later {
            Some(later) => Some(&later.first_game),
            None => Some(&self.player.as_ref()?.session.game),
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
            Some(walk) if walk.level == LevelKey::of(level) => &walk.route,
            _ => &[],
        }
    }

    /// The floor that is being played, if that is not the open level.
    pub fn later_floor(&self) -> Option<&Floor> {
        self.later.as_ref()?.playing.as_ref()
    }

    /// Begins the later floor again, playing its shortest win.
    pub(super) fn solve_later_floor(&mut self) {
        if let Some(later) = &mut self.later {
            later.wanted.is_solved = true;
            later.is_waiting = true;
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
        if let Some(game) = self.game()
            && let Some((level, _)) = self.prepared.newest()
        {
            self.walk = Some(PlayedRoute {
                level: LevelKey::of(level),
                route: game.route.clone(),
                moves: game.moves.clone(),
            });
        }
        self.player = None;
        self.begun = None;
        self.later = None;
        self.prepared.clear();
    }

    pub(super) fn rest(&mut self) {
        self.prepared.pause();
        if let Some(player) = &mut self.player {
            player.rest();
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if let Err(error) = self.follow_level(cx) {
            cx.run(Command::Play(PlayCommand::Back));
            cx.warn(format!("This cannot be played: {error}."));
            return;
        }
        if let Err(error) = self.follow_later_floor(cx) {
            cx.warn(format!("The next floor cannot be played: {error}."));
        }
        let has_keys = !cx.facts.has_dialog && !cx.facts.had_keyboard;
        let Some(player) = &mut self.player else {
            ui.centered_and_justified(|ui| ui.label("Exporting the level…"));
            if has_keys && ui.input(|input| input.key_pressed(Key::Escape)) {
                cx.run(Command::Play(PlayCommand::Back));
            }
            return;
        };
        let floor = self.later.as_ref().and_then(|later| later.playing.as_ref());
        let theme = floor.map_or(cx.theme(), |floor| &floor.theme);
        match player.ui(ui, theme, has_keys) {
            Some(Control::NextFloor) => self.ask_for_next_floor(cx),
            Some(Control::Leave) => cx.run(Command::Play(PlayCommand::Back)),
            Some(Control::NextSeed) => cx.run(Command::Seed(SeedCommand::Next)),
            // The player deals with all other controls itself.
            _ => {}
        }
    }

    /// Has the level exported, and begins a game as soon as that is done.
    fn follow_level(&mut self, cx: &ViewContext) -> Result<(), Error> {
        let level = cx.level();
        let demonstration = self.demonstration;
        let is_small = Live::is_small(level);
        self.prepared
            .want_soon(cx.workers(), level.clone(), is_small, move |level, job| {
                let report = Report::of(level.grown());
                let snapshot = as_exported(&report, &job.progress);
                // Running out of patience is no fault of the level. A worker will take it up again.
                if snapshot.is_err() && job.progress.is_cancelled() {
                    return None;
                }
                Some(snapshot.map(|snapshot| {
                    Arc::new(Prepared {
                        snapshot: Arc::new(snapshot),
                        shown: demonstration.map(|wanted| moves_of(wanted, &report)),
                    })
                }))
            });
        let Some(prepared) = self.prepared.get(level) else {
            return Ok(());
        };
        let prepared = prepared.clone()?;
        if self
            .begun
            .as_ref()
            .is_some_and(|begun| Arc::ptr_eq(begun, &prepared))
        {
            return Ok(());
        }
        let layout = &prepared.snapshot.layout;
        self.start = self.start.filter(|&start| layout.is_walkable(start));
        let mut session = Session::new(prepared.snapshot.clone(), self.start, true)?;
        session.leads_on = cx.open.run().floor(cx.files()).place.leads_on();
        self.begin(cx, session, prepared.shown.clone());
        self.begun = Some(prepared);
        self.later = None;
        Ok(())
    }

    fn begin(&mut self, cx: &ViewContext, mut session: Session, shown: Option<Shown>) {
        match shown {
            Some(Ok((moves, caption))) => session.demonstrate(moves, caption),
            Some(Err(why)) => cx.warn(why),
            None => {}
        }
        match &mut self.player {
            Some(player) => player.session = session,
            None => self.player = Some(Player::new(cx.backend, session)),
        }
    }

    fn ask_for_next_floor(&mut self, cx: &ViewContext) {
        let Some(game) = self.player.as_ref().map(|player| &player.session.game) else {
            return;
        };
        let (first_game, playing) = match self.later.take() {
            Some(later) => (later.first_game, later.playing),
            None => (game.clone(), None),
        };
        let above = playing.as_ref().and_then(Floor::in_run);
        self.later = Some(LaterFloor {
            wanted: WantedFloor {
                above: above.unwrap_or_else(|| cx.open.run().floor(cx.files())),
                seed: game.snapshot.seed,
                is_solved: false,
            },
            loaded: Latest::default(),
            is_waiting: true,
            first_game,
            playing,
        });
    }

    fn follow_later_floor(&mut self, cx: &ViewContext) -> Result<(), Error> {
        let Some(later) = self.later.as_mut().filter(|later| later.is_waiting) else {
            return Ok(());
        };
        let files = cx.files();
        later
            .loaded
            .want(cx.workers(), later.wanted.clone(), move |wanted, _| {
                Some(wanted.load(files))
            });
        let Some(loaded) = later.loaded.get(&later.wanted).cloned() else {
            return Ok(());
        };
        later.is_waiting = false;
        let (floor, shown) = loaded?;
        let session = floor.session(None, true)?;
        later.playing = Some(floor);
        self.begin(cx, session, shown);
        Ok(())
    }
}

fn moves_of(demonstration: Demonstration, report: &Report) -> Shown {
    let Demonstration::Check(check) = demonstration else {
        let (walk, sentence) = report.way_to_win()?;
        return Ok((walk.moves.clone(), sentence));
    };
    let checks = Checks::of(report.level());
    let failed = checks.0.get(check).filter(|check| !report.satisfies(check));
    let evidence = failed.and_then(|check| report.evidence(&check.measure));
    let evidence = evidence.ok_or("That check has nothing to show on this seed.")?;
    match evidence.walk {
        Some(walk) => Ok((walk.moves, evidence.sentence)),
        None => Err(evidence.sentence),
    }
}
