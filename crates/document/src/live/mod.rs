//! Keeps what is derived from a level up to date, without ever keeping the editor waiting.
//!
//! Nothing here is told about edits. On each frame the editor says what it wants to see, by the input that it is made
//! from, and gets the newest result that there is. [`Workers`] run the work, [`Latest`] keeps a result with its input,
//! and the other modules apply that to layouts, sweeps, themes and pictures.

mod chunks;
mod derived;
mod edited_rules;
mod latest;
mod rule_uses;
mod runs;
mod survey;
mod surveys;
mod themes;
mod thumbnails;
mod watcher;
mod workers;

pub use chunks::{Chunks, NewTiles, Subject};
pub use derived::{Derived, Live};
pub use edited_rules::{EditedRules, OpenRules};
pub use latest::Latest;
pub use rule_uses::{FoundGap, FoundGaps, GapSurvey, RuleUses, RuledMap, ThemeKey};
pub use runs::{FloorFigures, LoadedRun, Profile, RunProfile};
pub use surveys::{
    CheckSurvey, FailingSeeds, FoundSeeds, HeatMap, HeatRequest, OtherFloors, SeedRow, SeedSearch,
    Trial,
};
pub use themes::Themes;
pub use thumbnails::{Seeds, Thumbnails};
pub use watcher::FileWatcher;
pub(crate) use watcher::TIME_TO_FINISH_WRITING;
pub(crate) use workers::locked;
pub use workers::{Job, Task, Workers};

#[cfg(test)]
mod tests;
