//! A bomb, which goes off some turns after it is dropped.

use crate::grid::Cell;

const FUSE_TURNS: u32 = 6;

const BLAST_TURNS: u32 = 2;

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

    pub(super) fn is_spent(self, turns: u32) -> bool {
        turns >= self.dropped + FUSE_TURNS + BLAST_TURNS
    }
}
