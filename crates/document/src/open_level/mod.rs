//! All of one open level, without a window.
//!
//! An [`OpenLevel`] holds the document, its file, the tools and what is derived. Saving, following
//! the file on disk and closing are its state machine: a request changes the state, workers do the
//! reading and writing, and [`OpenLevel::follow_file`] takes in what they have finished. Where the
//! user must decide, the level holds a [`Question`] until it is answered. The [`Workspace`] holds
//! the open levels as tabs, and opens and drops them.
//!
//! Two rules keep work safe. Nothing that happens in the background takes back a gesture or an
//! edit. And a level counts as saved only at the revision that was written.

mod clipboard;
mod closing;
mod editing;
mod exporting;
mod file;
mod kits;
mod moving;
mod outside;
mod prefab_tab;
mod question;
mod recovery;
mod renaming;
mod saving;
mod workspace;

use std::path::{Path, PathBuf};

pub use exporting::{Batch, ExportTarget};
pub use file::{LevelFile, Loaded, rebased};
pub use moving::Clash;
pub use question::{Answer, Event, Question};
pub use recovery::Orphan;
pub use workspace::{TabId, Workspace};

use crate::document::edits::rooms;
use crate::document::{Dice, Document, Picked, Tools, prefab_draft};
use crate::live::{Live, Themes, Workers};
use closing::Closing;
use exporting::Exporting;
use hedgerow_art::scene;
use hedgerow_core::level::{Level, Room, Text};
use hedgerow_core::store::Files;
use kits::Kits;
use outside::Outside;
use prefab_tab::{DraftOf, UnfitDrawing};
use recovery::{Recovery, UnsavedWork};
use renaming::Seen;
use saving::Saving;

pub struct OpenLevel {
    document: Document,
    file: LevelFile,
    tools: Tools,
    live: Live,
    themes: Themes,
    kits: Kits,
    /// What it stands for, if it is the draft of a prefab.
    draft: Option<DraftOf>,
    /// A draft's own drawing while that is no prefab. Any other level has those of all its drafts.
    unfit_drawings: Vec<UnfitDrawing>,
    seen: Seen,
    workers: Workers,
    saving: Saving,
    outside: Outside,
    exporting: Exporting,
    recovery: Recovery,
    closing: Closing,
    /// The drawings that the user has given up, while the level is closing.
    drawings_given_up: Vec<UnfitDrawing>,
    question: Option<Question>,
    events: Vec<Event>,
}

impl OpenLevel {
    fn new(
        document: Document,
        file: LevelFile,
        workers: &Workers,
        recovery: Recovery,
        dice: Dice,
    ) -> Self {
        Self {
            live: Live::new(workers.clone(), document.level()),
            kits: Kits::of(document.level()),
            draft: None,
            unfit_drawings: Vec::new(),
            seen: Seen::in_file(document.level()),
            document,
            file,
            tools: Tools::new(dice),
            themes: Themes::default(),
            workers: workers.clone(),
            saving: Saving::default(),
            outside: Outside::default(),
            exporting: Exporting::default(),
            recovery,
            closing: Closing::No,
            drawings_given_up: Vec::new(),
            question: None,
            events: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        self.document.level()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    /// For the tools' settings and what is picked. Gestures go through [`Self::use_tool`].
    pub fn tools_mut(&mut self) -> &mut Tools {
        &mut self.tools
    }

    pub fn live(&self) -> &Live {
        &self.live
    }

    pub fn live_mut(&mut self) -> &mut Live {
        &mut self.live
    }

    pub fn themes(&self) -> &Themes {
        &self.themes
    }

    pub fn files(&self) -> &'static dyn Files {
        self.workers.files()
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Whether it holds work that no file has.
    pub fn is_unsaved(&self) -> bool {
        self.has_unsaved_edits() || !self.unfit_drawings.is_empty()
    }

    /// A prefab's draft never has: its edits are those of the level that has the prefab.
    fn has_unsaved_edits(&self) -> bool {
        self.draft.is_none() && self.document.is_unsaved()
    }

    pub fn picked_room(&self) -> Option<&Room> {
        match &self.tools.picked {
            Picked::Room(id) => self.level().room(id),
            _ => None,
        }
    }

    /// The ids of the rooms in the selection, or else that of the picked room.
    pub fn rooms_in_hand(&self) -> Vec<Text> {
        let selection = &self.tools().selection;
        match self.live().derived() {
            Some(derived) if !selection.is_empty() => {
                let generated = &derived.report.generated;
                let rooms = rooms::within(generated, selection).into_iter();
                rooms
                    .map(|room| generated.level.graph.rooms[room].id.clone())
                    .collect()
            }
            _ => Vec::from_iter(self.picked_room().map(|room| room.id.clone())),
        }
    }

    /// What the level is called on its tab.
    pub fn name(&self) -> String {
        if let Some(id) = self.drafted_prefab() {
            return format!("Prefab {id}");
        }
        if let Some(file) = self.file.path.as_deref().and_then(Path::file_name) {
            return file.to_string_lossy().into_owned();
        }
        match self.level().name() {
            "" => "Untitled".to_owned(),
            name => name.to_owned(),
        }
    }

    /// A path in a folder, named after the level's file or else after the level.
    pub fn suggested_path(&self, folder: &Path, ending: &str) -> PathBuf {
        let stem = match self.file.known_as().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => file_stem_of(self.level().name()),
        };
        folder.join(stem + ending)
    }

    /// What is going on, for the status bar.
    pub fn activity(&self) -> Option<&'static str> {
        self.saving.is_running().then_some("Saving…")
    }

    /// Brings what is derived from the level up to date. Only a level in view needs this.
    pub fn follow_level(&mut self) {
        self.follow_definitions();
        let level = self.document.level();
        self.tools.suit(level, &self.kits.kit);
        match self.draft {
            Some(_) => self.live.follow(&prefab_draft::shown(level)),
            None => self.live.follow(level),
        }
        let cutouts = scene::cutouts(self.kits.kit.marker_types(), &self.file.base);
        self.themes
            .follow(&self.workers, self.file.theme(level), cutouts);
        let map = level.size().area();
        if self.tools.selection.bounds().union(map) != map {
            self.tools.selection = self.tools.selection.within(map);
        }
    }

    /// Takes in what workers have read or written, and goes on from there.
    fn follow_file(&mut self) {
        self.follow_saving();
        self.follow_outside_changes();
        self.follow_export();
        self.follow_closing();
        self.keep_recovery_copy();
    }

    fn keep_recovery_copy(&mut self) {
        if self.draft.is_none() && self.is_unsaved() {
            self.recovery.keep(UnsavedWork {
                level: self.document.level().clone(),
                file: self.file.clone(),
                drawings: self.unfit_drawings.clone(),
            });
        } else {
            self.recovery.remove();
        }
        if let Some(error) = self.recovery.take_failure() {
            self.warn(format!("There is no recovery copy, so save often. {error}"));
        }
    }

    /// Writes the recovery copy at once.
    fn rescue(&mut self) {
        self.keep_recovery_copy();
        self.recovery.flush();
    }

    fn say(&mut self, text: impl ToString) {
        self.events.push(Event::Said(text.to_string()));
    }

    fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warned(text.to_string()));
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

#[cfg(test)]
mod tests;
