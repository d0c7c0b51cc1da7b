//! What the window's views, panels and dialogs may read of an open level.

use std::path::{Path, PathBuf};

use super::export_target::ExportTarget;
use super::file::LevelFile;
use super::open_run::OpenRun;
use super::open_theme::OpenTheme;
use super::question::Question;
use super::updates::NewRooms;
use crate::document::edits::kit::KitItem;
use crate::document::edits::rooms;
use crate::document::{Picked, Tools};
use crate::live::{Live, Themes};
use hedgerow_core::level::{HeldLevels, Kit, Level, Pattern, Room, Text};
use hedgerow_core::store::Progress;

/// An open level as it stands in one frame. It has what there is to show, and none of the history or of the parts that
/// save, export, recover and close.
#[derive(Clone, Copy)]
pub struct LevelView<'a> {
    pub level: &'a Level,
    /// The level whose kit is in view: this one, or the one that has the prefab that this is a draft of.
    pub owner_level: &'a Level,
    /// The id of the prefab that the level is a draft of.
    pub drafted_prefab: Option<&'a Text>,
    /// The pattern that the level is a draft of.
    pub drafted_pattern: Option<&'a Pattern>,
    /// The theme whose tab this is.
    pub open_theme: Option<&'a OpenTheme>,
    pub kit: &'a Kit,
    pub tools: &'a Tools,
    pub live: &'a Live,
    pub themes: &'a Themes,
    pub file: &'a LevelFile,
    pub(super) other_levels: &'a HeldLevels,
    pub undo_label: Option<&'static str>,
    pub redo_label: Option<&'static str>,
    pub new_rooms: Option<&'a NewRooms>,
    pub is_unsaved: bool,
    /// What is going on, for the status bar.
    pub activity: Option<&'static str>,
    pub export_target: Option<&'a ExportTarget>,
    pub export_progress: Option<&'a Progress>,
    pub question: Option<&'a Question>,
}

impl<'a> LevelView<'a> {
    /// The prefab or the pattern that the level is a draft of.
    pub fn drafted(&self) -> Option<KitItem> {
        let pattern = self
            .drafted_pattern
            .map(|pattern| KitItem::Pattern(pattern.id.clone()));
        pattern.or(self.drafted_prefab.cloned().map(KitItem::Prefab))
    }

    pub fn picked_room(&self) -> Option<&'a Room> {
        match &self.tools.picked {
            Picked::Room(id) => self.level.room(id),
            _ => None,
        }
    }

    /// The ids of the level's own rooms that are selected or picked. A row, copies or a pattern is in hand as a whole.
    pub fn nodes_in_hand(&self) -> Vec<Text> {
        if let Some(ids) = self.tools.selected_nodes() {
            return ids.to_vec();
        }
        let Some(derived) = self
            .live
            .derived()
            .filter(|_| !self.tools.selection.is_empty())
        else {
            return Vec::from_iter(self.picked_room().map(|room| room.id.clone()));
        };
        let generated = &derived.report.generated;
        let mut rooms = rooms::within(generated, &self.tools.selection);
        if let Some(expansion) = &generated.expansion {
            rooms = rooms
                .iter()
                .map(|room| expansion.rooms[room.index()].outermost)
                .collect();
            rooms.dedup();
        }
        rooms
            .into_iter()
            .map(|room| generated.plan.graph.rooms[room].id.clone())
            .collect()
    }

    pub fn run(&self) -> OpenRun {
        OpenRun {
            level: self.level.clone(),
            file: self.file.clone(),
            others: self.other_levels.clone(),
        }
    }

    /// What the level is called on its tab.
    pub fn name(&self) -> String {
        if let Some(theme) = self.open_theme {
            return theme.name();
        }
        if let Some(id) = self.drafted_prefab {
            return format!("Prefab {id}");
        }
        if let Some(pattern) = self.drafted_pattern {
            return format!("Pattern {}", pattern.id);
        }
        if let Some(file) = self.file.path.as_deref().and_then(Path::file_name) {
            return file.to_string_lossy().into_owned();
        }
        match self.level.name() {
            "" => "Untitled".to_owned(),
            name => name.to_owned(),
        }
    }

    /// A path in a folder, named after the level's file or else after the level.
    pub fn suggested_path(&self, folder: &Path, ending: &str) -> PathBuf {
        let stem = match self.file.known_as().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => file_stem_of(self.level.name()),
        };
        folder.join(stem + ending)
    }
}

/// `the-old-garden` for "The old garden".
fn file_stem_of(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    if words.is_empty() {
        "level".to_owned()
    } else {
        words.join("-")
    }
}
