//! The shape of the walls round a cell, as coarse as it can be while cells of one shape still look alike.

use super::pattern::{Pattern, WALL};
use hedgerow_core::grid::{Area, Cell};

/// Which of the 3×3 cells round a cell are wall. Where those are all alike, it also has the four cells two steps
/// away in a straight line, since the cap of a wall with a face sees nothing else of the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Neighbourhood(u16);

const NEAR_CELLS: usize = 9;
const NEAR_BITS: u16 = (1 << NEAR_CELLS) - 1;

/// The steps to its cells, in the order of its bits.
fn steps() -> impl Iterator<Item = Cell> {
    let far = [(0, -2), (-2, 0), (2, 0), (0, 2)].map(Cell::from);
    Area::of(Cell::new(0, 0)).grown(1).cells().chain(far)
}

impl Neighbourhood {
    /// Nothing but wall.
    pub const SOLID: Neighbourhood = Neighbourhood((1 << 13) - 1);

    /// `is_wall` is asked about steps from the cell.
    pub fn of(is_wall: impl Fn(Cell) -> bool) -> Self {
        let mut bits = 0;
        for (place, step) in steps().enumerate() {
            bits |= u16::from(is_wall(step)) << place;
        }
        if Self(bits).looks_far() {
            Self(bits)
        } else {
            Self(bits & NEAR_BITS)
        }
    }

    /// What [`Self::pattern`] was made from. None for any other pattern.
    pub fn of_pattern(pattern: &Pattern) -> Option<Self> {
        let wants_wall = |step| pattern.0.get(&step).is_some_and(|own| own.accepts(WALL));
        Some(Self::of(wants_wall)).filter(|found| found.pattern() == *pattern)
    }

    fn looks_far(self) -> bool {
        matches!(self.0 & NEAR_BITS, 0 | NEAR_BITS)
    }

    /// The pattern that fits the cells which have this neighbourhood, and no others.
    pub fn pattern(self) -> Pattern {
        let is_known = |place: usize| place < NEAR_CELLS || self.looks_far();
        let cells = steps().enumerate().filter(|&(place, _)| is_known(place));
        Pattern::of_walls(cells.map(|(place, step)| (step, self.0 >> place & 1 == 1)))
    }
}
