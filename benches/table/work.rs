//! The pieces of work that several groups of rows measure.

use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;

/// Grows a level on its own seed and finds all its metrics and warnings. Returns how many warnings there are.
pub fn measure(level: &Level) -> usize {
    Snapshot::of(&Report::of(level.grown())).warnings.len()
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
