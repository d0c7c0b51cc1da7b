//! Exporting what is on the screen, on a worker, and where it was last exported to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::rebased;
use super::{Event, LevelFile, OpenLevel};
use crate::live::Task;
use crate::sweep::SeedRange;
use hedgerow_core::analysis::Report;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Progress};
use hedgerow_core::words::{capitalised, count, listing, number};
use hedgerow_formats::{ExportFormat, ExportSettings, Exporter, TileMode, path_for_seed};

const NOT_EXPORTED: &str = "The level was not exported";

/// How many seeds or losses a message names.
const MOST_TOLD: usize = 8;

/// How a level is exported. It is kept with the user and not in the level, so that no level can
/// name a file to write.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportTarget {
    pub path: String,
    pub format: ExportFormat,
    pub cell_px: u32,
    pub expand: bool,
    #[serde(default)]
    pub tiles: TileMode,
    #[serde(default = "draws_markers")]
    pub markers: bool,
    #[serde(default)]
    pub seeds: Batch,
}

fn draws_markers() -> bool {
    true
}

/// Which seeds are exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Batch {
    /// The one on the screen.
    #[default]
    Shown,
    Starred,
    Range {
        first: u32,
        count: u32,
    },
}

impl Batch {
    pub const MOST: u32 = 100_000;

    pub fn seeds(self, level: &Level) -> Vec<u32> {
        match self {
            Batch::Shown => vec![level.settings.seed],
            Batch::Starred => level.stars.iter().map(|star| star.seed).collect(),
            Batch::Range { first, count } => {
                let range = SeedRange::counted(first, count.min(Self::MOST));
                range.seeds().collect()
            }
        }
    }
}

impl ExportTarget {
    fn settings(&self) -> ExportSettings {
        ExportSettings {
            format: self.format,
            cell_px: Some(self.cell_px),
            tiles: self.tiles,
            markers: self.markers,
            expand: self.expand,
        }
    }

    /// Each seed with its file.
    pub fn files(&self, level: &Level) -> Vec<(u32, PathBuf)> {
        let file = |seed| (seed, path_for_seed(Path::new(&self.path), seed));
        self.seeds.seeds(level).into_iter().map(file).collect()
    }
}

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
        self.end_gesture();
        if let Some(fault) = self.level().unresolved().into_iter().next() {
            self.fail_export(Error::new(fault.cause));
            return;
        }
        let mut level = self.level().clone();
        if let Some(path) = &self.file.path {
            // An export names the next floor as the level's file does.
            level.settings.next = rebased(
                self.files(),
                &level,
                &self.file.base,
                store::folder_of(path),
            )
            .settings
            .next;
        }
        if target.seeds == Batch::Starred && level.stars.is_empty() {
            self.fail_export(Error::new(
                "no seed is starred; star some in the Seeds view",
            ));
            return;
        }
        let files = self.files();
        let file = self.file.clone();
        let chosen = target.clone();
        self.exporting.task = Some(self.workers.start(move |job| {
            let mut exported = Exported::default();
            exported.failure = exported
                .write(files, &level, &chosen, &file, &job.progress)
                .err();
            Some(exported)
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
        let Some(exported) = Task::take(&mut self.exporting.task) else {
            return;
        };
        let what = exported.what();
        let warnings = exported.warnings();
        match exported.failure {
            None if warnings.is_empty() => self.say(format!("Exported {what}")),
            None => self.warn(format!("Exported {what}. {}", warnings.join(" "))),
            Some(_) if is_cancelled => {
                self.say(format!("The export was cancelled, and wrote {what}."))
            }
            Some(error) => self.fail_export(error),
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
