//! Saving. One worker writes at a time, and a save that is asked for meanwhile waits its turn.

use std::path::PathBuf;
use std::time::Duration;

use super::file::{Consent, LevelFile, SaveFailure};
use super::question::Question;
use crate::document::Document;
use crate::live::{Task, Workers};
use hedgerow_core::level::Level;
use hedgerow_core::store::Files;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveRequest {
    Save,
    SaveAs,
}

/// What a request to save leads to.
#[derive(Debug, PartialEq)]
pub enum SaveStep {
    /// A save is running, and [`Saving::take_waiting`] has the request once that has ended.
    Wait,
    Ask(Question),
    Write(PathBuf),
}

#[derive(Debug, PartialEq)]
pub enum SaveOutcome {
    Written {
        file: LevelFile,
        path: PathBuf,
        revision: u64,
    },
    /// Nothing was written, and the user must say what is to be done.
    Refused(Question),
    /// The worker panicked, which is reported elsewhere.
    Panicked,
}

#[derive(Default)]
pub struct Saving {
    task: Option<Task<SaveOutcome>>,
    waiting: Option<SaveRequest>,
    /// What to say once the level is next written, in place of the usual words.
    pub(super) announcement: Option<String>,
}

impl Saving {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn request(&mut self, request: SaveRequest, file: &LevelFile) -> SaveStep {
        if self.is_running() {
            // Saving as another file writes the level too, so it stands for both requests.
            if self.waiting != Some(SaveRequest::SaveAs) {
                self.waiting = Some(request);
            }
            return SaveStep::Wait;
        }
        let stray_comments = file.comments.lines_not_kept();
        match (request, &file.path) {
            (SaveRequest::SaveAs, _) | (SaveRequest::Save, None) => {
                SaveStep::Ask(Question::WhereToSave)
            }
            (SaveRequest::Save, Some(_)) if !stray_comments.is_empty() => {
                SaveStep::Ask(Question::DropComments(stray_comments.to_vec()))
            }
            (SaveRequest::Save, Some(path)) => SaveStep::Write(path.clone()),
        }
    }

    /// Goes on from the path that the user has chosen for the level.
    pub fn request_path(
        &mut self,
        files: &dyn Files,
        level: &Level,
        file: &LevelFile,
        path: PathBuf,
    ) -> SaveStep {
        if file.is_at(files, &path) {
            self.request(SaveRequest::Save, file)
        } else if let Err(error) = file.guard(files, level).check(files, &path) {
            SaveStep::Ask(Question::SaveFailed(error))
        } else if files.is_file(&path) {
            SaveStep::Ask(Question::Replace(path))
        } else {
            SaveStep::Write(path)
        }
    }

    /// Starts to write the level without the gesture in progress. No other save may be running.
    pub fn write(
        &mut self,
        workers: &Workers,
        document: &Document,
        file: &LevelFile,
        path: PathBuf,
        consent: Consent,
    ) {
        let files = workers.files();
        let file = file.clone();
        let level = document.settled().clone();
        let revision = document.revision();
        self.task = Some(workers.start(move |_| {
            Some(match file.save(files, &level, &path, consent) {
                Ok(file) => SaveOutcome::Written {
                    file,
                    path,
                    revision,
                },
                Err(SaveFailure::Changed) => SaveOutcome::Refused(Question::SaveConflict(path)),
                Err(SaveFailure::Refused(error)) => {
                    SaveOutcome::Refused(Question::SaveFailed(error))
                }
            })
        }));
    }

    /// How the save has ended, once.
    pub fn follow(&mut self) -> Option<SaveOutcome> {
        let was_running = self.is_running();
        let outcome = Task::take(&mut self.task);
        let has_ended = was_running && !self.is_running();
        has_ended.then(|| outcome.unwrap_or(SaveOutcome::Panicked))
    }

    /// The request that was made while a save was running.
    pub fn take_waiting(&mut self) -> Option<SaveRequest> {
        self.waiting.take()
    }

    /// Blocks until the running save has ended, or for a second at most.
    pub fn wait(&self) {
        if let Some(task) = &self.task {
            task.wait(Duration::from_secs(1));
        }
    }
}
