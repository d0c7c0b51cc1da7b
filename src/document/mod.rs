//! Edits, history, tools as gestures over cells, saving and recovery.

mod change;
mod clip;
mod dice;
pub mod edits;
mod figures;
mod history;
mod losses;
mod mapping;
mod region;
mod templates;
mod tools;

pub use crate::grid::Turn;
pub use clip::Clip;
pub use dice::Dice;
pub use figures::{Figure, Mirror};
pub use history::{Document, How};
pub use losses::losses;
pub use region::Region;
pub use templates::{SAMPLES, Template, sample};
pub use tools::{Handle, Picked, Press, Spot, Tool, ToolContext, Tools, handles, nearest_border};

#[cfg(test)]
pub mod tests;
