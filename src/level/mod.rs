//! What the designer decided, its validation, and its file.

mod comments;
mod door;
mod limits;
mod list;
mod marker;
mod names;
mod paint;
mod read;
mod room;
pub mod shape;
mod validate;
mod write;

use std::sync::Arc;

use serde::Deserialize;

pub use comments::Comments;
pub use door::{DoorKind, DoorOdds, DoorOverride, DoorPlace};
pub use limits::MAX_FOOTPRINTS;
pub use list::List;
pub use marker::{Marker, MarkerKind, MarkerPlace, Props};
pub use names::RoomNames;
pub use paint::{Paint, PaintMap};
pub use room::{Room, RoomIndex, Within};
pub use shape::{Amount, Shape, ShapeKind, Stencil};
pub use validate::Fault;

pub use crate::store::MAX_ITEMS;

use crate::chance::{Chance, Offset};
use crate::grid::Size;

/// The newest version of the level file and of the rules.
pub const FORMAT: u32 = 1;

/// Text that is cheap to copy.
pub type Text = Arc<str>;

/// What a designer decided: paint, rooms, doors, markers and seeds.
///
/// Get one with [`Level::load`] or [`str::parse`], and grow it with [`Level::generate`]. Clones share
/// their data, so they are cheap at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) name: Text,
    pub(crate) seed: u32,
    pub(crate) looks: Looks,
    pub(crate) connect: Connect,
    pub(crate) extra_links: u32,
    pub(crate) door_odds: DoorOdds,
    pub(crate) rooms: List<Room>,
    pub(crate) doors: List<DoorOverride>,
    pub(crate) markers: List<Marker>,
    pub(crate) checks: List<String>,
    pub(crate) stars: List<Star>,
    pub(crate) paint: PaintMap,
}

/// What a layout needs to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Looks {
    pub theme: Text,
    pub decor: Decor,
}

/// What a layout needs to be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decor {
    pub seed: u32,
    pub flowers: Chance,
    /// The level's offset, which the position hashes of its layout use too.
    pub offset: Offset,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            theme: "garden".into(),
            decor: Decor {
                seed: 0,
                flowers: Chance(100),
                offset: (0, 0),
            },
        }
    }
}

/// What links between separate pieces are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Connect {
    #[default]
    Off,
    Corridors,
    Tunnels,
    /// Each link is a tunnel with this chance.
    Mixed(Chance),
}

/// A seed worth remembering.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Star {
    pub seed: u32,
    #[serde(default)]
    pub note: String,
}

impl Level {
    /// A level with every default: all Blank, and nothing listed.
    pub(crate) fn blank(size: Size) -> Self {
        Self::painted(PaintMap::filled(size, Paint::Blank))
    }

    pub(crate) fn painted(paint: PaintMap) -> Self {
        Self {
            name: "".into(),
            seed: 0,
            looks: Looks::default(),
            connect: Connect::Off,
            extra_links: 0,
            door_odds: DoorOdds::default(),
            rooms: List::default(),
            doors: List::default(),
            markers: List::default(),
            checks: List::default(),
            stars: List::default(),
            paint,
        }
    }

    /// The name that the designer gave it, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The seed that the level was saved with.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub(crate) fn size(&self) -> Size {
        self.paint.size()
    }

    /// Only what a layout and its plan depend on. Work keyed by this outlasts a change of name, theme or stars.
    pub(crate) fn essence(&self) -> Level {
        let looks = Looks {
            decor: self.looks.decor,
            ..Looks::default()
        };
        Level {
            name: "".into(),
            looks,
            stars: List::default(),
            ..self.clone()
        }
    }

    pub(crate) fn with_seed(&self, seed: u32) -> Level {
        Level {
            seed,
            ..self.clone()
        }
    }

    pub(crate) fn room(&self, id: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| *room.id == *id)
    }

    pub(crate) fn room_index(&self, id: &str) -> Option<RoomIndex> {
        let index = self.rooms.iter().position(|room| *room.id == *id)?;
        Some(RoomIndex::new(index))
    }

    /// The rooms in list order, each with its index.
    pub(crate) fn indexed_rooms(&self) -> impl Iterator<Item = (RoomIndex, &Room)> + Clone {
        let rooms = self.rooms.iter().enumerate();
        rooms.map(|(index, room)| (RoomIndex::new(index), room))
    }
}

#[cfg(test)]
mod tests;
