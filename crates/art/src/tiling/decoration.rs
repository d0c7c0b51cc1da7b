//! Flowers and variants: all that the decor seed decides.
//!
//! Both are hashes of a cell's position, so a change in one place moves no decoration elsewhere.

use super::{Context, Quarter, WallRule};
use hedgerow_core::chance::{Key, Purpose};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Decor;
use hedgerow_core::snapshot::Snapshot;

/// Why a cell has a flower or has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bloom {
    NotWall,
    NotEnclosed,
    NearBorder,
    BesideTunnel,
    Unlucky,
    Flower,
}

/// What a variant is for.
#[derive(Clone, Copy)]
pub enum Slot {
    Quarter(Quarter),
    /// Whatever covers the whole cell.
    Cell,
    /// The cell's right or lower edge.
    Edge {
        below: bool,
    },
    /// The cell's top left corner.
    Vertex,
}

/// The variants of one cell: a byte of its hash for each slot.
#[derive(Clone, Copy, Default)]
pub struct Variants([u8; 8]);

impl Variants {
    pub fn of(self, slot: Slot) -> u8 {
        let byte = match slot {
            Slot::Quarter(quarter) => quarter as usize,
            Slot::Cell => 4,
            Slot::Edge { below: false } => 5,
            Slot::Edge { below: true } => 6,
            Slot::Vertex => 7,
        };
        self.0[byte]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decorator {
    decor: Decor,
    size: Size,
    variants: Key,
    flowers: Key,
}

impl Decorator {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self::new(snapshot.looks.decor, snapshot.layout.size())
    }

    pub fn new(decor: Decor, size: Size) -> Self {
        Self {
            decor,
            size,
            variants: Key::new(Purpose::Variant, decor.seed),
            flowers: Key::new(Purpose::Flower, decor.seed),
        }
    }

    pub fn decor(&self) -> Decor {
        self.decor
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn variants(&self, cell: Cell) -> Variants {
        Variants(self.variants.at(cell, self.decor.offset).0.to_le_bytes())
    }

    pub fn bloom(&self, context: &Context) -> Bloom {
        if context.kind() == CellKind::Wall {
            self.bloom_as_wall(context)
        } else {
            Bloom::NotWall
        }
    }

    /// What a wall in this place would have, which is what a tunnel's roof shows.
    pub fn bloom_as_wall(&self, context: &Context) -> Bloom {
        if WallRule::of(context, Quarter::SouthEast) != WallRule::Enclosed {
            return Bloom::NotEnclosed;
        }
        let Cell { x, y } = context.cell;
        if x <= 0 || y <= 0 || x >= self.size.width - 2 || y >= self.size.height - 2 {
            return Bloom::NearBorder;
        }
        if [context.at(1, 0), context.at(0, 1), context.at(1, 1)].contains(&CellKind::Tunnel) {
            return Bloom::BesideTunnel;
        }
        let luck = self.flowers.at(context.cell, self.decor.offset);
        if luck.happens(self.decor.flowers) {
            Bloom::Flower
        } else {
            Bloom::Unlucky
        }
    }
}
