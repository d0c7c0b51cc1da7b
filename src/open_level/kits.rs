//! Keeps what a level `uses` up to date.
//!
//! A kit that is open in another tab is taken from there, saved or not, and any other is read from
//! its file, which is then watched. Only the level in view is brought up to date, since no other
//! can be seen or exported.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::rebased;
use super::{LevelFile, OpenLevel, Workspace};
use crate::document::edits::kit::{self, KitItem};
use crate::formats::Choices;
use crate::level::{KITS, Kit, Level, Text};
use crate::live::FileWatcher;
use crate::store;
use crate::words::count;

/// Open levels, each with the resolved path of its file.
type OpenKits = Vec<(PathBuf, Level)>;

/// All that resolving depends on.
#[derive(PartialEq)]
struct Sources {
    uses: Vec<Text>,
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
}

impl Kits {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            watcher: FileWatcher::default(),
            resolved_from: None,
            kit: Arc::new(Kit::of(level)),
            made_of: level.clone(),
        }
    }
}

/// Reads the kits of a level, but for those that are open.
pub(super) fn resolve(level: &mut Level, file: &LevelFile, open: &OpenKits) {
    let name = file.path.as_deref().and_then(Path::file_name);
    let own_path = file.base.join(name.unwrap_or("untitled".as_ref()));
    let held = |path: &Path| Some(open.iter().find(|(file, _)| file == path)?.1.clone());
    level.resolve_uses(Some(&own_path), &held);
}

impl OpenLevel {
    /// The level's own prefabs, grounds and marker types, and those that it uses.
    pub fn kit(&self) -> &Arc<Kit> {
        &self.kits.kit
    }

    pub(super) fn follow_definitions(&mut self) {
        let level = self.document.level();
        let old = &self.kits.made_of;
        let is_same = level.prefabs == old.prefabs
            && level.grounds == old.grounds
            && level.marker_types == old.marker_types
            && level.used == old.used;
        if !is_same {
            self.kits.kit = Arc::new(Kit::of(level));
        }
        self.kits.made_of = level.clone();
    }

    fn follow_kits(&mut self, open: &OpenKits) {
        let sources = self.kit_sources(open);
        if self.kits.resolved_from != Some(sources) || self.level().needs_resolving() {
            let mut level = self.level().clone();
            resolve(&mut level, &self.file, open);
            self.document.take_kits(&level.used);
            self.kits.resolved_from = Some(self.kit_sources(open));
        }
        self.follow_definitions();
    }

    fn kit_sources(&mut self, open: &OpenKits) -> Sources {
        let level = self.document.level();
        let files = level.used.files();
        Sources {
            uses: level.uses.clone(),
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
            self.document.settled(),
            &self.file.base,
            store::folder_of(path),
        );
        Some((store::resolved(path), level))
    }

    fn uses_file(&self, path: &Path) -> bool {
        self.level().used.files().contains(&store::resolved(path))
    }
}

impl<V: Default> Workspace<V> {
    /// Brings the kits of the level at a place up to date.
    pub(super) fn follow_kits_of(&mut self, place: usize) {
        let level = self.tabs()[place].open.level();
        let names_a_file = level.uses.iter().any(|name| !KITS.contains(&&**name));
        let mut open = OpenKits::new();
        if names_a_file {
            open.extend(self.tabs().iter().filter_map(|tab| tab.open.as_kit()));
        }
        self.tabs_mut()[place].open.follow_kits(&open);
    }

    /// The place of the tab that has a file. One is opened behind the others if none has.
    pub(super) fn open_kit(&mut self, path: &Path) -> Option<usize> {
        if self.place_of_file(path).is_none() {
            let shown = self.active().id;
            match LevelFile::open(path, &Choices::default()) {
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
        let defines_it = |file: &&PathBuf| match self.place_of_file(file) {
            Some(place) => item.is_defined_by(self.tabs()[place].open.level()),
            None => {
                file.is_file()
                    && LevelFile::open(file, &Choices::default())
                        .is_ok_and(|kit| item.is_defined_by(&kit.level))
            }
        };
        level.used.files().iter().find(defines_it).cloned()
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

    /// Gives an item of the level in view another name, there and in every open level that uses it.
    pub fn rename_in_kit(&mut self, item: &KitItem, new: &Text) {
        let owner = self.owner_mut();
        if !owner.edit("Rename", |level| kit::rename(level, item, new)) {
            return;
        }
        let owner_id = self.tabs()[self.owner_place()].id;
        let file = self.owner().file.path.clone();
        let mut followers = 0;
        for tab in self.tabs_mut() {
            tab.open.follow_renamed_prefab(owner_id, item, new);
            let uses_it = file.as_deref().is_some_and(|file| tab.open.uses_file(file));
            if uses_it && !item.is_defined_by(tab.open.level()) {
                let before = tab.open.document.revision();
                tab.open
                    .edit("Rename", |level| kit::rename(level, item, new));
                followers += usize::from(tab.open.document.revision() != before);
            }
        }
        let owner = self.owner_mut();
        if file.is_some() && (followers > 0 || owner.level().is_only_a_kit()) {
            owner.say(format!(
                "Renamed here and in {}. A level that is not open still asks for {}, and will say so when it is.",
                count(followers, "open level"),
                store::quoted(item.name())
            ));
        }
    }

    /// Moves an item from the level in view into a kit that it uses.
    pub fn move_to_kit(&mut self, item: &KitItem, path: &Path) {
        let Some(place) = self.open_kit(path) else {
            return;
        };
        let target = self.tabs()[place].open.file.base.clone();
        let source = Kit::of(&rebased(
            self.owner().level(),
            &self.owner().file.base,
            &target,
        ));
        self.follow_kits_of(place);
        let receiver = &mut self.tabs_mut()[place].open;
        if receiver.edit("Add to the kit", |level| kit::bring(level, &source, item)) {
            let name = receiver.name();
            let owner = self.owner_mut();
            owner.edit("Move to a kit", |level| kit::remove(level, item));
            owner.say(format!(
                "Moved {} to {name}, which is open and unsaved.",
                store::quoted(item.name())
            ));
        }
    }
}
