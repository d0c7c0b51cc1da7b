//! One seed of a level, with its name and looks: what exports hold and play loads. It needs no generator.

mod settling;
mod to_level;

use std::sync::Arc;

use crate::analysis::{Metrics, Notice, Report};
use crate::layout::Layout;
use crate::level::{Looks, Text};
pub use settling::Settler;
pub use to_level::restore_rooms;

#[derive(Clone)]
pub struct Snapshot {
    pub name: Text,
    pub seed: u32,
    pub looks: Looks,
    /// The level file that the exit leads to, as the level names it.
    pub next: Option<Text>,
    pub layout: Arc<Layout>,
    pub metrics: Metrics,
    pub warnings: Vec<Notice>,
}

impl Snapshot {
    pub fn of(report: &Report) -> Self {
        let generated = &report.generated;
        Self {
            name: generated.level.settings.name.clone(),
            seed: generated.seed,
            looks: generated.level.settings.looks.clone(),
            next: generated.level.settings.next.clone(),
            layout: generated.layout.clone(),
            metrics: report.metrics,
            warnings: report.notices().collect(),
        }
    }
}
