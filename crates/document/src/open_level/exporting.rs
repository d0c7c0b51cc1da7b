//! Exporting what is on the screen, on a worker, and where it was last exported to.

use std::path::PathBuf;
use std::time::Duration;

use super::export_target::{Batch, ExportTarget};
use super::file::{LevelFile, rebased};
use super::question::Event;
use crate::live::{Task, Workers};
use hedgerow_core::analysis::Report;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Progress};
use hedgerow_core::words::{capitalised, count, listing, number};
use hedgerow_formats::Exporter;

/// How many seeds or losses a message names.
const MOST_TOLD: usize = 8;

#[derive(Default)]
struct Exported {
    written: Vec<PathBuf>,
    files_beside: usize,
    outside_note: Option<String>,
    /// What the files do not hold. Each is told once, for the first few.
    losses: Vec<String>,
    /// The seeds that have warnings, and the first of those warnings.
    warned_seeds: Vec<u32>,
    first_warning: Option<String>,
    failure: Option<Error>,
}

impl Exported {
    fn write(
        &mut self,
        files: &'static dyn Files,
        level: &Level,
        target: &ExportTarget,
        file: &LevelFile,
        progress: &Progress,
    ) -> Result<(), Error> {
        let exporter = Exporter::new(
            files,
            level,
            target.settings(),
            &file.theme(level),
            &file.base,
            file.guard(files, level),
        )?;
        self.outside_note = exporter.outside_note();
        let generator = Generator::new(level);
        let outputs = target.files(level);
        let of_one_file = Progress::default();
        for (seed, path) in &outputs {
            let mut file_progress = progress;
            if target.seeds != Batch::Shown {
                let done = self.written.len();
                progress.reach(done, outputs.len()).map_err(Error::new)?;
                file_progress = &of_one_file;
                let folder = store::folder_of(path);
                store::create_folder(files, folder)?;
            }
            let snapshot = Snapshot::of(&Report::of(generator.generate(*seed)));
            for loss in exporter.to_file(&snapshot, path, file_progress)? {
                if self.losses.len() < MOST_TOLD && !self.losses.contains(&loss) {
                    self.losses.push(loss);
                }
            }
            if let Some(warning) = snapshot.warnings.first() {
                self.warned_seeds.push(*seed);
                self.first_warning
                    .get_or_insert_with(|| warning.message.clone());
            }
            self.written.push(path.clone());
            self.files_beside = exporter.files_beside(self.written.len());
        }
        Ok(())
    }

    /// A sentence for each thing that the user should look into.
    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.losses.clone();
        if let Some(first) = &self.first_warning {
            let mut seeds: Vec<String> = self
                .warned_seeds
                .iter()
                .take(MOST_TOLD)
                .map(u32::to_string)
                .collect();
            if self.warned_seeds.len() > MOST_TOLD {
                seeds.push(format!(
                    "{} more",
                    number((self.warned_seeds.len() - MOST_TOLD) as u64)
                ));
            }
            warnings.push(match &seeds[..] {
                [seed] => format!("seed {seed} has a warning: {first}"),
                _ => format!("seeds {} have warnings, such as: {first}", listing(seeds)),
            });
        }
        warnings.extend(self.outside_note.iter().map(|note| format!("it {note}")));
        warnings
            .iter()
            .map(|warning| format!("{}.", capitalised(warning)))
            .collect()
    }

    /// For a sentence.
    fn what(&self) -> String {
        let maps = match &self.written[..] {
            [] => "nothing".to_owned(),
            [only] => only.display().to_string(),
            [first, rest @ ..] => {
                format!("{} and {}", first.display(), count(rest.len(), "more seed"))
            }
        };
        match self.files_beside {
            0 => maps,
            files => format!("{maps}, with {} of tiles", count(files, "file")),
        }
    }
}

#[derive(Default)]
pub struct Exporting {
    task: Option<Task<Exported>>,
    target: Option<ExportTarget>,
}

impl Exporting {
    /// How the level was last exported.
    pub fn target(&self) -> Option<&ExportTarget> {
        self.target.as_ref()
    }

    pub fn set_target(&mut self, target: Option<ExportTarget>) {
        self.target = target;
    }

    /// None unless an export is running.
    pub fn progress(&self) -> Option<&Progress> {
        self.task.as_ref().map(Task::progress)
    }

    /// Starts an export, and returns what there is to tell of that. No other export may be running.
    pub fn start(
        &mut self,
        workers: &Workers,
        level: &Level,
        file: &LevelFile,
        target: ExportTarget,
    ) -> Option<Event> {
        if let Some(fault) = level.unresolved().into_iter().next() {
            return Some(failure(Error::new(fault.cause)));
        }
        if target.seeds == Batch::Starred && level.stars.is_empty() {
            return Some(failure(Error::new(
                "no seed is starred; star some in the Seeds view",
            )));
        }
        let files = workers.files();
        let mut level = level.clone();
        if let Some(path) = &file.path {
            // An export names the next floor as the level's file does.
            level.settings.next = rebased(files, &level, &file.base, store::folder_of(path))
                .settings
                .next;
        }
        self.target = Some(target.clone());
        let announcement = self.announcement(file);
        let file = file.clone();
        self.task = Some(workers.start(move |job| {
            let mut exported = Exported::default();
            exported.failure = exported
                .write(files, &level, &target, &file, &job.progress)
                .err();
            Some(exported)
        }));
        announcement
    }

    /// Tells the preferences how the level in a file is exported. A level without a file has nothing to tell.
    pub fn announcement(&self, file: &LevelFile) -> Option<Event> {
        Some(Event::ExportChosen {
            level: file.known_as()?.to_owned(),
            target: self.target.clone()?,
        })
    }

    /// How the export has ended, once.
    pub fn follow(&mut self) -> Option<Event> {
        let is_cancelled = self.progress().is_some_and(Progress::is_cancelled);
        let exported = Task::take(&mut self.task)?;
        let what = exported.what();
        let warnings = exported.warnings();
        Some(match exported.failure {
            None if warnings.is_empty() => Event::Said(format!("Exported {what}")),
            None => Event::Warned(format!("Exported {what}. {}", warnings.join(" "))),
            Some(_) if is_cancelled => {
                Event::Said(format!("The export was cancelled, and wrote {what}."))
            }
            Some(error) => failure(error),
        })
    }

    /// Cancels a running export, which leaves the old file as it was, for when the program ends.
    pub fn abandon(&mut self) {
        if let Some(task) = self.task.take() {
            task.progress().cancel();
            task.wait(Duration::from_secs(3));
        }
    }
}

fn failure(error: Error) -> Event {
    let title = "The level was not exported";
    Event::Failed { title, error }
}
