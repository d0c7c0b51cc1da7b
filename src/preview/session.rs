//! A game in real time: held keys repeat, units glide, and turns pass by the clock.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::baked::Baked;
use crate::game::{Game, Input};
use crate::grid::{Cell, Side};
use crate::scene::Motion;
use crate::store::Error;

const STEP_SECONDS: f32 = 0.12;
const IDLE_TURN_SECONDS: f32 = 0.36;
/// How long a key is held before it repeats, so that a tap is one step.
const REPEAT_SECONDS: f32 = 0.15;
const BEATS_A_SECOND: f32 = 10.0;
const NOTE_SECONDS: f32 = 2.0;
const MOST_WAITING: usize = 64;

/// What a key or a button means in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Walk(Side),
    Bomb,
    Restart,
    NextSeed,
    CopyMoves,
    Leave,
}

impl Control {
    /// By the name that SDL2 and egui both give the key.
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
            "Escape" => Control::Leave,
            _ => return None,
        })
    }
}

pub struct Session {
    pub game: Game,
    /// Whether the host can bring another seed.
    pub has_seeds: bool,
    fresh: Game,
    waiting: VecDeque<Input>,
    /// The directions held, the latest last.
    held: Vec<Side>,
    clock: Clock,
    note: &'static str,
}

/// Seconds since things happened.
#[derive(Default)]
struct Clock {
    start: f32,
    turn: f32,
    press: f32,
    note: f32,
}

impl Session {
    pub fn new(baked: Arc<Baked>, start: Option<Cell>, has_seeds: bool) -> Result<Self, Error> {
        let game = Game::new(baked, start)?;
        let clock = Clock {
            turn: STEP_SECONDS,
            ..Clock::default()
        };
        Ok(Self {
            fresh: game.clone(),
            game,
            has_seeds,
            waiting: VecDeque::new(),
            held: Vec::new(),
            clock,
            note: "",
        })
    }

    /// Acts on a key going down or up. Returns the control if it is for the host to act on.
    pub fn press(&mut self, control: Control, down: bool) -> Option<Control> {
        if let Control::Walk(side) = control {
            self.held.retain(|&held| held != side);
            self.held.extend(down.then_some(side));
        }
        match control {
            _ if !down => {}
            Control::Walk(_) | Control::Bomb if self.waiting.len() >= MOST_WAITING => {}
            Control::Walk(side) => {
                self.clock.press = 0.0;
                self.waiting.push_back(Input::Step(side));
            }
            Control::Bomb => self.waiting.push_back(Input::Bomb),
            Control::Restart => (self.game, self.waiting) = (self.fresh.clone(), VecDeque::new()),
            Control::NextSeed if !self.has_seeds => self.say("An export has only this seed"),
            Control::CopyMoves => {
                self.say("Moves copied");
                return Some(control);
            }
            Control::NextSeed | Control::Leave => return Some(control),
        }
        None
    }

    /// For when the window loses the keyboard, and will hear of no key going up.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    fn say(&mut self, note: &'static str) {
        (self.note, self.clock.note) = (note, 0.0);
    }

    pub fn note(&self) -> Option<&str> {
        (self.clock.note < NOTE_SECONDS && !self.note.is_empty()).then_some(self.note)
    }

    pub fn advance(&mut self, seconds: f32) {
        let Clock {
            start,
            turn,
            press,
            note,
        } = &mut self.clock;
        [start, turn, press, note]
            .into_iter()
            .for_each(|time| *time += seconds);
        // Quick taps cut the glide short, so that the player never lags behind the fingers.
        let is_due = self.clock.turn >= STEP_SECONDS || self.waiting.len() > 1;
        let repeat = self
            .held
            .last()
            .filter(|_| self.clock.press >= REPEAT_SECONDS)
            .map(|&side| Input::Step(side));
        let idle = (self.clock.turn >= IDLE_TURN_SECONDS).then_some(Input::Wait);
        let is_still = self.game.player.from == self.game.player.cell && !self.waiting.is_empty();
        if (is_due || is_still)
            && !self.game.won
            && let Some(input) = self.waiting.pop_front().or(repeat).or(idle)
        {
            self.game.turn(input);
            let overshoot = self.clock.turn - STEP_SECONDS;
            self.clock.turn = if (0.0..seconds).contains(&overshoot) {
                overshoot.min(STEP_SECONDS)
            } else {
                0.0
            };
        }
    }

    pub fn motion(&self) -> Motion {
        Motion {
            glide: (self.clock.turn / STEP_SECONDS).min(1.0),
            beat: (self.clock.start * BEATS_A_SECOND) as u64 as u8,
        }
    }
}
