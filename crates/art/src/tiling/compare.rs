//! Where two results of one level differ. Nothing is stored: each cell or edge is compared when it is asked about.

use super::{Context, Decorator};
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::layout::{CellKind, Generated, Layout};

/// How one result of a level differs from another.
#[derive(Clone, Copy)]
pub struct Difference<'a>(pub &'a Generated, pub &'a Generated);

impl Difference<'_> {
    /// Whether at least half of the cells that are open in either result are alike in both. Between results that agree
    /// less, nearly every cell differs, and marks would only hide the maps. This reads the whole map.
    pub fn is_slight(self) -> bool {
        let layout = &self.0.layout;
        let mut alike = 0;
        let mut unlike = 0;
        for cell in layout.size().area().cells() {
            if self.has_another_owner(cell) {
                unlike += 1;
            } else if layout.kind(cell) != CellKind::Wall {
                alike += 1;
            }
        }
        alike >= unlike
    }

    fn has_another_owner(self, cell: Cell) -> bool {
        let owner = |layout: &Layout| (layout.kind(cell), layout.listed(layout.node_at(cell)));
        owner(&self.0.layout) != owner(&self.1.layout)
    }

    /// Whether a cell is of another kind or in another listed room, or has gained or lost a flower by the decor seed.
    pub fn at(self, cell: Cell) -> bool {
        let sprites = |side: &Generated| {
            let decorator = Decorator::new(side.level.settings.looks.decor, side.level.size());
            super::background(&Context::of(&side.layout, cell), &decorator)
                .map(|quarters| quarters.map(|quarter| quarter.sprite))
        };
        let redecorated = self.0.level.settings.looks.decor != self.1.level.settings.looks.decor;
        self.has_another_owner(cell) || redecorated && sprites(self.0) != sprites(self.1)
    }

    /// Whether a door on this edge is missing from one of the two, or is of another kind.
    pub fn on(self, edge: Edge) -> bool {
        let door = |layout: &Layout| layout.door_at(edge).map(|door| door.kind.clone());
        door(&self.0.layout) != door(&self.1.layout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hedgerow_core::level::Level;
    use hedgerow_testing::{blank, sample};

    fn differs_slightly(level: &Level) -> bool {
        Difference(&level.with_seed(1).grown(), &level.with_seed(2).grown()).is_slight()
    }

    #[test]
    fn seeds_differ_slightly_where_most_of_the_floor_stays() {
        let hall_and_cave = r#"rooms: [(id: "hall", at: (1, 1), shape: Rect(width: 9, height: 9)),
            (id: "cave", shape: Cave(cells: 20))]"#;
        assert!(differs_slightly(&blank(40, 40, hall_and_cave)));
        assert!(differs_slightly(&blank(4, 4, "")));
        assert!(!differs_slightly(&sample("citadel")));
    }
}
