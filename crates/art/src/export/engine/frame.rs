//! One frame of an animated tile, as Tiled has it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
pub struct Frame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: u32,
}
