//! What cached work on a level is keyed by.

use std::ops::Deref;

use super::{Decor, Level};

/// A level that is compared only by what its layouts, their plans and their verdicts depend on. Work with this key
/// outlasts a change of name, theme, stars or next floor, so its result must show none of those.
#[derive(Clone, Debug)]
pub struct LevelKey {
    level: Level,
    /// None where the work does not depend on it.
    seed: Option<u32>,
    decor_seed: Option<u32>,
}

impl LevelKey {
    /// For work on the level's own seed.
    pub fn of(level: &Level) -> Self {
        Self {
            level: level.clone(),
            seed: Some(level.settings.seed),
            decor_seed: Some(level.settings.looks.decor.seed),
        }
    }

    /// For work that chooses its own seeds.
    pub fn on_any_seed(level: &Level) -> Self {
        Self {
            seed: None,
            ..Self::of(level)
        }
    }

    /// For work that chooses its own seeds and draws nothing.
    pub fn on_any_seed_and_decor(level: &Level) -> Self {
        Self {
            decor_seed: None,
            ..Self::on_any_seed(level)
        }
    }
}

impl Deref for LevelKey {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

impl PartialEq for LevelKey {
    fn eq(&self, other: &Self) -> bool {
        let Decor {
            seed: _,
            flowers,
            offset,
        } = self.settings.looks.decor;
        let theirs = other.settings.looks.decor;
        (self.seed, self.decor_seed) == (other.seed, other.decor_seed)
            && (flowers, offset) == (theirs.flowers, theirs.offset)
            && self.settings.has_rules_of(&other.settings)
            && self.graph == other.graph
            && self.layers == other.layers
            && self.checks == other.checks
            && self.has_kit_of(other)
    }
}
