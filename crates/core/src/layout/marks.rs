//! What the generator knows of a cell beyond its flags. Only levels with links or walled rooms have any, so the grid
//! is made when the first is set.

use crate::grid::{Cell, Frame, Grid};

pub mod mark {
    /// A room's own wall, which nothing takes or digs.
    pub const WALL: u8 = 1;
    /// A room's own wall, where a corridor may end.
    pub const SOCKET: u8 = 2;
    /// A prefab's blocking ground or solid marker.
    pub const OBSTACLE: u8 = 4;
    /// Walkable, and touched by nothing that connect digs but its end.
    pub const GUARDED: u8 = 8;
    /// Part of a corridor that is a hall however short it is.
    pub const CORRIDOR: u8 = 16;
    /// Kept as wall between a linked room or corridor and the rooms that come later.
    pub const CLEARANCE: u8 = 32;
    /// A socket with others between it and the room. Connect digs it only if the room cannot be joined otherwise.
    pub const OUTER_SOCKET: u8 = 64;
}

#[derive(Clone, Default)]
pub struct Marks(Option<Grid<u8>>);

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the cell at an index has any of these marks.
    pub fn has(&self, index: usize, marks: u8) -> bool {
        self.0.as_ref().is_some_and(|grid| grid[index] & marks != 0)
    }

    pub fn cell_has(&self, cell: Cell, marks: u8) -> bool {
        self.0
            .as_ref()
            .is_some_and(|grid| grid.get(cell) & marks != 0)
    }

    pub fn add(&mut self, frame: Frame, index: usize, marks: u8) {
        self.0.get_or_insert_with(|| Grid::new(frame.size, 0))[index] |= marks;
    }

    /// The indices of the cells that have any of these marks.
    pub fn indices(&self, marks: u8) -> impl Iterator<Item = usize> {
        let values = self.0.iter().flat_map(|grid| &grid.values).enumerate();
        values.filter_map(move |(index, value)| (value & marks != 0).then_some(index))
    }
}
