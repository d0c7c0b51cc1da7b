//! Choosing a file. The system's dialog may never appear, so a path can always be typed or browsed to.
//!
//! The crate `egui-file-dialog` cannot stand in for this. Its release 0.15 is for egui 0.36. It has a trait for files,
//! but goes round it to the disk to resolve paths and to see whether they exist. And a path that is typed into it knows
//! no `~`, starts at the program's folder and not at the level's, and cannot name a file to open that is not there yet,
//! as the next floor may be.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::Ui;

use super::bringing::Bringing;
use super::frame::{Dialog, Next, Reply, buttons_ui};
use super::listing::{Listing, entries_ui, folder_at, list};
use super::path_typing::typed_path_ui;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
use hedgerow_art::theme::THEME_FILE;
use hedgerow_core::store::{self, Files};
use hedgerow_document::live::Latest;
use hedgerow_document::open_level::Answer;
use hedgerow_document::shell::{Access, FileChoice, FileRequest};

/// Where the chosen path goes.
enum Destination {
    OpenLevel,
    ImportMap,
    SaveLevel,
    Theme,
    Kit,
    NextFloor,
    /// The field that opened the dialog takes it.
    Field,
}

pub struct PathDialog {
    title: &'static str,
    access: Access,
    destination: Destination,
    typed: String,
    listing: Latest<PathBuf, Listing>,
    /// Where the answer of the system's dialog arrives.
    desktop: Option<Receiver<FileChoice>>,
    desktop_choice: Option<PathBuf>,
    bringing: Bringing,
    wants_focus: bool,
}

/// Where file dialogs begin.
pub fn start_folder(cx: &ViewContext) -> PathBuf {
    let recent = cx.preferences.recent.first().map(Path::new);
    let near = cx.open.file.known_as().or(recent);
    let near = near.map(|file| store::archive_of(cx.files(), file).unwrap_or(file));
    let folder = near
        .map(store::folder_of)
        .filter(|folder| cx.files().is_folder(folder));
    folder.unwrap_or(&cx.open.file.base).to_owned()
}

/// What a typed path means: `~` is the user's home, and what is relative starts at the level's
/// folder.
pub fn resolve(cx: &ViewContext, typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), cx.shell.home()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => start_folder(cx).join(typed),
    }
}

/// Gives a new file that was named without an extension that of a level.
fn as_level(files: &dyn Files, path: PathBuf) -> PathBuf {
    if path.extension().is_none() && !store::exists(files, &path) {
        path.with_extension("ron")
    } else {
        path
    }
}

fn typed_start_folder(cx: &ViewContext) -> String {
    start_folder(cx).join("").to_string_lossy().into_owned()
}

impl PathDialog {
    pub fn open_level(cx: &ViewContext) -> Self {
        let title = "Open a level or a map";
        Self::new(
            cx,
            title,
            Access::Read,
            Destination::OpenLevel,
            typed_start_folder(cx),
        )
    }

    pub fn import_map(cx: &ViewContext) -> Self {
        let folder = typed_start_folder(cx);
        Self::new(
            cx,
            "Import a map",
            Access::Read,
            Destination::ImportMap,
            folder,
        )
    }

    pub fn save_level(cx: &ViewContext, typed: String) -> Self {
        Self::new(
            cx,
            "Save the level as",
            Access::Write,
            Destination::SaveLevel,
            typed,
        )
    }

    pub fn choose_theme(cx: &ViewContext) -> Self {
        let title = "Choose a theme's folder, or its theme.ron";
        Self::new(
            cx,
            title,
            Access::Read,
            Destination::Theme,
            typed_start_folder(cx),
        )
    }

    pub fn choose_kit(cx: &ViewContext) -> Self {
        let title = "Choose the level file to use as a kit";
        Self::new(
            cx,
            title,
            Access::Read,
            Destination::Kit,
            typed_start_folder(cx),
        )
    }

    pub fn choose_next(cx: &ViewContext) -> Self {
        let title = "Choose the level that the exit leads to, or name a new one";
        Self::new(
            cx,
            title,
            Access::Read,
            Destination::NextFloor,
            typed_start_folder(cx),
        )
    }

    pub(super) fn for_field(
        cx: &ViewContext,
        title: &'static str,
        access: Access,
        typed: String,
    ) -> Self {
        Self::new(cx, title, access, Destination::Field, typed)
    }

    fn new(
        cx: &ViewContext,
        title: &'static str,
        access: Access,
        destination: Destination,
        typed: String,
    ) -> Self {
        let mut dialog = Self {
            title,
            access,
            destination,
            typed,
            listing: Latest::default(),
            desktop: None,
            desktop_choice: None,
            bringing: Bringing::default(),
            wants_focus: true,
        };
        if cx.preferences.system_dialogs {
            dialog.ask_desktop(cx);
        }
        dialog
    }

    fn ask_desktop(&mut self, cx: &ViewContext) {
        let (folder, name) = self.folder_and_name(cx);
        let request = FileRequest {
            title: self.title,
            access: self.access,
            folder,
            name,
        };
        let (answer, answers) = mpsc::channel();
        let workers = cx.workers().clone();
        let reply = move |choice| {
            // Nobody listens once this dialog has closed, or has been typed into.
            let _ = answer.send(choice);
            workers.wake();
        };
        cx.shell.choose_file(request, Box::new(reply));
        self.desktop = Some(answers);
    }

