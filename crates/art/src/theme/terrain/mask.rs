//! Which neighbours of a tile are of its terrain, as eight bits clockwise from north.

use serde::Deserialize;

use crate::tiling::{Quarter, WallRule};

/// The step to the neighbour of each bit, from the lowest.
pub const STEPS: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];
const SIDES: u8 = 0b0101_0101;
const CORNERS: u8 = !SIDES;

/// The mask of the neighbours that `is_set` picks by their steps.
pub fn mask_of(is_set: impl Fn(i32, i32) -> bool) -> u8 {
    let mut mask = 0;
    for (place, (dx, dy)) in STEPS.into_iter().enumerate() {
        mask |= u8::from(is_set(dx, dy)) << place;
    }
    mask
}

fn bit(step: (i32, i32)) -> u8 {
    mask_of(|dx, dy| (dx, dy) == step)
}

/// What the tiles of a set are told apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Joins {
    /// A cell's eight neighbours. A diagonal counts only between two sides that do, which leaves 47 tiles.
    Blob,
    /// A cell's four neighbours.
    Sides,
    /// The four cells round a corner, on which the tile is centred.
    Corners,
}

impl Joins {
    /// Without the bits that make no difference.
    pub fn reduced(self, mask: u8) -> u8 {
        let sides = mask & SIDES;
        match self {
            Joins::Blob => sides | mask & sides.rotate_left(1) & sides.rotate_right(1),
            Joins::Sides => sides,
            Joins::Corners => mask & CORNERS,
        }
    }

    /// One mask for each tile of a full set.
    pub fn masks(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&mask| self.reduced(mask) == mask)
    }

    /// The mask of the tile in the midst of its terrain.
    pub fn full(self) -> u8 {
        self.reduced(u8::MAX)
    }

    /// How badly a quarter of the tile `other` would stand in for that of the tile `wanted`.
    pub fn mismatch(self, quarter: Quarter, wanted: u8, other: u8) -> u32 {
        let (dx, dy) = quarter.outward();
        let (most, less) = match self {
            Joins::Blob | Joins::Sides => (bit((dx, 0)) | bit((0, dy)), bit((dx, dy))),
            Joins::Corners => (bit((dx, dy)), bit((dx, -dy)) | bit((-dx, dy))),
        };
        let differing = wanted ^ other;
        100 * (differing & most).count_ones()
            + 10 * (differing & less).count_ones()
            + differing.count_ones()
    }

    /// The tile, and the quarter of it, that shows a cell's quarter where the tiling table has this rule.
    pub fn quarter_for(self, rule: WallRule, quarter: Quarter) -> (u8, Quarter) {
        let (dx, dy) = quarter.outward();
        let (vertical, horizontal, diagonal, part) = match self {
            Joins::Blob | Joins::Sides => (bit((0, dy)), bit((dx, 0)), bit((dx, dy)), quarter),
            Joins::Corners => (
                bit((-dx, dy)),
                bit((dx, -dy)),
                bit((dx, dy)),
                opposite(quarter),
            ),
        };
        let open = match rule {
            WallRule::Corner => vertical | horizontal | diagonal,
            WallRule::OpenVertically => vertical | diagonal,
            WallRule::OpenHorizontally => horizontal | diagonal,
            WallRule::Inner => diagonal,
            WallRule::Enclosed => 0,
        };
        (self.reduced(!open), part)
    }
}

fn opposite(quarter: Quarter) -> Quarter {
    match quarter {
        Quarter::NorthWest => Quarter::SouthEast,
        Quarter::NorthEast => Quarter::SouthWest,
        Quarter::SouthWest => Quarter::NorthEast,
        Quarter::SouthEast => Quarter::NorthWest,
    }
}
