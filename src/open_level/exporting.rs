//! Exporting what is on the screen, on a worker, and where it was last exported to.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Event, OpenLevel};
use crate::analysis::Report;
use crate::baked::Baked;
use crate::formats::{Export, Format};
use crate::live::Task;
use crate::store::{Error, Progress};
use crate::words::capitalised;

const NOT_EXPORTED: &str = "The level was not exported";

/// How a level is exported. It is kept with the user and not in the level, so that no level can
/// name a file to write.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportTarget {
    pub path: String,
    pub format: Format,
    pub cell_px: u32,
    pub expand: bool,
}

struct Exported {
    path: PathBuf,
    warnings: Result<Vec<String>, Error>,
}

#[derive(Default)]
pub struct Exporting {
    task: Option<Task<Exported>>,
    pub(super) target: Option<ExportTarget>,
}

impl OpenLevel {
    pub fn export_target(&self) -> Option<&ExportTarget> {
        self.exporting.target.as_ref()
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.exporting.task.as_ref().map(Task::progress)
    }

    pub fn export(&mut self, target: ExportTarget) {
        if self.exporting.task.is_some() {
            self.warn("An export is going on. Wait for it, or cancel it in the status bar.");
            return;
        }
        let path = PathBuf::from(&target.path);
        if let Err(error) = self.file.refuse_if_imported_from(&path) {
            self.fail_export(error);
            return;
        }
        self.end_gesture();
        if let Some(fault) = self.level().unresolved().into_iter().next() {
            self.fail_export(Error::new(fault.cause));
            return;
        }
        let level = self.level().clone();
        let theme = self.file.theme(&level);
        let folder = self.file.base.clone();
        let format = target.format;
        let cell_px = target.cell_px;
        let expand = target.expand && format.is_cells_only();
        self.exporting.task = Some(self.workers.start(move |job| {
            let export = Export {
                baked: &Baked::of(&Report::of(level.grown())),
                format,
                theme: &theme,
                cell_px,
                markers: level.format() >= 2,
                folder: &folder,
                expand,
                progress: &job.progress,
            };
            let warnings = export.to_file(&path);
            Some(Exported { path, warnings })
        }));
        self.exporting.target = Some(target);
        self.announce_export_target();
    }

    pub(super) fn announce_export_target(&mut self) {
        if let (Some(target), Some(level)) = (&self.exporting.target, self.file.known_as()) {
            self.events.push(Event::ExportChosen {
                level: level.to_owned(),
                target: target.clone(),
            });
        }
    }

    pub(super) fn follow_export(&mut self) {
        let is_cancelled = self.export_progress().is_some_and(Progress::is_cancelled);
        let Some(Exported { path, warnings }) = Task::take(&mut self.exporting.task) else {
            return;
        };
        match warnings {
            Ok(warnings) if warnings.is_empty() => self.say(format!("Exported {}", path.display())),
            Ok(warnings) => {
                let warnings = capitalised(&warnings.join("; "));
                self.warn(format!("Exported {}. {warnings}.", path.display()));
            }
            Err(_) if is_cancelled => self.say("The export was cancelled, and wrote nothing."),
            Err(error) => self.fail_export(error),
        }
    }

    fn fail_export(&mut self, error: Error) {
        self.cancel_closing();
        self.events.push(Event::Failed {
            title: NOT_EXPORTED,
            error,
        });
    }

    /// Cancels a running export, which leaves the old file as it was, for when the program ends.
    pub(super) fn abandon_export(&mut self) {
        if let Some(task) = self.exporting.task.take() {
            task.progress().cancel();
            task.wait(Duration::from_secs(3));
        }
    }
}
