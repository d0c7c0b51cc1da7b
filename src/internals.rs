//! What the benchmarks and the fuzz targets reach into. No part of it is promised.

use crate::analysis::{Checks, Report};
use crate::baked::Baked;
#[cfg(feature = "app")]
pub use crate::editor::probe::{Probe, paint_strokes};
#[cfg(feature = "app")]
pub use crate::preview::PreviewProbe;
use crate::{Layout, Level};

/// A function for each fuzz target.
pub mod fuzz {
    pub use crate::fuzzing::*;
}

/// Grows a level on its own seed and finds all its metrics and warnings. Returns how many warnings there are.
pub fn measure(level: &Level) -> usize {
    Baked::of(&Report::of(level.grown())).warnings.len()
}

/// The length of each of a level's links, or None if it was not made.
pub fn link_lengths(layout: &Layout) -> Vec<Option<u32>> {
    layout.links().iter().map(|link| link.length).collect()
}

/// Grows a level on its own seed. The function that is returned measures that layout anew, and gives the value of each
/// of the level's checks.
pub fn judge(level: &Level) -> impl Fn() -> Vec<Option<u32>> + use<> {
    let generated = level.grown();
    let checks = Checks::of(level);
    move || {
        let report = Report::of(generated.clone());
        let measures = checks.0.iter().map(|check| &check.measure);
        measures.map(|measure| report.measure(measure)).collect()
    }
}
