//! A room's shape, turned one way and put in one place on the map.

use super::figure::Body;
use super::geometry::{minus, plus, shifted};
use super::tiles::FigureTile;
use crate::grid::{Area, Cell};

#[derive(Clone, Copy)]
pub struct PlacedBody<'a> {
    pub body: &'a Body,
    pub choice: usize,
    pub turn: u8,
    pub corner: Cell,
}

impl PlacedBody<'_> {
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
