//! `Any(…)` leaves the choice of a room to the seed, and says which rooms will do.

use std::fmt;

use serde::Deserialize;

use super::fault::Checked;
use super::syntax::quoted_list;
use super::{Text, limits};
use crate::chance::Chance;
use crate::store::{quoted, whole};

/// The filters that a room must pass, and which of the rooms that are left is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Any {
    /// The room answers to one of these names. An empty list keeps every room.
    #[serde(deserialize_with = "limits::texts")]
    pub named: Vec<Text>,
    /// The room answers to none of these names.
    #[serde(deserialize_with = "limits::texts")]
    pub not: Vec<Text>,
    /// Whether the room has one link, or more.
    pub dead_end: Option<bool>,
    /// Whether the room lies on a way of fewest links from the start to the exit.
    pub main_path: Option<bool>,
    /// How far the room is from the start, as a share of the farthest.
    pub far: Option<(Chance, Chance)>,
    /// The room can be reached without passing the lock of this key.
    pub before: Option<Text>,
    /// The room can be reached only past the lock of this key.
    pub behind: Option<Text>,
    /// The most links that the room may have, with the one that it is chosen for.
    #[serde(deserialize_with = "whole")]
    pub most_links: Option<u32>,
    pub pick: Pick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Pick {
    #[default]
    Random,
    Nearest,
    Farthest,
}

impl Pick {
    pub const ALL: [Pick; 3] = [Pick::Random, Pick::Nearest, Pick::Farthest];
}

/// One of the tests that an [`Any`] puts a room to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Filter {
    /// The room is joined to the start, and is in the same copy of a pattern as whatever chooses.
    Joined,
    Named,
    Not,
    DeadEnd,
    MainPath,
    Far,
    Before,
    Behind,
    MostLinks,
    /// The room can serve: it is not linked to the other end already, or a key in it can be fetched in time.
    Serves,
}

impl Any {
    /// What a link's `from` has as its `most_links` if it gives none.
    pub const USUAL_MOST_LINKS: u32 = 4;

    pub fn named(name: Text) -> Self {
        Self {
            named: vec![name],
            ..Self::default()
        }
    }

    pub(super) fn validate(&self) -> Checked {
        if let Some((nearest, farthest)) = self.far
            && nearest.0 > farthest.0
        {
            return Err(format!("far from {nearest} to {farthest} runs backwards"));
        }
        if self.most_links == Some(0) {
            return Err("most_links is 0, which no linked room can keep to".to_owned());
        }
        Ok(())
    }

    /// How many names it holds, for the limits.
    pub(super) fn part_count(&self) -> usize {
        self.named.len() + self.not.len()
    }

    /// As a designer would say it: `the farthest dead end among "fight" rooms`.
    pub fn phrase(&self) -> String {
        let mut phrase = String::from(match self.pick {
            Pick::Random => "any",
            Pick::Nearest => "the nearest",
            Pick::Farthest => "the farthest",
        });
        phrase += match self.dead_end {
            Some(true) => " dead end",
            Some(false) => " through room",
            None => " room",
        };
        let filters = [
            Filter::Named,
            Filter::Not,
            Filter::MainPath,
            Filter::Far,
            Filter::Before,
            Filter::Behind,
            Filter::MostLinks,
        ];
        let clauses = filters.map(|filter| self.clause(filter));
        for (index, clause) in clauses.into_iter().flatten().enumerate() {
            phrase += if index == 0 { " " } else { ", " };
            phrase += &clause;
        }
        phrase
    }

    /// What one of its filters asks, in words that follow "a room". It is None for a filter that is not set.
    pub fn clause(&self, filter: Filter) -> Option<String> {
        let either = |names: &[Text]| {
            let names = Vec::from_iter(names.iter().map(|name| quoted(name).to_string()));
            (!names.is_empty()).then(|| names.join(" or "))
        };
        Some(match filter {
            Filter::Joined | Filter::Serves => return None,
            Filter::Named => format!("among {}", either(&self.named)?),
            Filter::Not => format!("other than {}", either(&self.not)?),
            Filter::DeadEnd if self.dead_end? => "with one link".to_owned(),
            Filter::DeadEnd => "with more than one link".to_owned(),
            Filter::MainPath if self.main_path? => "on the main path".to_owned(),
            Filter::MainPath => "off the main path".to_owned(),
            Filter::Far => {
                let (nearest, farthest) = self.far?;
                let [nearest, farthest] = [nearest, farthest].map(|it| f64::from(it.0) / 10.0);
                format!("{nearest}% to {farthest}% of the way in")
            }
            Filter::Before => format!("before the lock {}", quoted(self.before.as_ref()?)),
            Filter::Behind => format!("behind the lock {}", quoted(self.behind.as_ref()?)),
            Filter::MostLinks => format!("with at most {} links", self.most_links?),
        })
    }
}

impl fmt::Display for Any {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = |names: &[Text]| (!names.is_empty()).then(|| quoted_list(names).to_string());
        let key = |key: &Option<Text>| key.as_deref().map(|key| quoted(key).to_string());
        let fields = [
            ("named", names(&self.named)),
            ("not", names(&self.not)),
            ("dead_end", self.dead_end.map(|it| it.to_string())),
            ("main_path", self.main_path.map(|it| it.to_string())),
            ("far", self.far.map(|(from, to)| format!("({from}, {to})"))),
            ("before", key(&self.before)),
            ("behind", key(&self.behind)),
            ("most_links", self.most_links.map(|it| it.to_string())),
            (
                "pick",
                (self.pick != Pick::Random).then(|| format!("{:?}", self.pick)),
            ),
        ];
        let written = fields
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name}: {}", value?)));
        write!(f, "Any({})", Vec::from_iter(written).join(", "))
    }
}

/// Puts another name in the place of one in a list of an [`Any`], or with `stays` after it. No name comes twice.
pub fn replace_name(names: &mut Vec<Text>, was: &Text, now: &Text, stays: bool) {
    if let Some(place) = names.iter().position(|name| name == was)
        && !names.contains(now)
    {
        names.insert(place + 1, now.clone());
    }
    names.retain(|name| stays || name != was);
}
