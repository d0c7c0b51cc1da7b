//! Patterns as rows of signs, such as `?#?/?#?/?-?`. The file lists the signs that are not in every file.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::pattern::{Demand, FLOOR, Pattern, TUNNEL, WALL};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::store::quoted;

const ANYTHING: char = '?';
const NEXT_ROW: char = '/';

pub struct Signs(BTreeMap<char, Demand>);

impl Default for Signs {
    fn default() -> Self {
        Self(BTreeMap::from([
            ('#', Demand::is(WALL)),
            ('.', Demand::is(FLOOR)),
            ('=', Demand::is(TUNNEL)),
            ('-', Demand::is_not(WALL)),
            ('+', Demand::is_not(FLOOR)),
        ]))
    }
}

impl Signs {
    /// A sign for each of some demands: its first value's initial where that is free, as a capital if it forbids.
    pub fn for_demands<'a>(demands: impl Iterator<Item = &'a Demand>) -> Self {
        let mut signs = Self::default();
        for demand in BTreeSet::from_iter(demands) {
            if signs.sign_of(demand).is_some() {
                continue;
            }
            let letters = demand.values.iter().flat_map(|value| value.chars());
            let own = letters.chain('a'..='z').map(|letter| match demand.forbids {
                true => letter.to_ascii_uppercase(),
                false => letter.to_ascii_lowercase(),
            });
            let is_free = |sign: &char| sign.is_alphabetic() && !signs.0.contains_key(sign);
            if let Some(sign) = own.chain('À'..).find(is_free) {
                signs.0.insert(sign, demand.clone());
            }
        }
        signs
    }

    pub fn add(&mut self, key: &str, demand: Demand) -> Result<(), String> {
        let mut letters = key.chars();
        match (letters.next(), letters.next()) {
            (Some(sign), None) if sign.is_alphanumeric() => {
                self.0.insert(sign, demand);
                Ok(())
            }
            _ => Err(format!(
                "the sign {} must be one letter or digit",
                quoted(key)
            )),
        }
    }

    /// The signs that a file must list, which are its letters and digits.
    pub fn listed(&self) -> impl Iterator<Item = (char, &Demand)> {
        let own = self.0.iter().filter(|(sign, _)| sign.is_alphanumeric());
        own.map(|(&sign, demand)| (sign, demand))
    }

    fn sign_of(&self, demand: &Demand) -> Option<char> {
        let (&sign, _) = self.0.iter().find(|(_, own)| *own == demand)?;
        Some(sign)
    }

    pub fn read(&self, text: &str) -> Result<Pattern, String> {
        let side = text.split(NEXT_ROW).count();
        let is_square = text.split(NEXT_ROW).all(|row| row.chars().count() == side);
        if !is_square || side.is_multiple_of(2) || side / 2 > Pattern::MAX_REACH as usize {
            return Err(format!(
                "the pattern {} is not a square of 1, 3, 5, 7 or 9 signs a side, with / between its rows",
                quoted(text)
            ));
        }
        let steps = Area::of(Cell::new(0, 0)).grown(side as i32 / 2).cells();
        let mut pattern = Pattern::default();
        for (step, sign) in steps.zip(text.chars().filter(|&sign| sign != NEXT_ROW)) {
            if sign == ANYTHING {
                continue;
            }
            let demand = self.0.get(&sign).ok_or_else(|| {
                format!("its pattern has the sign {sign:?}, which is not one of ? # . = - + or in `signs`")
            })?;
            pattern.0.insert(step, demand.clone());
        }
        Ok(pattern)
    }

    pub fn write(&self, pattern: &Pattern) -> String {
        let square = Area::of(Cell::new(0, 0)).grown(pattern.reach());
        let mut text = String::new();
        for step in square.cells() {
            if step.x == square.left && step.y > square.top {
                text.push(NEXT_ROW);
            }
            let sign = pattern.0.get(&step).and_then(|demand| self.sign_of(demand));
            text.push(sign.unwrap_or(ANYTHING));
        }
        text
    }
}
