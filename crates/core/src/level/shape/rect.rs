//! A rectangle, whose top left is the origin.

use std::fmt;

use serde::Deserialize;

use super::{About, Amount, Builder, Manner, Rules, Site, Stock, footprint};
use super::{Editing, Setting, Sides, sides};
use crate::chance::Stream;
use crate::grid::Mapping;
use crate::grid::{Area, Cell, Size};
use crate::level::Within;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    pub width: Amount,
    pub height: Amount,
}

impl Rect {
    pub const ABOUT: About = About {
        name: "rect",
        summary: "A rectangle from its origin.",
        takes_a_cell: "as part of its rect footprint",
        manner: Manner::Footprint,
        can_float: true,
    };

    fn sides(&mut self) -> Sides<'_> {
        Sides {
            width: &mut self.width,
            height: &mut self.height,
            least: 1,
        }
    }
}

impl Default for Rect {
    fn default() -> Self {
        Self {
            width: 6.into(),
            height: 4.into(),
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Rect(width: {}, height: {})", self.width, self.height)
    }
}

impl Rules for Rect {
    fn builder(&self, stream: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        let width = self.width.draw(stream);
        let height = self.height.draw(stream);
        Box::new(RectBuilder { width, height })
    }

    fn largest_footprint(&self, at: Option<Cell>, map: Size) -> u64 {
        let sides = [self.width.max.into(), self.height.max.into()];
        footprint::cells_on_map(at, 0, sides, map)
    }

    fn surest_cells(&self, origin: Cell, map: Size) -> Vec<Cell> {
        let smallest = RectBuilder {
            width: self.width.min.max(1),
            height: self.height.min.max(1),
        };
        footprint::cells_near(smallest.area(origin), origin, map)
    }
}

struct RectBuilder {
    width: u32,
    height: u32,
}

impl RectBuilder {
    fn area(&self, origin: Cell) -> Area {
        Within(origin.x, origin.y, self.width, self.height).area()
    }
}

impl Builder for RectBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let area = self.area(origin);
        area.intersection(site.frame.size.area()) == area
            && site.is_all_available(area)
            && site.keeps_walls_thick([area].into_iter())
    }

    fn reach(&self) -> Area {
        self.area(Cell::default())
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let area = self.area(origin).intersection(site.frame.size.area());
        let strips = area.rows().map(|y| Area {
            top: y,
            bottom: y + 1,
            ..area
        });
        footprint::take_largest_piece(site, strips)
    }
}

impl Editing for Rect {
    fn settings(&mut self, _: Size) -> Vec<Setting<'_>> {
        self.sides().settings()
    }

    fn size_handle(&self) -> Option<(i32, i32)> {
        Some(sides::handle(self.width, self.height))
    }

    fn resize(&mut self, origin: Cell, handle: Cell, map: Size) -> Cell {
        self.sides().resize(origin, handle, map)
    }

    fn carry(&mut self, at: Option<Cell>, mapping: Mapping, _: Size) -> Option<Cell> {
        self.sides().carry(at, mapping)
    }

    fn cut_down(&mut self, origin: Cell, _: Size) -> Option<Cell> {
        let lost_columns = origin.x.min(0).unsigned_abs();
        let lost_rows = origin.y.min(0).unsigned_abs();
        if lost_columns >= self.width.max || lost_rows >= self.height.max {
            return None;
        }
        let shortened = |side: Amount, lost| side.map(|end| end.saturating_sub(lost).max(1));
        self.width = shortened(self.width, lost_columns);
        self.height = shortened(self.height, lost_rows);
        Some(Cell::new(origin.x.max(0), origin.y.max(0)))
    }

    fn set_across(&mut self, across: Amount) -> bool {
        *self = Self {
            width: across,
            height: across.map(|across| (across * 3).div_ceil(4)),
        };
        true
    }
}
