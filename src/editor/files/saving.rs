use std::path::PathBuf;
use std::time::Duration;

use super::Intent;
use crate::document::{Home, SaveFailure};
use crate::editor::Editor;
use crate::editor::dialogs::{PathDialog, Purpose, Question};
use crate::live::Task;
use crate::store;

#[derive(Default)]
pub struct Saving {
    task: Option<Task<(Order, Result<Home, SaveFailure>)>>,
    /// What is to be done once the level is saved.
    then: Option<Intent>,
    /// Whether a save was asked for while one was going on.
    again: bool,
}

struct Order {
    path: PathBuf,
    revision: u64,
}

impl Saving {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }
}

impl Editor {
    pub(in crate::editor) fn save(&mut self, then: Option<Intent>) {
        match self.home.path.clone() {
            Some(_) if self.files.saving.is_running() && then.is_none() => {
                self.files.saving.again = true
            }
            Some(path) => self.save_to(path, false, then),
            None => self.ask_to_save(then),
        }
    }

    pub(in crate::editor) fn ask_to_save(&mut self, then: Option<Intent>) {
        let save = |editor: &mut Editor, mut path: PathBuf| {
            if path.extension().is_none() {
                path.set_extension("ron");
            }
            if editor
                .home
                .path
                .as_ref()
                .is_some_and(|own| store::resolved(own) == store::resolved(&path))
            {
                return editor.save_to(path, false, then);
            }
            editor.unless_it_replaces(path, |editor, path| editor.save_to(path, true, then));
        };
        // A level without a file must not be offered another level's.
        let names = (1..1000).map(|number| {
            self.suggestion(&if number == 1 {
                ".ron".to_owned()
            } else {
                format!("-{number}.ron")
            })
        });
        let name = { names }
            .find(|name| self.home.path.is_some() || !std::path::Path::new(name).exists())
            .unwrap_or_default();
        self.show(PathDialog::new(
            self,
            "Save the level as",
            Purpose::Save,
            name,
            save,
        ));
    }

    /// Goes on to write a file, after a question if there is one of that name.
    pub(in crate::editor) fn unless_it_replaces(
        &mut self,
        path: PathBuf,
        write: impl FnOnce(&mut Editor, PathBuf) + 'static,
    ) {
        if let Err(error) = self.home.spare_foreign(&path) {
            return self.fail("Choose another name", error);
        }
        if !path.is_file() {
            return write(self, path);
        }
        let text = format!("{} is there already.", path.display());
        self.show(
            Question::about(path, "Replace the file?", text)
                .answer("Keep it", "Write nothing.", |_, _| {})
                .answer("Replace", "Write over it.", write),
        );
    }

    fn save_to(&mut self, path: PathBuf, force: bool, then: Option<Intent>) {
        self.finish_saving();
        self.desk.cancel(&mut self.document);
        self.document.finish();
        let (home, level) = (self.home.clone(), self.level().clone());
        let order = Order {
            path,
            revision: self.document.revision(),
        };
        let task = self.live.crew.start(move |_| {
            let saved = home.save(&level, &order.path, force);
            Some((order, saved))
        });
        self.files.saving = Saving {
            task: Some(task),
            then,
            again: false,
        };
    }

    pub(super) fn finish_saving(&mut self) {
        while let Some(task) = &self.files.saving.task {
            task.wait(Duration::from_secs(1));
            self.follow_saving();
        }
    }

    pub(super) fn follow_saving(&mut self) {
        let Some((Order { path, revision }, saved)) = Task::take(&mut self.files.saving.task)
        else {
            return;
        };
        let Saving { then, again, .. } = std::mem::take(&mut self.files.saving);
        match saved {
            Ok(home) => {
                self.home = home;
                self.document.mark_saved(Some(revision));
                self.preferences.note_recent(&path);
                self.remember_export();
                self.say(format!("Saved {}", path.display()));
                match then {
                    Some(intent) => self.request(intent),
                    None if again => self.save(None),
                    None => {}
                }
            }
            Err(SaveFailure::Changed) => {
                let text = format!(
                    "{} has been changed by another program since it was last read.",
                    path.display()
                );
                let question = Question::about(then, "The file has changed", text)
                    .answer("Save as…", "Keep both versions.", Editor::ask_to_save)
                    .answer(
                        "Overwrite",
                        "Give up the other program's changes.",
                        |editor, then| editor.save_to(path, true, then),
                    );
                self.show(question);
            }
            Err(SaveFailure::Refused(error)) => {
                let text = format!("{error}\n\nYour edits are still here.");
                let question = Question::about(then, "The level was not saved", text);
                self.show(question.answer("Save as…", "Try another place.", Editor::ask_to_save));
            }
        }
    }
}
