//! The files in a host's own storage, as folders: where they are kept, and adding, downloading and deleting them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Button, Label, Ui};

use super::bringing::Bringing;
use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use super::listing::{Listing, entries_ui, list};
use super::path::start_folder;
use crate::editor::commands::{Action, Command, FileCommand, ViewContext};
use crate::editor::widgets;
use hedgerow_core::store;
use hedgerow_core::words::count;
use hedgerow_document::storage::files_under;

pub struct StoredFiles {
    folder: PathBuf,
    /// A name in the folder, as the list has it. It is empty while none is chosen.
    chosen: String,
    /// Whether the user is being asked if that is really to go.
    is_deleting: bool,
    /// What was last dropped on the dialog, until that is shown.
    dropped: Option<PathBuf>,
    bringing: Bringing,
}

impl StoredFiles {
    pub fn new(cx: &ViewContext) -> Self {
        Self {
            folder: cx.files().resolved(&start_folder(cx)),
            chosen: String::new(),
            is_deleting: false,
            dropped: None,
            bringing: Bringing::default(),
        }
    }

    fn show(&mut self, cx: &ViewContext, folder: &Path, chosen: String) {
        self.folder = cx.files().resolved(folder);
        self.chosen = chosen;
        self.is_deleting = false;
    }

    fn chosen_path(&self, cx: &ViewContext) -> Option<PathBuf> {
        let path = cx.files().resolved(&self.folder.join(&self.chosen));
        (!self.chosen.is_empty() && cx.files().kind(&path).is_some()).then_some(path)
    }

    /// Returns whether a file was double-clicked.
    fn listing_ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> bool {
        let Listing { names, fault } = list(cx.files(), &self.folder);
        let place = self.folder.join("");
        let remark = if names.is_empty() {
            "   (nothing is saved here yet)"
        } else {
            ""
        };
        widgets::line(ui, format!("Folder: {}{remark}", place.display()));
        let entries = Vec::from_iter(&names);
        let clicked = entries_ui(ui, &self.folder, &entries, &self.chosen, fault.as_deref());
        let Some((name, is_double)) = clicked else {
            return false;
        };
        let is_folder = name.ends_with(MAIN_SEPARATOR);
        if is_folder && (is_double || name.starts_with("..")) {
            self.show(cx, &place.join(name), String::new());
        } else {
            self.show(cx, &place, name);
        }
        is_double && !is_folder
    }

    /// Returns whether what is chosen is to be opened.
    fn chosen_ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> bool {
        let chosen = self.chosen_path(cx);
        let button = |ui: &mut Ui, label: &str, tip: &str| {
            let button = ui.add_enabled(chosen.is_some(), Button::new(label));
            let is_clicked = button
                .on_hover_text(tip)
                .on_disabled_hover_text(tip)
                .clicked();
            chosen.clone().filter(|_| is_clicked)
        };
        if let Some(path) = chosen.as_ref().filter(|_| self.is_deleting) {
            let files = count(files_under(cx.files(), path).len(), "file");
            ui.label(format!("Delete {files} for good?"));
            self.is_deleting = button(ui, "Keep", "Delete nothing.").is_none();
            if let Some(path) = button(ui, "Delete", "This cannot be undone.") {
                cx.send(Action::DeleteStored(path));
                self.is_deleting = false;
            }
            return false;
        }
        let is_opened = button(ui, "Open", "Open the chosen file or folder.").is_some();
        if let Some(path) = button(
            ui,
            "Download",
            "Get the chosen file, or a zip of the chosen folder.",
        ) {
            cx.send(Action::Download(path));
        }
        self.is_deleting = button(ui, "Delete…", "Remove the chosen file or folder.").is_some();
        let everything = Command::File(FileCommand::DownloadEverything);
        widgets::sides(ui, |ui| {
            cx.button_ui(ui, everything, everything.entry().label)
        });
        is_opened
    }
}

impl Dialog for StoredFiles {
    fn title(&self) -> &str {
        "Your files"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let Some(storage) = cx.shell.storage() else {
            return Reply::Cancel;
        };
        if let Some(path) = self.dropped.take().or_else(|| self.bringing.arrival()) {
            let mut name = path.file_name().unwrap_or_default().display().to_string();
            name.extend(cx.files().is_folder(&path).then_some(MAIN_SEPARATOR));
            self.show(cx, store::folder_of(&path), name);
        }
        match storage.fault() {
            Some(fault) => fault_ui(
                ui,
                format!("{fault} What you change is only in this tab, so download it."),
            ),
            None => {
                let text = format!(
                    "Your work is kept in {}. {}",
                    storage.place(),
                    storage.caveat()
                );
                ui.add(Label::new(text).wrap());
            }
        }
        ui.add_space(4.0);
        let is_double_clicked = self.listing_ui(ui, cx);
        let is_opened = ui.horizontal(|ui| self.chosen_ui(ui, cx)).inner || is_double_clicked;
        self.bringing.ui(ui, cx, Some(&self.folder));
        let reply = buttons_ui(ui, &[], true);
        match self.chosen_path(cx).filter(|_| is_opened) {
            Some(folder) if cx.files().is_folder(&folder) => self.show(cx, &folder, String::new()),
            Some(_) => return Reply::Accept(0),
            None => {}
        }
        reply
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        cx.send(Action::Open(self.chosen_path(cx)?));
        None
    }

    fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        self.dropped = files.first().cloned();
        true
    }
}
