//! A cave grows from a random growth candidate to a random available neighbour of it.
//!
//! Every cell that it takes becomes a candidate, and is retired once it is found to have no such neighbour.

use std::f32::consts::PI;
use std::fmt;

use serde::Deserialize;

use super::{About, Amount, Builder, Manner, Rules, Site, Stock};
use super::{Editing, Setting, straight_distance, whole_cells};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cave {
    pub cells: Amount,
}

impl Cave {
    pub const ABOUT: About = About {
        name: "cave",
        summary: "Grows at random, a cell at a time.",
        takes_a_cell: "at random",
        manner: Manner::Grows,
        can_float: true,
    };
}

impl Default for Cave {
    fn default() -> Self {
        Self { cells: 40.into() }
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cave(cells: {})", self.cells)
    }
}

impl Rules for Cave {
    fn builder(&self, stream: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        let cells = self.cells.draw(stream);
        Box::new(CaveBuilder { cells })
    }

    fn largest_footprint(&self, _: Option<Cell>, map: Size) -> u64 {
        u64::from(self.cells.max).min(map.cells() as u64)
    }

    fn has_candidates(&self) -> bool {
        true
    }
}

struct CaveBuilder {
    cells: u32,
}

/// For each mask of sides, how many it has and which. A table spares the hottest loop a branch that cannot be predicted.
static SIDES: [(u8, [u8; 4]); 16] = {
    let mut table = [(0, [0; 4]); 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let mask = entry / 4;
        let side = entry % 4;
        if mask >> side & 1 == 1 {
            let (count, sides) = &mut table[mask];
            sides[*count as usize] = side as u8;
            *count += 1;
        }
        entry += 1;
    }
    table
};

impl CaveBuilder {
    /// A neighbour is then taken together with its slivers, and passed over if they cannot all be taken. This is a loop
    /// of its own because the usual one is the hottest of all generation.
    fn grow_between_thick_walls(&self, site: &mut Site, origin: usize, stream: &mut Stream) {
        site.take_with_slivers(origin, &[]);
        let mut candidates = vec![origin];
        let mut missing = self.cells - 1;
        while missing > 0 && !candidates.is_empty() {
            let pick = stream.below(candidates.len());
            let candidate = candidates[pick];
            let Some((mask, grown, slivers)) = pick_growth(site, candidate, missing, stream) else {
                candidates.swap_remove(pick);
                if let Some(trace) = site.trace() {
                    trace.retire(candidate);
                }
                continue;
            };
            if let Some(trace) = site.trace() {
                trace.grow_from(candidate, mask);
            }
            site.take_with_slivers(grown, &slivers);
            missing -= 1 + slivers.len() as u32;
            candidates.push(grown);
            candidates.extend(slivers);
        }
    }
}

/// Draws a neighbour of a candidate that can be taken with its slivers, as no more than `most` cells in all. Returns the
/// mask of the sides that it was drawn from, the neighbour and the slivers.
fn pick_growth(
    site: &Site,
    candidate: usize,
    most: u32,
    stream: &mut Stream,
) -> Option<(u8, usize, Vec<usize>)> {
    let mut mask = site.available_sides(candidate);
    while mask != 0 {
        let (count, sides) = &SIDES[usize::from(mask)];
        let side = sides[stream.below(usize::from(*count))];
        let grown = site.frame.neighbours(candidate)[usize::from(side)];
        if let Some(slivers) = site.slivers_of(grown, most) {
            return Some((mask, grown, slivers));
        }
        mask &= !(1 << side);
    }
    None
}

impl Builder for CaveBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        site.can_start_at(origin)
    }

    fn build(&self, site: &mut Site, origin: Cell, stream: &mut Stream) -> u32 {
        let origin = site.frame.index(origin);
        if site.has_thick_walls() {
            self.grow_between_thick_walls(site, origin, stream);
            return self.cells;
        }
        let beside_origin = site.frame.neighbours(origin);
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
                if let Some(trace) = site.trace() {
                    trace.retire(candidate);
                }
                continue;
            }
            let (count, sides) = &SIDES[usize::from(mask)];
            let side = sides[stream.below(usize::from(*count))];
            let grown = candidate + beside_origin[usize::from(side)] - origin;
            if let Some(trace) = site.trace() {
                trace.grow_from(candidate, mask);
            }
            site.take(grown);
            candidates.push(grown as u32);
            missing -= 1;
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

impl Editing for Cave {
    fn settings(&mut self, map: Size) -> Vec<Setting<'_>> {
        vec![Setting::cells(&mut self.cells, map)]
    }

    fn size_handle(&self) -> Option<(i32, i32)> {
        let radius = (self.cells.max as f32 / PI).sqrt();
        Some((whole_cells(radius), 0))
    }

    fn resize(&mut self, origin: Cell, handle: Cell, map: Size) -> Cell {
        let radius = straight_distance(origin, handle);
        let cells = (PI * radius * radius) as u32;
        self.cells.stretch(cells.clamp(1, map.cells() as u32));
        origin
    }

    fn set_across(&mut self, across: Amount) -> bool {
        let cells = across.map(|across| (across * across * 3).div_ceil(4));
        *self = Self { cells };
        true
    }
}
