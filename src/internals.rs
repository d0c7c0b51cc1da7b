//! What the benchmarks and the fuzz targets reach into. No part of it is promised.

use crate::Level;
use crate::analysis::Report;
use crate::baked::Baked;
#[cfg(feature = "app")]
pub use crate::editor::probe::{Probe, paint_strokes};
#[cfg(feature = "app")]
pub use crate::preview::Walk;

/// A function for each fuzz target.
pub mod fuzz {
    pub use crate::fuzzing::*;
}

/// Grows a level on its own seed and finds all its metrics and warnings. Returns how many warnings there are.
pub fn measure(level: &Level) -> usize {
    Baked::of(&Report::of(level.grown())).warnings.len()
}
