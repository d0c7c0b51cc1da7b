//! The rules of play. A turn depends on nothing but the game and the input.
//!
//! A [`Game`] is a baked layout, which never changes, and all that play changes: where units stand, which doors are
//! open, what has been picked up. In each turn the player acts, the rats step, and bombs go off. So a string of moves
//! replays a game exactly.

mod blasts;
mod bomb;
mod rats;
mod secrets;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

pub use bomb::Bomb;

use crate::grid::{Cell, Edge, Side};
use crate::layout::{Barrier, Caller, DoorRefusal};
use crate::layout::{DoorIndex, Layout, PlacedMarker};
use crate::level::{MarkerKind, Text};
use crate::snapshot::Snapshot;
use crate::store::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Step(Side),
    Bomb,
    Wait,
}

impl Input {
    pub const ALL: [Input; 6] = [
        Input::Step(Side::Up),
        Input::Step(Side::Down),
        Input::Step(Side::Left),
        Input::Step(Side::Right),
        Input::Bomb,
        Input::Wait,
    ];

    pub fn letter(self) -> char {
        match self {
            Input::Step(Side::Up) => 'U',
            Input::Step(Side::Down) => 'D',
            Input::Step(Side::Left) => 'L',
            Input::Step(Side::Right) => 'R',
            Input::Bomb => 'B',
            Input::Wait => '.',
        }
    }

    fn of_letter(letter: char) -> Option<Input> {
        let capital = letter.to_ascii_uppercase();
        Input::ALL
            .into_iter()
            .find(|input| input.letter() == capital)
    }

    /// Reads a script of moves. Blanks between them are skipped.
    pub fn parse_all(moves: &str) -> Result<Vec<Input>, String> {
        let mut inputs = Vec::new();
        for (index, letter) in moves.chars().enumerate() {
            if letter.is_whitespace() {
                continue;
            }
            let Some(input) = Input::of_letter(letter) else {
                let place = index + 1;
                return Err(format!(
                    "letter {place} is {letter:?}; the moves are U D L R to step, B for a bomb and . to wait"
                ));
            };
            inputs.push(input);
        }
        Ok(inputs)
    }
}

/// The player or a rat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub cell: Cell,
    /// Where it stood before the last turn.
    pub from: Cell,
    pub facing: Side,
}

impl Unit {
    fn at(cell: Cell) -> Self {
        Self {
            cell,
            from: cell,
            facing: Side::Down,
        }
    }
}

#[derive(Clone)]
pub struct Game {
    pub snapshot: Arc<Snapshot>,
    pub player: Unit,
    pub turns: u32,
    /// In the order they were found.
    pub keys: Vec<Text>,
    /// This many small keys have been picked up and not yet spent.
    pub small_keys: u32,
    pub won: bool,
    /// This says for each of the layout's doors whether it is open.
    pub open: Vec<bool>,
    /// The living rats, each with the number that its wandering is keyed by.
    pub rats: Vec<(u32, Unit)>,
    pub bombs: Vec<Bomb>,
    pub blast: FxHashSet<Cell>,
    pub blood: BTreeSet<Cell>,
    /// A letter for each turn.
    pub moves: String,
    /// Every cell that the player has stood on, in order.
    pub route: Vec<Cell>,
    keys_left: FxHashMap<Cell, Vec<Text>>,
    small_keys_left: FxHashMap<Cell, u32>,
    exit: Option<Cell>,
}

/// What `play --moves` prints.
#[derive(Serialize)]
pub struct PlaySummary<'a> {
    cell: Cell,
    turns: u32,
    keys: &'a [Text],
    small_keys: u32,
    won: bool,
    open_doors: Vec<usize>,
    rats: usize,
    blood: usize,
}

