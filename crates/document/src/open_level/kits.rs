//! Keeps what a level `uses` up to date.
//!
//! A kit that is open in another tab is taken from there, saved or not, and any other is read from
//! its file, which is then watched. On most frames only the level in view is brought up to date, since
//! no other can be seen or exported. All of them are when a name changes, and before any closes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::rebased;
use super::{LevelFile, OpenLevel, Workspace};
use crate::document::edits::kit::KitItem;
use crate::live::FileWatcher;
use hedgerow_core::level::{KITS, Kit, Level, List, NameKind, Rename, Text};
use hedgerow_core::store::{self, Files};
use hedgerow_formats::Choices;

/// Open levels, each with the resolved path of its file.
pub(super) type OpenKits = Vec<(PathBuf, Level)>;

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
    pub(super) kit: Arc<Kit>,
    /// The level that `kit` was made of.
    made_of: Level,
    /// The last revision that was searched for former names.
    followed_revision: u64,
    /// The level's own former names, as the other tabs last heard of them.
    renames_passed_on: List<Rename>,
}

impl Kits {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            watcher: FileWatcher::default(),
            resolved_from: None,
            kit: Arc::new(Kit::of(level)),
            made_of: level.clone(),
            followed_revision: 0,
            renames_passed_on: level.renamed.clone(),
        }
    }
}

/// Reads the kits of a level, but for those that are open.
pub(super) fn resolve(files: &dyn Files, level: &mut Level, file: &LevelFile, open: &OpenKits) {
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

impl OpenLevel {
    /// The level's own prefabs, grounds and marker types, and those that it uses.
    pub fn kit(&self) -> &Arc<Kit> {
        &self.kits.kit
    }

    pub(super) fn follow_definitions(&mut self) {
        let level = self.document.level();
        let old = &self.kits.made_of;
        let is_same = level.definitions.prefabs == old.definitions.prefabs
            && level.definitions.grounds == old.definitions.grounds
            && level.definitions.marker_types == old.definitions.marker_types
            && level.used == old.used;
        if !is_same {
            self.kits.kit = Arc::new(Kit::of(level));
        }
        self.kits.made_of = level.clone();
    }

    fn follow_kits(&mut self, open: &OpenKits) {
        let sources = self.kit_sources(open);
        let is_stale = self.kits.resolved_from != Some(sources) || self.level().needs_resolving();
        if is_stale {
            let before = self.level().clone();
            let mut level = before.clone();
            resolve(self.files(), &mut level, &self.file, open);
            self.document.take_kits(&level.used);
            self.follow_changed_kits(&before);
            self.kits.resolved_from = Some(self.kit_sources(open));
        }
        let revision = self.document.revision();
        if is_stale || self.kits.followed_revision != revision {
            self.kits.followed_revision = revision;
            self.follow_former_names();
        }
        self.follow_definitions();
    }

    fn kit_sources(&mut self, open: &OpenKits) -> Sources {
        let level = self.document.level();
        let files = level.used.files();
        Sources {
            uses: level.settings.uses.clone(),
            own_names: level.names_against_renames(),
            changes: self.kits.watcher.follow(&self.workers, files),
            open: open
                .iter()
                .filter(|(file, _)| files.contains(file))
                .cloned()
                .collect(),
        }
    }

    /// The level as its file would hold it now.
    fn as_kit(&self) -> Option<(PathBuf, Level)> {
        let path = self.file.path.as_deref()?;
        let level = rebased(
            self.files(),
            self.document.settled(),
            &self.file.base,
            store::folder_of(path),
        );
        Some((self.files().resolved(path), level))
    }
}

impl<V: Default> Workspace<V> {
    pub(super) fn open_kits(&self) -> OpenKits {
        let tabs = self.tabs().iter();
        tabs.filter_map(|tab| tab.open.as_kit()).collect()
    }

    /// Brings the kits of the level at a place up to date.
    pub(super) fn follow_kits_of(&mut self, place: usize) {
        let level = self.tabs()[place].open.level();
        let names_a_file = level
            .settings
            .uses
            .iter()
            .any(|name| !KITS.contains(&&**name));
        let open = if names_a_file {
            self.open_kits()
        } else {
            OpenKits::new()
        };
        self.tabs_mut()[place].open.follow_kits(&open);
    }

    pub(super) fn follow_all_kits(&mut self) {
        for place in 0..self.tabs().len() {
            if self.tabs()[place].open.draft.is_none() {
                self.follow_kits_of(place);
            }
        }
    }

    /// Brings the level in view up to date, and all the others if its former names have changed, as by undo.
    pub(super) fn follow_kits_in_view(&mut self) {
        self.follow_kits_of(self.owner_place());
        // Only a level in view can be edited, and so come to ask for a name that no file has yet.
        for file in self.owner().level().used.files().to_vec() {
            if let Some(lender) = self.place_of_file(&file) {
                self.tabs_mut()[lender].open.note_lent();
            }
        }
        let owner = self.owner_mut();
        let renamed = owner.document.settled().renamed.clone();
        if std::mem::replace(&mut owner.kits.renames_passed_on, renamed.clone()) != renamed {
            self.follow_all_kits();
        }
    }

    /// The place of the tab that has a file. One is opened behind the others if none has.
    pub(super) fn open_kit(&mut self, path: &Path) -> Option<usize> {
        if self.place_of_file(path).is_none() {
            let shown = self.active().id;
            match LevelFile::open(self.files(), path, &Choices::default()) {
                Ok(loaded) => self.add_loaded(loaded),
                Err(refusal) => self.fail_opening(refusal.error),
            }
            self.switch_to(shown);
        }
        self.place_of_file(path)
    }

    /// The file, among those that the level in view uses, that defines an item.
    pub(super) fn kit_file_of(&self, item: &KitItem) -> Option<PathBuf> {
        let level = self.owner().level();
        if item.is_defined_by(level) {
            return None;
        }
        let file = level.used.file_of(&item.kind(), item.name())?;
        Some(file.to_owned())
    }

    /// Goes to the tab of the file that defines an item. Returns whether one does.
    pub fn show_definition(&mut self, item: &KitItem) -> bool {
        let place = match self.kit_file_of(item) {
            Some(file) => self.open_kit(&file),
            None => item
                .is_defined_by(self.owner().level())
                .then(|| self.owner_place()),
        };
        if let Some(place) = place {
            self.switch_to(self.tabs()[place].id);
        }
        place.is_some()
    }
}
