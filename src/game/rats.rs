use super::{Game, Unit};
use crate::chance::{Key, Purpose};
use crate::grid::Side;

impl Game {
    pub(super) fn move_rats(&mut self) {
        let key = Key::new(Purpose::Rat, self.baked.seed).with(self.turns.into());
        for index in 0..self.rats.len() {
            let (number, rat) = self.rats[index];
            self.rats[index].1 = self.wander(rat, key.with(number.into()));
        }
    }

    /// A rat turns back only at a dead end, so that it gets about and does not dither.
    fn wander(&self, rat: Unit, key: Key) -> Unit {
        let clear: u8 = Side::ALL
            .into_iter()
            .filter(|&side| self.is_clear(rat.cell, side))
            .map(Side::bit)
            .sum();
        let onward = Some(clear & !rat.facing.opposite().bit())
            .filter(|&sides| sides != 0)
            .unwrap_or(clear);
        match Side::in_mask(onward).nth(key.below(onward.count_ones().into()) as usize) {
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
