//! A door of a layout, as games see it. However wide it is, it is one door and one way.

use std::sync::Arc;

use super::barrier::{Barrier, Caller};
use super::{Naming, Node};
use crate::grid::{Cell, Edge};
use crate::level::{DoorKind, RoomIndex, plain_key};
use crate::store::quoted;

/// What decided a door's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorCause {
    Odds,
    /// The gate of this room.
    Gate(RoomIndex),
    /// This item of the level's `doors`.
    Override(u32),
    /// The `door` of this item of the level's `links`.
    Link(u32),
    /// It is the plain end of a corridor, whose door is at the other end.
    Mouth,
}

/// An opening in the partition between two rooms.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// Its upper or left edge.
    pub edge: Edge,
    /// How many edges it has, running right or down from the first.
    pub width: u32,
    pub rooms: [Node; 2],
    pub kind: DoorKind,
    pub open: bool,
    /// Whether it is drawn with a frame.
    pub frame: bool,
    /// Which of its two sides it opens from, if that matters.
    pub from: Option<usize>,
    pub cause: DoorCause,
    pub naming: Naming,
}

impl Door {
    /// A door of one edge, with a frame, that opens from both sides.
    pub fn new(edge: Edge, rooms: [Node; 2], kind: DoorKind, open: bool) -> Self {
        Self {
            edge,
            width: 1,
            rooms,
            open: open || matches!(kind, DoorKind::Archway | DoorKind::OneWay),
            kind,
            frame: true,
            from: None,
            cause: DoorCause::Odds,
            naming: Naming::default(),
        }
    }

    /// The cells on either side, the upper or left one first. A wide door runs right or down from them.
    pub fn cells(&self) -> [Cell; 2] {
        self.edge.cells()
    }

    /// The places in [`Layout::rooms`] of the rooms of those cells.
    pub fn rooms(&self) -> [usize; 2] {
        self.rooms.map(Node::index)
    }

    /// Its kind.
    pub fn kind(&self) -> &DoorKind {
        &self.kind
    }

    /// Whether it is open when play begins. An archway and a one-way door always are.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// How many cells wide it is.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// For a one-way door or a shortcut, the place in [`Self::cells`] of the side that it opens from.
    pub fn opens_from(&self) -> Option<usize> {
        self.from
    }

    /// Whether it opens for someone who stands on this cell beside it.
    pub fn is_entered_from(&self, cell: Cell) -> bool {
        self.from
            .is_none_or(|side| self.edges().any(|edge| edge.cells()[side] == cell))
    }

    /// Whether some order of play passes it from the side at this place in [`Self::cells`], without coming round.
    pub fn admits_from(&self, side: usize) -> bool {
        let with_every_key = Caller {
            is_on_first_side: self.from.is_none_or(|first| first == side),
            has_small_key: true,
            has_key: |_| true,
        };
        self.barrier().refusal(with_every_key).is_none()
    }

    /// What it asks of the player when play begins.
    pub fn barrier(&self) -> Barrier<&Arc<str>> {
        Barrier::of(&self.kind, self.open)
    }

    pub fn takes_a_small_key(&self) -> bool {
        self.barrier() == Barrier::SmallKey
    }

    /// Its edges, from left to right or from top to bottom.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + Clone + use<> {
        let first = self.edge;
        (0..self.width as i32).map(move |steps| first.along(steps))
    }

    /// The grid corners at either end, each named after the cell whose top left it is.
    pub fn ends(&self) -> [Cell; 2] {
        let last = self.edge.along(self.width as i32 - 1);
        [self.edge.ends()[0], last.ends()[1]]
    }

    /// The key that the player needs for it.
    pub fn lock(&self) -> Option<&Arc<str>> {
        match self.barrier() {
            Barrier::Key(key) => Some(key),
            Barrier::None | Barrier::SmallKey | Barrier::OneWay | Barrier::Shortcut => None,
        }
    }

    /// For a sentence: `locked door (key "brass")`.
    pub fn phrase(&self) -> String {
        let state = if self.open { "open " } else { "" };
        match &self.kind {
            DoorKind::Archway => "archway".to_owned(),
            DoorKind::Locked(key) => format!("{state}locked door (key {})", quoted(plain_key(key))),
            DoorKind::Secret => format!("{state}secret door"),
            DoorKind::OneWay => "one-way door".to_owned(),
            DoorKind::Shortcut => format!("{state}shortcut"),
            DoorKind::SmallLock => format!("{state}door with a small lock"),
            DoorKind::Door | DoorKind::Sealed => format!("{state}door"),
        }
    }
}
