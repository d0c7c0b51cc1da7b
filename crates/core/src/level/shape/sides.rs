//! What the shapes share that fill a rectangle with a pattern of their own. Their origin is its top left.

use super::Amount;
use super::Setting;
use crate::chance::Stream;
use crate::grid::Size;
use crate::grid::{Area, Cell, Mapping};

/// A shape's width and height, of which neither is of use below `least`.
pub struct Sides<'a> {
    pub width: &'a mut Amount,
    pub height: &'a mut Amount,
    pub least: u32,
}

/// No side is longer than a map's.
fn length(cells: u32) -> i32 {
    cells.min(Size::MAX_SIDE as u32) as i32
}

pub fn draw(width: Amount, height: Amount, stream: &mut Stream) -> Size {
    let width = width.draw(stream);
    let height = height.draw(stream);
    Size::new(length(width), length(height))
}

pub fn largest(width: Amount, height: Amount) -> Size {
    Size::new(length(width.max), length(height.max))
}

pub fn handle(width: Amount, height: Amount) -> (i32, i32) {
    let size = largest(width, height);
    (size.width - 1, size.height - 1)
}

impl<'a> Sides<'a> {
    pub fn settings(self) -> Vec<Setting<'a>> {
        vec![
            Setting::length("Width", self.width, self.least),
            Setting::length("Height", self.height, self.least),
        ]
    }

    pub fn resize(self, origin: Cell, handle: Cell, map: Size) -> Cell {
        let area = Area::spanning(origin, map.area().nearest(handle));
        self.width.stretch(self.least.max(area.width() as u32));
        self.height.stretch(self.least.max(area.height() as u32));
        area.origin()
    }

    pub fn carry(self, at: Option<Cell>, mapping: Mapping) -> Option<Cell> {
        let size = largest(*self.width, *self.height);
        if mapping.turn.swaps_axes() {
            std::mem::swap(self.width, self.height);
        }
        let area = Area::sized(at?, size.width.max(1), size.height.max(1));
        Some(mapping.area(area).origin())
    }
}
