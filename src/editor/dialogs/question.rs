//! Dialogs that are a text and some buttons.

use std::path::Path;

use egui::Ui;

use super::{Dialog, Reply, buttons_ui};
use crate::document::{Document, Orphan, Recovery};
use crate::editor::files::Intent;
use crate::editor::{Editor, widgets};
use crate::words::count;

type Act<T> = Box<dyn FnOnce(&mut Editor, T)>;

/// `T` goes to whichever answer is given.
pub struct Question<T = ()> {
    subject: T,
    title: String,
    text: String,
    answers: Vec<((&'static str, &'static str), Act<T>)>,
}

impl Question {
    pub fn new(title: &str, text: impl ToString) -> Self {
        Self::about((), title, text)
    }
}

impl<T> Question<T> {
    pub fn about(subject: T, title: &str, text: impl ToString) -> Self {
        Self {
            subject,
            title: title.to_owned(),
            text: text.to_string(),
            answers: Vec::new(),
        }
    }

    pub fn answer(
        mut self,
        label: &'static str,
        tip: &'static str,
        act: impl FnOnce(&mut Editor, T) + 'static,
    ) -> Self {
        self.answers.push(((label, tip), Box::new(act)));
        self
    }
}

impl<T> Dialog for Question<T> {
    fn title(&self) -> &str {
        &self.title
    }

    fn ui(&mut self, _: &mut Editor, ui: &mut Ui) -> Reply {
        egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| {
                ui.add(egui::Label::new(&self.text).wrap().selectable(true))
            });
        buttons_ui(
            ui,
            &self
                .answers
                .iter()
                .map(|answer| answer.0)
                .collect::<Vec<_>>(),
            true,
        )
    }

    fn accept(mut self: Box<Self>, editor: &mut Editor, button: usize) {
        (self.answers.swap_remove(button).1)(editor, self.subject);
    }
}

pub fn about() -> Question {
    let text = concat!(
        env!("CARGO_PKG_DESCRIPTION"),
        ".\n\nVersion ",
        env!("CARGO_PKG_VERSION"),
        ". Licence: ",
        env!("CARGO_PKG_LICENSE"),
        "."
    );
    Question::new("Hedgerow", text)
}

/// Offers back the unsaved work of editors that have ended, the newest first.
pub fn offer_recovery(editor: &mut Editor, folder: &Path) {
    let discard = |_: &mut Editor, orphan: Orphan| orphan.discard();
    for orphan in Recovery::orphans(folder).into_iter().rev() {
        let minutes = orphan.written.elapsed().unwrap_or_default().as_secs() / 60;
        let age = match minutes {
            0..120 => count(minutes.max(1), "minute"),
            120..2880 => count(minutes / 60, "hour"),
            _ => count(minutes / 1440, "day"),
        };
        editor.show(match orphan.work.clone() {
            Ok((level, home)) => {
                let file = home.file().map(|file| file.display().to_string());
                let name = file.unwrap_or_else(|| {
                    if level.name().is_empty() { "an untitled level".to_owned() } else { widgets::brief(level.name()) }
                });
                let text = format!(
                    "Hedgerow ended with unsaved work on {name} ({}), {age} ago. Cancel keeps it for the next start.",
                    level.size()
                );
                let recover = |editor: &mut Editor, orphan| {
                    editor.dialogs.clear();
                    editor.proceed(Intent::Replace(Box::new((Document::unsaved(level), home))));
                    editor.recovery.adopt(orphan);
                };
                Question::about(orphan, "Recover unsaved work?", text)
                    .answer("Recover", "Go on where you were.", recover)
                    .answer("Discard", "Delete the recovery copy.", discard)
            }
            Err(error) => Question::about(
                orphan,
                "A recovery copy is damaged",
                format!("{error}\n\nIt is text, which you may be able to mend."),
            )
            .answer("Keep", "Leave the file where it is.", |_, _| {})
            .answer("Discard", "Delete the recovery copy.", discard),
        });
    }
}
