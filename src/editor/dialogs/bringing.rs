//! The buttons that bring files from the user's computer into a host's own storage. A desktop needs none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use egui::Ui;

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_document::shell::{BringRequest, FileChoice};

#[derive(Default)]
pub struct Bringing {
    answers: Option<Receiver<FileChoice>>,
}

impl Bringing {
    /// The chief of the files that were asked for, once they are stored.
    pub fn arrival(&self) -> Option<PathBuf> {
        match self.answers.as_ref()?.try_recv().ok()? {
            FileChoice::Chosen(path) => Some(path),
            FileChoice::Cancelled | FileChoice::NotShown => None,
        }
    }

    /// Without a folder to put them into, the files get a place of their own.
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, into: Option<&Path>) {
        let Some(storage) = cx.shell.storage() else {
            return;
        };
        let buttons = [
            (
                false,
                "Add files…",
                "Copy files or a zip. A map needs its tilesets and their pictures with it.",
            ),
            (
                true,
                "Add a folder…",
                "Copy a folder with all that it holds.",
            ),
        ];
        ui.horizontal(|ui| {
            ui.label("From your computer");
            for (is_folder, label, tip) in buttons {
                if widgets::button(ui, label, tip) {
                    let (answer, answers) = mpsc::channel();
                    let into = into.map(Path::to_owned);
                    // Nobody listens once the dialog has closed.
                    let reply = move |choice| drop(answer.send(choice));
                    storage.ask_for(BringRequest { is_folder, into }, Box::new(reply));
                    self.answers = Some(answers);
                }
            }
        });
    }
}
