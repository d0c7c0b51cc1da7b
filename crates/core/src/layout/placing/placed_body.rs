//! A room's shape, turned one way and put in one place on the map.

use super::figure::Body;
use super::geometry::{minus, plus, shifted};
use super::tiles::FigureTile;
use crate::grid::{Area, Cell};

#[derive(Clone, Copy)]
pub struct PlacedBody<'a> {
    pub body: &'a Body,
    /// The index of the shape among the room's choices.
    pub choice: usize,
    pub turn: u8,
    /// The cell of the map on which the body's top left lies.
    pub corner: Cell,
}

impl PlacedBody<'_> {
    /// Moves an area that is counted from the body's top left onto the map.
    #[inline]
    pub fn on_map(&self, area: Area) -> Area {
        shifted(area, self.corner)
    }

    pub fn bounds(&self) -> Area {
        self.on_map(self.body.bounds)
    }

    pub fn centre(&self) -> Cell {
        plus(self.body.bounds.centre(), self.corner)
    }

    /// The body's tile on a cell of the map.
    pub fn tile(&self, cell: Cell) -> FigureTile {
        self.body.tiles.get(minus(cell, self.corner))
    }

    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        self.body.floor.cells(self.corner)
    }

    pub fn has_floor_in(&self, area: Area) -> bool {
        self.body
            .floor_bits
            .has_any(shifted(area, minus(Cell::default(), self.corner)))
    }
}
