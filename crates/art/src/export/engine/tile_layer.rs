//! The layers of tiles in a map for an engine.

use super::super::CELLS_LAYER;
use crate::scene::Layer;

/// Which of a layer's tiles go together: those on one grid, that lie over as many others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plane {
    pub depth: u8,
    /// How many half cells its grid is moved on each axis. No layer is larger than the map, so what lies across the cells'
    /// edges has 1, and what lies across the map's top or left edge has -1.
    pub shift: (i32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileLayer {
    pub(super) family: &'static str,
    /// How many of its family lie under it.
    pub(super) place: usize,
    /// None for the hidden layer of the cells' kinds.
    pub drawn: Option<Layer>,
    pub plane: Plane,
    /// Its place among the layers of a map with the user's own tiles, which say all else of it.
    pub(super) of_user: Option<usize>,
}

impl TileLayer {
    pub const CELLS: Self = Self::new(CELLS_LAYER, None);

    pub(super) const fn new(family: &'static str, drawn: Option<Layer>) -> Self {
        Self {
            family,
            place: 0,
            drawn,
            plane: Plane {
                depth: 0,
                shift: (0, 0),
            },
            of_user: None,
        }
    }

    pub(super) fn of_user(place: usize) -> Self {
        Self {
            of_user: Some(place),
            ..Self::new("", Some(Layer::Tiles))
        }
    }

    pub(super) fn name(self) -> String {
        match self.place {
            0 => self.family.to_owned(),
            place => format!("{}_{}", self.family, place + 1),
        }
    }

    /// Whether it has art, which the layer of the cells has not.
    pub fn is_drawn(self) -> bool {
        self.drawn.is_some()
    }
}
