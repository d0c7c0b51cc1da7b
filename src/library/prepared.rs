//! What a game asks of a level beyond its layout: the checks, the `json` and `tmj` exports, and the floors of its run.
//!
//! The bindings for other languages are thin wrappers of [`PreparedLevel`]. It calls what the command line calls, so
//! the two cannot differ.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::floor::{LazyArt, PreparedFloor};
use super::{Layout, Level, ReadOnlyDisk};
use hedgerow_core::analysis::MOST_PREPARED_CELLS;
use hedgerow_core::level::{self, Run, RunFloor};
use hedgerow_core::store::{self, Error};

/// A level with all the work done that does not depend on the seed. Threads may share it.
///
/// It stands for the first floor of its run, and [`Self::floor`] gives the others.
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
    first: PreparedFloor,
    start: RunFloor,
    /// The later levels are read when one of them is first asked for.
    run: OnceLock<Result<LoadedRun, Error>>,
    /// The floors past the first that have been asked for, by depth.
    deeper: Mutex<BTreeMap<u32, PreparedFloor>>,
}

/// The level and the art of each floor.
type LoadedRun = Vec<(level::Level, Arc<LazyArt>)>;

impl PreparedLevel {
    /// If the level has art of its own, [`Self::tiles`] looks for it from the current folder. So does [`Self::floor`]
    /// for a `next` level that is not packed.
    pub fn new(level: &Level) -> Self {
        Self::lying_in(level, None, Path::new("."))
    }

    fn lying_in(Level(level): &Level, file: Option<&Path>, folder: &Path) -> Self {
        Self {
            first: PreparedFloor::new(level, LazyArt::new(folder)),
            start: RunFloor::first(&ReadOnlyDisk, level.clone(), file, folder),
            run: OnceLock::new(),
            deeper: Mutex::default(),
        }
    }

