//! Turning and moving rectangles of cells.

use super::{Area, Cell, Size};

/// One of the eight ways that a rectangle can lie. The axes are swapped first, and then flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    swap: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Turn {
    pub const LEFT_RIGHT: Turn = Turn {
        swap: false,
        flip_x: true,
        flip_y: false,
    };
    pub const CLOCKWISE: Turn = Turn {
        swap: true,
        flip_x: true,
        flip_y: false,
    };

    /// How many there are. Files number them from 0.
    pub const COUNT: u8 = 8;

    /// Mirrors left to right if `number` is 4 or more, and then turns `number` mod 4 quarters clockwise.
    pub fn numbered(number: u8) -> Turn {
        let mut turn = if number >= 4 {
            Turn::LEFT_RIGHT
        } else {
            Turn::default()
        };
        for _ in 0..number % 4 {
            turn = turn.then(Turn::CLOCKWISE);
        }
        turn
    }

    pub fn then(self, next: Turn) -> Turn {
        let (flip_x, flip_y) = if next.swap {
            (self.flip_y, self.flip_x)
        } else {
            (self.flip_x, self.flip_y)
        };
        Turn {
            swap: self.swap ^ next.swap,
            flip_x: flip_x ^ next.flip_x,
            flip_y: flip_y ^ next.flip_y,
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.swap {
            Size::new(size.height, size.width)
        } else {
            size
        }
    }

    /// Where a cell of a rectangle of this size goes, counted from the top left both before and after.
    pub fn cell(self, cell: Cell, size: Size) -> Cell {
        let turned = self.size(size);
        let mut cell = if self.swap {
            Cell::new(cell.y, cell.x)
        } else {
            cell
        };
        if self.flip_x {
            cell.x = (turned.width - 1).saturating_sub(cell.x);
        }
        if self.flip_y {
            cell.y = (turned.height - 1).saturating_sub(cell.y);
        }
        cell
    }
}

impl Turn {
    pub const TOP_BOTTOM: Turn = Turn {
        swap: false,
        flip_x: false,
        flip_y: true,
    };

    /// The inverse of [`Turn::numbered`].
    pub fn number(self) -> u8 {
        let number = (0..Self::COUNT).find(|&number| Self::numbered(number) == self);
        number.expect("every turn has a number")
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Turn {
        if self.swap {
            Turn {
                swap: true,
                flip_x: self.flip_y,
                flip_y: self.flip_x,
            }
        } else {
            self
        }
    }

    /// Whether rows become columns.
    pub fn swaps_axes(self) -> bool {
        self.swap
    }
}

/// Takes the rectangle `from`, turned, to where its top left is `to`. Cells outside it go along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub from: Area,
    pub to: Cell,
    pub turn: Turn,
}

impl Mapping {
    pub fn cell(self, cell: Cell) -> Cell {
        let inside = cell.moved(-self.from.left, -self.from.top);
        let turned = self.turn.cell(inside, self.from.size());
        self.to.moved(turned.x, turned.y)
    }

    pub fn area(self, area: Area) -> Area {
        let last = Cell::new(area.right, area.bottom).moved(-1, -1);
        Area::spanning(self.cell(area.origin()), self.cell(last))
    }

    pub fn inverse(self) -> Mapping {
        Mapping {
            from: self.area(self.from),
            to: self.from.origin(),
            turn: self.turn.inverse(),
        }
    }
}
