//! Counts how often each item occurs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// The item that was counted most often. Among equally common items the least wins.
pub fn commonest<T: Ord + Copy>(counts: &BTreeMap<T, usize>) -> Option<T> {
    let best = counts.iter().min_by_key(|&(_, &count)| Reverse(count));
    best.map(|(&item, _)| item)
}
