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
}

impl Game {
    pub(super) fn set_off_bombs(&mut self) {
        let turns = self.turns;
        self.bombs
            .retain(|bomb| turns < bomb.dropped + FUSE_TURNS + BLAST_TURNS);
        let ray = |from: Cell, side: Side| {
            let game = &*self;
            std::iter::successors(Some(from), move |&cell| {
                game.is_clear(cell, side).then(|| cell.step(side))
            })
            .take(1 + BLAST_CELLS)
        };
        let blasting = self.bombs.iter().filter(|bomb| bomb.has_gone_off(turns));
        self.blast = blasting
            .flat_map(|bomb| Side::ALL.map(|side| ray(bomb.cell, side)))
            .flatten()
            .collect();
        let killed = self
            .rats
            .extract_if(.., |(_, rat)| self.blast.contains(&rat.cell));
        self.blood.extend(killed.map(|(_, rat)| rat.cell));
    }
}
