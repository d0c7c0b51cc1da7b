//! The limits of a level.
//!
//! Those that guard memory are applied while the file is parsed. Sums over the whole level are a [`Budget`].

use serde::{Deserialize, Deserializer};

use super::{List, Text};
use crate::grid::Size;
use crate::store::bounded::{check_room, each_item};
use crate::store::with_slashes;
use crate::store::{AtMost, MAX_ITEMS};
use crate::words::number;

/// The most cells that the rooms' footprints may add up to.
pub const MAX_FOOTPRINTS: u64 = 1 << 28;
/// The most links, prefabs, grounds, patches, marker types, tilesets or kits in a level, each.
pub const MAX_DEFINITIONS: usize = 10_000;
/// The most tile layers of different names that the prefabs of a level and of its kits have.
pub const MAX_LAYER_NAMES: usize = 1000;
/// The most rooms that a plan may add on any seed.
pub const MAX_MADE_ROOMS: usize = 2000;
/// The most fields of one marker type.
pub const MAX_FIELDS: usize = 1000;

pub fn check_count(what: &str, count: usize, limit: usize) -> Result<(), String> {
    if count > limit {
        return Err(format!(
            "there are {count} {what}, and the limit is {}",
            number(limit)
        ));
    }
    Ok(())
}

/// What is left of a limit on a sum.
pub struct Budget {
    left: u64,
    refusal: &'static str,
}

impl Budget {
    pub const FOOTPRINTS: Self = Self {
        left: MAX_FOOTPRINTS,
        refusal: "the rooms' largest footprints add up to more than the limit of 2^28 (268435456) cells",
    };
    pub const MADE_ROOMS: Self = Self {
        left: MAX_MADE_ROOMS as u64,
        refusal: "with it the plan could add more rooms than the limit of 2,000; lower a row, a count, per_depth or the nesting",
    };
    pub const MADE_LINKS: Self = Self {
        left: MAX_DEFINITIONS as u64,
        refusal: "with it the plan could add more links than the limit of 10,000",
    };
    pub const MARKERS: Self = Self {
        left: MAX_ITEMS as u64,
        refusal: "with their counts, the markers pass the limit of 1,000,000",
    };
    pub const PATCHES: Self = Self {
        left: MAX_ITEMS as u64,
        refusal: "with their counts, the patches pass the limit of 1,000,000",
    };
    pub const MARKER_PROPS: Self = Self {
        left: 4_000_000,
        refusal: "together, the markers have more props than the limit of 4,000,000",
    };
    /// The doors of a level may have this many props together, and its links as many again.
    pub const DOOR_PROPS: Self = Self {
        left: 2_000_000,
        refusal: "together, the doors or the links have more props than the limit of 2,000,000",
    };
    pub const ROOM_PARTS: Self = Self {
        left: 2_000_000,
        refusal: "together, the rooms have more tags, props and touch-ups than the limit of 2,000,000",
    };
    pub const PREFAB_PARTS: Self = Self {
        left: 1_000_000,
        refusal: "together, the prefabs have more tags, grounds, markers and props than the limit of 1,000,000",
    };
    pub const TYPE_PARTS: Self = Self {
        left: 2_000_000,
        refusal: "together, the marker types have more fields and choices than the limit of 2,000,000",
    };

    pub const PATTERN_PARTS: Self = Self {
        left: 200_000,
        refusal: "together, the patterns have more tags, rooms, links, markers and props than the limit of 200,000",
    };
    pub const TABLE_PARTS: Self = Self {
        left: 200_000,
        refusal: "together, the tables have more entries and props than the limit of 200,000",
    };
    pub const TILESET_PARTS: Self = Self {
        left: 2_000_000,
        refusal: "together, the tilesets list more pictures and tiles than the limit of 2,000,000",
    };
    /// For the tile layers of a level, and again for those of all its prefabs.
    pub const TILE_PARTS: Self = Self {
        left: 1_000_000,
        refusal: "together, the tile layers have more rows and different tiles than the limit of 1,000,000",
    };

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.left = self.left.checked_sub(amount).ok_or(self.refusal)?;
        Ok(())
    }
}

/// Reads up to `most` items, which hold lists of their own. `parts` counts what is in those.
pub fn items_with_parts<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    most: usize,
    mut budget: Budget,
    parts: impl Fn(&T) -> usize,
) -> Result<List<T>, D::Error> {
    let mut list = List::default();
    each_item(from, |item: T| {
        check_room(list.len(), most)?;
        budget.spend(parts(&item) as u64)?;
        list.push(item);
        Ok(())
    })?;
    Ok(list)
}

pub fn definitions<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<List<T>, D::Error> {
    List::at_most::<D, MAX_DEFINITIONS>(from)
}

pub fn items<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Ok(AtMost::<T>::deserialize(from)?.0)
}

/// Reads tags, choices or the names of layers.
pub fn texts<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Text>, D::Error> {
    Ok(AtMost::<Text, MAX_DEFINITIONS>::deserialize(from)?.0)
}

/// Reads the paths of kits or of other files.
pub fn paths<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Text>, D::Error> {
    let paths = texts(from)?.into_iter();
    Ok(paths.map(|path| with_slashes(&path).into()).collect())
}

/// Reads rows of letters, a row for each of the map's.
pub fn rows<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let mut rows = Vec::new();
    each_item(from, |row: String| {
        if rows.len() == Size::MAX_SIDE as usize {
            return Err(format!(
                "there are too many rows; the limit for a map side is {}",
                Size::MAX_SIDE
            ));
        }
        rows.push(row);
        Ok(())
    })?;
    Ok(rows)
}

/// The widest corridor or door.
pub const MAX_WIDTH: u32 = 5;

/// The thickest wall that a level can ask for, across or down.
pub const MAX_WALL_THICKNESS: u32 = 8;
