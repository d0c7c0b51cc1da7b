//! A cell's four quarters, and the 3×3 cells that its plan depends on.

use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::CellKind;
use hedgerow_core::layout::Layout;

/// One of the four squares of a cell. Its number is its place in [`Quarter::ALL`], and picks its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quarter {
    NorthWest = 0,
    NorthEast = 1,
    SouthWest = 2,
    SouthEast = 3,
}

impl Quarter {
    pub const ALL: [Quarter; 4] = [
        Quarter::NorthWest,
        Quarter::NorthEast,
        Quarter::SouthWest,
        Quarter::SouthEast,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Quarter::NorthWest => "NW",
            Quarter::NorthEast => "NE",
            Quarter::SouthWest => "SW",
            Quarter::SouthEast => "SE",
        }
    }

    /// Its column and row within the cell.
    pub fn position(self) -> (i32, i32) {
        match self {
            Quarter::NorthWest => (0, 0),
            Quarter::NorthEast => (1, 0),
            Quarter::SouthWest => (0, 1),
            Quarter::SouthEast => (1, 1),
        }
    }

    /// The way to its diagonal neighbour.
    pub fn outward(self) -> (i32, i32) {
        let (column, row) = self.position();
        (2 * column - 1, 2 * row - 1)
    }
}

/// A cell with its eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context {
    pub cell: Cell,
    /// As rows from the top.
    pub kinds: [[CellKind; 3]; 3],
}

impl Context {
    pub fn around(cell: Cell, kind: impl Fn(Cell) -> CellKind) -> Self {
        Self {
            cell,
            kinds: [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| kind(cell.moved(dx, dy)))),
        }
    }

    pub fn of(layout: &Layout, cell: Cell) -> Self {
        Self::around(cell, |cell| layout.shown_kind(cell))
    }

    pub fn kind(&self) -> CellKind {
        self.at(0, 0)
    }

    pub fn at(&self, dx: i32, dy: i32) -> CellKind {
        self.kinds[(dy + 1) as usize][(dx + 1) as usize]
    }

    /// Walls, tunnels and everything off the map are occupied; floor and obstacles are open.
    pub fn is_open(&self, dx: i32, dy: i32) -> bool {
        self.at(dx, dy) == CellKind::Floor
    }

    pub fn is_near_open(&self) -> bool {
        self.kinds.as_flattened().contains(&CellKind::Floor)
    }

    pub fn is_open_on(&self, side: Side) -> bool {
        let (dx, dy) = side.delta();
        self.is_open(dx, dy)
    }
}
