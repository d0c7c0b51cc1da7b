//! Keeps the kits of the open levels up to date, and finds the tab that a kit is open in.
//!
//! On most frames only the level in view is brought up to date, since no other can be seen or exported. All of them are
//! when a name changes, and before any closes.

use std::path::{Path, PathBuf};

use super::file::rebased;
use super::kits::{OpenKits, resolve};
use super::{LevelFile, OpenLevel, Workspace};
use crate::document::edits::kit::KitItem;
use hedgerow_core::level::{KITS, Level};
use hedgerow_core::store;
use hedgerow_formats::Choices;

impl OpenLevel {
    fn follow_kits(&mut self, open: &OpenKits) {
        let are_stale = self
            .kits
            .are_stale(&self.workers, self.document.level(), open);
        if are_stale {
            let before = self.level().clone();
            let mut level = before.clone();
            resolve(self.files(), &mut level, &self.file, open);
            self.document.take_kits(&level.used);
            self.follow_changed_kits(&before);
            self.kits
                .note_resolved(&self.workers, self.document.level(), open);
        }
        let is_edited = self.kits.note_revision(self.document.revision());
        if are_stale || is_edited {
            self.follow_former_names();
        }
        self.follow_definitions();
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
        if owner.kits.note_renames(&owner.document.settled().renamed) {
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
