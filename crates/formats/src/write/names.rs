//! Users' names as identifiers, for formats whose names become names in code.

use std::collections::{BTreeMap, BTreeSet};

/// Whether it is ASCII letters, digits and `_`, and begins with a letter.
pub fn is_identifier(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_allowed)
}

/// The ASCII words of a name, joined by `_`. If they do not begin with a letter, `stand_in` comes first.
pub fn identifier(name: &str, stand_in: &str) -> String {
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let joined = words.join("_");
    if is_identifier(&joined) {
        joined
    } else if joined.is_empty() {
        format!("{stand_in}_0")
    } else {
        format!("{stand_in}_{joined}")
    }
}

/// Hands out each name once.
#[derive(Default)]
pub struct UniqueNames {
    taken: BTreeSet<String>,
    /// The last number that each name was given. Counting goes on from there, so a name that is asked for a million times
    /// does not try all the earlier numbers each time.
    numbers: BTreeMap<String, usize>,
}

impl UniqueNames {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// The name itself, or else with `_2`, `_3`… after it.
    pub fn take(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while !self.taken.insert(unique.clone()) {
            let number = self.numbers.entry(name.to_owned()).or_insert(1);
            *number += 1;
            unique = format!("{name}_{number}");
        }
        unique
    }
}
