//! Tells a way out of a room from a pocket between its neighbours, by a flood fill with one word for each row.

use super::board::Board;
use crate::grid::{Area, Cell};

/// How many cells beyond a room's wall a way must lead to count as a way out.
const REACH: i32 = 7;
/// A free square with this side counts as space for any room, however large.
const AMPLE_SPACE: i32 = 32;

/// The places round a room from which a corridor could get away from the room, or reach space for another room. It
/// looks at no more than 64 columns, so that a row fits in a word, and takes whatever lies beyond them to be open.
pub struct Outlet {
    window: Area,
    rows: Vec<u64>,
}

impl Outlet {
    /// `bounds` are the room's, `width` is the corridor's, and `space` is the side of a square that would hold a room.
    pub fn new(board: &Board, bounds: Area, width: i32, space: i32) -> Self {
        let mut window = board.thickness().around(bounds.grown(REACH + width));
        let excess = (window.width() - 64).max(0);
        window.left += excess / 2;
        window.right -= excess - excess / 2;
        let columns = u64::MAX >> (64 - window.width());
        let mut free = board.free_rows(window.left, window.rows(), width);
        for row in &mut free {
            *row &= columns;
        }

        // The flood starts from the corners of free squares that are large enough for a room. They are found by
        // doubling.
        let mut rows = free.clone();
        let mut side = width;
        while side < space.min(AMPLE_SPACE) {
            let step = (side - width + 1).min(space - side) as usize;
            for y in 0..rows.len() {
                let both = rows[y] & rows.get(y + step).copied().unwrap_or(0);
                rows[y] = both & both >> step;
            }
            side += step as i32;
        }
        // It also starts from the window's rim, since a corridor that gets there has got away.
        let last = rows.len() - 1;
        let sides = 1 | 1 << (window.width() - 1);
        for (y, row) in rows.iter_mut().enumerate() {
            *row |= free[y] & if y == 0 || y == last { columns } else { sides };
        }

        let mut is_spreading = true;
        while is_spreading {
            is_spreading = false;
            let mut previous = 0;
            for y in (0..=last).chain((0..last).rev()) {
                previous = fill_runs((rows[y] | previous) & free[y], free[y]);
                is_spreading |= previous != rows[y];
                rows[y] = previous;
            }
        }
        Self { window, rows }
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        let Area { left, top, .. } = self.window;
        !self.window.contains(cell)
            || self.rows[(cell.y - top) as usize] >> (cell.x - left) & 1 == 1
    }
}

/// Returns those runs of set bits in `free` that hold at least one bit of `seeds`.
fn fill_runs(mut seeds: u64, mut free: u64) -> u64 {
    if seeds == free {
        return seeds;
    }
    // A carry runs up through a run, and shifts that double run down it.
    seeds |= free & !free.wrapping_add(seeds);
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= free & seeds >> shift;
        free &= free >> shift;
    }
    seeds
}
