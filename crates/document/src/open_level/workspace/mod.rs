//! The open levels, as tabs.
//!
//! There is always a tab. While the user has none of their own, a placeholder stands in, and gives
//! way to the first level that opens unless it has been edited. A file is open in one tab at most.
//! `V` is whatever the window keeps for each tab.

mod floors;
mod leaving;
mod opening;

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use super::copies::Copies;
use super::recovery::Recovery;
use super::updates::Update;
use super::{Answer, Event, ExportTarget, LevelFile, Loaded, OpenLevel, Question, TabId, kits};
use crate::document::{Dice, Document};
use crate::live::{Task, Workers};
use hedgerow_core::grid::Size;
use hedgerow_core::level::Level;
use hedgerow_core::store::Error;
use hedgerow_core::store::Files;
use hedgerow_formats::Refusal;

pub struct Tab<V> {
    pub id: TabId,
    pub open: OpenLevel,
    pub window: V,
    pub(super) is_placeholder: bool,
}

impl<V> Tab<V> {
    /// Whether it can go without a word: it holds nothing that its file does not.
    fn is_untouched(&self) -> bool {
        let document = self.open.document();
        let has_history = document.undo_label().is_some() || document.redo_label().is_some();
        let is_working = self.open.activity().is_some() || self.open.export_progress().is_some();
        let is_unsaved = document.is_unsaved() || self.open.is_unsaved();
        !has_history && !is_unsaved && !is_working && self.open.question.is_none()
    }
}

/// A file that a worker has read.
struct Opening {
    path: PathBuf,
    loaded: Result<Loaded, Refusal>,
}

/// The user is on the way to a depth that another level serves.
struct Paging {
    depth: u32,
    /// The file to go on from, once it is open and saved.
    file: PathBuf,
    /// The first depth of the level that has been left.
    from: u32,
    /// The seed of the run.
    seed: u32,
}

pub struct Workspace<V> {
    tabs: Vec<Tab<V>>,
    active: usize,
    tabs_made: u64,
    /// Files are read one at a time, which keeps their order and bounds memory.
    to_open: VecDeque<PathBuf>,
    opening: Option<Task<Opening>>,
    paging: Option<Paging>,
    pub(super) is_quitting: bool,
    pub(super) copies: Copies,
    pub(super) updates: Vec<Update>,
    /// The export target of each level file, by its path.
    export_targets: BTreeMap<String, ExportTarget>,
    /// The depth at which each level file was last shown, by its path. A level that was at its first depth is not listed.
    depths: BTreeMap<String, u32>,
    workers: Workers,
    recovery_folder: PathBuf,
    dice: Dice,
    events: Vec<Event>,
}

impl<V: Default> Workspace<V> {
    pub fn new(
        workers: Workers,
        recovery_folder: PathBuf,
        export_targets: BTreeMap<String, ExportTarget>,
        depths: BTreeMap<String, u32>,
        dice: Dice,
    ) -> Self {
        let mut workspace = Self {
            tabs: Vec::new(),
            active: 0,
            tabs_made: 0,
            to_open: VecDeque::new(),
            opening: None,
            paging: None,
            is_quitting: false,
            copies: Copies::default(),
            updates: Vec::new(),
            export_targets,
            depths,
            workers,
            recovery_folder,
            dice,
            events: Vec::new(),
        };
        workspace.show_empty_placeholder();
        workspace
    }

    pub fn tabs(&self) -> &[Tab<V>] {
        &self.tabs
    }

    pub fn tabs_mut(&mut self) -> &mut [Tab<V>] {
        &mut self.tabs
    }

    pub fn active(&self) -> &Tab<V> {
        &self.tabs[self.active]
    }

    pub fn active_mut(&mut self) -> &mut Tab<V> {
        &mut self.tabs[self.active]
    }

