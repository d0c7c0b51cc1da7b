//! What the shapes with a [`Blueprint`] share. Their origin is its top left.
//!
//! The builder takes the floor. Raising the walls is for `layout`, which knows what may be dug.

use super::{Builder, DrawnPrefab, Site, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};
use crate::level::{Blueprint, Part};

pub struct BlueprintBuilder {
    blueprint: Blueprint,
    drawn: Option<DrawnPrefab>,
}

impl BlueprintBuilder {
    /// The blueprint is already turned.
    pub fn new(blueprint: Blueprint, drawn: Option<DrawnPrefab>) -> Self {
        Self { blueprint, drawn }
    }
}

impl Builder for BlueprintBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let map = site.frame.size;
        let Size { width, height } = self.blueprint.size();
        map.contains(origin.moved(width - 1, height - 1))
            && self.blueprint.parts_at(origin, map).all(|(cell, part)| {
                let index = site.frame.index(cell);
                match part {
                    Part::Nothing => true,
                    Part::Floor => site.is_available(index),
                    Part::Wall | Part::Socket => site.can_be_wall(index),
                    Part::Obstacle => site.is_available(index) && site.can_be_wall(index),
                }
            })
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let parts = self.blueprint.parts_at(origin, site.frame.size);
        let floor = parts.filter(|&(_, part)| part == Part::Floor);
        footprint::take_largest_piece(site, floor.map(|(cell, _)| Area::of(cell)))
    }

    fn blueprint(&self) -> Option<&Blueprint> {
        Some(&self.blueprint)
    }

    fn drawn_prefab(&self) -> Option<DrawnPrefab> {
        self.drawn
    }
}
