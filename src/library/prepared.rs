//! What a game asks of a level beyond its layout: the checks, and the `json` and `tmj` exports.
//!
//! The bindings for other languages are thin wrappers of [`PreparedLevel`]. It calls what the command line calls, so
//! the two cannot differ.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

use super::{Layout, Level, ReadOnlyDisk};
use hedgerow_art::export::{GameArt, SnapshotFile};
use hedgerow_core::analysis::{Checks, Report, SeedVerdict};
use hedgerow_core::layout::Generator;
use hedgerow_core::level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Output, Progress};

/// A level with all the work done that does not depend on the seed. Threads may share it.
///
/// ```
/// use hedgerow::{Level, PreparedLevel};
///
/// let level: Level = r#"(format: 2, size: (16, 12), checks: ["cells(den) >= 40"],
///     rooms: [(id: "den", at: (8, 6), shape: Cave(cells: (20, 50)))])"#.parse()?;
/// let level = PreparedLevel::new(&level);
/// let seed = level.first_passing(0..1000).expect("a third of the seeds pass");
/// assert!(level.failures(seed).is_empty());
/// assert!(level.tiles(seed)?.contains("garden.tiles.png"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
pub struct PreparedLevel {
    level: level::Level,
    /// Where the paths to its theme and its markers' pictures lead from.
    folder: PathBuf,
    generator: Generator,
    checks: Checks,
    /// Made when tiles are first asked for.
    art: OnceLock<GameArt>,
}

impl PreparedLevel {
    /// If the level has art of its own, [`Self::tiles`] looks for it from the current folder.
    pub fn new(Level(level): &Level) -> Self {
        Self {
            level: level.clone(),
            folder: ".".into(),
            generator: Generator::new(level),
            checks: Checks::of(level),
            art: OnceLock::new(),
        }
    }

    /// Reads a level file. If it has art of its own, [`Self::tiles`] looks for it from that file's folder.
    ///
    /// # Errors
    ///
    /// As [`Level::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = &store::level_at(&ReadOnlyDisk, path.as_ref())?;
        Ok(Self {
            folder: store::folder_of(path).to_owned(),
            ..Self::new(&Level::load(path)?)
        })
    }

    /// The same as [`Level::generate`].
    pub fn generate(&self, seed: u32) -> Layout {
        Layout::new(self.generator.generate(seed).layout)
    }

    /// Every reason why a seed fails, as a sentence. A seed that passes has none.
    pub fn failures(&self, seed: u32) -> Vec<String> {
        let report = self.report(seed);
        let verdict = self.checks.verdict(&report);
        let flaws = verdict
            .flaws
            .iter()
            .map(|&flaw| report.notice(flaw).message);
        let checks = verdict
            .failed_checks
            .iter()
            .map(|&index| &self.level.checks[index]);
        flaws
            .chain(checks.map(|check| format!("The check {check} does not hold.")))
            .collect()
    }

    /// The level's checks that do not hold on a seed, as they are written. A seed can fail with none of them: see
    /// [`Self::failures`].
    pub fn failed_checks(&self, seed: u32) -> Vec<&str> {
        let failed = self.verdict(seed).failed_checks.into_iter();
        failed.map(|index| &*self.level.checks[index]).collect()
    }

    /// The first of some seeds that passes: no link is broken, no start, exit or key is left out, the exit is known to
    /// be in reach, and all of the level's checks hold.
    pub fn first_passing(&self, seeds: impl IntoIterator<Item = u32>) -> Option<u32> {
        let mut seeds = seeds.into_iter();
        seeds.find(|&seed| self.verdict(seed).passes())
    }

    /// The text of a seed's `json` export.
    pub fn json(&self, seed: u32) -> String {
        let snapshot = Snapshot::of(&self.report(seed));
        text_of(|out| SnapshotFile::beside_level(&snapshot, &Progress::default()).write_json(out))
    }

    /// The text of a seed's `tmj` export, with shared tiles. Its pictures are the same for every seed: those
    /// that `hedgerow export --tiles shared` writes beside a map, and the user's own, by their paths from the level.
    ///
    /// # Errors
    ///
    /// If the level names a theme's folder or a marker's picture that cannot be read. A level from `hedgerow pack`
    /// holds all that is needed of those, and no file is read for it.
    pub fn tiles(&self, seed: u32) -> Result<String, Error> {
        let art = self.art()?;
        let snapshot = Snapshot::of(&self.report(seed));
        Ok(text_of(|out| art.write_tmj(&snapshot, out)))
    }

    fn verdict(&self, seed: u32) -> SeedVerdict {
        self.checks.verdict(&self.report(seed))
    }

    fn report(&self, seed: u32) -> Report {
        Report::of(self.generator.generate(seed))
    }

    fn art(&self) -> Result<&GameArt, Error> {
        if let Some(art) = self.art.get() {
            return Ok(art);
        }
        let art = GameArt::new(&ReadOnlyDisk, &self.level, &self.folder).map_err(|error| {
            if cfg!(target_family = "wasm") {
                return Error::new(format!(
                    "the level has art of its own, and WebAssembly can read no files; `hedgerow pack` puts what is needed into the level: {error}"
                ));
            }
            error
        })?;
        Ok(self.art.get_or_init(|| art))
    }
}

impl fmt::Debug for PreparedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PreparedLevel");
        fields.field("name", &self.level.name());
        fields.finish_non_exhaustive()
    }
}

fn text_of(write: impl FnOnce(Output) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = write(&mut bytes) {
        unreachable!("memory takes all, and nothing cancels: {error}");
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
