//! A run whose floors lie in several files: going to the tab that serves a depth, and giving a floor a file of its own.

use std::path::{Path, PathBuf};

use super::{Paging, Workspace};
use crate::document::FloorSplit;
use crate::document::edits::naming::free_name;
use crate::open_level::OpenLevel;
use crate::open_level::file::rebased;
use hedgerow_core::level::{Level, Text};
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_core::words::listing;

impl OpenLevel {
    /// The file of the level after this one, unless that is packed into it.
    fn next_file(&self) -> Option<PathBuf> {
        let settings = &self.level().settings;
        let next = settings.next.as_ref().filter(|_| !settings.holds_next())?;
        Some(self.file.base.join(&**next))
    }
}

impl<V: Default> Workspace<V> {
    /// Shows the floor at a depth of the run, in the tab of the level that serves it.
    pub fn go_to_depth(&mut self, depth: u32) {
        let open = &self.active().open;
        let own = open.level().settings.own_depths();
        if own.contains(&depth) {
            self.active_mut().open.go_to_depth(depth);
        } else if depth < *own.start() {
            self.go_up_to(depth);
        } else {
            self.go_down_to(depth);
        }
    }

    fn go_up_to(&mut self, depth: u32) {
        let files = self.files();
        let open = &mut self.active_mut().open;
        let settings = &open.level().settings;
        match open.view().run().earlier_file(files) {
            Some(file) => self.page_into(file, depth),
            None => open.warn(format!(
                "This level begins at depth {}. For the floors above, open the level that leads to it.",
                settings.first_depth
            )),
        }
    }

    fn go_down_to(&mut self, depth: u32) {
        let files = self.files();
        let open = &mut self.active_mut().open;
        let settings = &open.level().settings;
        match open.next_file().filter(|file| store::exists(files, file)) {
            Some(file) => self.page_into(file, depth),
            None => {
                let last = settings.last_depth();
                let next = settings.next.clone().unwrap_or_default();
                open.warn(format!(
                    "This level ends at depth {last}. It leads to {next}, which is no file yet."
                ));
            }
        }
    }

    /// Leaves the level in view for the one in `file`, and goes on to the depth once that has its tab.
    fn page_into(&mut self, file: PathBuf, depth: u32) {
        let settings = &self.active().open.level().settings;
        self.paging = Some(Paging {
            depth,
            file: file.clone(),
            from: settings.first_depth,
            seed: settings.seed,
        });
        self.open(file);
    }

    pub(super) fn follow_paging(&mut self) {
        let open = &self.active().open;
        let is_busy = self.is_opening() || open.is_saving() || open.question.is_some();
        let Some(paging) = self.paging.take_if(|_| !is_busy) else {
            return;
        };
        if self.place_of_file(&paging.file) != Some(self.active) {
            return;
        }
        let open = &mut self.active_mut().open;
        let own = open.level().settings.own_depths();
        // A run has one seed, so the seed goes along from floor to floor, as it does within a level.
        let old_seed = open.level().seed();
        if old_seed != paging.seed {
            open.edit("Change seed", |level| level.settings.seed = paging.seed);
            open.say(format!(
                "{} now has the run's seed, {}, in place of {old_seed}.",
                open.name(),
                paging.seed
            ));
        }
        // Only a level that lies further in the same direction may lead on, or a run that leads back would be followed for ever.
        let (depth, start) = (paging.depth, *own.start());
        if depth > *own.end() && start > paging.from {
            self.go_down_to(depth);
        } else if depth < start && start < paging.from {
            self.follow_run();
            self.go_up_to(depth);
        } else if start < paging.from {
            open.go_to_depth(depth.min(*own.end()));
        } else {
            open.go_to_depth(depth.max(start));
        }
    }

    /// Lets the level in view know the other tabs, whose levels may be part of its run.
    pub(super) fn follow_run(&mut self) {
        let open = &self.active().open;
        let mut others = Vec::new();
        if open.level().settings.has_other_levels() {
            others = self.open_kits();
            others.retain(|(file, _)| !open.file.is_at(self.files(), file));
        }
        self.active_mut().open.other_levels = others.into_iter().collect();
    }

    /// Puts `floor` into the run in place of the floor in view, as a level of its own, and shows it. It saves every level
    /// that this makes or changes, and replaces no file but the level's own. `remark` is added to what is then said.
    pub fn split_off_floor(&mut self, floor: Level, remark: &str) -> Result<(), Error> {
        let files = self.files();
        let open = &mut self.active_mut().open;
        let Some(path) = open.file.path.clone() else {
            return Err(Error::new(
                "the level has no file yet; save it, and its floor's file goes beside that",
            ));
        };
        let (base, folder) = (open.file.base.clone(), store::folder_of(&path));
        let level = rebased(files, open.level(), &base, folder);
        let floor = rebased(files, &floor, &base, folder);
        let split = FloorSplit::new(&level, floor, |depth| {
            name_for_floor(files, &path, level.settings.first_depth, depth)
        });
        for (name, part) in &split.later {
            let text = open.file.comments.write(part);
            store::replace_with_bytes(files, &folder.join(&**name), Guard::NONE, text.as_bytes())?;
        }
        let first = rebased(files, &split.first, folder, &base);
        open.rework("Keep this floor", |level| *level = first);

        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        let later = split.later.iter().map(|(name, part)| told(name, part));
        let parts = listing([told(&own_name, &split.first)].into_iter().chain(later));
        let copies = if split.later.len() > 1 && level.graph.is_a_plan() {
            " The first and the last each have a copy of the plan."
        } else {
            ""
        };
        open.saving.announcement = Some(format!(
            "This floor can now be changed by itself. The run is saved as {parts}.{copies}{remark}"
        ));
        open.save();
        self.paging = Some(Paging {
            depth: level.depth(),
            file: path,
            from: 0,
            seed: level.seed(),
        });
        Ok(())
    }
}

/// A name beside a level's file that no file has: `run-3.ron` for depth 3 of `run.ron`, and `run-5.ron` for depth 5 of `run-4.ron`.
fn name_for_floor(files: &dyn Files, path: &Path, first_depth: u32, depth: u32) -> Text {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem
        .strip_suffix(&format!("-{first_depth}"))
        .unwrap_or(&stem);
    let is_taken = |stem: &str| {
        files
            .kind(&path.with_file_name(format!("{stem}.ron")))
            .is_some()
    };
    let stem = free_name(&format!("{stem}-{depth}"), "-", is_taken);
    format!("{stem}.ron").into()
}

/// A level's file and its depths, for a sentence.
fn told(name: &str, level: &Level) -> String {
    let (first, last) = (level.settings.first_depth, level.settings.last_depth());
    if first == last {
        format!("{name} (depth {first})")
    } else {
        format!("{name} (depths {first} to {last})")
    }
}
