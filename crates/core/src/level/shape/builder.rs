//! A shape as one room has it on one seed.

use super::Site;
use crate::chance::Stream;
use crate::grid::{Area, Cell};
use crate::level::{Blueprint, PrefabIndex};

/// Turns a shape, with its ranges drawn, into cells.
pub trait Builder {
    /// Whether a floating room can take this origin.
    fn fits(&self, site: &Site, origin: Cell) -> bool;

    /// Takes cells, and returns how many it asked for.
    fn build(&self, site: &mut Site, origin: Cell, stream: &mut Stream) -> u32;

    /// A rectangle that holds all it takes on open ground, counted from its origin.
    fn reach(&self) -> Area;

    /// How many cells it would ask for, if that is known without an origin.
    fn cells(&self) -> Option<u32> {
        None
    }

    /// Its floor and walls, if they are known without an origin. The origin is then their top left.
    fn blueprint(&self) -> Option<&Blueprint> {
        None
    }

    fn drawn_prefab(&self) -> Option<DrawnPrefab> {
        None
    }

    /// Whether it is a prefab or a maze, whose own walls may be thinner than the level's.
    fn draws_its_walls(&self) -> bool {
        self.drawn_prefab().is_some() || self.blueprint().is_some_and(Blueprint::has_walls)
    }
}

/// The prefab that a room has on one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnPrefab {
    pub prefab: PrefabIndex,
    pub turn: u8,
}
