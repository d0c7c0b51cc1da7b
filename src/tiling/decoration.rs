//! Flowers and variants: all that the decor seed decides.

use super::{Context, Quarter, Rule};
use crate::chance::{Key, Purpose};
use crate::grid::{Cell, Size};
use crate::layout::CellKind;
use crate::level::Decor;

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
        self.0[match slot {
            Slot::Quarter(quarter) => quarter as usize,
            Slot::Cell => 4,
            Slot::Edge { below } => 5 + usize::from(below),
            Slot::Vertex => 7,
        }]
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
    pub fn new(decor: Decor, size: Size) -> Self {
        Self {
            decor,
            size,
            variants: Key::new(Purpose::Variant, decor.seed),
            flowers: Key::new(Purpose::Flower, decor.seed),
        }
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
        let Cell { x, y } = context.cell;
        if Rule::of(context, Quarter::SouthEast) != Rule::Enclosed {
            Bloom::NotEnclosed
        } else if x <= 0 || y <= 0 || x >= self.size.width - 2 || y >= self.size.height - 2 {
            Bloom::NearBorder
        } else if [(1, 0), (0, 1), (1, 1)]
            .iter()
            .any(|&(dx, dy)| context.at(dx, dy) == CellKind::Tunnel)
        {
            Bloom::BesideTunnel
        } else if self
            .flowers
            .at(context.cell, self.decor.offset)
            .happens(self.decor.flowers)
        {
            Bloom::Flower
        } else {
            Bloom::Unlucky
        }
    }
}
