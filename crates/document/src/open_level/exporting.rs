//! Exporting what is on the screen, on a worker, and where it was last exported to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::export_target::{Batch, ExportTarget};
use super::file::LevelFile;
use super::open_run::{OpenRun, note_on_start};
use super::question::Event;
use crate::live::{Task, Workers};
use hedgerow_core::store::{self, Error, Files, Progress};
use hedgerow_core::words::{capitalised, count, listing, number};
use hedgerow_formats::{FloorExport, RunExporter, RunOrder};

/// How many seeds or losses a message names.
const MOST_TOLD: usize = 8;

#[derive(Default)]
struct Exported {
    written: Vec<PathBuf>,
    files_beside: usize,
    is_of_runs: bool,
    note_on_start: Option<String>,
    /// The seeds that fail, if only passing ones are wanted.
    left_out: Vec<u32>,
    outside_notes: Vec<String>,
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
        open: &OpenRun,
        target: &ExportTarget,
        progress: &Progress,
    ) -> Result<(), Error> {
        let run = target.floors(files, open)?;
        let first = &run.floors()[0];
        self.note_on_start = note_on_start(first).filter(|_| target.run);
        let seeds = target.seeds.seeds(&open.level);
        let all = seeds.len() * run.floors().len();
        if all > Batch::MOST as usize {
            let (all, most) = (number(all), number(Batch::MOST));
            return Err(Error::new(format!(
                "that would be {all} files, and one export writes at most {most}"
            )));
        }
        let order = RunOrder {
            run: &run,
            is_whole: target.run,
            settings: target.settings(),
            theme: None,
            path: Path::new(&target.path),
        };
        let exporter = RunExporter::new(files, order, open.guard(files, first))?;
        self.is_of_runs = target.run;
        self.outside_notes = exporter.outside_notes();
        let is_batch = target.run || target.seeds != Batch::Shown;
        let mut whole_seeds = 0;
        let outcome = seeds.iter().enumerate().try_for_each(|(done, &seed)| {
            let reach = |floor: usize| {
                progress
                    .reach(done * run.floors().len() + floor, all)
                    .map_err(Error::new)
            };
            if target.passing && !exporter.run.passes(seed) {
                self.left_out.push(seed);
                return reach(0);
            }
            for export in exporter.floors(seed) {
                if is_batch {
                    reach(export.floor)?;
                    store::create_folder(files, store::folder_of(&export.path))?;
                    self.write_floor(export, &Progress::default())?;
                } else {
                    self.write_floor(export, progress)?;
                }
            }
            whole_seeds += 1;
            Ok(())
        });
        // An export that was cut short also tells what it has written.
        self.files_beside = exporter.files_beside(whole_seeds);
        outcome
    }

    fn write_floor(&mut self, export: FloorExport, progress: &Progress) -> Result<(), Error> {
        let snapshot = &export.snapshot;
        for loss in export.exporter.to_file(snapshot, &export.path, progress)? {
            if self.losses.len() < MOST_TOLD && !self.losses.contains(&loss) {
                self.losses.push(loss);
            }
        }
        if let Some(warning) = snapshot.warnings.first() {
            if self.warned_seeds.last() != Some(&snapshot.seed) {
                self.warned_seeds.push(snapshot.seed);
            }
            self.first_warning
                .get_or_insert_with(|| warning.message.clone());
        }
        self.written.push(export.path);
        Ok(())
    }

    /// A sentence for each thing that the user should look into.
    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.losses.clone();
        match &self.left_out[..] {
            [] => {}
            [seed] => warnings.push(format!("seed {seed} fails, and is left out")),
            seeds => warnings.push(format!("seeds {} fail, and are left out", some_of(seeds))),
        }
        if let Some(first) = &self.first_warning {
            warnings.push(match &self.warned_seeds[..] {
                [seed] => format!("seed {seed} has a warning: {first}"),
                seeds => format!("seeds {} have warnings, such as: {first}", some_of(seeds)),
            });
        }
        warnings.extend(self.outside_notes.iter().map(|note| format!("it {note}")));
        warnings
            .iter()
            .map(|warning| format!("{}.", capitalised(warning)))
            .chain(self.note_on_start.clone())
            .collect()
    }

    /// Names what was written, in words that fit into a sentence.
    fn what(&self) -> String {
        let maps = match &self.written[..] {
            [] => "nothing".to_owned(),
            [only] => only.display().to_string(),
            [first, rest @ ..] => {
                let noun = if self.is_of_runs {
                    "more floor"
                } else {
                    "more seed"
                };
                format!("{} and {}", first.display(), count(rest.len(), noun))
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
        open: OpenRun,
        target: ExportTarget,
    ) -> Option<Event> {
        let level = &open.level;
        if let Some(fault) = level.unresolved().into_iter().next() {
            return Some(failure(Error::new(fault.cause)));
        }
        if target.seeds == Batch::Starred && level.stars.is_empty() {
            return Some(failure(Error::new(
                "no seed is starred; star some in the Seeds view",
            )));
        }
        let files = workers.files();
        self.target = Some(target.clone());
        let announcement = self.announcement(&open.file);
        self.task = Some(workers.start(move |job| {
            let mut exported = Exported::default();
            exported.failure = exported.write(files, &open, &target, &job.progress).err();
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

/// The first few of some seeds, for a sentence.
fn some_of(seeds: &[u32]) -> String {
    let mut told = Vec::from_iter(seeds.iter().take(MOST_TOLD).map(u32::to_string));
    if seeds.len() > MOST_TOLD {
        told.push(format!("{} more", number(seeds.len() - MOST_TOLD)));
    }
    listing(told)
}

fn failure(error: Error) -> Event {
    let title = "The level was not exported";
    Event::Failed { title, error }
}
