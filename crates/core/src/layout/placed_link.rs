//! What became of each of a level's links on one seed.

use super::{LinkDoor, Naming, Node};
use crate::grid::{Cell, Edge};
use crate::level::RoomIndex;

/// What became of one of a level's links on a seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedLink {
    /// The rooms `from` and `to`. If the link's own `from` is absent, the first is the room that stands in for it.
    pub rooms: [RoomIndex; 2],
    pub state: LinkState,
    /// The cells between the rooms on the shortest walk through it, if it was made.
    pub length: Option<u32>,
    /// The width in cells that it is dug at.
    pub width: u32,
    /// The hall that is the link's corridor. A tunnel has none, nor does a link between rooms that touch.
    pub hall: Option<Node>,
    /// The first edge of its own door.
    pub door: Option<Edge>,
    /// The door that the level asks for. It is None if the level's odds draw the door.
    pub asked_door: Option<LinkDoor>,
    /// Its hall or tunnel, nearest to `from` first.
    pub cells: Vec<Cell>,
    /// The cells dug to square off its mouths, which joined its rooms.
    pub squared: Vec<Cell>,
    pub naming: Naming,
    /// Whether an item of the level's `loops` added it.
    pub is_loop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    Made,
    /// The link was left out together with an optional room.
    LeftOut,
    Broken,
}

impl PlacedLink {
    /// The places in [`Layout::rooms`](super::Layout::rooms) of the rooms that it leads from and to.
    pub fn rooms(&self) -> [usize; 2] {
        self.rooms.map(RoomIndex::index)
    }

    /// Whether it joins its rooms. If not, it is broken, or went with an optional room.
    pub fn is_made(&self) -> bool {
        self.state == LinkState::Made
    }

    /// Whether it was wanted and could not be made.
    pub fn is_broken(&self) -> bool {
        self.state == LinkState::Broken
    }

    /// The cells between the rooms on the shortest walk through it, if it was made.
    pub fn length(&self) -> Option<u32> {
        self.length
    }

    /// The place in [`Layout::rooms`](super::Layout::rooms) of its corridor. A tunnel has none, nor do rooms that touch.
    pub fn hall(&self) -> Option<usize> {
        self.hall.map(Node::index)
    }

    /// A link that has no length, hall, door or cells yet.
    pub fn new(rooms: [RoomIndex; 2], state: LinkState) -> Self {
        Self {
            rooms,
            state,
            length: None,
            width: 1,
            hall: None,
            door: None,
            asked_door: None,
            cells: Vec::new(),
            squared: Vec::new(),
            naming: Naming::default(),
            is_loop: false,
        }
    }

    /// What the link's `cells` must be for it to come out the same, in row order.
    pub fn kept_cells(&self) -> Vec<Cell> {
        let mut cells = [&self.cells[..], &self.squared].concat();
        cells.sort_unstable();
        cells
    }
}
