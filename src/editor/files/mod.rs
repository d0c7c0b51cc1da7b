//! Opening, saving and closing, and following the file on disk. All reading and writing is done by workers.

mod exporting;
mod outside;
mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::ViewportCommand;

pub use exporting::ExportChoice;

use super::dialogs::{self, PathDialog, Purpose, Question};
use super::{Editor, View, widgets};
use crate::document::{self, Document, Home, Loaded};
use crate::formats::{Choices, Refusal};
use crate::level::Level;
use crate::live::Task;

/// What would lose the document in hand.
pub enum Intent {
    Replace(Box<(Document, Home)>),
    Close,
}

#[derive(Default)]
pub struct Files {
    opening: Option<Task<(PathBuf, Result<Loaded, Refusal>)>>,
    saving: saving::Saving,
    outside: outside::Outside,
    pub exporting: exporting::Exporting,
    /// Whether the user has agreed to close, so that unsaved work is given up.
    pub is_closing: bool,
    title: String,
}

impl Files {
    /// What is going on, for the status bar.
    pub fn activity(&self) -> Option<&'static str> {
        self.opening
            .as_ref()
            .map(|_| "Opening…")
            .or(self.saving.is_running().then_some("Saving…"))
    }
}

impl Editor {
    pub(super) fn open_first(&mut self, file: Option<&Path>) {
        self.start(document::sample(0));
        let last = self
            .preferences
            .recent
            .first()
            .map(PathBuf::from)
            .filter(|last| last.is_file());
        if let Some(file) = file.or(last.as_deref()) {
            self.open(file.to_owned());
            // A small level is there for the first frame, and a large one does not hold the window back.
            self.files
                .opening
                .iter()
                .for_each(|task| task.wait(Duration::from_millis(150)));
            self.follow_opening();
        }
    }

    /// Goes on with a level that has no file.
    pub(super) fn start(&mut self, level: Level) {
        self.request(Intent::Replace(Box::new((
            Document::new(level),
            Home::untitled(),
        ))));
    }

    pub(super) fn ask_to_open(&mut self) {
        let folder = format!("{}{}", self.folder().display(), std::path::MAIN_SEPARATOR);
        let open = |editor: &mut Editor, path| editor.open(path);
        self.show(PathDialog::new(
            self,
            "Open a level or a map",
            Purpose::Open,
            folder,
            open,
        ));
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.files.opening = Some(self.live.crew.start(move |_| {
            let loaded = Home::open(&path, &Choices::default());
            Some((path, loaded))
        }));
    }

    fn follow_opening(&mut self) {
        match Task::take(&mut self.files.opening) {
            Some((_, Ok(loaded))) => self.take_loaded(loaded),
            Some((
                path,
                Err(Refusal {
                    question: Some(_), ..
                }),
            )) => self.show(dialogs::Import::new(path)),
            Some((_, Err(refusal))) => self.fail("The file could not be opened", refusal.error),
            None => {}
        }
    }

    pub(super) fn take_loaded(
        &mut self,
        Loaded {
            level,
            home,
            reading,
        }: Loaded,
    ) {
        let is_bare = level.rooms.is_empty() && level.markers.is_empty();
        let caveat = if is_bare {
            " Only cells are read from it: no rooms, doors or markers."
        } else {
            ""
        };
        self.request(Intent::Replace(Box::new((Document::new(level), home))));
        reading
            .into_iter()
            .for_each(|reading| self.say(format!("Imported: {reading}.{caveat}")));
    }

    /// Does what is intended, once unsaved work is saved or given up.
    pub(super) fn request(&mut self, intent: Intent) {
        self.desk.cancel(&mut self.document);
        self.finish_saving();
        if !self.document.is_unsaved() {
            return self.proceed(intent);
        }
        let text = format!("Save the changes to {}?", self.name());
        let question = Question::about(intent, "Unsaved changes", text)
            .answer("Save", "Save, and then go on.", |editor, intent| {
                editor.save(Some(intent))
            })
            .answer("Don't save", "Give up the changes.", Editor::proceed);
        self.show(question);
    }

    pub(super) fn proceed(&mut self, intent: Intent) {
        let Intent::Replace(replacement) = intent else {
            self.files.is_closing = true;
            return self.ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        let old = std::mem::replace(&mut self.document, replacement.0);
        crate::live::discard(old);
        self.home = replacement.1;
        self.home
            .file()
            .into_iter()
            .for_each(|file| self.preferences.note_recent(file));
        self.desk.clear();
        self.show_view(View::Design);
        self.live = crate::live::Live::new(self.live.crew.clone(), self.document.level());
        (self.canvas, self.grow, self.workbench, self.play) = Default::default();
        (self.files.outside, self.files.exporting.last) = Default::default();
        self.panels.forget_level();
        self.ctx.request_repaint();
    }

    /// What the level is called in the title bar.
    pub(super) fn name(&self) -> String {
        match (
            self.home.path.as_deref().and_then(Path::file_name),
            self.level().name(),
        ) {
            (Some(file), _) => widgets::brief(&file.to_string_lossy()),
            (None, "") => "Untitled".to_owned(),
            (None, name) => widgets::brief(name),
        }
    }

    /// Where file dialogs begin.
    pub(super) fn folder(&self) -> PathBuf {
        let near = self
            .home
            .file()
            .or(self.preferences.recent.first().map(Path::new));
        near.map(crate::store::folder_of)
            .filter(|folder| folder.is_dir())
            .unwrap_or(&self.home.base)
            .to_owned()
    }

    /// A path beside the level's file and named after it, or after the level.
    pub(super) fn suggestion(&self, extension: &str) -> String {
        let name = self.level().name().to_lowercase();
        let words: Vec<&str> = name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(6)
            .collect();
        let stem = match self.home.file().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None if words.is_empty() => "level".to_owned(),
            None => words.join("-"),
        };
        self.folder()
            .join(stem + extension)
            .to_string_lossy()
            .into_owned()
    }

    pub(super) fn follow_files(&mut self) {
        let dropped = self.ctx.input(|input| {
            input
                .raw
                .dropped_files
                .first()
                .map(|file| file.path().to_owned())
        });
        dropped.into_iter().for_each(|path| self.open(path));
        self.follow_opening();
        self.follow_saving();
        self.follow_outside_changes();
        self.follow_export();
        let title = format!(
            "{}{} – Hedgerow",
            if self.document.is_unsaved() { "*" } else { "" },
            self.name()
        );
        if title != self.files.title {
            self.ctx
                .send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.files.title = title;
        }
    }

    /// Remembers the window's place, and stands between unsaved work and its close button.
    pub(super) fn follow_window(&mut self) {
        let (window, scale) = (
            self.ctx.input(|input| input.viewport().clone()),
            self.ctx.zoom_factor(),
        );
        let place = &mut self.preferences.window;
        place.maximized = window.maximized.unwrap_or(place.maximized);
        if let (false, Some(inner)) = (place.maximized, window.inner_rect) {
            place.size = (inner.size() * scale).round().into();
            place.position = window
                .outer_rect
                .map(|outer| (outer.min * scale).round().into());
        }
        if window.close_requested() && !self.files.is_closing && self.document.is_unsaved() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx
                .send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialogs
                .retain(|dialog| dialog.title() != "Unsaved changes");
            self.request(Intent::Close);
        }
    }

    /// Lets what is being written come to its end.
    pub(super) fn finish_files(&mut self) {
        self.finish_saving();
        self.files.exporting.finish();
    }

    #[cfg(test)]
    pub(super) fn title(&self) -> &str {
        &self.files.title
    }
}
