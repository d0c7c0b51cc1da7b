//! A game in real time: held keys repeat, units glide, and turns pass by the clock.
//!
//! Presses wait in a queue, and time only decides when the next turn is taken. So the moves still replay the game.

use std::collections::VecDeque;
use std::sync::Arc;

use hedgerow_art::scene::{Light, Motion};
use hedgerow_core::game::{Game, Input};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Error;

const STEP_SECONDS: f32 = 0.12;
const IDLE_TURN_SECONDS: f32 = 0.36;
/// How long a key is held before it repeats, so that a tap is one step.
const REPEAT_SECONDS: f32 = 0.15;
const BEATS_A_SECOND: f32 = 10.0;
const NOTE_SECONDS: f32 = 2.0;
/// How long a win is shown before play goes on in the next level.
const WIN_SECONDS: f32 = 1.0;
const MOST_WAITING: usize = 64;

/// What a key or a button means in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Walk(Side),
    Bomb,
    Restart,
    NextSeed,
    /// No key has it. It comes by itself a little after a win.
    NextFloor,
    CopyMoves,
    Darkness,
    Leave,
}

impl Control {
    /// Finds a key's control by the name that SDL2 and egui both give the key.
    pub fn of_key(name: &str) -> Option<Control> {
        Some(match name {
            "Up" | "W" => Control::Walk(Side::Up),
            "Down" | "S" => Control::Walk(Side::Down),
            "Left" | "A" => Control::Walk(Side::Left),
            "Right" | "D" => Control::Walk(Side::Right),
            "Space" | "B" => Control::Bomb,
            "R" => Control::Restart,
            "N" => Control::NextSeed,
            "C" => Control::CopyMoves,
            "L" => Control::Darkness,
            "Escape" => Control::Leave,
            _ => return None,
        })
    }
}

pub struct Session {
    pub game: Game,
    /// Whether the host can bring another seed.
    pub has_seeds: bool,
    /// Whether the run has a floor below this one.
    pub leads_on: bool,
    /// Whether only lights show the level in full. It begins so if the level has any.
    pub is_dark: bool,
    /// The game before its first turn.
    fresh: Game,
    waiting: VecDeque<Input>,
    /// The directions held, the latest last.
    held: Vec<Side>,
    clock: Clock,
    note: Option<&'static str>,
    demonstration: Option<Demonstration>,
    has_asked_for_next_floor: bool,
}

/// Moves that play themselves, until the player takes over.
struct Demonstration {
    moves: Vec<Side>,
    /// What they show.
    caption: String,
}

/// Seconds since things happened.
#[derive(Default)]
struct Clock {
    start: f32,
    turn: f32,
    press: f32,
    note: f32,
}

impl Clock {
    fn advance(&mut self, seconds: f32) {
        self.start += seconds;
        self.turn += seconds;
        self.press += seconds;
        self.note += seconds;
    }
}

impl Session {
    pub fn new(
        snapshot: Arc<Snapshot>,
        start: Option<Cell>,
        has_seeds: bool,
    ) -> Result<Self, Error> {
        let game = Game::new(snapshot, start)?;
        let clock = Clock {
            turn: STEP_SECONDS,
            ..Clock::default()
        };
        let layout = game.layout();
        let mut markers = layout.markers().iter();
        Ok(Self {
            is_dark: markers.any(|marker| Light::of(layout, marker).is_some()),
            fresh: game.clone(),
            game,
            has_seeds,
            leads_on: false,
            waiting: VecDeque::new(),
            held: Vec::new(),
            clock,
            note: None,
            demonstration: None,
            has_asked_for_next_floor: false,
        })
    }

    /// Has a game that has not begun play these moves.
    pub fn demonstrate(&mut self, moves: Vec<Side>, caption: String) {
        self.demonstration = Some(Demonstration { moves, caption });
    }

    /// What the moves that are playing themselves show.
    pub fn caption(&self) -> Option<&str> {
        Some(&self.demonstration.as_ref()?.caption)
    }

    /// Whether the host is to go on to the next level now. It is told once.
    pub fn asks_for_next_floor(&mut self) -> bool {
        let is_due = self.game.won
            && self.leads_on
            && self.demonstration.is_none()
            && self.clock.turn >= WIN_SECONDS;
        is_due && !std::mem::replace(&mut self.has_asked_for_next_floor, true)
    }

    /// Acts on a key going down or up. Returns the control if it is for the host to act on.
    pub fn press(&mut self, control: Control, down: bool) -> Option<Control> {
        if let Control::Walk(side) = control {
            self.held.retain(|&held| held != side);
        }
        if !down {
            return None;
        }
        match control {
            Control::Walk(side) => {
                self.held.push(side);
                self.clock.press = 0.0;
                self.queue(Input::Step(side));
            }
            Control::Bomb => self.queue(Input::Bomb),
            Control::Darkness => self.is_dark = !self.is_dark,
            Control::Restart => {
                self.game = self.fresh.clone();
                self.waiting.clear();
                self.has_asked_for_next_floor = false;
            }
            Control::NextSeed if !self.has_seeds => self.say("An export has only this seed"),
            Control::CopyMoves => {
                self.say("Moves copied");
                return Some(control);
            }
            Control::NextSeed | Control::NextFloor | Control::Leave => return Some(control),
        }
        None
    }

    fn queue(&mut self, input: Input) {
        self.demonstration = None;
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(input);
        }
    }

    /// Call this when the window loses the keyboard, and will hear of no key going up.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    fn say(&mut self, note: &'static str) {
        self.note = Some(note);
        self.clock.note = 0.0;
    }

    pub fn note(&self) -> Option<&str> {
        self.note.filter(|_| self.clock.note < NOTE_SECONDS)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.clock.advance(seconds);
        if self.game.won || !self.is_ready_for_a_turn() {
            return;
        }
        let Some(input) = self.next_input() else {
            return;
        };
        self.game.turn(input);
        // A step that ended within this frame hands the rest of it on, so that a walk keeps its pace.
        let overshoot = self.clock.turn - STEP_SECONDS;
        self.clock.turn = if (0.0..seconds).contains(&overshoot) {
            overshoot.min(STEP_SECONDS)
        } else {
            0.0
        };
    }

    fn is_ready_for_a_turn(&self) -> bool {
        let has_arrived = self.clock.turn >= STEP_SECONDS;
        let stands_still = self.game.player.from == self.game.player.cell;
        match self.waiting.len() {
            0 => has_arrived,
            1 => has_arrived || stands_still,
            // Quick taps cut the glide short, so that the player never lags behind the fingers.
            _ => true,
        }
    }

    /// A press, or else a key that repeats, or else a wait once it is time for one.
    fn next_input(&mut self) -> Option<Input> {
        if let Some(demonstration) = &self.demonstration {
            let side = demonstration.moves.get(self.game.turns as usize)?;
            return Some(Input::Step(*side));
        }
        if let Some(input) = self.waiting.pop_front() {
            return Some(input);
        }
        if let Some(&side) = self.held.last()
            && self.clock.press >= REPEAT_SECONDS
        {
            return Some(Input::Step(side));
        }
        (self.clock.turn >= IDLE_TURN_SECONDS).then_some(Input::Wait)
    }

    pub fn motion(&self) -> Motion {
        Motion {
            glide: (self.clock.turn / STEP_SECONDS).min(1.0),
            beat: (self.clock.start * BEATS_A_SECOND) as u64 as u8,
        }
    }
}
