//! A level as a whole, which is little more than its parts.

use super::undo::undo_by_fields;
use super::{
    Definitions, Graph, Kit, KitFile, Layers, Link, LinkKind, List, Paint, PaintMap, Rename, Room,
    RoomIndex, Settings, Star, Used,
};
use crate::grid::Size;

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

undo_by_fields!(Level => LevelChange {
    settings: Settings,
    graph: Graph,
    layers: Layers,
    definitions: Definitions,
    renamed: List<Rename>,
    checks: List<String>,
    stars: List<Star>,
} without used);

impl Level {
    /// The map of a kit that gives no `size`: space to try its prefabs in.
    pub const KIT_SIZE: Size = Size::new(48, 32);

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

    /// A level with every default: all Blank, and nothing listed.
    pub fn blank(size: Size) -> Self {
        Self::painted(PaintMap::filled(size, Paint::Blank))
    }

    pub fn painted(paint: PaintMap) -> Self {
        Self {
            settings: Settings::default(),
            graph: Graph::default(),
            layers: paint.into(),
            definitions: Definitions::default(),
            renamed: List::default(),
            checks: List::default(),
            stars: List::default(),
            used: Used::default(),
        }
    }

    pub(super) fn has_empty_map(&self) -> bool {
        self.graph.is_empty() && self.layers.is_blank()
    }

    /// A kit with nothing in it yet.
    pub fn new_kit() -> Self {
        Self::blank(Self::KIT_SIZE)
    }

    /// Whether it is a kit and nothing else, and is saved without `size` and `paint`.
    pub fn is_only_a_kit(&self) -> bool {
        !self.definitions.is_empty() && self.size() == Self::KIT_SIZE && self.has_empty_map()
    }

    pub fn with_seed(&self, seed: u32) -> Level {
        let mut level = self.clone();
        level.settings.seed = seed;
        level
    }

    /// The same level as the floor at a depth. A plan that grows with depth may pass a limit there, so whoever takes
    /// the depth from a user goes on with [`Level::check_depth`].
    pub fn at_depth(&self, depth: u32) -> Level {
        let mut level = self.clone();
        level.settings.depth = depth;
        level
    }

    pub fn at_first_depth(&self) -> Level {
        self.at_depth(self.settings.first_depth)
    }

    pub fn depth(&self) -> u32 {
        self.settings.depth
    }

    pub fn room(&self, id: &str) -> Option<&Room> {
        self.graph.rooms.iter().find(|room| *room.id == *id)
    }

    pub fn room_index(&self, id: &str) -> Option<RoomIndex> {
        let index = self.graph.rooms.iter().position(|room| *room.id == *id)?;
        Some(RoomIndex::new(index))
    }

    /// Its own definitions, and then those that it uses and has none of its own for.
    pub fn all_definitions(&self) -> Definitions {
        let mut definitions = self.definitions.clone();
        definitions.add(&self.used.0.definitions);
        definitions
    }

    /// Whether the two give the same cells, rooms, doors and markers.
    pub fn grows_like(&self, other: &Level) -> bool {
        self.settings.grows_like(&other.settings)
            && self.layers.grows_like(&other.layers)
            && self.has_kit_of(other)
            && self.graph.grows_like(&other.graph)
    }

    pub(super) fn has_kit_of(&self, other: &Level) -> bool {
        self.definitions == other.definitions
            && self.renamed == other.renamed
            && self.used == other.used
    }
}

impl From<KitFile> for Level {
    fn from(kit: KitFile) -> Self {
        Self {
            settings: Settings {
                name: kit.name,
                uses: kit.uses,
                ..Settings::default()
            },
            definitions: kit.definitions,
            renamed: kit.renamed,
            ..Self::new_kit()
        }
    }
}

impl From<Level> for KitFile {
    fn from(level: Level) -> Self {
        Self {
            name: level.settings.name,
            uses: level.settings.uses,
            definitions: level.definitions,
            renamed: level.renamed,
        }
    }
}

impl Kit {
    pub fn of(level: &Level) -> Self {
        Self::at_depth(
            level.all_definitions(),
            level.settings.vary_prefabs,
            level.depth(),
        )
    }
}

impl Link {
    /// The width that it is dug at.
    pub fn width_in(&self, level: &Level) -> u32 {
        match self.by {
            LinkKind::Corridor => self.width.or(level.settings.corridor_width).unwrap_or(1),
            LinkKind::Tunnel => 1,
        }
    }
}
