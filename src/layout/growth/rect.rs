use super::{Builder, Site, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell};
use crate::level::Within;

/// The rectangle whose top left is the origin.
pub struct Rect {
    pub width: u32,
    pub height: u32,
}

impl Rect {
    fn area(&self, origin: Cell) -> Area {
        Within(origin.x, origin.y, self.width, self.height).area()
    }
}

impl Builder for Rect {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let area = self.area(origin);
        area.intersection(site.frame.size.area()) == area && site.is_all_available(area)
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let area = self.area(origin).intersection(site.frame.size.area());
        footprint::take_largest_piece(
            site,
            area.rows().map(|y| Area {
                top: y,
                bottom: y + 1,
                ..area
            }),
        )
    }
}
