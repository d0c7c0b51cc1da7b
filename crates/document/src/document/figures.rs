//! The cells that a brush, a line or a shape covers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use hedgerow_core::grid::{Area, Cell, Mapping, Size, Turn};
use hedgerow_core::grid::{Region, strip};

/// From `from` to `to`, each cell sharing a side with the last, so that a painted passage can be walked.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let dx = i64::from(to.x - from.x);
    let dy = i64::from(to.y - from.y);
    std::iter::successors(Some(from), move |&cell| {
        if cell == to {
            return None;
        }
        let across = i64::from(cell.x - from.x).abs();
        let down = i64::from(cell.y - from.y).abs();
        if (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs() {
            Some(cell.moved(dx.signum() as i32, 0))
        } else {
            Some(cell.moved(0, dy.signum() as i32))
        }
    })
}

/// What a square brush covers on its way along a line.
pub fn stroke(from: Cell, to: Cell, brush: i32) -> Region {
    let back = -(brush - 1) / 2;
    line(from, to)
        .map(|cell| Area::sized(cell.moved(back, back), brush, brush))
        .collect()
}

/// What the shape tool draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub ellipse: bool,
    pub outline: bool,
}

impl Figure {
    /// An outline is as thick as the brush, and can be walked all round.
    pub fn region(self, area: Area, brush: i32) -> Region {
        let whole: Region = area.rows().map(|y| strip(y, self.row(area, y))).collect();
        if !self.outline {
            return whole;
        }
        let mut hollow = Vec::new();
        for y in area.grown(-brush).rows() {
            let above = self.row(area, y - brush);
            let below = self.row(area, y + brush);
            let left = above.start.max(below.start) + brush;
            let right = above.end.min(below.end) - brush;
            hollow.push(strip(y, left..right));
        }
        whole.without(&hollow.into_iter().collect())
    }

    /// The columns of one row of the filled figure.
    fn row(self, area: Area, y: i32) -> Range<i32> {
        if !self.ellipse {
            return area.columns();
        }
        // From -1 at the top to 1 at the bottom.
        let down = f64::from(2 * (y - area.top) + 1) / f64::from(area.height()) - 1.0;
        let inset = f64::from(area.width()) / 2.0 * (1.0 - (1.0 - down * down).sqrt());
        let inset = (inset.round() as i32).min((area.width() - 1) / 2);
        area.left + inset..area.right - inset
    }
}

/// Which ways paint is repeated across the middle of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub left_right: bool,
    pub top_bottom: bool,
}

impl Mirror {
    /// The part of a region that is on the map, with its reflections.
    pub fn reflect(self, region: &Region, size: Size) -> Region {
        let mut whole = region.within(size.area());
        for (is_on, turn) in [
            (self.left_right, Turn::LEFT_RIGHT),
            (self.top_bottom, Turn::TOP_BOTTOM),
        ] {
            if is_on {
                let mapping = Mapping {
                    turn,
                    ..Mapping::to_corner(size.area())
                };
                whole = whole.with(&mapping.region(&whole));
            }
        }
        whole
    }
}
