//! A run is floors in a row, each one depth deeper than the last, and all grown from one seed.
//!
//! A level serves as many depths as its `floors` says, and then its `next` does. The run ends at a level that has no
//! `next`, or whose `next` leads back to a file that the run has been through. Play goes down a [`RunFloor`] at a time,
//! so that a missing file spoils no floor above it. All else loads the whole [`Run`] first.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Fault, HeldLevels, Level, List, MAX_DEPTH, PackedLevel, Settings};
use crate::store::{self, Error, Files, quoted};
use crate::words::number;

/// Where a floor lies in its run, and what its exit leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct RunPlace {
    /// The file of its level. That of a level which is packed into an earlier one need not be there.
    pub file: Option<PathBuf>,
    /// Where its level's paths lead from.
    pub folder: PathBuf,
    /// Whether its level is packed into an earlier one.
    pub is_packed: bool,
    depth: u32,
    /// The first and the last depth that its level serves.
    depths: (u32, u32),
    /// The file of the level after its own, unless the run ends before that.
    next: Option<PathBuf>,
    /// The next level and the levels after it, if they are packed.
    packed: List<PackedLevel>,
    /// The files that the run has been through.
    passed: Arc<[Arc<Path>]>,
    /// What stands in for the files of later levels and their kits.
    held: HeldLevels,
}

/// A level at one depth of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunFloor {
    pub level: Level,
    pub place: RunPlace,
}

/// All the floors from one to the end of its run. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Run(Vec<RunFloor>);

impl Settings {
    /// Whether the level that `next` names is packed into this one.
    pub fn holds_next(&self) -> bool {
        let both = self.packed_run.get(0).zip(self.next.as_ref());
        both.is_some_and(|(packed, next)| packed.stands_for(next))
    }

    /// Whether its run has levels before it or after it.
    pub fn has_other_levels(&self) -> bool {
        self.first_depth > 1 || self.next.is_some()
    }

    /// The depths that belong to no other level's file. A level without `floors` does not say where it lies in its run,
    /// and the last level of a run goes on growing deeper.
    pub fn own_depths(&self) -> RangeInclusive<u32> {
        let hands_on = self.floors.is_some() && self.next.is_some() && !self.holds_next();
        let last = if hands_on {
            self.last_depth()
        } else {
            MAX_DEPTH
        };
        self.first_depth..=last
    }
}

impl RunPlace {
    /// The place of a level that begins a run, at the depth that its settings have. At a depth past its `floors`, it
    /// serves only that one.
    pub fn first(
        files: &dyn Files,
        settings: &Settings,
        file: Option<&Path>,
        folder: &Path,
    ) -> Self {
        let depth = settings.depth;
        let place = Self {
            file: file.map(Path::to_owned),
            folder: folder.to_owned(),
            is_packed: false,
            depth,
            depths: (depth, settings.last_depth().max(depth)),
            next: None,
            packed: List::default(),
            passed: Arc::default(),
            held: HeldLevels::default(),
        };
        place.leading_on(files, settings)
    }

    /// Adds its own file to those that have been passed, and finds what comes after its level.
    fn leading_on(mut self, files: &dyn Files, settings: &Settings) -> Self {
        let own = self.file.iter().map(|file| identity(files, file).into());
        self.passed = self.passed.iter().cloned().chain(own).collect();
        self.next = settings.next.as_ref().map(|next| self.folder.join(&**next));
        if settings.holds_next() {
            self.packed = settings.packed_run.clone();
        } else {
            self.next.take_if(|next| {
                let next = identity(files, next);
                self.passed.iter().any(|file| **file == next)
            });
        }
        self
    }

    /// Whether the run has a floor below this one.
    pub fn leads_on(&self) -> bool {
        self.depth < self.depths.1 || self.next.is_some()
    }

    /// The file that the level after its own is read from.
    pub fn next_file(&self) -> Option<&Path> {
        self.next.as_deref().filter(|_| self.packed.is_empty())
    }

    /// The place of the first floor of the level after its own, which has these settings.
    pub fn of_next(&self, files: &dyn Files, settings: &Settings) -> Result<Self, Error> {
        let first = self.depths.1 + 1;
        let last = self.depths.1 + settings.floors.unwrap_or(1);
        let folder = self.next_file().map_or(&*self.folder, store::folder_of);
        let place = Self {
            file: self.next.clone(),
            folder: folder.to_owned(),
            is_packed: !self.packed.is_empty(),
            depth: first,
            depths: (first, last),
            next: None,
            packed: List::default(),
            passed: self.passed.clone(),
            held: self.held.clone(),
        };
        if last <= MAX_DEPTH {
            return Ok(place.leading_on(files, settings));
        }
        let (culprit, field) = if first > MAX_DEPTH {
            (self, "next")
        } else {
            (&place, "floors")
        };
        let cause = format!(
            "a run has at most 1,000 floors, and this `{field}` takes it to {}",
            number(last)
        );
        Err(culprit.refusal(files, Fault::of_field(field, cause)))
    }

