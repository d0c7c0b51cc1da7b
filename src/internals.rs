//! What the benchmarks reach into. No part of it is promised.

pub use crate::desktop::Disk;
pub use crate::editor::probe::{Probe, paint_strokes};
pub use crate::preview::PreviewProbe;
