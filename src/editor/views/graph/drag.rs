//! What is being dragged in the graph.

use egui::{Pos2, Vec2};

use hedgerow_core::level::RoomIndex;

pub enum Drag {
    Node {
        room: RoomIndex,
        /// From the pointer to the node's middle.
        grip: Vec2,
        /// None while it is over another node, and so goes back to its place.
        middle: Option<Pos2>,
    },
    Link(RoomIndex),
    Band(Pos2),
}

impl Drag {
    pub fn moved_node(&self) -> Option<(RoomIndex, Pos2)> {
        match *self {
            Drag::Node { room, middle, .. } => Some((room, middle?)),
            Drag::Link(_) | Drag::Band(_) => None,
        }
    }
}
