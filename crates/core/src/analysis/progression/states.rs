//! The states that a search has met, each stored once, and the limits on a search.

use std::fmt;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::words::number;

const MOST_STATES: usize = 1_000_000;
/// These two bound memory and time where thousands of keys, or millions of cells, make each state costly.
const MOST_WORDS: usize = 1 << 25;
const MOST_WORK: usize = 1 << 30;

/// A search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyStates;

impl fmt::Display for TooManyStates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "play has too many states to search (the limit is {}); fewer keys, small locks or shortcuts within \
             reach at once would help",
            number(MOST_STATES)
        )
    }
}

/// Something that play can make true for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact(u32);

impl Fact {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    fn word(self) -> usize {
        self.0 as usize / 64
    }

    fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The number of a zone or of a stop, as the search has it.
    pub place: u32,
    /// This many small keys have been picked up and not yet spent.
    pub small_keys: u32,
    facts: Vec<u64>,
}

impl State {
    pub fn new(place: u32, fact_count: usize) -> Self {
        Self {
            place,
            small_keys: 0,
            facts: vec![0; fact_count.div_ceil(64)],
        }
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts[fact.word()] & fact.bit() != 0
    }

    pub fn add(&mut self, fact: Fact) {
        self.facts[fact.word()] |= fact.bit();
    }

    /// Becomes equal to another state of the same search, without allocating.
    pub fn copy_from(&mut self, other: &State) {
        self.place = other.place;
        self.small_keys = other.small_keys;
        self.facts.copy_from_slice(&other.facts);
    }

    fn head(&self) -> u64 {
        u64::from(self.place) << 32 | u64::from(self.small_keys)
    }
}

/// A state's place among those of a search, in the order in which they were met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateIndex(u32);

impl StateIndex {
    pub const FIRST: StateIndex = StateIndex(0);

    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct States {
    /// Each state as its head, and then its facts.
    words: Vec<u64>,
    stride: usize,
    /// Each index with its state's hash, so that the table grows without reading the states.
    table: HashTable<(u32, StateIndex)>,
    work: usize,
}

impl States {
    pub fn beginning_with(first: &State) -> Result<Self, TooManyStates> {
        let mut states = Self {
            words: Vec::new(),
            stride: 1 + first.facts.len(),
            table: HashTable::new(),
            work: 0,
        };
        states.add(first)?;
        Ok(states)
    }

    pub fn count(&self) -> usize {
        self.table.len()
    }

    /// Returns the state's index, and whether it is new.
    pub fn add(&mut self, state: &State) -> Result<(StateIndex, bool), TooManyStates> {
        self.charge(32 + self.stride)?;
        let index = StateIndex::new(self.count());
        let hash = FxBuildHasher.hash_one((state.head(), &state.facts)) as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(other_hash, other): &(u32, StateIndex)| {
            let words = &self.words[other.index() * self.stride..][..self.stride];
            other_hash == hash && words[0] == state.head() && words[1..] == state.facts
        };
        match self
            .table
            .entry(widened(hash), is_same, |&(hash, _)| widened(hash))
        {
            Entry::Occupied(entry) => Ok((entry.get().1, false)),
            Entry::Vacant(_) if index.index() == MOST_STATES || self.words.len() > MOST_WORDS => {
                Err(TooManyStates)
            }
            Entry::Vacant(entry) => {
                entry.insert((hash, index));
                self.words.push(state.head());
                self.words.extend_from_slice(&state.facts);
                Ok((index, true))
            }
        }
    }

    pub fn read(&self, index: StateIndex, state: &mut State) {
        let words = &self.words[index.index() * self.stride..][..self.stride];
        state.place = (words[0] >> 32) as u32;
        state.small_keys = words[0] as u32;
        state.facts.copy_from_slice(&words[1..]);
    }

    /// Counts work, in cells or doors looked at.
    pub fn charge(&mut self, work: usize) -> Result<(), TooManyStates> {
        self.work += work;
        if self.work > MOST_WORK {
            return Err(TooManyStates);
        }
        Ok(())
    }
}
