//! The sprites that the background plan has for one cell.

use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::CellKind;

use super::{Bloom, Context, Decorator, Pattern, PlanSprite, Quarter, Slot, WallRule};

pub const CELL_PX: u32 = 40;

/// A sprite, and which of a theme's drawings of it to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub sprite: PlanSprite,
    pub variant: u8,
}

/// The four background quarters of a wall or tunnel, in the order of [`Quarter::ALL`]. Floor plans nothing.
pub fn background(context: &Context, decorator: &Decorator) -> Option<[Placement; 4]> {
    if context.kind() == CellKind::Floor {
        return None;
    }
    let variants = decorator.variants(context.cell);
    Some(Quarter::ALL.map(|quarter| {
        let has_flower = quarter == Quarter::SouthEast && decorator.bloom(context) == Bloom::Flower;
        let sprite = if has_flower {
            PlanSprite::Flower
        } else {
            WallRule::of(context, quarter).sprite(quarter)
        };
        Placement {
            sprite,
            variant: variants.of(Slot::Quarter(quarter)),
        }
    }))
}

/// The four quarters of a cell's ground, which has edges and corners wherever `has_same` denies a neighbour.
pub fn ground(
    cell: Cell,
    has_same: impl Fn(Cell) -> bool,
    decorator: &Decorator,
) -> [Placement; 4] {
    let context = Context::around(cell, |other| {
        if has_same(other) {
            CellKind::Wall
        } else {
            CellKind::Floor
        }
    });
    let variants = decorator.variants(cell);
    Quarter::ALL.map(|quarter| Placement {
        sprite: WallRule::of(&context, quarter).sprite(quarter),
        variant: variants.of(Slot::Quarter(quarter)),
    })
}

/// The cave foreground of a tunnel: a mouth for each open side, or else a roof, which has no direction.
pub fn caves(
    context: &Context,
    decorator: &Decorator,
) -> impl Iterator<Item = (Option<Side>, Placement)> + use<> {
    let mut placements = Vec::new();
    if context.kind() == CellKind::Tunnel {
        let variant = decorator.variants(context.cell).of(Slot::Cell);
        for &side in Pattern::of(context).mouths() {
            let sprite = PlanSprite::mouth(side);
            placements.push((Some(side), Placement { sprite, variant }));
        }
        if placements.is_empty() {
            placements.push((None, roof(context, decorator)));
        }
    }
    placements.into_iter()
}

/// The south-east quarter of a wall in the tunnel's place.
fn roof(context: &Context, decorator: &Decorator) -> Placement {
    let quarter = Quarter::SouthEast;
    let sprite = match decorator.bloom_as_wall(context) {
        Bloom::Flower => PlanSprite::Flower,
        _ => WallRule::of(context, quarter).sprite(quarter),
    };
    Placement {
        sprite,
        variant: decorator.variants(context.cell).of(Slot::Quarter(quarter)),
    }
}
