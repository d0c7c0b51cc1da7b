//! A marker of a layout, as games see it.

use std::sync::Arc;

use crate::grid::Cell;
use crate::level::{Marker, MarkerKind};

/// A marker on a cell of a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMarker {
    pub(crate) cell: Cell,
    pub(crate) listed: Arc<Marker>,
    /// Its place in the level's list.
    pub(crate) index: usize,
}

impl PlacedMarker {
    /// The cell that it is on.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What it stands for.
    pub fn kind(&self) -> &MarkerKind {
        &self.listed.kind
    }

    /// The designer's free properties as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&str, &str)> {
        self.listed
            .props
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
