//! The seeds of a range that something was found on, counted and put into words.

use std::collections::BTreeSet;

use hedgerow_core::words::{count, number};
use hedgerow_document::sweep::SeedRange;

/// How many seeds or depths are named.
const NAMED: usize = 10;

#[derive(Default)]
pub struct Tally {
    pub count: u64,
    first: Vec<u32>,
    last: Option<u32>,
    /// The depths at which it was found, if whole runs are tried.
    pub depths: BTreeSet<u32>,
}

impl Tally {
    /// Seeds come in order, and one that comes again counts once.
    pub fn add(&mut self, seed: u32) {
        if self.last == Some(seed) {
            return;
        }
        self.last = Some(seed);
        self.count += 1;
        if self.first.len() < NAMED {
            self.first.push(seed);
        }
    }

    /// Such as `2 of 100 seeds: 7, 31`.
    pub fn words(&self, range: SeedRange) -> String {
        let depths = match self.depths.len() {
            0 => String::new(),
            1 => format!(" (at depth {})", first_of(&self.depths, 1)),
            all => format!(" (at depths {})", first_of(&self.depths, all as u64)),
        };
        format!(
            "{} of {}: {}{depths}",
            number(self.count),
            count(range.count(), "seed"),
            first_of(&self.first, self.count)
        )
    }
}

/// The first few of a list that has `all` numbers.
fn first_of<'a>(numbers: impl IntoIterator<Item = &'a u32>, all: u64) -> String {
    let named = Vec::from_iter(numbers.into_iter().take(NAMED).map(u32::to_string));
    let more = if all > NAMED as u64 { ", …" } else { "" };
    format!("{}{more}", named.join(", "))
}
