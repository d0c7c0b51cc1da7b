//! One floor of a run, ready to give the layout, the verdict and the exports of any seed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use super::{Layout, ReadOnlyDisk};
use hedgerow_art::export::{GameArt, SnapshotFile};
use hedgerow_core::analysis::ReadyFloor;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Output, Progress};

/// The floor at one depth, from [`PreparedLevel::floor`](crate::PreparedLevel::floor). Every floor of a run takes the
/// same seed. Clones are cheap, and threads may share them.
#[derive(Clone)]
pub struct PreparedFloor {
    pub(super) ready: Arc<ReadyFloor>,
    pub(super) art: Arc<LazyArt>,
}

/// The art of a level, which serves all of its depths.
pub(super) struct LazyArt {
    /// Where the paths to its theme and its markers' pictures lead from.
    folder: PathBuf,
    /// Made when tiles are first asked for.
    made: OnceLock<GameArt>,
}

impl LazyArt {
    pub(super) fn new(folder: &Path) -> Arc<Self> {
        Arc::new(Self {
            folder: folder.to_owned(),
            made: OnceLock::new(),
        })
    }

    fn of(&self, level: &Level) -> Result<&GameArt, Error> {
        if let Some(art) = self.made.get() {
            return Ok(art);
        }
        let art = GameArt::new(&ReadOnlyDisk, level, &self.folder).map_err(|error| {
            if cfg!(target_family = "wasm") {
                return Error::new(format!(
                    "the level has art of its own, and WebAssembly can read no files; `hedgerow pack` puts what is needed into the level: {error}"
                ));
            }
            error
        })?;
        Ok(self.made.get_or_init(|| art))
    }
}

impl PreparedFloor {
    pub(super) fn new(level: &Level, art: Arc<LazyArt>) -> Self {
        let ready = ReadyFloor::new(level);
        ready.prepare();
        Self {
            ready: Arc::new(ready),
            art,
        }
    }

    /// Its depth in the run, from 1.
    pub fn depth(&self) -> u32 {
        self.ready.level.depth()
    }

    /// Grows the floor, as the editor shows it for this seed and depth.
    pub fn generate(&self, seed: u32) -> Layout {
        Layout::new(self.ready.generate(seed).layout)
    }

    /// Whether a seed passes on this floor: no link is broken, no start, exit or key is left out, the exit is known to
    /// be in reach, and all of its level's checks hold.
    pub fn passes(&self, seed: u32) -> bool {
        self.ready.verdict(seed).passes()
    }

    /// Every reason why a seed fails on this floor, as a sentence. A seed that passes has none.
    pub fn failures(&self, seed: u32) -> Vec<String> {
        let ReadyFloor { level, checks, .. } = &*self.ready;
        let report = self.ready.report(seed);
        let verdict = checks.verdict(&report);
        let flaws = verdict
            .flaws
            .iter()
            .map(|&flaw| report.notice(flaw).message);
        let checks = verdict
            .failed_checks
            .iter()
            .map(|&index| &level.checks[index]);
        flaws
            .chain(checks.map(|check| format!("The check {check} does not hold.")))
            .collect()
    }

    pub(super) fn failed_checks(&self, seed: u32) -> Vec<&str> {
        let failed = self.ready.verdict(seed).failed_checks.into_iter();
        failed
            .map(|index| &*self.ready.level.checks[index])
            .collect()
    }

    /// The text of a seed's `json` export.
    pub fn json(&self, seed: u32) -> String {
        let snapshot = Snapshot::of(&self.ready.report(seed));
        text_of(|out| SnapshotFile::beside_level(&snapshot, &Progress::default()).write_json(out))
    }

    /// The text of a seed's `tmj` export, as [`PreparedLevel::tiles`](crate::PreparedLevel::tiles) describes it.
    ///
    /// # Errors
    ///
    /// If its level names a theme's folder or a marker's picture that cannot be read.
    pub fn tiles(&self, seed: u32) -> Result<String, Error> {
        let art = self.art.of(&self.ready.level)?;
        let snapshot = Snapshot::of(&self.ready.report(seed));
        Ok(text_of(|out| art.write_tmj(&snapshot, out)))
    }
}

impl fmt::Debug for PreparedFloor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PreparedFloor");
        fields.field("name", &self.ready.level.name());
        fields.field("depth", &self.depth());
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
