//! What a plan expanded to on one seed, and how.

use std::ops::Range;

use crate::layout::choosing::RoomChoice;
use crate::level::{Graph, RoomIndex, Text};

pub struct Expansion {
    /// How many draws came before this one.
    pub draw: u32,
    /// The seed's own rooms and links, before any loops.
    ///
    /// The level's doors, patches and markers keep their places in their lists, even those whose rooms are of other
    /// depths and so are not here. An optional room that the level lists is here even if it is absent.
    pub graph: Graph,
    /// This says where each room of the graph came from.
    pub rooms: Vec<RoomSource>,
    /// This says where each link of the graph came from.
    pub links: Vec<LinkSource>,
    /// This says where each marker of the graph came from, for those that follow the level's own.
    pub added_markers: Vec<MarkerSource>,
    /// In the order in which they were made.
    pub choices: Vec<Choice>,
}

/// An item in a list of the level or of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listed {
    /// The place among the kit's patterns of the one that lists it.
    pub pattern: Option<usize>,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomSource {
    pub listed: Listed,
    /// The room in the level's own list that it is, is made of, or is inside.
    pub outermost: RoomIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkSource {
    Link(Listed),
    /// It joins two rooms in the row of this room.
    Row(Listed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerSource {
    Marker(Listed),
    /// It is the key that the lock of this link has brought.
    Key(Listed),
}

/// One thing that the seed decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The room or the link that asked, as the variant of [`Chosen`] says.
    pub by: Listed,
    /// The id of the room that it is about: the one that is drawn, or the one that a link leads to. A row, copies and a
    /// pattern have an id like any other, although no room of the seed has it.
    pub about: Text,
    /// The places in the graph of the rooms that came of it. For a link's start or key, it is the room that the link
    /// leads to.
    pub rooms: Range<usize>,
    pub what: Chosen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chosen {
    /// Whether a room with a `chance` is there.
    Presence(bool),
    /// How many copies a room has.
    Copies(u32),
    /// How long a room's row is.
    Row(u32),
    /// Which pattern stands for a room, and among which it was drawn, all by their places in the kit.
    Pattern {
        among: Vec<usize>,
        chosen: Option<usize>,
    },
    /// Whether a link with a `chance` is there.
    LinkPresence(bool),
    /// Another link came to join the same two rooms as this one, whose door cannot stand for both.
    Doubled,
    /// Where a link starts. It is the first of the rooms.
    From(RoomChoice),
    /// Where the key of a link's lock lies. It is in the first of the rooms.
    Key(RoomChoice),
}

impl Choice {
    /// Whether there was nothing to choose from, or the draw has lost a way.
    pub fn is_unmet(&self) -> bool {
        match &self.what {
            Chosen::Pattern { chosen, .. } => chosen.is_none(),
            Chosen::Doubled => true,
            Chosen::From(rooms) | Chosen::Key(rooms) => rooms.is_err(),
            Chosen::Presence(_) | Chosen::Copies(_) | Chosen::Row(_) | Chosen::LinkPresence(_) => {
                false
            }
        }
    }
}
