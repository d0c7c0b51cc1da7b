//! A small grid that covers one room's rectangle, and is indexed by cells of the map.

use std::ops::{Index, IndexMut};

use crate::grid::{Area, Cell};

/// A value for each cell of a rectangle of the map.
#[derive(Clone)]
pub struct AreaValues<T> {
    pub area: Area,
    pub values: Vec<T>,
}

impl<T: Copy> AreaValues<T> {
    pub fn new(area: Area, value: T) -> Self {
        let values = vec![value; area.size().cells()];
        Self { area, values }
    }

    pub fn from_fn(area: Area, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(area.size().cells());
        values.extend(area.cells().map(value));
        Self { area, values }
    }

    /// Sets the values of an area. The part of the area outside the rectangle is ignored.
    pub fn fill(&mut self, area: Area, value: T) {
        for cell in area.intersection(self.area).cells() {
            self[cell] = value;
        }
    }
}

impl AreaValues<bool> {
    /// Whether a cell's value is true. No cell outside the rectangle has a true value.
    pub fn has(&self, cell: Cell) -> bool {
        self.area.contains(cell) && self[cell]
    }
}

impl<T> Index<Cell> for AreaValues<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.area.position(cell)]
    }
}

impl<T> IndexMut<Cell> for AreaValues<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.area.position(cell)]
    }
}