    /// Reads a level file. Its own art and its `next` level are looked for from that file's folder.
    ///
    /// # Errors
    ///
    /// As [`Level::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = &store::level_at(&ReadOnlyDisk, path.as_ref())?;
        Ok(Self::lying_in(
            &Level::load(path)?,
            Some(path),
            store::folder_of(path),
        ))
    }

    /// The same as [`Level::generate`].
    pub fn generate(&self, seed: u32) -> Layout {
        self.first.generate(seed)
    }

    /// Every reason why a seed fails, as a sentence. A seed that passes has none.
    pub fn failures(&self, seed: u32) -> Vec<String> {
        self.first.failures(seed)
    }

    /// The level's checks that do not hold on a seed, as they are written. A seed can fail with none of them: see
    /// [`Self::failures`].
    pub fn failed_checks(&self, seed: u32) -> Vec<&str> {
        self.first.failed_checks(seed)
    }

    /// The first of some seeds that passes: no link is broken, no start, exit or key is left out, the exit is known to
    /// be in reach, and all of the level's checks hold.
    pub fn first_passing(&self, seeds: impl IntoIterator<Item = u32>) -> Option<u32> {
        let mut seeds = seeds.into_iter();
        seeds.find(|&seed| self.first.passes(seed))
    }

    /// The text of a seed's `json` export.
    pub fn json(&self, seed: u32) -> String {
        self.first.json(seed)
    }

    /// The text of a seed's `tmj` export, with shared tiles. Its pictures are the same for every seed: those
    /// that `hedgerow export --tiles shared` writes beside a map, and the user's own, by their paths from the level.
    ///
    /// # Errors
    ///
    /// If the level names a theme's folder or a marker's picture that cannot be read. A level from `hedgerow pack`
    /// holds all that is needed of those, and no file is read for it.
    pub fn tiles(&self, seed: u32) -> Result<String, Error> {
        self.first.tiles(seed)
    }

    /// How many floors its run has: its own `floors`, those of the levels after it, and any above its `first_depth`.
    ///
    /// # Errors
    ///
    /// If a later level cannot be read, or the run is past a limit. A level from `hedgerow pack` holds its later levels.
    pub fn floors(&self) -> Result<u32, Error> {
        Ok(self.start.level.depth() - 1 + self.run()?.len() as u32)
    }

    /// The floor at a depth of its run, from 1. Past the end of the run, the last level goes on growing deeper. A depth
    /// above the level's `first_depth` gives its first floor.
    ///
    /// ```
    /// use hedgerow::{Level, PreparedLevel};
    ///
    /// let level: Level = r#"(format: 3, size: (24, 24), floors: 3, checks: ["cells(den) >= 25"],
    ///     rooms: [(id: "den", shape: Cave(cells: (20, 50)))])"#.parse()?;
    /// let level = PreparedLevel::new(&level);
    /// let seed = level.first_passing_run(0..1000)?.expect("half of the runs pass");
    /// for depth in 1..=level.floors()? {
    ///     assert!(level.floor(depth)?.failures(seed).is_empty());
    /// }
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the depth is not from 1 to 1,000, or the level grows past a limit there. Past the level's own `floors`, also as
    /// [`Self::floors`].
    pub fn floor(&self, depth: u32) -> Result<PreparedFloor, Error> {
        if (1..=self.start.level.depth()).contains(&depth) {
            return Ok(self.first.clone());
        }
        let deeper = || self.deeper.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(floor) = deeper().get(&depth) {
            return Ok(floor.clone());
        }
        let (level, art) = self.level_serving(depth)?;
        let level = level.at_depth(depth);
        level.check_depth().map_err(Error::new)?;
        let floor = PreparedFloor::new(&level, art.clone());
        let mut deeper = deeper();
        let kept = deeper
            .values()
            .map(|floor| floor.ready.level.size().cells());
        if kept.sum::<usize>() < MOST_PREPARED_CELLS {
            deeper.insert(depth, floor.clone());
        }
        Ok(floor)
    }

    /// The first of some seeds that passes on every floor of the run.
    ///
    /// # Errors
    ///
    /// As [`Self::floors`].
    pub fn first_passing_run(
        &self,
        seeds: impl IntoIterator<Item = u32>,
    ) -> Result<Option<u32>, Error> {
        let floors = self.floors()?;
        for seed in seeds {
            let mut depth = self.start.level.depth();
            while depth <= floors && self.floor(depth)?.passes(seed) {
                depth += 1;
            }
            if depth > floors {
                return Ok(Some(seed));
            }
        }
        Ok(None)
    }

    fn level_serving(&self, depth: u32) -> Result<(&level::Level, &Arc<LazyArt>), Error> {
        let own = &self.start.level;
        if depth <= own.settings.last_depth() {
            return Ok((own, &self.first.art));
        }
        let run = self.run()?;
        let (level, art) = &run[((depth - own.depth()) as usize).min(run.len() - 1)];
        Ok((level, art))
    }

    fn run(&self) -> Result<&LoadedRun, Error> {
        let run = self.run.get_or_init(|| self.load_run());
        run.as_ref().map_err(Error::clone)
    }

    fn load_run(&self) -> Result<LoadedRun, Error> {
        let run = Run::from_floor(&ReadOnlyDisk, self.start.clone()).map_err(|error| {
            let settings = &self.start.level.settings;
            if self.start.place.file.is_none() && settings.next.is_some() && !settings.holds_next()
            {
                return Error::new(format!(
                    "{error}; `hedgerow pack` puts the later levels into the first"
                ));
            }
            error
        })?;
        let mut loaded = Vec::new();
        for floors in run.by_level() {
            let art = if loaded.is_empty() {
                self.first.art.clone()
            } else {
                LazyArt::new(&floors[0].place.folder)
            };
            loaded.extend(
                floors
                    .iter()
                    .map(|floor| (floor.level.clone(), art.clone())),
            );
        }
        Ok(loaded)
    }
}

impl fmt::Debug for PreparedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PreparedLevel");
        fields.field("name", &self.start.level.name());
        fields.finish_non_exhaustive()
    }
}
