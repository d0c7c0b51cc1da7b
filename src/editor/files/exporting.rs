use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::Report;
use crate::baked::Baked;
use crate::editor::Editor;
use crate::editor::dialogs::ExportAs;
use crate::formats::{Export, Format};
use crate::live::Task;
use crate::store::{Error, Progress};
use crate::words::capitalised;

/// How a level is exported. It is kept with the user and not in the level, so that no level can name a file to write.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportChoice {
    pub path: String,
    pub format: Format,
    pub cell_px: u32,
    pub expand: bool,
}

type Written = (PathBuf, Result<Vec<String>, Error>);

#[derive(Default)]
pub struct Exporting {
    task: Option<Task<Written>>,
    pub(super) last: Option<ExportChoice>,
}

impl Exporting {
    pub fn progress(&self) -> Option<&Progress> {
        self.task.as_ref().map(Task::progress)
    }

    /// Gives a running export a few seconds, and then cancels it, which leaves the old file as it was.
    pub(super) fn finish(&mut self) {
        if let Some(task) = self.task.take() {
            task.wait(Duration::from_secs(5));
            task.progress().cancel();
            task.wait(Duration::from_secs(3));
        }
    }
}

impl Editor {
    pub(in crate::editor) fn last_export(&self) -> Option<&ExportChoice> {
        self.files
            .exporting
            .last
            .as_ref()
            .or_else(|| self.preferences.exports.get(self.home.file()?.to_str()?))
    }

    pub(super) fn remember_export(&mut self) {
        if let (Some(choice), Some(file)) = (
            &self.files.exporting.last,
            self.home.file().and_then(|file| file.to_str()),
        ) {
            self.preferences
                .exports
                .insert(file.to_owned(), choice.clone());
        }
    }

    pub(in crate::editor) fn export_again(&mut self) {
        match self.last_export().cloned() {
            Some(choice) => self.export(choice),
            None => self.show(ExportAs::new(self)),
        }
    }

    pub(in crate::editor) fn export(&mut self, choice: ExportChoice) {
        let path = PathBuf::from(&choice.path);
        if self.files.exporting.task.is_some() {
            return self
                .warn("An export is going on. Wait for it, or cancel it in the status bar.");
        }
        if let Err(error) = self.home.spare_foreign(&path) {
            return self.fail("The level was not exported", error);
        }
        let (level, theme) = (
            self.document.settled().clone(),
            self.home.theme(self.document.settled()),
        );
        let ExportChoice {
            format,
            cell_px,
            expand,
            ..
        } = choice;
        self.files.exporting.task = Some(self.live.crew.start(move |job| {
            let baked = Baked::of(&Report::of(level.grown()));
            let expand = expand && format.is_cells_only();
            let written = Export {
                baked: &baked,
                format,
                theme: &theme,
                cell_px,
                expand,
                progress: &job.progress,
            }
            .to_file(&path);
            Some((path, written))
        }));
        self.files.exporting.last = Some(choice);
        self.remember_export();
    }

    pub(super) fn follow_export(&mut self) {
        let is_cancelled = self
            .files
            .exporting
            .progress()
            .is_some_and(Progress::is_cancelled);
        match Task::take(&mut self.files.exporting.task) {
            Some((path, Ok(warnings))) if warnings.is_empty() => {
                self.say(format!("Exported {}", path.display()))
            }
            Some((path, Ok(warnings))) => self.warn(format!(
                "Exported {}. {}.",
                path.display(),
                capitalised(&warnings.join("; "))
            )),
            Some(_) if is_cancelled => self.say("The export was cancelled, and wrote nothing."),
            Some((_, Err(error))) => self.fail("The level was not exported", error),
            None => {}
        }
    }
}