impl Game {
    /// Begins on `start`, or else at the layout's own start.
    pub fn new(snapshot: Arc<Snapshot>, start: Option<Cell>) -> Result<Self, Error> {
        let layout = snapshot.layout.clone();
        let start = start
            .or(layout.start())
            .ok_or_else(|| Error::new("there is nothing to play: no cell is walkable"))?;
        if !layout.is_walkable(start) {
            return Err(Error::new(format!(
                "play cannot begin at {start}: it is wall"
            )));
        }
        let mut keys_left = FxHashMap::<Cell, Vec<Text>>::default();
        let mut small_keys_left = FxHashMap::default();
        let mut rats = Vec::new();
        for key in layout.key_spots() {
            keys_left
                .entry(key.cell)
                .or_default()
                .push(key.name.clone());
        }
        for marker in layout.markers() {
            match marker.kind() {
                MarkerKind::SmallKey => *small_keys_left.entry(marker.cell).or_default() += 1,
                MarkerKind::Rat => rats.push((rats.len() as u32, Unit::at(marker.cell))),
                _ => {}
            }
        }
        let mut game = Self {
            snapshot,
            player: Unit::at(start),
            turns: 0,
            keys: Vec::new(),
            small_keys: 0,
            won: false,
            open: layout.doors().iter().map(|door| door.open).collect(),
            rats,
            bombs: Vec::new(),
            blast: FxHashSet::default(),
            blood: BTreeSet::new(),
            moves: String::new(),
            route: Vec::new(),
            keys_left,
            small_keys_left,
            exit: layout.exit(),
        };
        game.step_on(start);
        Ok(game)
    }

    pub fn layout(&self) -> &Layout {
        &self.snapshot.layout
    }

    /// The player acts, the rats step, and bombs go off. A game that is won takes no more turns.
    pub fn turn(&mut self, input: Input) {
        if self.won {
            return;
        }
        self.turns += 1;
        self.moves.push(input.letter());
        self.player.from = self.player.cell;
        match input {
            Input::Step(side) => self.push(side),
            Input::Bomb => self.bombs.push(Bomb {
                cell: self.player.cell,
                dropped: self.turns,
            }),
            Input::Wait => {}
        }
        self.move_rats();
        self.set_off_bombs();
    }

    /// Steps to a side, or tries the shut door that is there.
    fn push(&mut self, side: Side) {
        self.player.facing = side;
        let cell = self.player.cell;
        if self.is_clear(cell, side) {
            self.step_on(cell.step(side));
        } else if let Some(door) = self.layout().door_on(Edge::of(cell, side))
            && self.refusal(door, cell).is_none()
        {
            self.open[door.index()] = true;
            self.small_keys -= u32::from(self.layout().door(door).takes_a_small_key());
        }
    }

    /// Why a door would not let the player through from a cell beside it.
    pub fn refusal(&self, index: DoorIndex, from: Cell) -> Option<DoorRefusal<&Text>> {
        let door = self.layout().door(index);
        Barrier::of(&door.kind, self.open[index.index()]).refusal(Caller {
            is_on_first_side: door.is_entered_from(from),
            has_small_key: self.small_keys > 0,
            has_key: |key| self.keys.contains(key),
        })
    }

    fn step_on(&mut self, cell: Cell) {
        self.player.cell = cell;
        self.route.push(cell);
        self.won = self.exit == Some(cell);
        self.small_keys += self.small_keys_left.remove(&cell).unwrap_or(0);
        for key in self.keys_left.remove(&cell).unwrap_or_default() {
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
    }

    /// Whether a step is possible and no shut door is in its way, nor a one-way door that leads the other way.
    pub fn is_clear(&self, from: Cell, side: Side) -> bool {
        if !self.layout().can_step(from, from.step(side)) {
            return false;
        }
        match self.layout().door_on(Edge::of(from, side)) {
            Some(door) => self.open[door.index()] && self.refusal(door, from).is_none(),
            None => true,
        }
    }

    /// Whether a marker still lies on its cell: keys are picked up, and rats walk off.
    pub fn shows(&self, marker: &PlacedMarker) -> bool {
        match marker.kind() {
            MarkerKind::Key(_) => self.keys_left.contains_key(&marker.cell),
            MarkerKind::SmallKey => self.small_keys_left.contains_key(&marker.cell),
            MarkerKind::Rat => false,
            _ => true,
        }
    }

    pub fn outcome(&self) -> PlaySummary<'_> {
        PlaySummary {
            cell: self.player.cell,
            turns: self.turns,
            keys: &self.keys,
            small_keys: self.small_keys,
            won: self.won,
            open_doors: (0..self.open.len())
                .filter(|&door| self.open[door])
                .collect(),
            rats: self.rats.len(),
            blood: self.blood.len(),
        }
    }
}

#[cfg(test)]
pub mod tests;
