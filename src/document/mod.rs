//! Edits, history, tools as gestures over cells, saving and recovery.

mod change;
mod clip;
mod dice;
pub mod edits;
mod figures;
mod history;
mod mapping;
mod region;
mod templates;
mod tools;

pub use crate::grid::Turn;
pub use clip::Clip;
pub use dice::Dice;
pub use figures::{Figure, Mirror};
pub use history::{Document, How};
pub use region::Region;
pub use templates::{SAMPLES, Template, sample};
pub use tools::{Bench, Desk, Handle, Picked, Press, Spot, Tool, handles, nearest_border};

pub use tools::{Bench as ToolContext, Desk as Tools};
pub fn losses(_: &crate::Level, _: &crate::Level) -> Option<String> {
    None
}
impl Tools {
    pub fn take_settings_from(&mut self, _: &Tools) {}
}
#[cfg(test)]
pub mod tests;