    /// The first floor of the level after its own, if the run has one.
    pub fn next_level(&self, files: &dyn Files) -> Result<Option<RunFloor>, Error> {
        let Some(next) = &self.next else {
            return Ok(None);
        };
        let level = self.read_next(files, next)?;
        let place = self.of_next(files, &level.settings)?;
        RunFloor::at(files, &level, place).map(Some)
    }

    fn read_next(&self, files: &dyn Files, next: &Path) -> Result<Level, Error> {
        let Some(packed) = self.packed.get(0) else {
            // A file that is not there is the fault of the level that names it.
            if !files.is_file(next)
                && let Err(error) = store::read_plain_file(files, next)
            {
                let cause = format!("the next floor: {}", error.in_file(next));
                return Err(self.refusal(files, Fault::of_field("next", cause)));
            }
            return Level::load_among(files, next, &self.held);
        };
        let mut level: Level = packed.lines.join("\n").parse().map_err(|error| {
            let cause = format!("in the packed level {}: {error}", quoted(&packed.file));
            self.refusal(files, Fault::of_field("packed_run", cause))
        })?;
        level.settings.packed_run = self.packed.clone();
        level.settings.packed_run.splice(0..1, &[]);
        Ok(level)
    }

    /// A fault of its level, with the file and, if that can be found, the line.
    fn refusal(&self, files: &dyn Files, fault: Fault) -> Error {
        match &self.file {
            Some(file) if self.is_packed => Error::new(fault.cause).in_file(file),
            Some(file) => fault.in_file(files, file),
            None => Error::new(fault.cause),
        }
    }
}

/// What two paths have in common if they lead to one file, which may lie in a zip.
fn identity(files: &dyn Files, file: &Path) -> PathBuf {
    let in_zip = store::archive_of(files, file).and_then(|archive| {
        let name = store::inside(file.strip_prefix(archive).ok()?)?;
        Some(files.resolved(archive).join(name))
    });
    in_zip.unwrap_or_else(|| files.resolved(file))
}

impl RunFloor {
    /// A level that begins a run, at the depth that it has. Its paths lead from `folder`.
    pub fn first(files: &dyn Files, level: Level, file: Option<&Path>, folder: &Path) -> Self {
        Self {
            place: RunPlace::first(files, &level.settings, file, folder),
            level,
        }
    }

    /// Makes its run take these levels and kits in place of their files.
    pub fn holding(mut self, held: HeldLevels) -> Self {
        self.place.held = held;
        self
    }

    fn at(files: &dyn Files, level: &Level, place: RunPlace) -> Result<Self, Error> {
        let level = level.at_depth(place.depth);
        match level.check_depth() {
            Ok(()) => Ok(Self { level, place }),
            Err(fault) => Err(place.refusal(files, fault)),
        }
    }

    /// The first floor of the later level that serves a depth, if there is one that says so by its `first_depth`. Without
    /// that, its own level may well lie in the middle of a run, and serve the depth itself.
    pub fn later_level_for(&self, files: &dyn Files, depth: u32) -> Result<Option<Self>, Error> {
        let mut serving: Option<Self> = None;
        loop {
            let earlier = serving.as_ref().unwrap_or(self);
            let settings = &earlier.level.settings;
            if settings.floors.is_none() || depth <= earlier.place.depths.1 {
                return Ok(serving);
            }
            let below = settings.first_depth + 1..=depth;
            match earlier.place.next_level(files)? {
                Some(next) if below.contains(&next.level.settings.first_depth) => {
                    serving = Some(next)
                }
                _ => return Ok(serving),
            }
        }
    }

    /// The floor that its exit leads to, or None at the end of the run.
    pub fn below(&self, files: &dyn Files) -> Result<Option<Self>, Error> {
        let mut place = self.place.clone();
        if place.depth == place.depths.1 {
            return place.next_level(files);
        }
        place.depth += 1;
        Self::at(files, &self.level, place).map(Some)
    }
}

impl Run {
    /// Reads all the levels after a floor's.
    pub fn from_floor(files: &dyn Files, first: RunFloor) -> Result<Self, Error> {
        let mut floors = vec![first];
        while let Some(below) = floors[floors.len() - 1].below(files)? {
            floors.push(below);
        }
        Ok(Self(floors))
    }

    /// For work that takes either a whole run or one floor of it.
    pub fn of_only(floor: RunFloor) -> Self {
        Self(vec![floor])
    }

    pub fn floors(&self) -> &[RunFloor] {
        &self.0
    }

    /// Its floors, with those that one level serves together.
    pub fn by_level(&self) -> impl Iterator<Item = &[RunFloor]> {
        self.0
            .chunk_by(|one, other| one.place.depths == other.place.depths)
    }

    /// Gives every floor the same decor seed, in place of its own level's.
    pub fn set_decor_seed(&mut self, seed: u32) {
        for floor in &mut self.0 {
            floor.level.settings.looks.decor.seed = seed;
        }
    }
}
