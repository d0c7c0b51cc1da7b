//! Writes the floors of a seed, each to a file of its own. The command line and the editor both export through this.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::sources::protect_later_levels;
use super::{ExportSettings, Exporter};
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::analysis::PreparedRun;
use hedgerow_core::level::Run;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Guard};

/// What stand for the seed and the depth in the name of an export.
pub const SEED_MARK: &str = "{seed}";
pub const DEPTH_MARK: &str = "{depth}";

/// A path with a seed and a depth in the places of their marks.
pub fn path_for_floor(path: &Path, seed: u32, depth: u32) -> PathBuf {
    let Some(text) = path.to_str() else {
        return path.to_owned();
    };
    text.replace(SEED_MARK, &seed.to_string())
        .replace(DEPTH_MARK, &depth.to_string())
        .into()
}

/// What is to be exported of each seed, and how.
pub struct RunOrder<'a> {
    pub run: &'a Run,
    /// Whether each export is to name the next one. Otherwise it names what its level names.
    pub is_whole: bool,
    pub settings: ExportSettings,
    /// It takes the place of every level's own theme.
    pub theme: Option<ThemeSource>,
    /// It may hold the marks of the seed and the depth.
    pub path: &'a Path,
}

pub struct RunExporter {
    files: &'static dyn Files,
    pub run: PreparedRun,
    is_whole: bool,
    path: PathBuf,
    /// One for each level, with the number of floors that the level serves.
    exporters: Vec<(Exporter, usize)>,
}

/// One floor of one seed, grown and ready to be written.
pub struct FloorExport<'a> {
    /// Its place among the run's floors.
    pub floor: usize,
    pub exporter: &'a Exporter,
    pub snapshot: Snapshot,
    pub path: PathBuf,
}

impl RunExporter {
    /// `guard` has the files that the first level was read from.
    pub fn new(
        files: &'static dyn Files,
        order: RunOrder,
        mut guard: Guard,
    ) -> Result<Self, Error> {
        protect_later_levels(files, &mut guard, order.run);
        let mut exporters = Vec::new();
        for floors in order.run.by_level() {
            let (level, folder) = (&floors[0].level, &floors[0].place.folder);
            let own_theme = || ThemeSource::named(&level.settings.looks.theme, folder);
            let theme = order.theme.clone().unwrap_or_else(own_theme);
            let exporter =
                Exporter::new(files, level, order.settings, &theme, folder, guard.clone())?;
            exporters.push((exporter, floors.len()));
        }
        Ok(Self {
            files,
            run: PreparedRun::of(order.run),
            is_whole: order.is_whole,
            path: order.path.to_owned(),
            exporters,
        })
    }

    /// For each level that has them, a clause that names the pictures which come from outside its folder.
    pub fn outside_notes(&self) -> Vec<String> {
        let exporters = self.exporters.iter();
        let mut notes =
            Vec::from_iter(exporters.filter_map(|(exporter, _)| exporter.outside_note()));
        notes.dedup();
        notes
    }

    /// How many files it has written beside the maps of so many seeds.
    pub fn files_beside(&self, seeds: usize) -> usize {
        // The levels of a run mostly share their pictures.
        let mut shared = BTreeSet::new();
        let mut of_single_maps = 0;
        for (exporter, floors) in &self.exporters {
            let (for_all, for_each) = exporter.files_beside();
            shared.extend(for_all);
            of_single_maps += for_each * seeds * floors;
        }
        shared.len() + of_single_maps
    }

    /// Grows the floors of a seed, one at a time.
    pub fn floors(&self, seed: u32) -> impl Iterator<Item = FloorExport<'_>> {
        let floors = self.run.floors();
        let path_of = move |floor: usize| {
            Some(path_for_floor(
                &self.path,
                seed,
                floors.get(floor)?.level.depth(),
            ))
        };
        let exporters = self.exporters.iter();
        let exporters =
            exporters.flat_map(|(exporter, floors)| std::iter::repeat_n(exporter, *floors));
        exporters.enumerate().filter_map(move |(floor, exporter)| {
            let path = path_of(floor)?;
            let mut snapshot = Snapshot::of(&floors[floor].report(seed));
            if self.is_whole {
                let way_to =
                    |next: PathBuf| store::relative(self.files, &next, store::folder_of(&path));
                snapshot.next = path_of(floor + 1).map(|next| way_to(next).into());
            }
            Some(FloorExport {
                floor,
                exporter,
                snapshot,
                path,
            })
        })
    }
}
