//! Which numbers or characters are wall and tunnel.

use std::fmt::Display;

use super::source::{Reading, Source, ask};
use crate::formats::{Choices, Flag, Refusal};
use crate::grid::Size;
use crate::level::{Paint, PaintMap};
use crate::store::{Error, quoted};
use crate::words::listing;

/// A number as programs and spreadsheets write it: `1`, `1.0`, `1,0`, `1e+00` or `TRUE`.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let truth = ["false", "true"]
        .iter()
        .position(|word| text.eq_ignore_ascii_case(word));
    let spelled = || {
        text.parse()
            .or_else(|_| text.replace(',', ".").replace('−', "-").parse())
            .ok()
    };
    truth
        .map(|truth| truth as f64)
        .or_else(spelled)
        .filter(|number| number.is_finite())
}

pub fn whole_number(text: &str) -> Option<i64> {
    text.parse()
        .ok()
        .or_else(|| Some(number(text).filter(|number| number.fract() == 0.0)? as i64))
}

/// The different values in order, or the first few dozen of them.
pub fn distinct<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    const MOST: usize = 64;
    let mut found = Vec::new();
    for value in values {
        if !found.contains(&value) {
            found.push(value);
            if found.len() == MOST {
                break;
            }
        }
    }
    found.sort_unstable();
    found
}

/// What `--walls` and `--tunnels` say.
pub struct Legend<T> {
    pub walls: Option<Vec<T>>,
    pub tunnels: Option<Vec<T>>,
}

impl Legend<i64> {
    pub fn of_numbers(choices: &Choices) -> Result<Self, Error> {
        Self::of(choices, |flag, text| {
            let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
            words
                .map(whole_number)
                .collect::<Option<_>>()
                .ok_or_else(|| {
                    Error::new(format!(
                        "this file holds numbers, so --{} takes some such as 1,2, not {}",
                        flag.name(),
                        quoted(text)
                    ))
                })
        })
    }
}

impl Legend<char> {
    pub fn of_characters(choices: &Choices) -> Result<Self, Error> {
        Self::of(choices, |_, text| Ok(text.chars().collect()))
    }
}

impl<T: Copy + PartialEq + Display> Legend<T> {
    fn of(
        choices: &Choices,
        parse: impl Fn(Flag, &str) -> Result<Vec<T>, Error>,
    ) -> Result<Self, Error> {
        let given = |flag| choices.get(flag).map(|text| parse(flag, text)).transpose();
        let legend = Self {
            walls: given(Flag::Walls)?,
            tunnels: given(Flag::Tunnels)?,
        };
        match legend
            .walls
            .iter()
            .flatten()
            .find(|value| legend.is_tunnel(value))
        {
            Some(both) => Err(Error::new(format!(
                "{both} is in both --walls and --tunnels"
            ))),
            None => Ok(legend),
        }
    }

    fn is_tunnel(&self, value: &T) -> bool {
        self.tunnels
            .as_ref()
            .is_some_and(|tunnels| tunnels.contains(value))
    }

    /// `usual` is what the format makes of the value. With `--walls`, all that neither flag names is floor.
    pub fn paint(&self, value: T, usual: Paint) -> Paint {
        match &self.walls {
            _ if self.is_tunnel(&value) => Paint::Tunnel,
            Some(walls) if walls.contains(&value) => Paint::Wall,
            None if usual == Paint::Wall || self.tunnels.is_none() => usual,
            _ => Paint::Floor,
        }
    }

    /// `wall = 1, tunnel = 3`, with `usual` for the walls where no flag names them.
    pub fn phrase(&self, usual: &str) -> String {
        let named = |values: &Vec<T>| {
            if values.is_empty() {
                "nothing".to_owned()
            } else {
                listing(values)
            }
        };
        let tunnels = self
            .tunnels
            .as_ref()
            .map(|tunnels| format!(", tunnel = {}", named(tunnels)));
        format!(
            "wall = {}{}",
            self.walls.as_ref().map_or(usual.to_owned(), named),
            tunnels.unwrap_or_default()
        )
    }
}

/// What a tile or an IntGrid value is. Only our own exports have tunnels.
pub fn unless_empty(value: i64, is_ours: bool) -> Paint {
    match value {
        0 => Paint::Floor,
        2 if is_ours => Paint::Tunnel,
        _ => Paint::Wall,
    }
}

/// Reads a matrix from its values in row order. `origin` is what the reading says before the legend.
pub fn read_numbers(
    source: Source,
    size: Size,
    values: &[i64],
    origin: &str,
) -> Result<Reading, Refusal> {
    let legend = Legend::of_numbers(source.choices)?;
    let empty_is_minus_one = values.contains(&-1);
    let is_unknown = |value: &i64| !(0..=2).contains(value) && !legend.is_tunnel(value);
    if legend.walls.is_none() && !empty_is_minus_one && values.iter().any(is_unknown) {
        let found = distinct(values.iter().copied());
        let mut options: Vec<String> = found.iter().map(i64::to_string).collect();
        options.extend((found.len() > 2 && found[0] == 0).then(|| options[1..].join(",")));
        return Err(ask(
            Flag::Walls,
            format!(
                "it holds {}, and does not say which are wall",
                listing(found)
            ),
            options,
        ));
    }
    let paint = PaintMap::from_fn(size, |cell| {
        let value = values[size.area().position(cell)];
        legend.paint(
            value,
            if empty_is_minus_one {
                unless_empty((value != -1).into(), false)
            } else {
                unless_empty(value, true)
            },
        )
    });
    Ok(source.reading(
        paint,
        format!(
            "{origin}{}",
            legend.phrase(if empty_is_minus_one {
                "all but -1"
            } else {
                "1"
            })
        ),
    ))
}
