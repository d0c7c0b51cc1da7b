//! A theme's `rules.ron`, which has a rule a line.

mod read;
mod signs;
mod variant;
mod write;

pub use read::RULES_FILE;
