//! Rats. Each step is drawn from a hash of the seed, the turn and the rat's number, so no rat disturbs another.

use super::{Game, Unit};
use crate::chance::{Key, Purpose};
use crate::grid::Side;

impl Game {
    pub(super) fn move_rats(&mut self) {
        let key = Key::new(Purpose::Rat, self.snapshot.seed).with(self.turns.into());
        for index in 0..self.rats.len() {
            let (number, rat) = self.rats[index];
            self.rats[index].1 = self.wander(rat, key.with(number.into()));
        }
    }

    /// A rat turns back only at a dead end, so that it gets about and does not dither.
    fn wander(&self, rat: Unit, key: Key) -> Unit {
        let mut ways = 0;
        for side in Side::ALL {
            if self.is_clear(rat.cell, side) {
                ways |= side.bit();
            }
        }
        let back = rat.facing.opposite().bit();
        if ways != back {
            ways &= !back;
        }
        let choice = key.below(ways.count_ones().into()) as usize;
        match Side::in_mask(ways).nth(choice) {
            Some(facing) => Unit {
                cell: rat.cell.step(facing),
                from: rat.cell,
                facing,
            },
            None => Unit {
                from: rat.cell,
                ..rat
            },
        }
    }
}
