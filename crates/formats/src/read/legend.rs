//! What `--walls` and `--tunnels` say: which numbers, names or characters are wall and tunnel.

use std::ops::RangeInclusive;

use super::spelling::whole_number;
use crate::{Choices, Flag};
use hedgerow_core::level::Paint;
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::listing;

/// The `--walls` that makes wall of all that is not empty, whatever the file says about it.
pub const ANY: &str = "any";

/// What one flag names. A character counts as its code point.
#[derive(Default)]
struct Picks {
    ranges: Vec<RangeInclusive<i64>>,
    names: Vec<String>,
    /// As the user wrote them.
    words: Vec<String>,
}

impl Picks {
    fn of_words(text: &str) -> Self {
        let mut picks = Self::default();
        for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
            match range(word) {
                Some(range) => picks.ranges.push(range),
                None => picks.names.push(word.to_owned()),
            }
            picks.words.push(word.to_owned());
        }
        picks
    }

    fn of_characters(text: &str) -> Self {
        let mut picks = Self::default();
        for symbol in text.chars() {
            picks.ranges.push(code(symbol)..=code(symbol));
            picks.words.push(match symbol {
                ' ' => "space".to_owned(),
                _ => symbol.to_string(),
            });
        }
        picks
    }

    fn has(&self, value: Option<i64>, name: &str) -> bool {
        let has_value = |value| self.ranges.iter().any(|range| range.contains(&value));
        value.is_some_and(has_value)
            || self
                .names
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name.trim()))
    }

    /// A word of `self` that `other` names too, at least in part.
    fn shared_with(&self, other: &Picks) -> Option<String> {
        let overlaps = |a: &RangeInclusive<i64>| {
            let mut others = other.ranges.iter();
            others.any(|b| a.start() <= b.end() && b.start() <= a.end())
        };
        let mut numbered = self.words.iter().filter(|word| !self.names.contains(word));
        let name = self.names.iter().find(|name| other.has(None, name));
        name.or_else(|| numbered.nth(self.ranges.iter().position(overlaps)?))
            .cloned()
    }

    fn phrase(&self) -> String {
        if self.words.is_empty() {
            "nothing".to_owned()
        } else {
            listing(&self.words)
        }
    }
}

pub fn code(symbol: char) -> i64 {
    u32::from(symbol).into()
}

/// `7`, `-1` or `54-83`.
fn range(word: &str) -> Option<RangeInclusive<i64>> {
    if let Some(number) = whole_number(word) {
        return Some(number..=number);
    }
    let (at, dash) = word.match_indices(['-', '–']).find(|&(at, _)| at > 0)?;
    let first = whole_number(&word[..at])?;
    let last = whole_number(&word[at + dash.len()..])?;
    Some(first.min(last)..=first.max(last))
}

/// Reads a list such as `1,2,54-83`. The fault is the first word that is no number.
pub fn number_ranges(text: &str) -> Result<Vec<RangeInclusive<i64>>, String> {
    let picks = Picks::of_words(text);
    picks.names.into_iter().next().map_or(Ok(picks.ranges), Err)
}

pub struct Legend {
    walls: Option<Picks>,
    tunnels: Option<Picks>,
}

impl Legend {
    /// For a file whose values have names. The caller checks [`Legend::names`] against them.
    pub fn of_words(choices: &Choices) -> Result<Self, Error> {
        let walls = choices.walls.as_deref();
        let walls = walls.filter(|text| !text.trim().eq_ignore_ascii_case(ANY));
        Self::new(
            walls.map(Picks::of_words),
            choices.tunnels.as_deref().map(Picks::of_words),
        )
    }

    pub fn of_numbers(choices: &Choices) -> Result<Self, Error> {
        let legend = Self::of_words(choices)?;
        if let Some((flag, name)) = legend.names().first() {
            return Err(Error::new(format!(
                "this file holds numbers, so --{} takes some such as 1,2 or 54-83, not {}",
                flag.name(),
                quoted(name)
            )));
        }
        Ok(legend)
    }

    pub fn of_characters(choices: &Choices) -> Result<Self, Error> {
        Self::new(
            choices.walls.as_deref().map(Picks::of_characters),
            choices.tunnels.as_deref().map(Picks::of_characters),
        )
    }

    fn new(walls: Option<Picks>, tunnels: Option<Picks>) -> Result<Self, Error> {
        if let (Some(walls), Some(tunnels)) = (&walls, &tunnels)
            && let Some(both) = tunnels.shared_with(walls)
        {
            return Err(Error::new(format!(
                "{both} is in both --walls and --tunnels"
            )));
        }
        Ok(Self { walls, tunnels })
    }

    /// The words that are no numbers, each with its flag.
    pub fn names(&self) -> Vec<(Flag, &str)> {
        let mut names = Vec::new();
        for (flag, picks) in [(Flag::Walls, &self.walls), (Flag::Tunnels, &self.tunnels)] {
            if let Some(picks) = picks {
                names.extend(picks.names.iter().map(|name| (flag, name.as_str())));
            }
        }
        names
    }

    /// Whether the names alone leave the walls unsettled.
    pub fn needs_numbers(&self) -> bool {
        let mut picks = self.walls.iter().chain(&self.tunnels);
        self.walls.is_none() || picks.any(|picks| !picks.ranges.is_empty())
    }

    /// Whether `--walls` lists the walls. It does not when it is left out, or is [`ANY`].
    pub fn lists_walls(&self) -> bool {
        self.walls.is_some()
    }

    /// `usual` is what the format makes of the value. With `--walls`, all that neither flag names is floor.
    pub fn paint(&self, value: i64, usual: Paint) -> Paint {
        self.paint_named(Some(value), "", usual)
    }

    pub fn paint_named(&self, value: Option<i64>, name: &str, usual: Paint) -> Paint {
        let names_it = |picks: &Picks| picks.has(value, name);
        if self.tunnels.as_ref().is_some_and(names_it) {
            return Paint::Tunnel;
        }
        match &self.walls {
            Some(walls) if names_it(walls) => Paint::Wall,
            None if usual == Paint::Wall || self.tunnels.is_none() => usual,
            _ => Paint::Floor,
        }
    }

    /// `wall = 1, tunnel = 3`, with `usual` for the walls where no flag lists them.
    pub fn phrase(&self, usual: &str) -> String {
        let walls = self.walls.as_ref().map_or(usual.to_owned(), Picks::phrase);
        match &self.tunnels {
            Some(tunnels) => format!("wall = {walls}, tunnel = {}", tunnels.phrase()),
            None => format!("wall = {walls}"),
        }
    }
}

/// What a number is in Hedgerow's own layers and matrices.
pub fn own_paint(value: i64) -> Paint {
    match value {
        0 => Paint::Floor,
        2 => Paint::Tunnel,
        _ => Paint::Wall,
    }
}
