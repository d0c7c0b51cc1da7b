use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Builder, Site};
use crate::chance::Stream;
use crate::grid::{Cell, Side};

/// Always takes the available neighbour that is nearest to the origin.
pub struct Diamond {
    pub cells: u32,
}

impl Builder for Diamond {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        site.is_available(site.frame.index(origin))
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let frame = site.frame;
        // Distance, then index, which is row order.
        let rank =
            |cell: Cell| Reverse(u64::from(cell.distance(origin)) << 32 | frame.index(cell) as u64);
        let mut nearest = BinaryHeap::with_capacity(64);
        let mut next = Some(frame.index(origin));
        for _ in 0..self.cells {
            let Some(index) = next else { break };
            site.take(index);
            let cell = frame.cell(index);
            Side::in_mask(site.available_sides(index))
                .for_each(|side| nearest.push(rank(cell.step(side))));
            let mut waiting =
                std::iter::from_fn(|| nearest.pop()).map(|Reverse(rank)| rank as u32 as usize);
            next = waiting.find(|&index| site.is_available(index));
        }
        self.cells
    }

    fn cells(&self) -> Option<u32> {
        Some(self.cells)
    }
}
