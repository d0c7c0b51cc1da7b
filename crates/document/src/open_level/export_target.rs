//! Where a level is exported to, in what format, and on which seeds.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::rebased;
use super::open_run::OpenRun;
use crate::sweep::SeedRange;
use hedgerow_core::level::{Level, Run};
use hedgerow_core::store::{self, Error, Files};
use hedgerow_formats::{ExportFormat, ExportSettings, TileMode, path_for_floor};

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
    /// Whether every floor of the run is written, and not just the one in view.
    #[serde(default)]
    pub run: bool,
    /// Whether the seeds that fail are left out.
    #[serde(default)]
    pub passing: bool,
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
    /// The most files of one export.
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
    pub(super) fn settings(&self) -> ExportSettings {
        ExportSettings {
            format: self.format,
            cell_px: Some(self.cell_px),
            tiles: self.tiles,
            markers: self.markers,
            expand: self.expand,
        }
    }

    /// The floors that are written of each seed.
    pub fn floors(&self, files: &dyn Files, open: &OpenRun) -> Result<Run, Error> {
        if self.run {
            return open.whole(files);
        }
        let OpenRun { level, file, .. } = open;
        let mut floor = open.floor(files);
        if let Some(path) = &file.path {
            // An export names the next floor as the level's file does.
            let saved = rebased(files, level, &file.base, store::folder_of(path));
            floor.level.settings.next = saved.settings.next;
        }
        Ok(Run::of_only(floor))
    }

    /// The files that it may write.
    pub fn files<'a>(
        &'a self,
        level: &Level,
        run: &'a Run,
    ) -> impl Iterator<Item = PathBuf> + use<'a> {
        self.seeds.seeds(level).into_iter().flat_map(move |seed| {
            let depths = run.floors().iter().map(|floor| floor.level.depth());
            depths.map(move |depth| path_for_floor(Path::new(&self.path), seed, depth))
        })
    }
}
