use super::{Builder, Site};
use crate::chance::Stream;
use crate::grid::Cell;

/// Grows from a random growth candidate to a random available neighbour of it.
pub struct Cave {
    pub cells: u32,
}

/// For each mask of sides, how many it has and which. A table spares the hottest loop a branch that cannot be predicted.
const SIDES: [(u8, [u8; 4]); 16] = {
    let (mut table, mut entry) = ([(0, [0; 4]); 16], 0);
    while entry < 64 {
        let (mask, side) = (entry / 4, entry % 4);
        if mask >> side & 1 == 1 {
            table[mask].1[table[mask].0 as usize] = side as u8;
            table[mask].0 += 1;
        }
        entry += 1;
    }
    table
};

impl Builder for Cave {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        site.is_available(site.frame.index(origin))
    }

    fn build(&self, site: &mut Site, origin: Cell, stream: &mut Stream) -> u32 {
        let origin = site.frame.index(origin);
        site.take(origin);
        let mut candidates = Vec::with_capacity(self.cells.min(1024) as usize);
        candidates.push(origin as u32);
        let mut missing = self.cells - 1;
        while missing > 0 && !candidates.is_empty() {
            let pick = stream.below(candidates.len());
            let candidate = candidates[pick] as usize;
            let mask = site.available_sides(candidate);
            if mask == 0 {
                candidates.swap_remove(pick);
                site.trace()
                    .into_iter()
                    .for_each(|trace| trace.retire(candidate));
                continue;
            }
            let (count, sides) = SIDES[usize::from(mask)];
            let grown =
                site.frame.neighbours(candidate)[usize::from(sides[stream.below(count.into())])];
            site.trace()
                .into_iter()
                .for_each(|trace| trace.grow_from(candidate, mask));
            site.take(grown);
            candidates.push(grown as u32);
            missing -= 1;
        }
        self.cells
    }

    fn cells(&self) -> Option<u32> {
        Some(self.cells)
    }
}
