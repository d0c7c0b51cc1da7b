//! One sprite at its place.

use crate::theme::Sprite;
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::level::GroundIndex;

/// A sprite on the quarter grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub sprite: Sprite,
    pub variant: u8,
    /// Its top left, counted in quarters.
    pub at: (i32, i32),
    /// If it is a piece of a ground, which then has the shape of `sprite`.
    pub ground: Option<GroundIndex>,
    /// If it is a whole tile of a terrain, its place among the theme's drawings. That is drawn instead of `sprite`.
    pub tile: Option<usize>,
}

impl Stamp {
    /// `dx` and `dy` count quarters from the top left of the cell.
    pub(super) fn on(cell: Cell, (dx, dy): (i32, i32), sprite: Sprite, variant: u8) -> Self {
        Self {
            sprite,
            variant,
            at: (2 * cell.x + dx, 2 * cell.y + dy),
            ground: None,
            tile: None,
        }
    }

    pub(super) fn across(edge: Edge, sprite: Sprite, variant: u8) -> Self {
        Self::on(edge.cell, edge.side().delta(), sprite, variant)
    }
}
