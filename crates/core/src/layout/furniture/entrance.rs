//! The ways into a room, which furniture must keep clear.

use crate::grid::{Area, Side};

/// A door of a room, or the mouth of a tunnel.
#[derive(Clone, Copy)]
pub struct Entrance {
    /// The room's cells along it.
    pub threshold: Area,
    pub inwards: Side,
}

impl Entrance {
    pub fn width(self) -> i32 {
        self.threshold.width().max(self.threshold.height())
    }

    /// The cells inside it, to a depth.
    pub fn inside(self, depth: i32) -> Area {
        let (dx, dy) = self.inwards.delta();
        let last = self
            .threshold
            .origin()
            .moved(dx * (depth - 1), dy * (depth - 1));
        self.threshold.union(Area::of(last))
    }
}
