//! How a file or a recovery copy gets its tab. A worker reads each file, and the tab appears when it is done.

use std::path::PathBuf;
use std::time::Duration;

use super::{Opening, Workspace};
use crate::document::Document;
use crate::live::Task;
use crate::open_level::recovery::Recovery;
use crate::open_level::rules_file::theme_folder_of;
use crate::open_level::{Event, LevelFile, Loaded, Orphan};
use hedgerow_formats::Choices;

impl<V: Default> Workspace<V> {
    pub fn is_opening(&self) -> bool {
        self.opening.is_some() || !self.to_open.is_empty()
    }

    /// Opens a file in a new tab, or goes to the tab that has it.
    pub fn open(&mut self, path: PathBuf) {
        self.cancel_quitting();
        self.to_open.push_back(path);
        self.follow_opening();
    }

    /// Gives the files that are being opened some time, so that a small one is in the first frame.
    pub fn wait_for_opening(&mut self, patience: Duration) {
        let end = self.workers.now() + patience;
        while let Some(task) = &self.opening
            && let Some(left) = end.checked_sub(self.workers.now())
        {
            task.wait(left);
            self.follow_opening();
        }
    }

    pub(super) fn follow_opening(&mut self) {
        if let Some(Opening { path, loaded }) = Task::take(&mut self.opening) {
            match loaded {
                Ok(loaded) => self.add_loaded(loaded),
                Err(refusal) if refusal.question.is_some() => {
                    self.events.push(Event::ImportNeedsChoices(path));
                }
                Err(refusal) => self.fail_opening(refusal.error),
            }
        }
        while self.opening.is_none()
            && let Some(path) = self.to_open.pop_front()
        {
            if let Some(folder) = theme_folder_of(self.files(), &path) {
                self.open_theme(folder);
            } else if let Some(place) = self.place_of_file(&path) {
                self.show(place);
            } else {
                self.start_reading(path);
            }
        }
    }

    fn start_reading(&mut self, path: PathBuf) {
        let files = self.files();
        self.opening = Some(self.workers.start(move |_| {
            let loaded = LevelFile::open(files, &path, &Choices::default());
            Some(Opening { path, loaded })
        }));
    }

    /// Gives a level that has been read a tab, unless its file got one while it was being read.
    pub fn add_loaded(&mut self, loaded: Loaded) {
        if let Some(path) = loaded.file.known_as() {
            self.events.push(Event::Used(path.to_owned()));
            if let Some(place) = self.place_of_file(path) {
                self.show(place);
                return;
            }
        }
        if let Some(reading) = loaded.reading {
            let is_bare =
                loaded.level.graph.rooms.is_empty() && loaded.level.graph.markers.is_empty();
            let caveat = if is_bare {
                " Only cells are read from it: no rooms, doors or markers."
            } else {
                ""
            };
            self.events
                .push(Event::Said(format!("Imported: {reading}.{caveat}")));
        }
        let recovery = Recovery::in_folder(&self.workers, &self.recovery_folder);
        self.add(Document::new(loaded.level), loaded.file, recovery);
    }

    /// Opens the work in a recovery copy, in the place of its file if that is open and untouched.
    pub fn recover(&mut self, orphan: Orphan) {
        let (mut work, recovery) = match orphan.adopt(&self.workers) {
            Ok(adopted) => adopted,
            Err(error) => {
                self.fail_opening(error);
                return;
            }
        };
        if let Some(place) = work
            .file
            .known_as()
            .and_then(|path| self.place_of_file(path))
        {
            if self.tabs[place].is_untouched() {
                self.tabs[place].is_placeholder = true;
            } else {
                // Both are worth keeping, and only one can have the file.
                work.file.path = None;
            }
        }
        self.add(Document::unsaved(work.level), work.file, recovery);
        if let Some(rules) = work.rules {
            self.reopen_rules(rules);
        }
    }
}
