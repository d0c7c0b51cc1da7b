//! Metrics, warnings, seed sweeps and explanations. Nothing here changes a level or a layout.

mod broken;
mod census;
mod compare;
mod evidence;
mod explain;
mod heat;
mod hemmed;
mod hints;
mod keep;
mod links;
mod lost;
mod path;
mod progression;
mod reach;
mod report;
mod room_graph;
mod shares;
mod sweep;
mod timeline;
mod warnings;

pub use census::{Census, Usage};
pub use compare::Difference;
pub use evidence::Evidence;
pub use explain::explain;
pub use heat::Heat;
pub use keep::Kept;
pub use progression::Stages;
pub use report::{Checks, Metrics, Report};
pub use shares::PrefabShares;
pub use sweep::{Ranking, SeedRange, sweep};
pub use timeline::{CellState, Moment, Stage, Timeline};
pub use warnings::{Notice, Warning};

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_links;
