//! Bombs. One goes off some turns after it is dropped, and its blast runs a few cells to each side, as far as a step
//! could. A blast kills rats, and harms nothing else.

use rustc_hash::FxHashSet;

use super::Game;
use crate::grid::{Cell, Side};

const FUSE_TURNS: u32 = 6;
const BLAST_TURNS: u32 = 2;
const BLAST_CELLS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bomb {
    pub cell: Cell,
    /// The turn that it was dropped in.
    pub dropped: u32,
}

impl Bomb {
    pub fn has_gone_off(self, turns: u32) -> bool {
        turns >= self.dropped + FUSE_TURNS
    }

    fn is_spent(self, turns: u32) -> bool {
        turns >= self.dropped + FUSE_TURNS + BLAST_TURNS
    }
}

impl Game {
    pub(super) fn set_off_bombs(&mut self) {
        self.bombs.retain(|bomb| !bomb.is_spent(self.turns));
        let mut blast = FxHashSet::default();
        for bomb in &self.bombs {
            if bomb.has_gone_off(self.turns) {
                self.spread_blast(bomb.cell, &mut blast);
            }
        }
        for (_, rat) in &self.rats {
            if blast.contains(&rat.cell) {
                self.blood.insert(rat.cell);
            }
        }
        self.rats.retain(|(_, rat)| !blast.contains(&rat.cell));
        self.blast = blast;
    }

    fn spread_blast(&self, centre: Cell, blast: &mut FxHashSet<Cell>) {
        blast.insert(centre);
        for side in Side::ALL {
            let mut cell = centre;
            for _ in 0..BLAST_CELLS {
                if !self.is_clear(cell, side) {
                    break;
                }
                cell = cell.step(side);
                blast.insert(cell);
            }
        }
    }
}
