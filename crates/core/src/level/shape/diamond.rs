//! A diamond always takes the available neighbour that is nearest to its origin.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use serde::Deserialize;

use super::{About, Amount, Builder, Manner, Rules, Site, Stock};
use super::{Editing, Setting, whole_cells};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Side, Size};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diamond {
    pub cells: Amount,
}

impl Diamond {
    pub const ABOUT: About = About {
        name: "diamond",
        summary: "Grows evenly outwards from its origin.",
        takes_a_cell: "as the available neighbour nearest to its origin",
        manner: Manner::Grows,
        can_float: true,
    };
}

impl Default for Diamond {
    fn default() -> Self {
        Self { cells: 25.into() }
    }
}

impl fmt::Display for Diamond {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Diamond(cells: {})", self.cells)
    }
}

impl Rules for Diamond {
    fn builder(&self, stream: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        let cells = self.cells.draw(stream);
        Box::new(DiamondBuilder { cells })
    }

    fn largest_footprint(&self, _: Option<Cell>, map: Size) -> u64 {
        u64::from(self.cells.max).min(map.cells() as u64)
    }
}

struct DiamondBuilder {
    cells: u32,
}

impl DiamondBuilder {
    /// A neighbour is then taken together with its slivers, and passed over if they cannot all be taken. A waiting cell
    /// may turn out to be a sliver, so it is not held, and may be listed more than once.
    fn grow_between_thick_walls(&self, site: &mut Site, origin: usize, rank: impl Fn(Cell) -> u64) {
        let mut waiting = BinaryHeap::new();
        let mut missing = self.cells;
        let mut growth = Some((origin, Vec::new()));
        while let Some((index, slivers)) = growth.take() {
            site.take_with_slivers(index, &slivers);
            missing -= 1 + slivers.len() as u32;
            for taken in slivers.into_iter().chain([index]) {
                let cell = site.frame.cell(taken);
                let sides = Side::in_mask(site.available_sides(taken));
                waiting.extend(sides.map(|side| Reverse(rank(cell.step(side)))));
            }
            while missing > 0
                && growth.is_none()
                && let Some(Reverse(nearest)) = waiting.pop()
            {
                let index = nearest as u32 as usize;
                if site.is_available(index) {
                    growth = site
                        .slivers_of(index, missing)
                        .map(|slivers| (index, slivers));
                }
            }
        }
    }
}

impl Builder for DiamondBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        site.can_start_at(origin)
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let frame = site.frame;
        // The distance is in the upper half, and the index, which is row order, in the lower.
        let rank = |cell: Cell| u64::from(cell.distance(origin)) << 32 | frame.index(cell) as u64;
        if site.has_thick_walls() {
            self.grow_between_thick_walls(site, frame.index(origin), rank);
            return self.cells;
        }
        let mut waiting = BinaryHeap::with_capacity(64);
        waiting.push(Reverse(rank(origin)));
        let mut taken = 0;
        while taken < self.cells
            && let Some(Reverse(nearest)) = waiting.pop()
        {
            let index = nearest as u32 as usize;
            site.take(index);
            taken += 1;
            let cell = frame.cell(index);
            for side in Side::in_mask(site.available_sides(index)) {
                let next = cell.step(side);
                site.hold(frame.index(next));
                waiting.push(Reverse(rank(next)));
            }
        }
        for Reverse(left_over) in waiting {
            site.release(left_over as u32 as usize);
        }
        self.cells
    }

    fn reach(&self) -> Area {
        super::reach_of_growth(self.cells)
    }

    fn cells(&self) -> Option<u32> {
        Some(self.cells)
    }
}

impl Editing for Diamond {
    fn settings(&mut self, map: Size) -> Vec<Setting<'_>> {
        vec![Setting::cells(&mut self.cells, map)]
    }

    fn size_handle(&self) -> Option<(i32, i32)> {
        let reach = (self.cells.max as f32 / 2.0).sqrt() - 0.5;
        Some((whole_cells(reach), 0))
    }

    fn resize(&mut self, origin: Cell, handle: Cell, map: Size) -> Cell {
        let reach = origin.distance(handle);
        let around_origin = reach.saturating_mul(2 * reach + 2);
        self.cells
            .stretch(around_origin.min(map.cells() as u32 - 1) + 1);
        origin
    }

    fn set_across(&mut self, across: Amount) -> bool {
        let cells = across.map(|across| (across * across).div_ceil(2));
        *self = Self { cells };
        true
    }
}
