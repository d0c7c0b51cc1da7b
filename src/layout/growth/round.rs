use super::{Builder, Site, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};

/// The cells with `dx² + dy² ≤ r² + r`.
pub struct Round {
    pub radius: u32,
}

impl Round {
    /// A larger circle covers any map from any origin, as this one does.
    fn reach(&self) -> i32 {
        self.radius.min(2 * Size::MAX_SIDE as u32) as i32
    }

    fn strips(&self, origin: Cell, map: Area) -> impl Iterator<Item = Area> {
        let radius = self.reach();
        Area::of(origin)
            .grown(radius)
            .intersection(map)
            .rows()
            .map(move |y| {
                let half = (radius * radius + radius - (y - origin.y).pow(2)).isqrt();
                Area::sized(Cell::new(origin.x - half, y), 2 * half + 1, 1).intersection(map)
            })
    }
}

impl Builder for Round {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let (map, bounds) = (site.frame.size.area(), Area::of(origin).grown(self.reach()));
        bounds.intersection(map) == bounds
            && site.is_available(site.frame.index(origin))
            && self
                .strips(origin, map)
                .all(|strip| site.is_all_available(strip))
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        footprint::take_largest_piece(site, self.strips(origin, site.frame.size.area()))
    }
}
