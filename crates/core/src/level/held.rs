//! Levels that a program holds in memory, and that stand in for their files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Level;

/// Each level has the resolved path of its file, and its paths lead from that file's folder. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeldLevels(Arc<[(PathBuf, Level)]>);

impl HeldLevels {
    pub fn get(&self, resolved: &Path) -> Option<Level> {
        let found = self.iter().find(|(file, _)| file == resolved);
        found.map(|(_, level)| level.clone())
    }

    pub fn iter(&self) -> impl Iterator<Item = &(PathBuf, Level)> {
        self.0.iter()
    }
}

impl FromIterator<(PathBuf, Level)> for HeldLevels {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Level)>>(levels: I) -> Self {
        Self(levels.into_iter().collect())
    }
}
