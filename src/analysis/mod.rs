//! Metrics, warnings, seed sweeps and explanations. Nothing here changes a level or a layout.

mod broken;
#[cfg(feature = "_formats")]
mod census;
#[cfg(feature = "_formats")]
mod compare;
#[cfg(feature = "_formats")]
mod evidence;
#[cfg(feature = "_formats")]
mod explain;
#[cfg(feature = "_formats")]
mod heat;
mod hemmed;
#[cfg(feature = "_formats")]
mod hints;
#[cfg(feature = "_formats")]
mod keep;
mod links;
mod lost;
mod missing;
mod path;
mod progression;
mod reach;
mod report;
#[cfg(feature = "_formats")]
mod room_count;
mod room_graph;
#[cfg(feature = "_formats")]
mod shares;
#[cfg(feature = "_formats")]
mod spelling;
#[cfg(feature = "_formats")]
mod sweep;
#[cfg(feature = "_formats")]
mod timeline;
mod verdict;
mod warnings;

#[cfg(feature = "_formats")]
pub use census::{Census, Usage};
#[cfg(feature = "_formats")]
pub use compare::Difference;
#[cfg(feature = "_formats")]
pub use evidence::Evidence;
#[cfg(feature = "_formats")]
pub use explain::explain;
#[cfg(feature = "_formats")]
pub use heat::Heat;
#[cfg(feature = "_formats")]
pub use keep::Kept;
#[cfg(feature = "_formats")]
pub use progression::Stages;
pub use report::{Metrics, Report};
#[cfg(feature = "_formats")]
pub use room_count::RoomCount;
#[cfg(feature = "_formats")]
pub use shares::PrefabShares;
#[cfg(feature = "_formats")]
pub use spelling::Spelling;
#[cfg(feature = "_formats")]
pub use sweep::{Ranking, SeedRange, sweep};
#[cfg(feature = "_formats")]
pub use timeline::{CellState, Moment, Stage, Timeline};
#[cfg(feature = "_formats")]
pub use verdict::may_fail;
pub use verdict::{Checks, SeedVerdict};
pub use warnings::{Notice, Warning};

#[cfg(test)]
mod tests;
