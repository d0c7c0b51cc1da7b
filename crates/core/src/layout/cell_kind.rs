//! The three kinds of cell that a layout has.

use super::Node;
use crate::level::Paint;

/// What a cell of a layout is. The numbers are those of the exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellKind {
    /// Walkable, and in exactly one room.
    Floor = 0,
    /// Not walkable.
    Wall = 1,
    /// Walkable, hidden under the wall's roof, and in no room.
    Tunnel = 2,
}

#[doc(hidden)]
impl CellKind {
    pub fn of_node(node: Node, first_tunnel: Node) -> Self {
        match node {
            Node::WALL => CellKind::Wall,
            _ if node < first_tunnel => CellKind::Floor,
            _ => CellKind::Tunnel,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            CellKind::Floor => "floor",
            CellKind::Wall => "wall",
            CellKind::Tunnel => "tunnel",
        }
    }
}

#[doc(hidden)]
impl CellKind {
    pub const ALL: [CellKind; 3] = [CellKind::Floor, CellKind::Wall, CellKind::Tunnel];

    /// The paint that always gives this kind.
    pub fn paint(self) -> Paint {
        match self {
            CellKind::Floor => Paint::Floor,
            CellKind::Wall => Paint::Wall,
            CellKind::Tunnel => Paint::Tunnel,
        }
    }

    /// What a paint gives where nothing claims it.
    pub fn of_paint(paint: Paint) -> Self {
        match paint {
            Paint::Floor => CellKind::Floor,
            Paint::Tunnel => CellKind::Tunnel,
            Paint::Wall | Paint::Blank => CellKind::Wall,
        }
    }
}
