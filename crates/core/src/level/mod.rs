//! What the designer decided, its validation, and its file.
//!
//! A [`Level`] is plain data in lists that its copies share. Its items name each other by text, and validation holds
//! those names true. What it takes from other files is resolved once and carried along, and is looked up through a
//! [`Kit`]. Nothing here generates.

mod blueprint;
mod built_in;
mod carrying;
mod comments;
mod door;
mod ground;
mod ground_layer;
mod index;
mod kit;
mod limits;
mod link;
mod list;
mod marker;
mod marker_type;
mod merging;
mod names;
mod paint;
mod placeable;
mod prefab;
mod read;
mod renames;
mod room;
pub mod shape;
mod uses;
mod validate;
mod write;

use std::sync::Arc;

use serde::Deserialize;

pub use blueprint::{Blueprint, Part};
pub use built_in::KITS;
pub use comments::Comments;
pub use door::{DoorKind, DoorOdds, DoorOverride, DoorPlace};
pub use ground::{Colour, Ground, Patch};
pub use ground_layer::GroundLayer;
pub use index::{GroundIndex, LinkIndex, PrefabIndex, RoomIndex};
pub use kit::{Kit, UsedPrefabs};
pub use limits::MAX_FOOTPRINTS;
pub use link::{Link, LinkKind, MAX_WIDTH};
pub use list::List;
pub use marker::{Marker, MarkerKind, MarkerPlace, Props, Spot};
pub use marker_type::{Field, FieldValue, MarkerType};
pub use names::RoomNames;
pub use paint::{Paint, PaintMap};
pub use prefab::PrefabPaint;
pub use prefab::{Prefab, PrefabCell};
pub use renames::{NameKind, Rename, Renames};
pub use room::{Room, Within};
pub use shape::Stencil;
pub use shape::{Amount, DrawnPrefab, Shape, ShapeKind};
pub use uses::{Definitions, Used};
pub use validate::Fault;

pub use crate::store::MAX_ITEMS;

use crate::chance::{Chance, Offset};
use crate::grid::Size;
use crate::store::whole;

/// The version of the level file and of the exports that is written. Every earlier one is read.
pub const LEVEL_VERSION: u32 = 3;

/// Text that is cheap to copy.
pub type Text = Arc<str>;

/// What a designer decided. Clones share their data, so they are cheap at any size.
///
/// Two levels are equal if they save to the same text, and their kits hold the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub settings: Settings,
    pub graph: Graph,
    pub layers: Layers,
    pub definitions: Definitions,
    /// The former names of its own definitions, for the levels that use it as a kit.
    pub renamed: List<Rename>,
    pub checks: List<String>,
    pub stars: List<Star>,
    pub used: Used,
}

/// The single values of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: Text,
    pub seed: u32,
    pub looks: Looks,
    pub connect: Connect,
    pub extra_links: u32,
    pub door_odds: DoorOdds,
    /// Without it links are 1 wide, and connect digs plain corridors of one cell.
    pub corridor_width: Option<u32>,
    /// Of doors between rooms that touch.
    pub door_width: u32,
    /// Whether a room passes over the prefabs that others have drawn, for as long as it has another choice.
    pub vary_prefabs: bool,
    /// The level file that the exit leads to.
    pub next: Option<Text>,
    /// Built-in kits, and paths from the level's folder.
    pub uses: Vec<Text>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "".into(),
            seed: 0,
            looks: Looks::default(),
            connect: Connect::Off,
            extra_links: 0,
            door_odds: DoorOdds::default(),
            corridor_width: None,
            door_width: 1,
            vary_prefabs: false,
            next: None,
            uses: Vec::new(),
        }
    }
}

/// The rooms of a level, the ways between them, and what is put into them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub rooms: List<Room>,
    pub links: List<Link>,
    pub doors: List<DoorOverride>,
    pub patches: List<Patch>,
    pub markers: List<Marker>,
}

/// What is painted on the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers {
    pub paint: PaintMap,
    pub ground: GroundLayer,
    /// While a level stands for a prefab that is being painted: the letters of its sockets, and of the cells that it
    /// leaves to chance. No file holds them, and no rule reads them.
    pub signs: GroundLayer,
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
    #[serde(deserialize_with = "whole")]
    pub seed: u32,
    #[serde(default)]
    pub note: String,
}

// The defaults of fields in a file.
fn one() -> u32 {
    1
}

fn yes() -> bool {
    true
}

fn always() -> Chance {
    Chance::ALWAYS
}

impl Level {
    /// The map of a kit that gives no `size`: space to try its prefabs in.
    pub const KIT_SIZE: Size = Size::new(48, 32);

    /// Whether it has prefabs, grounds or marker types of its own.
    pub fn has_definitions(&self) -> bool {
        !(self.definitions.prefabs.is_empty()
            && self.definitions.grounds.is_empty()
            && self.definitions.marker_types.is_empty())
    }

    fn has_empty_map(&self) -> bool {
        self.graph.rooms.is_empty()
            && self.graph.doors.is_empty()
            && self.graph.patches.is_empty()
            && self.graph.markers.is_empty()
            && self.layers.ground.is_empty()
            && self.layers.paint == PaintMap::filled(self.size(), Paint::Blank)
    }

    /// The name that the designer gave it, which may be empty.
    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// The seed that the level was saved with.
    pub fn seed(&self) -> u32 {
        self.settings.seed
    }

    pub fn size(&self) -> Size {
        self.layers.paint.size()
    }

    /// The rooms in list order, each with its index.
    pub fn indexed_rooms(&self) -> impl Iterator<Item = (RoomIndex, &Room)> + Clone {
        let rooms = self.graph.rooms.iter().enumerate();
        rooms.map(|(index, room)| (RoomIndex::new(index), room))
    }
}

impl Level {
    /// A level with every default: all Blank, and nothing listed.
    pub fn blank(size: Size) -> Self {
        Self::painted(PaintMap::filled(size, Paint::Blank))
    }

    pub fn painted(paint: PaintMap) -> Self {
        Self {
            settings: Settings::default(),
            graph: Graph::default(),
            layers: Layers {
                paint,
                ground: GroundLayer::default(),
                signs: GroundLayer::default(),
            },
            definitions: Definitions::default(),
            renamed: List::default(),
            checks: List::default(),
            stars: List::default(),
            used: Used::default(),
        }
    }

    /// A kit with nothing in it yet.
    pub fn new_kit() -> Self {
        Self::blank(Self::KIT_SIZE)
    }

    /// Whether it is a kit and nothing else, and is saved without `size` and `paint`.
    pub fn is_only_a_kit(&self) -> bool {
        self.has_definitions() && self.size() == Self::KIT_SIZE && self.has_empty_map()
    }

    /// Only what a layout and its plan depend on. Work keyed by this outlasts a change of name, theme, stars
    /// or next floor.
    pub fn for_generation(&self) -> Level {
        let mut level = self.clone();
        level.settings.name = "".into();
        level.settings.looks.theme = Looks::default().theme;
        level.settings.next = None;
        level.stars = List::default();
        level
    }

    pub fn with_seed(&self, seed: u32) -> Level {
        let mut level = self.clone();
        level.settings.seed = seed;
        level
    }

    pub fn room(&self, id: &str) -> Option<&Room> {
        self.graph.rooms.iter().find(|room| *room.id == *id)
    }

    pub fn room_index(&self, id: &str) -> Option<RoomIndex> {
        let index = self.graph.rooms.iter().position(|room| *room.id == *id)?;
        Some(RoomIndex::new(index))
    }
}

#[cfg(test)]
mod tests;