    pub(super) fn path(&self, cx: &ViewContext) -> PathBuf {
        let chosen = self.desktop_choice.clone();
        chosen.unwrap_or_else(|| resolve(cx, &self.typed))
    }

    fn is_a_theme(&self, files: &dyn Files, folder: &Path) -> bool {
        matches!(self.destination, Destination::Theme) && files.is_file(&folder.join(THEME_FILE))
    }

    fn folder_and_name(&self, cx: &ViewContext) -> (PathBuf, String) {
        let last_separator = self.typed.rfind(std::path::is_separator);
        let (folder, name) = self
            .typed
            .split_at(last_separator.map_or(0, |last| last + 1));
        (resolve(cx, folder), name.to_owned())
    }

    fn go_to(&mut self, cx: &ViewContext, folder: &Path, name: &str) {
        self.typed = format!("{}{name}", cx.files().resolved(folder).join("").display());
        self.wants_focus = true;
    }

    fn field_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let field = typed_path_ui(ui, "Path", &mut self.typed, f32::INFINITY);
        if self.wants_focus || ui.is_sizing_pass() {
            // The name is selected without its extension, ready to be typed over.
            let (_, name) = self.folder_and_name(cx);
            let start = self.typed.chars().count() - name.chars().count();
            let stem = name.chars().take_while(|&letter| letter != '.').count();
            widgets::focus(ui, field.id, [start, start + stem]);
            self.wants_focus = ui.is_sizing_pass();
        }
        if field.changed() {
            // Once this one is in use, the end of the desktop's dialog must not close it.
            self.desktop = None;
        }
    }

    /// Returns whether a file was double-clicked.
    fn listing_ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> bool {
        let (folder, name) = self.folder_and_name(cx);
        let files = cx.files();
        self.listing
            .want(cx.workers(), folder.clone(), move |folder, _| {
                Some(list(files, folder))
            });
        let listing = self.listing.get(&folder);
        let fault = listing.and_then(|listing| listing.fault.as_deref());
        let mut entries = Vec::from_iter(listing.into_iter().flat_map(|listing| &listing.names));
        if matches!(
            self.destination,
            Destination::SaveLevel | Destination::Kit | Destination::NextFloor
        ) {
            let is_level = |name: &str| {
                Path::new(name)
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("ron"))
            };
            entries.retain(|entry| entry.ends_with(MAIN_SEPARATOR) || is_level(entry));
        }
        if self.access == Access::Read && !entries.contains(&&name) {
            entries.retain(|entry| entry.starts_with(&name));
        }
        let Some((entry, is_double)) = entries_ui(ui, &folder, &entries, &name, fault) else {
            return false;
        };
        if entry.ends_with(MAIN_SEPARATOR) {
            let kept_name = if self.access == Access::Write {
                &name
            } else {
                ""
            };
            self.go_to(cx, &folder_at(files, &folder, &entry), kept_name);
            return false;
        }
        self.go_to(cx, &folder, &entry);
        is_double
    }
}

impl Dialog for PathDialog {
    fn title(&self) -> &str {
        self.title
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        match self.desktop.as_ref().and_then(|it| it.try_recv().ok()) {
            Some(FileChoice::Chosen(path)) => {
                self.desktop_choice = Some(path);
                return Reply::Accept(0);
            }
            Some(FileChoice::Cancelled) => return Reply::Cancel,
            Some(FileChoice::NotShown) | None => {}
        }
        if let Some(path) = self.bringing.arrival() {
            if cx.files().is_file(&path) || self.is_a_theme(cx.files(), &path) {
                self.desktop_choice = Some(path);
                return Reply::Accept(0);
            }
            self.listing.restart();
            self.go_to(cx, &path, "");
        }
        self.field_ui(ui, cx);
        let is_double_clicked = self.listing_ui(ui, cx);
        if self.access == Access::Read {
            self.bringing.ui(ui, cx, None);
        } else if let Some(storage) = cx.shell.storage() {
            widgets::hint(
                ui,
                &format!(
                    "These folders are in {}. Type a name with a / in it for a new one.",
                    storage.place()
                ),
            );
        }
        let answer = match self.access {
            Access::Read => ("Open", "Open this file."),
            Access::Write => ("Save", "Use this path."),
        };
        let path = self.path(cx);
        match buttons_ui(ui, &[answer], !self.typed.is_empty()) {
            Reply::Accept(_)
                if cx.files().is_folder(&path) && !self.is_a_theme(cx.files(), &path) =>
            {
                self.go_to(cx, &path, "");
                Reply::Pending
            }
            _ if is_double_clicked => Reply::Accept(0),
            reply => reply,
        }
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let path = self.path(cx);
        match self.destination {
            Destination::OpenLevel => cx.send(Action::Open(path)),
            Destination::ImportMap => return Some(Box::new(super::Import::new(path))),
            Destination::SaveLevel => {
                cx.send(Action::Answer(Answer::SaveTo(as_level(cx.files(), path))))
            }
            Destination::Theme if cx.files().is_folder(&path) => cx.send(Action::UseTheme(path)),
            Destination::Theme => cx.send(Action::UseTheme(store::folder_of(&path).to_owned())),
            Destination::Kit => cx.send(Action::UseKit(path)),
            Destination::NextFloor => cx.send(Action::SetNext(as_level(cx.files(), path))),
            Destination::Field => {}
        }
        None
    }

    fn cancel(self: Box<Self>, cx: &ViewContext) {
        if let Destination::SaveLevel = self.destination {
            cx.send(Action::Answer(Answer::Cancel));
        }
    }
}
