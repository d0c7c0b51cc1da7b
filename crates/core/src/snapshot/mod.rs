//! One seed of a level, with its name and looks: what exports hold and play loads. It needs no generator.

mod settling;
mod to_level;

use std::sync::Arc;

use crate::analysis::{Metrics, Notice, Report, standings};
use crate::layout::{Layout, PlacedRoom, Standing};
use crate::level::{Looks, Text};
pub use settling::Settler;
pub use to_level::restore_rooms;

#[derive(Clone)]
pub struct Snapshot {
    pub name: Text,
    /// The seed of the run, as it is before any depth is mixed in.
    pub seed: u32,
    pub depth: u32,
    pub looks: Looks,
    /// The level file after this one, as the level names it. In the export of a run, it is the next export.
    pub next: Option<Text>,
    pub layout: Arc<Layout>,
    /// The standing of each listed room.
    pub standings: Arc<[Standing]>,
    pub metrics: Metrics,
    pub warnings: Vec<Notice>,
}

impl Snapshot {
    pub fn of(report: &Report) -> Self {
        let generated = &report.generated;
        Self {
            name: generated.level.settings.name.clone(),
            seed: generated.seed,
            depth: generated.level.depth(),
            standings: standings(&generated.layout).into(),
            looks: generated.level.settings.looks.clone(),
            next: generated.level.settings.next.clone(),
            layout: generated.layout.clone(),
            metrics: report.metrics,
            warnings: report.notices().collect(),
        }
    }

    /// A hall has no hops, and is not on the main path.
    pub fn standing(&self, room: PlacedRoom) -> Standing {
        self.standings
            .get(room.index())
            .copied()
            .unwrap_or_default()
    }
}