    pub fn files(&self) -> &'static dyn Files {
        self.workers.files()
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// What has happened since the last call, in every tab.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.gather_events();
        std::mem::take(&mut self.events)
    }

    fn gather_events(&mut self) {
        for event in self
            .tabs
            .iter_mut()
            .flat_map(|tab| tab.open.events.drain(..))
        {
            if let Event::ExportChosen { level, target } = &event {
                let level = level.to_string_lossy().into_owned();
                self.export_targets.insert(level, target.clone());
            }
            self.events.push(event);
        }
    }

    /// Takes in what workers have finished, in every tab. To be called on each frame.
    pub fn follow(&mut self) {
        self.follow_opening();
        self.follow_paging();
        self.follow_drafts();
        self.follow_themes();
        self.follow_kits_in_view();
        self.follow_sources();
        for tab in &mut self.tabs {
            tab.open.follow_file();
        }
        self.show_question_of_owner();
        self.gather_events();
        if let Some(cause) = self.workers.take_watch_failure() {
            self.events.push(Event::Warned(format!(
                "Some files cannot be watched, so they will not reload when another program changes them. {cause}"
            )));
        }
        self.remember_depths();
        if self.is_quitting {
            self.follow_quitting();
        } else {
            self.drop_closed_tabs();
        }
        // Another tab may be in view by now.
        self.follow_themes();
        self.follow_run();
    }

    fn remember_depths(&mut self) {
        // If two tabs are known by one path, the later counts, so that they do not undo each other on every frame.
        let mut shown = BTreeMap::new();
        for tab in &self.tabs {
            if let Some(path) = tab.open.file.known_as() {
                let settings = &tab.open.level().settings;
                let depth = (settings.depth != settings.first_depth).then_some(settings.depth);
                shown.insert(path.to_string_lossy().into_owned(), depth);
            }
        }
        for (level, depth) in shown {
            let before = match depth {
                Some(depth) => self.depths.insert(level.clone(), depth),
                None => self.depths.remove(&level),
            };
            if before != depth {
                self.events.push(Event::DepthShown { level, depth });
            }
        }
    }

    pub(super) fn fail_opening(&mut self, error: Error) {
        let title = "The file could not be opened";
        self.events.push(Event::Failed { title, error });
    }

    pub(super) fn place_of_tab(&self, id: TabId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    pub(super) fn place_of_file(&self, path: &Path) -> Option<usize> {
        self.tabs
            .iter()
            .position(|tab| tab.open.file.is_known_as(self.files(), path))
    }

    /// Opens a level that has no file.
    pub fn start(&mut self, level: Level) {
        let recovery = Recovery::in_folder(&self.workers, &self.recovery_folder);
        self.add(
            Document::new(level),
            LevelFile::untitled(self.files()),
            recovery,
        );
    }

    /// Shows a level until the user opens one.
    pub fn show_placeholder(&mut self, level: Level) {
        self.start(level);
        self.active_mut().is_placeholder = true;
    }

    fn show_empty_placeholder(&mut self) {
        let mut level = Level::blank(Size::new(40, 28));
        level.settings.floors = Some(1);
        self.show_placeholder(level);
    }

    fn add(&mut self, mut document: Document, file: LevelFile, recovery: Recovery) {
        let mut level = document.level().clone();
        if level.needs_resolving() {
            kits::resolve(self.files(), &mut level, &file, &Vec::new());
            document.take_kits(&level.used);
        }
        let path = file.known_as().map(Path::to_string_lossy);
        if let Some(&depth) = path.and_then(|path| self.depths.get(&*path))
            && level.settings.own_depths().contains(&depth)
        {
            // A level that has come to grow past a limit there stays at its first depth.
            let _ = document.set_depth(depth);
        }
        self.cancel_quitting();
        let drawings = recovery.drawings();
        let dice = Dice::keyed(self.dice.seed(0).into());
        let mut open = OpenLevel::new(document, file, &self.workers, recovery, dice);
        if let Some(path) = open.file.known_as() {
            let target = self.export_targets.get(&*path.to_string_lossy());
            open.exporting.set_target(target.cloned());
        }
        // The file may have changed since it was read, and was not watched then.
        if open.file.path.is_some() {
            open.suspect_outside_change();
        }
        self.tabs_made += 1;
        let mut tab = Tab {
            id: TabId(self.tabs_made),
            open,
            window: V::default(),
            is_placeholder: false,
        };
        if let Some(shown) = self.tabs.get_mut(self.active) {
            shown.open.end_gesture();
            tab.open.take_tool_from(&shown.open);
        }
        self.gather_events();
        let gives_way = |tab: &Tab<V>| tab.is_placeholder && tab.is_untouched();
        match self.tabs.iter().position(gives_way) {
            Some(place) => {
                std::mem::replace(&mut self.tabs[place], tab).open.close();
                self.active = place;
            }
            None => {
                self.active = self.tabs.len();
                self.tabs.push(tab);
            }
        }
        self.reopen_drawings(drawings);
    }

    pub fn switch_to(&mut self, id: TabId) {
        if let Some(place) = self.place_of_tab(id) {
            self.show(place);
        }
    }

    /// Goes some tabs to the right, or to the left, and round at the ends.
    pub fn switch_by(&mut self, step: isize) {
        let place = (self.active as isize + step).rem_euclid(self.tabs.len() as isize);
        self.show(place as usize);
    }

    /// The tool in hand goes along.
    fn show(&mut self, place: usize) {
        if let Ok([old, new]) = self.tabs.get_disjoint_mut([self.active, place]) {
            old.open.end_gesture();
            new.open.take_tool_from(&old.open);
            self.active = place;
        }
    }

    /// Answers the question of the level in view.
    pub fn answer(&mut self, answer: Answer) {
        if let Some(Question::NamesInKit(clash)) = self.active().open.question.clone() {
            self.active_mut().open.question = None;
            self.settle_clash(&clash, &answer);
            return;
        }
        let Answer::SaveTo(mut path) = answer else {
            self.active_mut().open.answer(answer);
            return;
        };
        if path.extension().is_none() {
            path.set_extension("ron");
        }
        if self
            .place_of_file(&path)
            .is_some_and(|place| place != self.active)
        {
            let error = Error::new("this file is open in another tab; close that first");
            self.active_mut().open.refuse_path(error.in_file(&path));
        } else {
            self.active_mut().open.answer(Answer::SaveTo(path));
        }
    }
}
