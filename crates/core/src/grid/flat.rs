//! A value for each cell of a map, in one vector.
//!
//! Cells are numbered in row order, with a rim of one cell all round. Thanks to the rim, every cell of the map has four
//! neighbours at fixed distances, and hot loops test no coordinates.

use std::ops::{Index, IndexMut, Range};

use super::{Area, Cell, Size};

/// The numbering of the cells of one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    pub stride: usize,
}

impl Frame {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            stride: size.width as usize + 2,
        }
    }

    /// The number of cells, rim included.
    pub fn slots(self) -> usize {
        self.stride * (self.size.height as usize + 2)
    }

    /// The index of a cell of the map or its rim.
    pub fn index(self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    pub fn cell(self, index: usize) -> Cell {
        // Dividing 32 bits is quicker, and the largest map fits.
        let column = index as u32 % self.stride as u32;
        let row = index as u32 / self.stride as u32;
        Cell::new(column as i32 - 1, row as i32 - 1)
    }

    /// The indices of a cell's four neighbours, in the order of `Side::ALL`.
    pub fn neighbours(self, index: usize) -> [usize; 4] {
        [
            index - self.stride,
            index + self.stride,
            index - 1,
            index + 1,
        ]
    }

    /// The eight cells that touch one, diagonals included.
    pub fn around(self, index: usize) -> [usize; 8] {
        let [up, down, left, right] = self.neighbours(index);
        [up - 1, up, up + 1, left, right, down - 1, down, down + 1]
    }

    /// The indices of some cells of row `y`.
    pub fn span(self, y: i32, columns: Range<i32>) -> Range<usize> {
        let start = self.index(Cell::new(columns.start, y));
        start..start + columns.len()
    }

    /// The indices of each row of the part of a rectangle that is on the map.
    pub fn rows(self, area: Area) -> impl Iterator<Item = Range<usize>> {
        let area = area.intersection(self.size.area());
        area.rows().map(move |y| self.span(y, area.columns()))
    }

    pub fn row(self, y: i32) -> Range<usize> {
        self.span(y, 0..self.size.width)
    }
}

/// One value for each index of a [`Frame`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    pub frame: Frame,
    pub values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Size, value: T) -> Self {
        let frame = Frame::new(size);
        Self {
            frame,
            values: vec![value; frame.slots()],
        }
    }

    /// The value of any cell: off the map it is that of the rim.
    pub fn get(&self, cell: Cell) -> T {
        let is_on_map = self.frame.size.contains(cell);
        let index = if is_on_map { self.frame.index(cell) } else { 0 };
        self.values[index]
    }

    /// Sets the value of a cell. A cell off the map is ignored.
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.frame.size.contains(cell) {
            self.values[self.frame.index(cell)] = value;
        }
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.frame.row(y)]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.values[self.frame.row(y)]
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid {
            frame: self.frame,
            values: self.values.iter().map(|&value| convert(value)).collect(),
        }
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }
}
