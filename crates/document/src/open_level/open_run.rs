//! The run that an open level is part of, as the editor has it.
//!
//! Its other levels and their kits are taken from their tabs, saved or not, so every floor is what the user sees. A level
//! does not name the one before it, so one that begins further down is traced back through the tabs and its own folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{LevelFile, rebased};
use crate::live::{Latest, LoadedRun, Workers};
use hedgerow_core::level::{HeldLevels, Level, Run, RunFloor};
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_formats::protect_sources;

#[derive(Clone, PartialEq)]
pub struct OpenRun {
    pub level: Level,
    pub file: LevelFile,
    /// The levels and kits in the other tabs.
    pub others: HeldLevels,
}

impl OpenRun {
    /// The floor in view, from which play goes down.
    pub fn floor(&self, files: &dyn Files) -> RunFloor {
        let (file, base) = (self.file.known_as(), &self.file.base);
        RunFloor::first(files, self.level.clone(), file, base).holding(self.others.clone())
    }

    /// The first floor of the whole run, on the open level's seed.
    pub(super) fn first_floor(&self, files: &dyn Files) -> Result<RunFloor, Error> {
        let Some(mut file) = self.earlier_file(files) else {
            let level = self.level.at_first_depth();
            return Ok(Self {
                level,
                ..self.clone()
            }
            .floor(files));
        };
        let own = self.file.path.as_deref().map(|path| {
            let level = rebased(files, &self.level, &self.file.base, store::folder_of(path));
            (files.resolved(path), level)
        });
        let held: HeldLevels = self.others.iter().cloned().chain(own).collect();
        loop {
            let level = Level::load_among(files, &file, &held)?;
            match file_before(files, &file, &level, &held) {
                Some(earlier) => file = earlier,
                None => {
                    let level = level.with_seed(self.level.seed()).at_first_depth();
                    let first = RunFloor::first(files, level, Some(&file), store::folder_of(&file));
                    return Ok(first.holding(held));
                }
            }
        }
    }

    pub(super) fn whole(&self, files: &dyn Files) -> Result<Run, Error> {
        Run::from_floor(files, self.first_floor(files)?)
    }

    /// The file of the level that leads to the open one.
    pub(super) fn earlier_file(&self, files: &dyn Files) -> Option<PathBuf> {
        file_before(files, self.file.path.as_deref()?, &self.level, &self.others)
    }

    /// Whether the open level serves a floor of its run.
    pub(super) fn serves(&self, files: &dyn Files, floor: &RunFloor) -> bool {
        let is_own = |file: &Path| self.file.is_known_as(files, file);
        !floor.place.is_packed && floor.place.file.as_deref().is_none_or(is_own)
    }

    /// Protects all that the open level is made from, and the first level of its run if that is another.
    pub(super) fn guard(&self, files: &dyn Files, first: &RunFloor) -> Guard {
        let mut guard = self.file.guard(files, &self.level);
        if !self.serves(files, first) {
            guard.protect(&first.place.file, "the first floor of the run");
            protect_sources(files, &mut guard, &first.level, &first.place.folder);
        }
        guard
    }
}

/// An open level's run with its art, read by a worker. Files are read again once this has been cleared.
#[derive(Default)]
pub struct LiveRun(Latest<OpenRun, Result<Arc<LoadedRun>, Error>>);

impl LiveRun {
    /// The newest run that there is, which may be an edit old.
    pub fn want(
        &mut self,
        workers: &Workers,
        mut open: OpenRun,
    ) -> Option<Result<Arc<LoadedRun>, Error>> {
        // Another seed or depth reads no file again.
        open.level = open.level.with_seed(0).at_first_depth();
        let files = workers.files();
        let reads_nothing = !open.level.settings.has_other_levels();
        self.0
            .want_soon(workers, open, reads_nothing, move |open, _| {
                let with_art = |run| LoadedRun::of(files, run, |floor| open.serves(files, floor));
                Some(open.whole(files).and_then(with_art).map(Arc::new))
            });
        Some(self.0.newest()?.1.clone())
    }

    pub fn clear(&mut self) {
        self.0.restart();
    }
}

/// What to tell the user of a run whose upper floors were not found.
pub(super) fn note_on_start(first: &RunFloor) -> Option<String> {
    let depth = first.level.depth();
    (depth > 1).then(|| {
        format!("It begins at depth {depth}. To have the floors above too, open the level that leads there.")
    })
}

/// The one level, held or beside `file`, that begins further up and leads to the level in `file`.
fn file_before(
    files: &dyn Files,
    file: &Path,
    level: &Level,
    held: &HeldLevels,
) -> Option<PathBuf> {
    let first_depth = level.settings.first_depth;
    if first_depth == 1 {
        return None;
    }
    let name = file.file_name()?.to_string_lossy();
    let leads_here = |path: &PathBuf| {
        let read = || {
            let text = store::read_plain_text(files, path).ok()?;
            // Most files can be passed over without being parsed.
            text.contains(&*name)
                .then(|| Level::parse_unresolved(&text).ok())?
        };
        held.get(path).or_else(read).is_some_and(|earlier| {
            let next = earlier.settings.next.as_deref();
            let is_here = |next| files.is_same_file(&store::folder_of(path).join(next), file);
            earlier.settings.first_depth < first_depth && next.is_some_and(is_here)
        })
    };
    let open = held.iter().map(|(path, _)| path.clone());
    let mut found = BTreeSet::from_iter(open.filter(leads_here));
    if found.is_empty() {
        let beside = files.list(store::folder_of(file)).unwrap_or_default();
        let levels = beside
            .iter()
            .filter(|path| store::has_extension(path, &["ron"]));
        found.extend(levels.map(|path| files.resolved(path)).filter(leads_here));
    }
    found.pop_first().filter(|_| found.is_empty())
}
