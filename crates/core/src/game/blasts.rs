//! A bomb's blast runs a few cells to each side, as far as a step could. It kills rats, and harms nothing else.

use rustc_hash::FxHashSet;

use super::Game;
use crate::grid::{Cell, Side};

const BLAST_CELLS: usize = 3;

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
