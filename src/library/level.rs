//! A level, as a game loads it.

use std::path::Path;
use std::str::FromStr;

use hedgerow_core::layout::Generator;
use hedgerow_core::level;

use super::{Layout, ReadOnlyDisk};
use crate::Error;

/// What a designer decided: paint, rooms, doors, markers and seeds.
///
/// Get one with [`Level::load`] or [`str::parse`], and grow it with [`Level::generate`]. Clones share
/// their data, so they are cheap at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Level(pub(super) level::Level);

impl Level {
    /// Reads a level file and the kits that it uses, or the first level of a zip that `hedgerow pack` wrote.
    ///
    /// # Errors
    ///
    /// If the file or one of its kits cannot be read, is not a valid level, is of a newer format, or is past a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Level, Error> {
        level::Level::load(&ReadOnlyDisk, path).map(Level)
    }

    /// The name that the designer gave it, which may be empty.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The seed that the level was saved with.
    pub fn seed(&self) -> u32 {
        self.0.seed()
    }

    /// Grows the level from a seed. The result is the same on every machine and in every release, and is
    /// what the editor shows for that seed. Only a map that was wrong changes, and the changelog then names it.
    pub fn generate(&self, seed: u32) -> Layout {
        Layout::new(Generator::new(&self.0).generate(seed).layout)
    }
}

/// Text may use the built-in kits, but no file: it has no folder to find one from.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        text.parse().map(Level)
    }
}
