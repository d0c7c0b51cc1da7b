//! Places that are finer than a cell, as an artist's objects have.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Mapping, Size, Turn};

/// A place or a length in cells. It is kept to nine decimals, which holds any pixel, and lets a turn be undone exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

// Validation refuses a point that is not a number.
impl Eq for Point {}

/// A number without its digits past the ninth decimal, and never a negative zero.
pub fn tidied(number: f64) -> f64 {
    const STEPS: f64 = 1e9;
    (number * STEPS).round() / STEPS + 0.0
}

impl Point {
    pub const ZERO: Point = Point { x: 0.0, y: 0.0 };
    /// The middle of a cell, from its top left.
    pub const MIDDLE: Point = Point { x: 0.5, y: 0.5 };
    /// The most that either of its numbers may be.
    pub const FARTHEST: f64 = 100_000.0;

    pub fn new(x: f64, y: f64) -> Self {
        Self {
            x: tidied(x),
            y: tidied(y),
        }
    }

    /// The cell that holds it.
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// Turned clockwise about zero.
    pub fn rotated(self, degrees: f64) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    pub fn distance(self, other: Point) -> f64 {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The point of the line from `a` to `b` that is nearest to this one.
    pub fn nearest_between(self, a: Point, b: Point) -> Point {
        let (line, own) = (b - a, self - a);
        let squared = line.x * line.x + line.y * line.y;
        if squared == 0.0 {
            return a;
        }
        a + line.scaled(((own.x * line.x + own.y * line.y) / squared).clamp(0.0, 1.0))
    }

    pub fn check(self) -> Result<(), String> {
        if self.x.abs() <= Self::FARTHEST && self.y.abs() <= Self::FARTHEST {
            return Ok(());
        }
        Err(format!("{self} is past the limit of 100,000 cells"))
    }
}

/// The top left of a cell.
impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

impl From<Size> for Point {
    fn from(size: Size) -> Self {
        Self::new(size.width.into(), size.height.into())
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (x, y) = Deserialize::deserialize(from)?;
        Ok(Self::new(x, y))
    }
}

impl Turn {
    /// Where a step from the middle of what is turned goes.
    pub fn step(self, step: Point) -> Point {
        let corner = self.cell(Cell::new(0, 0), Size::new(2, 2));
        let (x, y) = if self.swaps_axes() {
            (step.y, step.x)
        } else {
            (step.x, step.y)
        };
        Point::new(
            if corner.x == 1 { -x } else { x },
            if corner.y == 1 { -y } else { y },
        )
    }

    /// Where a point of a rectangle of this size goes, counted from the top left both before and after.
    pub fn point(self, point: Point, size: Size) -> Point {
        let middle = |size: Size| Point::from(size).scaled(0.5);
        middle(self.size(size)) + self.step(point - middle(size))
    }

    /// Whether it makes clockwise anticlockwise.
    pub fn mirrors(self) -> bool {
        self.number() >= 4
    }
}

impl Mapping {
    pub fn point(self, point: Point) -> Point {
        let inside = point - self.from.origin().into();
        Point::from(self.to) + self.turn.point(inside, self.from.size())
    }
}
