//! The cells that a brush, a line or a shape covers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::region::{Region, strip};
use crate::grid::{Area, Cell, Size};

/// From `from` to `to`, each cell sharing a side with the last, so that a painted passage can be walked.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
    std::iter::successors(Some(from), move |&cell| {
        let (across, down) = (
            i64::from(cell.x - from.x).abs(),
            i64::from(cell.y - from.y).abs(),
        );
        let sideways = (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs();
        (cell != to).then(|| {
            if sideways {
                cell.moved(dx.signum() as i32, 0)
            } else {
                cell.moved(0, dy.signum() as i32)
            }
        })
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
        let row = |y: i32| -> Range<i32> {
            if !area.rows().contains(&y) {
                return 0..0;
            }
            let up = f64::from(2 * (y - area.top) + 1) / f64::from(area.height()) - 1.0;
            let inset = f64::from(area.width()) / 2.0 * (1.0 - (1.0 - up * up).sqrt());
            let inset = if self.ellipse {
                (inset.round() as i32).min((area.width() - 1) / 2)
            } else {
                0
            };
            area.left + inset..area.right - inset
        };
        let hollow = |y: i32| {
            let (above, below) = (row(y - brush), row(y + brush));
            let is_deep = self.outline && !above.is_empty() && !below.is_empty();
            strip(
                y,
                if is_deep {
                    above.start.max(below.start) + brush..above.end.min(below.end) - brush
                } else {
                    0..0
                },
            )
        };
        area.rows()
            .map(|y| strip(y, row(y)))
            .collect::<Region>()
            .without(&area.rows().map(hollow).collect())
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
        let images = |area: Area| {
            let across = Area {
                left: size.width - area.right,
                right: size.width - area.left,
                ..area
            };
            let sides = [Some(area), self.left_right.then_some(across)]
                .into_iter()
                .flatten();
            let down = move |area: Area| Area {
                top: size.height - area.bottom,
                bottom: size.height - area.top,
                ..area
            };
            sides
                .flat_map(move |area| [Some(area), self.top_bottom.then(|| down(area))])
                .flatten()
        };
        region
            .strips()
            .map(|strip| strip.intersection(size.area()))
            .flat_map(images)
            .collect()
    }
}
