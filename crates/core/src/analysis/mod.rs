//! Metrics, warnings and explanations. Nothing here changes a level or a layout.

mod broken;
mod choices;
mod dangling;
mod evidence;
mod explain;
mod graph_shape;
mod heat;
mod hemmed;
mod hints;
mod keep;
mod kept_plan;
mod links;
mod lost;
mod measuring;
mod missing;
mod notices;
mod path;
mod plan_words;
mod prepared_run;
mod progression;
mod reach;
mod report;
mod room_count;
mod room_graph;
mod shares;
mod spelling;
mod standings;
mod thick_walls;
mod timeline;
mod touch_ups;
mod verdict;
mod warnings;

pub use choices::describe_choice;
pub use evidence::Evidence;
pub use explain::{Explanation, Line, explain};
pub use graph_shape::GraphShape;
pub use heat::Heat;
pub use keep::Kept;
pub use prepared_run::{MOST_PREPARED_CELLS, PreparedRun, ReadyFloor};
pub use progression::Stages;
pub use report::{Metrics, Report};
pub use room_count::RoomCount;
pub use shares::PrefabShares;
pub use spelling::Spelling;
pub use standings::standings;
pub use timeline::{CellState, GraphSoFar, Moment, PlanStep, Stage, Timeline};
pub use touch_ups::{TouchUpSummary, seeds_of_touch_ups};
pub use verdict::may_fail;
pub use verdict::{Checks, SeedVerdict};
pub use warnings::{Notice, Warning};

#[cfg(test)]
mod tests;
