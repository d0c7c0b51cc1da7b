//! A user's own tileset, as a theme's walls, its floor, or one of its grounds.
//!
//! A [`Block`] says where a terrain's tiles lie on a sheet. In a theme it becomes a [`Terrain`]: for each mask of
//! neighbours, whole tiles among the theme's drawings, with those that the block lacks put together from quarters. The
//! theme's own sprites of wall, floor and ground are then cut from those tiles too, so that swatches, far views and
//! tunnels' roofs match them.

mod backdrop;
mod block;
mod cutting;
mod file;
mod finding;
mod layouts;
mod mask;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub use block::{Block, MAX_FRAMES, SheetFrame, SheetTile};
pub use file::read_blocks;
pub(super) use file::{TERRAINS_FILE, dress, read_text};
pub(super) use file::{paths, sheets};
pub use layouts::{LoneTile, Placing, TileLayout, a2_place};
pub use mask::{Joins, mask_of};
pub use write::{add_terrains, new_theme_of, write_theme_of};

use super::picture::Picture;
use hedgerow_core::store::quoted;

/// What a terrain is drawn as.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Walls,
    Floor,
    Ground(String),
}

impl Role {
    pub fn named(name: &str) -> Self {
        match name {
            "walls" => Role::Walls,
            "floor" => Role::Floor,
            _ => Role::Ground(name.to_owned()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Role::Walls => "walls",
            Role::Floor => "floor",
            Role::Ground(name) => name,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Role::Ground(name) => write!(f, "the ground {}", quoted(name)),
            _ => write!(f, "the {}", self.name()),
        }
    }
}

/// Tiles that can stand in one place: each drawing's place in the theme, and its weight.
#[derive(Clone, Debug, Default, PartialEq)]
struct Choice(Vec<(usize, u32)>);

impl Choice {
    fn pick(&self, luck: u16) -> Option<usize> {
        let total: u64 = self.0.iter().map(|&(_, weight)| u64::from(weight)).sum();
        let mut left = (u64::from(luck) * total) >> u16::BITS;
        for &(drawing, weight) in &self.0 {
            match left.checked_sub(weight.into()) {
                Some(rest) => left = rest,
                None => return Some(drawing),
            }
        }
        self.0.first().map(|&(drawing, _)| drawing)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    joins: Joins,
    /// By mask.
    tiles: Vec<Choice>,
    bare: Choice,
}

impl Terrain {
    pub fn is_on_corners(&self) -> bool {
        self.joins == Joins::Corners
    }

    /// A drawing for a mask. On corners, there is none for the mask 0.
    pub fn tile(&self, mask: u8, luck: u16) -> Option<usize> {
        self.tiles[usize::from(self.joins.reduced(mask))].pick(luck)
    }

    /// A drawing of what lies round the terrain, if the tileset shows that.
    pub fn bare_tile(&self, luck: u16) -> Option<usize> {
        self.bare.pick(luck)
    }

    /// The places of all of its tiles in the theme's drawings.
    pub fn drawings(&self) -> BTreeSet<usize> {
        let choices = self.tiles.iter().chain([&self.bare]);
        let tiles = choices.flat_map(|choice| &choice.0);
        tiles.map(|&(drawing, _)| drawing).collect()
    }

    pub fn has_bare_tile(&self) -> bool {
        !self.bare.0.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrains {
    pub walls: Option<Terrain>,
    pub floor: Option<Terrain>,
    pub grounds: BTreeMap<String, Terrain>,
    /// The frames of the tiles that are animated, each with its milliseconds, by the tile's place in the theme's drawings.
    pub animations: BTreeMap<usize, Vec<(Picture, u32)>>,
}

impl Terrains {
    pub fn is_empty(&self) -> bool {
        !self.has_whole_tiles() && self.grounds.is_empty()
    }

    /// Whether the walls and the floor are drawn a whole tile at a time.
    pub fn has_whole_tiles(&self) -> bool {
        self.walls.is_some() || self.floor.is_some()
    }
}

#[cfg(test)]
mod tests;
