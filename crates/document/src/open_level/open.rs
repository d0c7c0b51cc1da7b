//! An open level: its parts, and what can be read of them.

use std::sync::Arc;

use super::closing::Closing;
use super::draft::{DraftOf, UnfitDrawing};
use super::export_target::ExportTarget;
use super::exporting::Exporting;
use super::file::LevelFile;
use super::kits::Kits;
use super::open_theme::OpenTheme;
use super::outside::Outside;
use super::question::{Event, Question};
use super::recovery::Recovery;
use super::saving::Saving;
use super::seen::Seen;
use super::updates::{NewRooms, UPDATE};
use super::view::LevelView;
use crate::document::{Dice, Document, Draft, Tools};
use crate::live::{EditedRules, Live, Themes, Workers};
use hedgerow_art::scene;
use hedgerow_art::theme::LevelTilesets;
use hedgerow_core::level::{HeldLevels, Kit, Level, Room};
use hedgerow_core::store::{Files, Progress};

pub struct OpenLevel {
    pub(super) document: Document,
    pub(super) file: LevelFile,
    pub(super) tools: Tools,
    pub(super) live: Live,
    pub(super) themes: Themes,
    pub(super) edited_rules: EditedRules,
    /// The theme whose tab this is. The level is then only there to be looked at.
    pub(super) theme: Option<OpenTheme>,
    pub(super) kits: Kits,
    /// The levels and kits of the other tabs, if its run has other files.
    pub(super) other_levels: HeldLevels,
    /// What it stands for, if it is the draft of a prefab or a pattern.
    pub(super) draft: Option<DraftOf>,
    /// A draft's own drawing while that is no prefab. Any other level has those of all its drafts.
    pub(super) unfit_drawings: Vec<UnfitDrawing>,
    /// Whether undo, and whether redo, would cross an update that other tabs hold.
    pub(super) can_cross_update: [bool; 2],
    pub(super) new_rooms: Option<NewRooms>,
    pub(super) seen: Seen,
    pub(super) workers: Workers,
    pub(super) saving: Saving,
    pub(super) outside: Outside,
    pub(super) exporting: Exporting,
    pub(super) recovery: Recovery,
    pub(super) closing: Closing,
    pub(super) question: Option<Question>,
    pub(super) events: Vec<Event>,
}

impl OpenLevel {
    pub(super) fn new(
        document: Document,
        file: LevelFile,
        workers: &Workers,
        recovery: Recovery,
        dice: Dice,
    ) -> Self {
        Self {
            live: Live::new(workers.clone(), document.level()),
            kits: Kits::of(document.level()),
            other_levels: HeldLevels::default(),
            draft: None,
            unfit_drawings: Vec::new(),
            can_cross_update: [false; 2],
            new_rooms: None,
            seen: Seen::in_file(document.level()),
            document,
            file,
            tools: Tools::new(dice),
            themes: Themes::default(),
            edited_rules: EditedRules::default(),
            theme: None,
            workers: workers.clone(),
            saving: Saving::default(),
            outside: Outside::default(),
            exporting: Exporting::default(),
            recovery,
            closing: Closing::default(),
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

    /// Lets the caller change the tools' settings and what is picked. Gestures go through [`Self::use_tool`].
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

    /// The level's own prefabs, grounds and marker types, and those that it uses.
    pub fn kit(&self) -> &Arc<Kit> {
        self.kits.kit()
    }

    /// None during a gesture, which a question never interrupts.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().filter(|_| !self.tools.is_busy())
    }

    pub fn export_target(&self) -> Option<&ExportTarget> {
        self.exporting.target()
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.exporting.progress()
    }

    /// Whether it holds work that no file has.
    pub fn is_unsaved(&self) -> bool {
        self.has_unsaved_edits()
            || !self.unfit_drawings.is_empty()
            || self
                .theme
                .as_ref()
                .is_some_and(|theme| theme.document.is_unsaved())
    }

    /// A prefab's draft never has: its edits are those of the level that has the prefab.
    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.draft.is_none() && self.theme.is_none() && self.document.is_unsaved()
    }

    pub fn view(&self) -> LevelView<'_> {
        let (undo_label, redo_label) = match &self.theme {
            Some(theme) => (theme.document.undo_label(), theme.document.redo_label()),
            None => (self.document.undo_label(), self.document.redo_label()),
        };
        LevelView {
            level: self.level(),
            owner_level: self.owner_level(),
            drafted_prefab: self.drafted_prefab(),
            drafted_pattern: self.drafted_pattern(),
            kit: self.kit(),
            tools: &self.tools,
            live: &self.live,
            themes: &self.themes,
            file: &self.file,
            other_levels: &self.other_levels,
            open_theme: self.theme.as_ref(),
            undo_label: self.can_cross_update[0].then_some(UPDATE).or(undo_label),
            redo_label: self.can_cross_update[1].then_some(UPDATE).or(redo_label),
            new_rooms: self.new_rooms.as_ref(),
            is_unsaved: self.is_unsaved(),
            activity: self.activity(),
            export_target: self.export_target(),
            export_progress: self.export_progress(),
            question: self.question(),
        }
    }

    pub fn picked_room(&self) -> Option<&Room> {
        self.view().picked_room()
    }

    /// What the level is called on its tab.
    pub fn name(&self) -> String {
        self.view().name()
    }

    /// What is going on, for the status bar.
    pub fn activity(&self) -> Option<&'static str> {
        self.is_saving().then_some("Saving…")
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saving.is_running() || self.theme.as_ref().is_some_and(OpenTheme::is_saving)
    }

    /// Brings what is derived from the level up to date. Only a level in view needs this.
    pub fn follow_level(&mut self) {
        self.follow_definitions();
        let level = self.document.level();
        self.tools.suit(level, self.kits.kit());
        match Draft::in_level(level) {
            Some(draft) => self.live.follow(&draft.shown_in(level)),
            None => self.live.follow(level),
        }
        let cutouts = scene::cutouts(self.kits.kit().marker_types(), &self.file.base);
        let tilesets = LevelTilesets::of_kit(level, self.kits.kit(), &self.file.base);
        self.themes
            .follow(&self.workers, self.file.theme(level), cutouts, tilesets);
        self.edited_rules
            .apply_to(&mut self.themes, self.workers.files());
        self.tools
            .tiles
            .follow(&self.themes.theme, self.workers.files(), &self.file.base);
        let map = level.size().area();
        if self.tools.selection.bounds().union(map) != map {
            self.tools.selection = self.tools.selection.within(map);
        }
    }

    pub(super) fn follow_definitions(&mut self) {
        self.kits.follow_definitions(self.document.level());
    }

    pub(super) fn say(&mut self, text: impl ToString) {
        self.events.push(Event::Said(text.to_string()));
    }

    pub(super) fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warned(text.to_string()));
    }
}
