//! A disc: the cells around the origin with `dx² + dy² ≤ r² + r`.

use std::fmt;

use serde::Deserialize;

use super::{About, Amount, Builder, Manner, Rules, Site, Stock, footprint};
use super::{Editing, Setting, straight_distance, whole_cells};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub radius: Amount,
}

impl Round {
    pub const ABOUT: About = About {
        name: "round",
        summary: "A disc around its origin.",
        takes_a_cell: "as part of its round footprint",
        manner: Manner::Footprint,
        can_float: true,
    };
}

impl Default for Round {
    fn default() -> Self {
        Self { radius: 3.into() }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Round(radius: {})", self.radius)
    }
}

impl Rules for Round {
    fn builder(&self, stream: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        // A larger disc covers any map from any origin, as this one does.
        let radius = self.radius.draw(stream).min(2 * Size::MAX_SIDE as u32) as i32;
        Box::new(RoundBuilder { radius })
    }

    fn largest_footprint(&self, at: Option<Cell>, map: Size) -> u64 {
        let radius = u64::from(self.radius.max).min(1 << 20);
        let across = 2 * radius + 1;
        // 355/113 is just over π.
        let disc = (across * across * 355).div_ceil(4 * 113);
        footprint::cells_on_map(at, radius, [across, across], map).min(disc)
    }

    fn surest_cells(&self, origin: Cell, map: Size) -> Vec<Cell> {
        let inner_square = Area::of(origin).grown(self.radius.min.min(32) as i32 * 2 / 3);
        footprint::cells_near(inner_square, origin, map)
    }
}

struct RoundBuilder {
    radius: i32,
}

impl RoundBuilder {
    fn strips(&self, origin: Cell, map: Area) -> impl Iterator<Item = Area> {
        let radius = self.radius;
        let bounds = Area::of(origin).grown(radius).intersection(map);
        bounds.rows().map(move |y| {
            let half = (radius * radius + radius - (y - origin.y).pow(2)).isqrt();
            Area::sized(Cell::new(origin.x - half, y), 2 * half + 1, 1).intersection(map)
        })
    }
}

impl Builder for RoundBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let map = site.frame.size.area();
        let bounds = Area::of(origin).grown(self.radius);
        bounds.intersection(map) == bounds
            && site.is_available(site.frame.index(origin))
            && self
                .strips(origin, map)
                .all(|strip| site.is_all_available(strip))
            && site.keeps_walls_thick(self.strips(origin, map))
    }

    fn reach(&self) -> Area {
        Area::of(Cell::default()).grown(self.radius)
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        footprint::take_largest_piece(site, self.strips(origin, site.frame.size.area()))
    }
}

impl Editing for Round {
    fn settings(&mut self, _: Size) -> Vec<Setting<'_>> {
        vec![Setting::length("Radius", &mut self.radius, 0)]
    }

    fn size_handle(&self) -> Option<(i32, i32)> {
        Some((whole_cells(self.radius.max as f32), 0))
    }

    fn resize(&mut self, origin: Cell, handle: Cell, _: Size) -> Cell {
        let radius = straight_distance(origin, handle).round();
        self.radius.stretch(radius as u32);
        origin
    }

    fn set_across(&mut self, across: Amount) -> bool {
        let radius = across.map(|across| across / 2);
        *self = Self { radius };
        true
    }
}
