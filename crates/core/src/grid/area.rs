//! The size of a map, and rectangles of cells.
//!
//! Any [`Area`] without width or height is empty, wherever it lies, and adds nothing to a union.

use std::fmt;
use std::ops::Range;

use super::{Cell, Side};

/// The width and height of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const MAX_SIDE: i32 = 4096;

    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// A size that a file or a user claims, held to the limit.
    pub fn checked(width: impl Into<i128>, height: impl Into<i128>) -> Result<Self, String> {
        let width = width.into();
        let height = height.into();
        let sides = 1..=i128::from(Self::MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self::new(width as i32, height as i32))
        } else {
            Err(format!(
                "the map is {width}×{height}, and the limit for a map side is 1 to {} cells",
                Self::MAX_SIDE
            ))
        }
    }

    pub fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn area(self) -> Area {
        Area::sized(Cell::default(), self.width, self.height)
    }

    pub fn contains(self, cell: Cell) -> bool {
        // As unsigned, a negative number is too large.
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// A rectangle of cells. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn sized(origin: Cell, width: i32, height: i32) -> Self {
        let end = origin.moved(width, height);
        Self {
            left: origin.x,
            top: origin.y,
            right: end.x,
            bottom: end.y,
        }
    }

    pub fn of(cell: Cell) -> Self {
        Self::sized(cell, 1, 1)
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self::of(a).union(Self::of(b))
    }

    /// The smallest rectangle that holds all the cells; empty if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut area = Self::default();
        for cell in cells {
            area = area.union(Self::of(cell));
        }
        area
    }

    pub fn origin(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    pub fn centre(self) -> Cell {
        Cell::new(
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left).max(0)
    }

    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top).max(0)
    }

    pub fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i32> {
        if self.is_empty() {
            0..0
        } else {
            self.top..self.bottom
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && (self.top..self.bottom).contains(&cell.y)
    }

    pub fn intersection(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn overlaps(self, other: Area) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn union(self, other: Area) -> Area {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Larger on every side, or smaller if `by` is negative.
    pub fn grown(self, by: i32) -> Area {
        Area {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: self.right.saturating_add(by),
            bottom: self.bottom.saturating_add(by),
        }
    }

    /// The cell of the rectangle that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.x.min(self.right - 1).max(self.left),
            cell.y.min(self.bottom - 1).max(self.top),
        )
    }

    /// The cells in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Cells {
            area: self,
            next: self.origin(),
            left: self.size().cells(),
        }
    }

    /// Whether all of another lies in it.
    pub fn holds(self, other: Area) -> bool {
        self.intersection(other) == other
    }

    /// Its part of row `y`.
    pub fn row(self, y: i32) -> Area {
        Area {
            top: y,
            bottom: y + 1,
            ..self
        }
    }

    /// The cells just outside one of its sides.
    pub fn along(self, side: Side) -> Area {
        let column = |x: i32| Area::sized(Cell::new(x, self.top), 1, self.height());
        match side {
            Side::Up => self.row(self.top - 1),
            Side::Down => self.row(self.bottom),
            Side::Left => column(self.left - 1),
            Side::Right => column(self.right),
        }
    }

    /// The cells outside it that share a side with it.
    pub fn beside(self) -> impl Iterator<Item = Cell> {
        let sides = Side::ALL.into_iter();
        sides.flat_map(move |side| self.along(side).cells())
    }

    /// The cells that touch it, corners included, clockwise from the top left.
    pub fn ring(self) -> impl Iterator<Item = Cell> {
        let Area {
            left,
            top,
            right,
            bottom,
        } = self;
        let above = (left - 1..right).map(move |x| Cell::new(x, top - 1));
        let after = (top - 1..bottom).map(move |y| Cell::new(right, y));
        let below = (left..=right).rev().map(move |x| Cell::new(x, bottom));
        let before = (top..=bottom).rev().map(move |y| Cell::new(left - 1, y));
        above.chain(after).chain(below).chain(before)
    }

    /// Where `cell` comes in [`Self::cells`].
    pub fn position(self, cell: Cell) -> usize {
        (cell.y - self.top) as usize * self.width() as usize + (cell.x - self.left) as usize
    }
}

/// The cells of a rectangle. Most rectangles are small, and for those this is quicker than a range within a range.
#[derive(Clone)]
struct Cells {
    area: Area,
    next: Cell,
    /// How many are still to come.
    left: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        let cell = self.next;
        self.next.x += 1;
        if self.next.x == self.area.right {
            self.next = Cell::new(self.area.left, cell.y + 1);
        }
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}
