//! Small sums on cells, sides and areas, and the finer points of the sketch. All of it is in integers.

use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

use crate::grid::{Area, Cell, Side};

#[inline]
pub fn plus(cell: Cell, by: Cell) -> Cell {
    Cell::new(cell.x + by.x, cell.y + by.y)
}

#[inline]
pub fn minus(cell: Cell, by: Cell) -> Cell {
    Cell::new(cell.x - by.x, cell.y - by.y)
}

/// The cell that lies some steps away on a side.
#[inline]
pub fn ahead(cell: Cell, side: Side, steps: i32) -> Cell {
    let (dx, dy) = side.delta();
    Cell::new(cell.x + dx * steps, cell.y + dy * steps)
}

#[inline]
pub fn shifted(area: Area, by: Cell) -> Area {
    Area {
        left: area.left + by.x,
        top: area.top + by.y,
        right: area.right + by.x,
        bottom: area.bottom + by.y,
    }
}

#[inline]
pub fn square(corner: Cell, width: i32) -> Area {
    Area {
        left: corner.x,
        top: corner.y,
        right: corner.x + width,
        bottom: corner.y + width,
    }
}

pub fn clockwise(side: Side) -> Side {
    match side {
        Side::Up => Side::Right,
        Side::Right => Side::Down,
        Side::Down => Side::Left,
        Side::Left => Side::Up,
    }
}

#[inline]
pub fn is_vertical(side: Side) -> bool {
    matches!(side, Side::Up | Side::Down)
}

/// The steps from a cell to the nearest cell of an area.
#[inline]
pub fn steps_to(cell: Cell, area: Area) -> i32 {
    let across = (area.left - cell.x).max(cell.x - area.right + 1).max(0);
    let down = (area.top - cell.y).max(cell.y - area.bottom + 1).max(0);
    across + down
}

/// The fewest cells that lie between two areas on a walk from one to the other.
pub fn gap_between(a: Area, b: Area) -> i32 {
    let across = (a.left - b.right + 1).max(b.left - a.right + 1).max(0);
    let down = (a.top - b.bottom + 1).max(b.top - a.bottom + 1).max(0);
    (across + down - 1).max(0)
}

/// The distance in a straight line, to within a twentieth.
#[inline]
pub fn distance(a: Cell, b: Cell) -> i32 {
    SketchPoint::new((a.x - b.x).into(), (a.y - b.y).into()).length() as i32
}

/// A position or a direction in the sketch, in 4096ths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SketchPoint {
    pub x: i64,
    pub y: i64,
}

impl SketchPoint {
    pub const CELL: i64 = 4096;
    /// The angle of a whole turn.
    pub const TURN: i64 = 4096;
    /// The length of a direction.
    pub const UNIT: i64 = 4096;

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn of(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into()) * Self::CELL
    }

    pub fn cell(self) -> Cell {
        let rounded = |value: i64| (value + Self::CELL / 2).div_euclid(Self::CELL) as i32;
        Cell::new(rounded(self.x), rounded(self.y))
    }

    /// The direction at an angle clockwise from the right, by Bhaskara's formula for the sine.
    pub fn direction(angle: i64) -> Self {
        let sine = |angle: i64| {
            let half = Self::TURN / 2;
            let part = angle.rem_euclid(half);
            let product = part * (half - part);
            let size = 16 * product * Self::UNIT / (5 * half * half - 4 * product);
            if angle.rem_euclid(Self::TURN) < half {
                size
            } else {
                -size
            }
        };
        Self::new(sine(angle + Self::TURN / 4), sine(angle))
    }

    /// This vector turned about the origin by the angle of a direction.
    pub fn turned(self, direction: SketchPoint) -> Self {
        let x = self.x * direction.x - self.y * direction.y;
        let y = self.x * direction.y + self.y * direction.x;
        Self::new(x, y) / Self::UNIT
    }

    /// The length to within a twentieth, which needs no square root.
    #[inline]
    pub fn length(self) -> i64 {
        let long = self.x.abs().max(self.y.abs());
        let short = self.x.abs().min(self.y.abs());
        long.max((7 * long + 4 * short) / 8)
    }

    /// A vector in the same direction with another length.
    #[inline]
    pub fn resized(self, length: i64) -> Self {
        const FINE: i64 = 1 << 16;
        self * (length * FINE / self.length().max(1)) / FINE
    }

    #[inline]
    pub fn at_most(self, length: i64) -> Self {
        if self.length() > length {
            self.resized(length)
        } else {
            self
        }
    }

    #[inline]
    pub fn dot(self, other: SketchPoint) -> i64 {
        self.x * other.x + self.y * other.y
    }

    pub fn mean(points: impl IntoIterator<Item = SketchPoint>) -> SketchPoint {
        let mut sum = SketchPoint::default();
        let mut count = 0;
        for point in points {
            sum += point;
            count += 1;
        }
        sum / count.max(1)
    }
}

impl Add for SketchPoint {
    type Output = SketchPoint;

    fn add(self, other: SketchPoint) -> SketchPoint {
        SketchPoint::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for SketchPoint {
    type Output = SketchPoint;

    fn sub(self, other: SketchPoint) -> SketchPoint {
        SketchPoint::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for SketchPoint {
    type Output = SketchPoint;

    fn mul(self, factor: i64) -> SketchPoint {
        SketchPoint::new(self.x * factor, self.y * factor)
    }
}

impl Div<i64> for SketchPoint {
    type Output = SketchPoint;

    fn div(self, divisor: i64) -> SketchPoint {
        SketchPoint::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for SketchPoint {
    fn add_assign(&mut self, other: SketchPoint) {
        *self = *self + other;
    }
}

impl SubAssign for SketchPoint {
    fn sub_assign(&mut self, other: SketchPoint) {
        *self = *self - other;
    }
}
