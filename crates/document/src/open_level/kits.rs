//! What a level `uses`: its prefabs, grounds and marker types as one kit, and whether the kits must be read again.
//!
//! A kit that is open in another tab is taken from there, saved or not, and any other is read from
//! its file, which is then watched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::LevelFile;
use crate::live::{FileWatcher, Workers};
use hedgerow_core::level::{Kit, Level, List, NameKind, Rename, Text};
use hedgerow_core::store::{self, Files};

/// Open levels, each with the resolved path of its file.
pub type OpenKits = Vec<(PathBuf, Level)>;

/// All that resolving depends on.
#[derive(PartialEq)]
struct Sources {
    uses: Vec<Text>,
    own_names: BTreeSet<(NameKind, Text)>,
    /// The watcher's count.
    changes: u64,
    open: OpenKits,
}

pub struct Kits {
    watcher: FileWatcher,
    resolved_from: Option<Sources>,
    kit: Arc<Kit>,
    /// The level that `kit` was made of.
    made_of: Level,
    /// The last revision that was searched for former names.
    followed_revision: u64,
    /// The level's own former names, as the other tabs last heard of them.
    renames_passed_on: List<Rename>,
}

impl Kits {
    pub fn of(level: &Level) -> Self {
        Self {
            watcher: FileWatcher::default(),
            resolved_from: None,
            kit: Arc::new(Kit::of(level)),
            made_of: level.clone(),
            followed_revision: 0,
            renames_passed_on: level.renamed.clone(),
        }
    }

    pub fn kit(&self) -> &Arc<Kit> {
        &self.kit
    }

    /// Makes the kit anew if the level's definitions, those that it uses, or its depth have changed.
    pub fn follow_definitions(&mut self, level: &Level) {
        let old = &self.made_of;
        let is_same = level.definitions == old.definitions
            && level.used == old.used
            && level.depth() == old.depth();
        if !is_same {
            self.kit = Arc::new(Kit::of(level));
        }
        self.made_of = level.clone();
    }

    /// Whether anything that the level's kits depend on has changed since [`Self::note_resolved`].
    pub fn are_stale(&mut self, workers: &Workers, level: &Level, open: &OpenKits) -> bool {
        let sources = self.sources(workers, level, open);
        self.resolved_from != Some(sources) || level.needs_resolving()
    }

    pub fn note_resolved(&mut self, workers: &Workers, level: &Level, open: &OpenKits) {
        self.resolved_from = Some(self.sources(workers, level, open));
    }

    fn sources(&mut self, workers: &Workers, level: &Level, open: &OpenKits) -> Sources {
        let files = level.used.files();
        Sources {
            uses: level.settings.uses.clone(),
            own_names: level.names_against_renames(),
            changes: self.watcher.follow(workers, files),
            open: open
                .iter()
                .filter(|(file, _)| files.contains(file))
                .cloned()
                .collect(),
        }
    }

    /// Notes that a revision is being searched for former names. Returns whether it is another than the last.
    pub fn note_revision(&mut self, revision: u64) -> bool {
        std::mem::replace(&mut self.followed_revision, revision) != revision
    }

    /// Notes that the other tabs are hearing of the level's former names. Returns whether those have changed.
    pub fn note_renames(&mut self, renamed: &List<Rename>) -> bool {
        std::mem::replace(&mut self.renames_passed_on, renamed.clone()) != *renamed
    }
}

/// Reads the kits of a level, but for those that are open.
pub fn resolve(files: &dyn Files, level: &mut Level, file: &LevelFile, open: &OpenKits) {
    // A level that was saved into another folder must not be taken for its namesake in the base folder.
    let is_in_base = |path: &&Path| store::folder_of(path) == file.base;
    let name = file
        .path
        .as_deref()
        .filter(is_in_base)
        .and_then(Path::file_name);
    let own_path = file.base.join(name.unwrap_or("untitled".as_ref()));
    let held = |path: &Path| Some(open.iter().find(|(file, _)| file == path)?.1.clone());
    level.resolve_uses(files, Some(&own_path), &held);
}
