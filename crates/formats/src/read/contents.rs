//! What a file offers to choose from, and what one reading took of it. The editor's import dialog shows this.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use hedgerow_art::theme::Picture;
use hedgerow_core::level::{Paint, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub levels: Vec<Offered>,
    pub layers: Vec<Offered>,
    /// Whether several layers can be read together.
    pub layers_combine: bool,
    /// The tiles, values, entities or characters of the layers that were read.
    pub values: Vec<Value>,
    /// What stands between the keys of values in `--walls` and `--tunnels`.
    pub separator: &'static str,
    /// What those values look like that are tiles, by their keys.
    pub pictures: BTreeMap<String, Picture>,
    /// Whether it has tiles that an import can keep.
    pub has_art: bool,
    /// Why its art was left out, if it could not be read.
    pub art_fault: Option<String>,
    /// The number that a map gives to the first tile of each tileset that was kept, with that tileset's name.
    pub first_numbers: Vec<(u32, Text)>,
}

impl Contents {
    /// Joins the contents of two files. A value that both have is listed once.
    pub fn joined(mut self, mut other: Contents) -> Contents {
        other
            .values
            .retain(|value| self.values.iter().all(|known| known.key != value.key));
        self.values.extend(other.values);
        other.pictures.extend(self.pictures);
        Contents {
            pictures: other.pictures,
            ..self
        }
    }

    /// Whether other choices could give another level.
    pub fn has_choices(&self) -> bool {
        self.levels.len() > 1 || self.layers.len() > 1 || !self.values.is_empty() || self.has_art
    }
}

/// A level or a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    /// What its flag takes.
    pub key: String,
    /// How much it holds, such as `12 tiles`. Empty if that is not known.
    pub amount: String,
    pub is_taken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// What `--walls` takes.
    pub key: String,
    pub label: String,
    pub count: usize,
    /// What it was read as.
    pub paint: Paint,
}

/// How often each number occurs.
#[derive(Default)]
pub struct Tally(FxHashMap<i64, usize>);

impl Tally {
    /// Numbers that come after so many different ones are not counted.
    const MOST_KINDS: usize = 4096;

    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let mut tally = Self::default();
        for value in values {
            tally.add(value, 1);
        }
        tally
    }

    pub fn add(&mut self, value: i64, times: usize) {
        if let Some(count) = self.0.get_mut(&value) {
            *count += times;
        } else if times > 0 && self.0.len() < Self::MOST_KINDS {
            self.0.insert(value, times);
        }
    }

    /// Each number with its count, from the least number up.
    pub fn counts(&self) -> Vec<(i64, usize)> {
        let mut counts: Vec<(i64, usize)> = self.0.clone().into_iter().collect();
        counts.sort_unstable();
        counts
    }

    pub fn values(&self) -> Vec<i64> {
        self.counts().into_iter().map(|(value, _)| value).collect()
    }
}
