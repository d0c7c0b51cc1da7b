//! Painted ground finds its cells: first each room's own, over it its prefab's, and over both the level's.

use rustc_hash::FxHashMap;

use super::furnisher::{Furnisher, Laid};
use crate::grid::Cell;
use crate::layout::{CellKind, Node, mark};
use crate::level::GroundIndex;

impl<'a> Furnisher<'a> {
    pub(super) fn raise_painted_obstacles(&mut self, prefabs: &[Laid<'a>]) {
        let kit = &self.generator.kit;
        for laid in prefabs {
            for (cell, ground) in self.ground_of(*laid) {
                if kit.ground(ground).blocks && self.is_a_prefabs_obstacle(cell) {
                    self.layout.mark_obstacle(cell);
                    self.layout.set_ground(cell, ground);
                }
            }
        }
        for (cell, ground) in kit.grounds_in(self.generator.level.layers.ground()) {
            if kit.ground(ground).blocks {
                self.layout.mark_obstacle(cell);
                self.layout.set_ground(cell, ground);
            }
        }
    }

    pub(super) fn is_a_prefabs_obstacle(&self, cell: Cell) -> bool {
        self.marks.cell_has(cell, mark::OBSTACLE) && !self.layout.is_walkable(cell)
    }

    /// Lays the ground that does not block, on floor and under solid markers.
    pub(super) fn lay_ground(&mut self, prefabs: &[Laid<'a>]) {
        self.lay_ground_of_rooms();
        for laid in prefabs {
            for (cell, ground) in self.ground_of(*laid) {
                let room = self.layout.listed(self.layout.node_at(cell));
                if room.is_none_or(|room| room == laid.room) {
                    self.cover(cell, ground);
                }
            }
        }
        let generator = self.generator;
        for (cell, ground) in generator.kit.grounds_in(generator.level.layers.ground()) {
            self.cover(cell, ground);
        }
    }

    fn lay_ground_of_rooms(&mut self) {
        let generator = self.generator;
        let mut grounds = FxHashMap::default();
        for (index, room) in generator.level.indexed_rooms() {
            let name = room.ground.as_ref();
            if let Some(ground) = name.and_then(|name| generator.kit.ground_index(name))
                && let Some(cell) = self.cell_in(index)
            {
                grounds.insert(Node::from(index), ground);
                self.with_floor(cell, |this, floor| {
                    for cell in floor.cells() {
                        this.cover(cell, ground);
                    }
                });
            }
        }
        if grounds.is_empty() {
            return;
        }
        for index in 0..self.layout.markers.len() {
            let marker = &self.layout.markers[index];
            if let Some(&ground) = marker.room.and_then(|room| grounds.get(&room))
                && marker.is_solid()
            {
                for cell in marker.area().cells() {
                    self.cover(cell, ground);
                }
            }
        }
    }

    fn cover(&mut self, cell: Cell, ground: GroundIndex) {
        let blocks = |ground| self.generator.kit.ground(ground).blocks;
        let is_blocked = self.layout.ground_at(cell).is_some_and(blocks);
        if !blocks(ground) && !is_blocked && self.layout.shown_kind(cell) == CellKind::Floor {
            self.layout.set_ground(cell, ground);
        }
    }

    /// A prefab's ground, by the cells of the map.
    fn ground_of(&self, laid: Laid<'a>) -> impl Iterator<Item = (Cell, GroundIndex)> + use<'a> {
        let kit = &self.generator.kit;
        let painted = kit.grounds_in(laid.prefab.layers.ground());
        painted.map(move |(cell, ground)| (laid.mapping.cell(cell), ground))
    }
}
