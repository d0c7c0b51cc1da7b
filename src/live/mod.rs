//! Keeps what is derived from a level up to date, without ever keeping the editor waiting.

mod chunks;
mod derived;
mod latest;
mod surveys;
mod task;
mod themes;
mod thumbnails;
mod watch;

pub use chunks::{Chunks, Subject};
pub use derived::{Derived, Live};
pub use latest::Latest;
pub use surveys::{CheckSurvey, Found, HeatMap, Row, Search};
pub use task::{Crew, Job, Task, discard};
pub use themes::Themes;
pub use thumbnails::{Seeds, Thumbnails};
pub use watch::Watched;

#[cfg(test)]
mod tests;
