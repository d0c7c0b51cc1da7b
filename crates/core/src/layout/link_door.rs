//! The door that the level asks for on a link.

use super::{Barrier, DoorCause};
use crate::level::{DoorKind, Level, LinkIndex, RoomIndex};

/// A door that a link's `door` or a room's gate decides, and not the odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkDoor {
    pub kind: DoorKind,
    pub open: bool,
    pub cause: DoorCause,
}

impl LinkDoor {
    /// The link's own `door`.
    pub fn of_link(level: &Level, index: LinkIndex) -> Option<Self> {
        let link = &level.graph.links[index];
        Some(Self {
            kind: link.door.clone()?,
            open: link.open,
            cause: DoorCause::Link(index.index() as u32),
        })
    }

    /// A room's gate, as it stands on the links that lead out of the room.
    pub fn of_gate(level: &Level, room: RoomIndex) -> Option<Self> {
        Some(Self {
            kind: level.graph.rooms[room].gate.clone()?,
            open: false,
            cause: DoorCause::Gate(room),
        })
    }

    /// The gate of a link's `to`, which the link may set open.
    pub fn of_gate_ahead(level: &Level, link: LinkIndex, to: RoomIndex) -> Option<Self> {
        let open = level.graph.links[link].open;
        Self::of_gate(level, to).map(|gate| Self { open, ..gate })
    }

    /// Whether it stops a player who has no key, or who comes from the wrong side.
    pub fn is_lock(&self) -> bool {
        Barrier::of(&self.kind, self.open) != Barrier::None
    }

    pub fn needs_a_key(&self) -> bool {
        Barrier::of(&self.kind, self.open).needs_a_key()
    }

    /// Whether passing both asks no more of a player than passing one. Each small lock uses up a key of its own.
    pub fn is_same_lock(&self, other: &Self) -> bool {
        self.is_lock()
            && other.is_lock()
            && self.kind == other.kind
            && (self.kind != DoorKind::SmallLock || self.cause == other.cause)
    }
}
