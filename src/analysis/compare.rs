//! Where two results of one level differ. Nothing is stored: each cell or edge is compared when it is asked about.

use crate::grid::{Cell, Edge};
use crate::layout::{Generated, Layout};
use crate::tiling::{self, Context, Decorator};

/// How one result of a level differs from another.
#[derive(Clone, Copy)]
pub struct Difference<'a>(pub &'a Generated, pub &'a Generated);

impl Difference<'_> {
    /// Whether a cell is of another kind or in another listed room, or has gained or lost a flower by the decor seed.
    pub fn at(self, cell: Cell) -> bool {
        let owner = |layout: &Layout| (layout.kind(cell), layout.listed(layout.node_at(cell)));
        let sprites = |side: &Generated| {
            let decorator = Decorator::new(side.level.looks.decor, side.level.size());
            tiling::background(&Context::of(&side.layout, cell), &decorator)
                .map(|quarters| quarters.map(|quarter| quarter.sprite))
        };
        let redecorated = self.0.level.looks.decor != self.1.level.looks.decor;
        owner(&self.0.layout) != owner(&self.1.layout)
            || redecorated && sprites(self.0) != sprites(self.1)
    }

    /// Whether a door on this edge is missing from one of the two, or is of another kind.
    pub fn on(self, edge: Edge) -> bool {
        let door = |layout: &Layout| layout.door_at(edge).map(|door| door.kind.clone());
        door(&self.0.layout) != door(&self.1.layout)
    }
}
