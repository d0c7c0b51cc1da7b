//! Where a level is exported to, in what format, and on which seeds.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::sweep::SeedRange;
use hedgerow_core::level::Level;
use hedgerow_formats::{ExportFormat, ExportSettings, TileMode, path_for_seed};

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
    pub(super) fn settings(&self) -> ExportSettings {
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
