//! What a level has gathered from its kits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::merging::UsedKit;
use super::{Definitions, KitFile, NameKind, Renames, Text, merging};

/// What a level's `uses` came to. It is derived, and neither saved nor undone. Cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct Used(pub(super) Arc<Gathered>);

#[derive(Debug, Default)]
pub(super) struct Gathered {
    /// The `uses` that were resolved.
    pub names: Vec<Text>,
    /// Pictures are relative to the level that uses them.
    pub definitions: Definitions,
    /// Each kit that could be read, in the order in which it was met.
    pub sources: Vec<UsedKit>,
    /// The former names that the level follows.
    pub renames: Renames,
    pub files: Vec<PathBuf>,
    /// Each with the place in `uses` that led to it.
    pub failures: Vec<(usize, String)>,
}

/// Where the kits lie does not matter, only what they hold.
impl PartialEq for Used {
    fn eq(&self, other: &Self) -> bool {
        self.0.definitions == other.0.definitions && self.0.failures == other.0.failures
    }
}

impl Used {
    /// Every file that was asked for, found or not, as [`Files::resolved`] gives it: those to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// Each kit that was read from a file, with that file. Its paths lead from the folder of the level that uses it.
    pub fn kits(&self) -> impl Iterator<Item = (&Path, &KitFile)> {
        let sources = self.0.sources.iter();
        sources.filter_map(|source| Some((source.file.as_deref()?, &source.kit)))
    }

    pub fn renames(&self) -> &Renames {
        &self.0.renames
    }

    /// The file that the definition of a name is taken from. None if it is built in, or in no kit.
    pub fn file_of(&self, of: &NameKind, name: &Text) -> Option<&Path> {
        merging::source_of(&self.0.sources, of, name)?
            .file
            .as_deref()
    }

    pub(super) fn failures(&self) -> &[(usize, String)] {
        &self.0.failures
    }
}
