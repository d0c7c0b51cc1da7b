//! Edits, history, tools as gestures over cells, saving and recovery.

mod change;
mod clip;
mod dice;
pub mod edits;
mod figures;
mod history;
mod home;
mod mapping;
mod recovery;
mod region;
mod templates;
mod tools;

pub use crate::grid::Turn;
pub use clip::Clip;
pub use dice::Dice;
pub use figures::{Figure, Mirror};
pub use history::{Document, How};
pub use home::{Fingerprint, Home, Loaded, SaveFailure};
pub use recovery::{Orphan, Recovery};
pub use region::Region;
pub use templates::{SAMPLES, Template, sample};
pub use tools::{Bench, Desk, Handle, Picked, Press, Spot, Tool, handles, nearest_border};

#[cfg(test)]
pub mod tests;
