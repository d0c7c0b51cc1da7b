//! The indices of a layout's nodes and doors.

use serde::{Deserialize, Serialize};

use crate::level::RoomIndex;

/// A place that the player can be in. Nodes are numbered: the listed rooms, then the halls, then the tunnel networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Node(u32);

impl Node {
    /// What a wall has in place of a node. It sorts after every node.
    pub const WALL: Node = Node(u32::MAX);

    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Two nodes in the same order, whichever way round they are given.
    pub fn pair([a, b]: [Node; 2]) -> [Node; 2] {
        [a.min(b), a.max(b)]
    }
}

impl From<RoomIndex> for Node {
    fn from(room: RoomIndex) -> Self {
        Self::new(room.index())
    }
}

/// A door's place in a layout's list of doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DoorIndex(u32);

impl DoorIndex {
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
