//! Picks levels and layers by what `--level` and `--layer` say, or asks.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::contents::Offered;
use super::source::ImportSource;
use crate::{Flag, ImportQuestion, Refusal};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::{count, listing};

/// Refuses a file until a flag is given one of the options.
pub fn ask(flag: Flag, cause: impl Display, options: Vec<String>) -> Refusal {
    let name = flag.name();
    Refusal {
        error: Error::new(format!("{cause}; choose with `hedgerow import --{name}`")),
        question: Some(Box::new(ImportQuestion {
            flag,
            doubt: cause.to_string(),
            options,
        })),
    }
}

/// The things that one flag picks among.
pub struct Menu {
    flag: Flag,
    noun: &'static str,
    names: Vec<String>,
    /// The names, with a number on those that occur more than once: `Walls#1`, `Walls#3`.
    keys: Vec<String>,
}

impl Menu {
    pub fn new(flag: Flag, noun: &'static str, names: Vec<String>) -> Self {
        let mut uses = FxHashMap::<&str, usize>::default();
        for name in &names {
            *uses.entry(name).or_default() += 1;
        }
        let mut keys = names.clone();
        for (key, place) in keys.iter_mut().zip(1..) {
            if uses[key.as_str()] > 1 {
                *key = format!("{key}#{place}");
            }
        }
        Self {
            flag,
            noun,
            names,
            keys,
        }
    }

    pub fn key(&self, index: usize) -> &str {
        &self.keys[index]
    }

    /// `"Walls" and "Pillars"`
    pub fn listing(&self, indices: impl IntoIterator<Item = usize>) -> String {
        listing(indices.into_iter().map(|index| quoted(self.key(index))))
    }

    /// `layer "Walls"`, `layers "Walls" and "Pillars"`
    pub fn phrase(&self, noun: &str, indices: &[usize]) -> String {
        let ending = if indices.len() == 1 { "" } else { "s" };
        format!("{noun}{ending} {}", self.listing(indices.iter().copied()))
    }

    /// The places of all that `fits`.
    pub fn all(&self, fits: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.keys.len()).filter(|&index| fits(index)).collect()
    }

    /// The place of what `fits`, if just one does.
    pub fn only(&self, fits: impl Fn(usize) -> bool) -> Option<usize> {
        match self.all(fits)[..] {
            [index] => Some(index),
            _ => None,
        }
    }

    /// Takes a whole name, the part after the last `/`, or a number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize, Refusal> {
        self.only(|index| self.keys[index] == wanted)
            .or_else(|| self.only(|index| self.names[index].rsplit('/').next() == Some(wanted)))
            .or_else(|| self.only(|index| self.names[index].eq_ignore_ascii_case(wanted)))
            .or_else(|| self.only(|index| wanted.parse() == Ok(index + 1)))
            .ok_or_else(|| {
                self.ask(&format!(
                    "no single {} is called {}: ",
                    self.noun,
                    quoted(wanted)
                ))
            })
    }

    /// In the order of the menu, each once.
    pub fn find_all(&self, wanted: &[String]) -> Result<Vec<usize>, Refusal> {
        let mut found = Vec::new();
        for name in wanted {
            found.push(self.find(name)?);
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// What is wanted, or else the only one.
    pub fn pick(&self, wanted: Option<&String>) -> Result<usize, Refusal> {
        match wanted {
            Some(wanted) => self.find(wanted),
            None => self.only(|_| true).ok_or_else(|| self.ask("")),
        }
    }

    /// Refuses with a list of all that there is, after `preface`.
    pub fn ask(&self, preface: &str) -> Refusal {
        if self.keys.is_empty() {
            return Error::new(format!("there is no {} in it", self.noun)).into();
        }
        let amount = count(self.keys.len(), self.noun);
        let all = self.listing(0..self.keys.len());
        let cause = format!("{preface}it has {amount}, {all}");
        ask(self.flag, cause, self.keys.clone())
    }

    /// `taken` is in order.
    pub fn entries(
        &self,
        taken: &[usize],
        mut amount: impl FnMut(usize) -> String,
    ) -> Vec<Offered> {
        let entry = |(index, key): (usize, &String)| Offered {
            key: key.clone(),
            amount: amount(index),
            is_taken: taken.binary_search(&index).is_ok(),
        };
        self.keys.iter().enumerate().map(entry).collect()
    }
}

/// Picks by `--level`. Gives each level's place and its key.
pub fn choose_levels(
    source: ImportSource,
    noun: &'static str,
    names: Vec<String>,
) -> Result<Vec<(usize, String)>, Refusal> {
    let menu = Menu::new(Flag::Level, noun, names);
    if source.wants_each_level && !source.choices.has(Flag::Level) && !menu.keys.is_empty() {
        return Ok(menu.keys.into_iter().enumerate().collect());
    }
    let index = menu.pick(source.choices.level.as_ref());
    let taken = index.as_ref().ok().copied();
    source.list(|contents| contents.levels = menu.entries(taken.as_slice(), |_| String::new()));
    let index = index?;
    Ok(vec![(index, menu.key(index).to_owned())])
}
