//! What became of each of a level's links on one seed.

use super::Node;
use crate::grid::{Cell, Edge};
use crate::level::{LinkIndex, RoomIndex};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedLink {
    /// `from`, as it is after optional rooms are left out, and `to`.
    pub rooms: [RoomIndex; 2],
    pub state: LinkState,
    /// The cells between the rooms on the shortest walk through it, if it was made.
    pub length: Option<u32>,
    /// None for a tunnel, and between rooms that touch.
    pub hall: Option<Node>,
    /// The first edge of its own door.
    pub door: Option<Edge>,
    /// The link whose `door` it has: itself, or one that went with an optional room.
    pub door_of: Option<LinkIndex>,
    /// Its hall or tunnel, nearest to `from` first.
    pub cells: Vec<Cell>,
    /// The cells dug to square off its mouths, which joined its rooms.
    pub squared: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Made,
    /// It went with an optional room.
    LeftOut,
    Broken,
}

impl PlacedLink {
    /// One without length, hall, door or cells.
    pub fn new(rooms: [RoomIndex; 2], state: LinkState) -> Self {
        Self {
            rooms,
            state,
            length: None,
            hall: None,
            door: None,
            door_of: None,
            cells: Vec::new(),
            squared: Vec::new(),
        }
    }

    /// What the link's `cells` must be for it to come out the same, in row order.
    pub fn kept_cells(&self) -> Vec<Cell> {
        let mut cells = [&self.cells[..], &self.squared].concat();
        cells.sort_unstable();
        cells
    }
}
