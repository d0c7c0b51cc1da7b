//! What every kind of layer that lies on the paint can do, so that no edit of a map needs to know the kinds.

use crate::grid::{Area, Mapping, Region, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Ground,
    /// Which kind of cell an artist's tiles were drawn for.
    DrawnFor,
    /// All the layers of tiles.
    Tiles,
    /// A prefab's sockets, and the cells that it leaves to chance, while the prefab is being painted. No rule reads them.
    Signs,
}

impl LayerKind {
    /// Whether it is only drawn, and has no bearing on what grows.
    pub fn is_art(self) -> bool {
        matches!(self, LayerKind::DrawnFor | LayerKind::Tiles)
    }
}

/// A layer has no size of its own. Its cells are counted from the top left of the paint that it lies on.
pub trait Layer {
    /// The rectangle round the cells that have something on them.
    fn bounds(&self) -> Area;

    /// Whether all that it has lies on a map of this size.
    fn fits(&self, size: Size) -> bool;

    fn clear(&mut self, region: &Region);

    /// Keeps what lies in `area`, whose top left becomes the layer's own.
    fn reframe(&mut self, area: Area);

    /// Makes a region the same as the part of another layer that `mapping` takes there.
    fn copy_from(&mut self, source: &Self, mapping: Mapping, landing: &Region)
    where
        Self: Sized;
}
