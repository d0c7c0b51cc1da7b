//! Seeded streams and position hashes.
//!
//! A [`Key`] is a hash of what is being decided, the seed, and whatever tells this decision from others of its kind. It
//! answers one question itself, or starts a [`Stream`] for many. So no decision depends on how many came before it.
//!
//! Every number here is part of the file format: changing one changes the levels that users have stored.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Edge};

/// What a hash decides. Each purpose has its own keys, so that no two decisions go in step.
#[derive(Clone, Copy)]
pub enum Purpose {
    Room = 1,
    LinkOrder = 2,
    ExtraLink = 3,
    LinkKind = 4,
    DoorPlace = 5,
    DoorKind = 6,
    Marker = 7,
    Variant = 8,
    Flower = 9,
    Rat = 10,
    /// Choices of the editor and of tests, which no stored level depends on.
    Other = 11,
    /// The ids in an LDtk export.
    Iid = 12,
    /// Whether an optional room is there.
    Presence = 13,
    /// Where linked rooms stand.
    Placing = 14,
    /// How a link or a wide connection runs.
    Route = 15,
    /// Whether a room gets a marker, and how many.
    Furniture = 17,
    Patch = 18,
    /// The seed of a floor past the first.
    Floor = 19,
    /// What a plan expands to.
    Plan = 20,
    /// Which rooms a marker or a patch is spread over.
    Spread = 21,
    /// What a budget buys.
    Table = 22,
    Loop = 23,
}

/// A hash of a purpose, a seed and whatever is added to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    pub fn new(purpose: Purpose, seed: u32) -> Self {
        Key(0).with((purpose as u64) << 32 | u64::from(seed))
    }

    /// The finaliser of SplitMix64.
    pub fn with(self, value: u64) -> Self {
        let step = value.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0.wrapping_add(step);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Key(bits ^ (bits >> 31))
    }

    pub fn with_text(self, text: &str) -> Self {
        self.with_bytes(text.as_bytes())
    }

    pub fn with_bytes(self, bytes: &[u8]) -> Self {
        let mut key = self.with(bytes.len() as u64);
        for bytes in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            key = key.with(u64::from_le_bytes(word));
        }
        key
    }

    /// Adds a position: the cell plus the level's offset.
    pub fn at(self, cell: Cell, offset: Offset) -> Self {
        let x = cell.x.wrapping_add(offset.0) as u32;
        let y = cell.y.wrapping_add(offset.1) as u32;
        self.with(u64::from(y) << 32 | u64::from(x))
    }

    pub fn at_edge(self, edge: Edge, offset: Offset) -> Self {
        self.at(edge.cell, offset).with(u64::from(edge.below))
    }

    /// One of `0..bound`.
    pub fn below(self, bound: u64) -> u64 {
        ((u128::from(self.0) * u128::from(bound)) >> 64) as u64
    }

    pub fn happens(self, chance: Chance) -> bool {
        self.below(1000) < u64::from(chance.0)
    }

    /// One of some items, each as likely as its weight. It is None if they weigh nothing.
    pub fn by_weight<T: Copy>(
        self,
        mut items: impl Iterator<Item = T> + Clone,
        weight: impl Fn(T) -> u64,
    ) -> Option<T> {
        let lot = self.below(items.clone().map(&weight).fold(0, u64::saturating_add));
        let mut so_far = 0_u64;
        items.find(|&item| {
            so_far = so_far.saturating_add(weight(item));
            lot < so_far
        })
    }

    pub fn stream(self) -> Stream {
        let mut seed = [0; 32];
        for (index, word) in seed.chunks_mut(8).enumerate() {
            word.copy_from_slice(&self.with(index as u64).0.to_le_bytes());
        }
        Stream(Xoshiro256PlusPlus::from_seed(seed))
    }
}

/// What is added to a cell before its position is hashed.
pub type Offset = (i32, i32);

/// A sequence of draws that is the same on every machine.
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// One of `0..bound`. The reduction is ours because that of `rand` changes between versions.
    pub fn below(&mut self, bound: usize) -> usize {
        Key(self.0.next_u64()).below(bound as u64) as usize
    }

    /// One of `min..=max`. Draws nothing when there is no choice.
    pub fn between(&mut self, min: u32, max: u32) -> u32 {
        if min >= max {
            return min;
        }
        let choices = u64::from(max - min) + 1;
        min + Key(self.0.next_u64()).below(choices) as u32
    }

    /// A key for a decision that needs all 64 bits.
    pub fn key(&mut self) -> Key {
        Key(self.0.next_u64())
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

/// A chance in thousandths, so that no float reaches a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Chance(pub u16);

impl Chance {
    pub const ALWAYS: Chance = Chance(1000);
}

impl TryFrom<f64> for Chance {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (0.0..=1.0).contains(&value) {
            Ok(Chance((value * 1000.0).round() as u16))
        } else {
            Err(format!("a chance runs from 0 to 1, and this is {value}"))
        }
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> f64 {
        f64::from(chance.0) / 1000.0
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", f64::from(*self))
    }
}
