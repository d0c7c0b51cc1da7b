//! Cells, their sides, and the edges between them.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A square of the map, counted from the top left. Cells sort in row order: by `y`, then `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The four cells that share a side with this one: up, down, left and right.
    pub fn neighbours(self) -> [Cell; 4] {
        Side::ALL.map(|side| self.step(side))
    }

    #[doc(hidden)]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    #[doc(hidden)]
    pub fn step(self, side: Side) -> Self {
        let (dx, dy) = side.delta();
        self.moved(dx, dy)
    }

    #[doc(hidden)]
    pub fn side_towards(self, other: Cell) -> Option<Side> {
        Side::ALL
            .into_iter()
            .find(|&side| self.step(side) == other && self != other)
    }

    /// Steps along rows and columns.
    #[doc(hidden)]
    pub fn distance(self, other: Cell) -> u32 {
        let across = self.x.abs_diff(other.x);
        let down = self.y.abs_diff(other.y);
        across.saturating_add(down)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of a cell's four sides. Its number is its place in [`Side::ALL`], and that of its bit in a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
pub enum Side {
    Up = 0,
    Down = 1,
    Left = 2,
    Right = 3,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Up, Side::Down, Side::Left, Side::Right];

    pub const fn delta(self) -> (i32, i32) {
        match self {
            Side::Up => (0, -1),
            Side::Down => (0, 1),
            Side::Left => (-1, 0),
            Side::Right => (1, 0),
        }
    }

    pub const fn opposite(self) -> Side {
        match self {
            Side::Up => Side::Down,
            Side::Down => Side::Up,
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// This side's bit in a mask of sides.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub fn in_mask(mask: u8) -> impl Iterator<Item = Side> {
        Side::ALL
            .into_iter()
            .filter(move |side| mask & side.bit() != 0)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Side::Up => "up",
            Side::Down => "down",
            Side::Left => "left",
            Side::Right => "right",
        }
    }
}

/// The line between two neighbouring cells. Edges sort by their upper or left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    /// The upper or left cell.
    pub cell: Cell,
    /// Whether the other cell is below `cell`, so that the line runs left to right.
    pub below: bool,
}

impl Edge {
    pub fn of(cell: Cell, side: Side) -> Edge {
        Edge {
            cell: cell.min(cell.step(side)),
            below: matches!(side, Side::Up | Side::Down),
        }
    }

    pub fn between(a: Cell, b: Cell) -> Option<Edge> {
        a.side_towards(b).map(|side| Edge::of(a, side))
    }

    /// The side of the upper or left cell that this edge is.
    pub fn side(self) -> Side {
        if self.below { Side::Down } else { Side::Right }
    }

    pub fn cells(self) -> [Cell; 2] {
        [self.cell, self.cell.step(self.side())]
    }

    /// The edge some steps further right or down the line that this one lies on.
    pub fn along(self, steps: i32) -> Edge {
        let cell = if self.below {
            self.cell.moved(steps, 0)
        } else {
            self.cell.moved(0, steps)
        };
        Edge { cell, ..self }
    }

    /// The grid corners at either end, each named after the cell whose top left it is.
    pub fn ends(self) -> [Cell; 2] {
        [self.cell.step(self.side()), self.cell.moved(1, 1)]
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.cells();
        write!(f, "{a} and {b}")
    }
}
