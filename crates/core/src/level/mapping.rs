//! Where a rectangle of cells goes when it is moved, flipped or rotated, and how its paint follows.

use super::PaintMap;
use crate::grid::{Area, Cell, Mapping, Region, Size, Turn};

impl Mapping {
    /// Takes a rectangle, as it lies, to the top left of a map.
    pub fn to_corner(from: Area) -> Self {
        Self {
            from,
            to: Cell::default(),
            turn: Turn::default(),
        }
    }

    /// With the middle of the rectangle on `centre`.
    pub fn centred(from: Area, centre: Cell, turn: Turn) -> Self {
        let size = turn.size(from.size());
        Self {
            from,
            to: centre.moved(-size.width / 2, -size.height / 2),
            turn,
        }
    }

    /// Pushed back onto a map, as far as it fits.
    pub fn kept_on(self, map: Size) -> Self {
        let size = self.turn.size(self.from.size());
        let room = Area::sized(
            Cell::default(),
            map.width - size.width + 1,
            map.height - size.height + 1,
        );
        Self {
            to: room.nearest(self.to),
            ..self
        }
    }

    pub fn region(self, region: &Region) -> Region {
        if region.is_rectangle() && !region.is_empty() {
            return self.area(region.bounds()).into();
        }
        region.strips().map(|strip| self.area(strip)).collect()
    }

    /// Copies the paint of a region of one map to its place on another.
    pub fn paint(self, source: &PaintMap, region: &Region, target: &mut PaintMap) {
        let back = self.inverse();
        let landing = self.region(region).within(target.size().area());
        for strip in landing.strips() {
            let row = target.row_mut(strip.top);
            for cell in strip.cells() {
                if let Some(paint) = source.get(back.cell(cell)) {
                    row[cell.x as usize] = paint;
                }
            }
        }
    }
}
