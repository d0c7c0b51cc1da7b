//! What the tools ask of a layout when they touch it up. The level that they work on may be newer than the layout.

use std::sync::{Arc, PoisonError};

use super::art::{LaidArt, LevelArt};
use super::{Generated, Layout, Node, ShownTouchUp, touch_ups};
use crate::grid::{Area, Cell, Region, Turn};
use crate::level::{Kit, LayerHeading, Level, RoomIndex, TouchUp};

impl Generated {
    /// The cells by which touch-ups know a room on this seed, and its turn.
    pub fn cells_and_turn(&self, room: RoomIndex) -> (Region, Turn) {
        let listed = &self.level.graph.rooms[room];
        let find = || touch_ups::cells_and_turn(listed, room, &self.growth, self.flags.frame);
        let mut known = self
            .known_cells
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        known.entry(room).or_insert_with(find).clone()
    }

    /// Whether a level has the same tiles as the one that was generated, in its own layers and in its touch-ups.
    pub fn has_tiles_of(&self, level: &Level) -> bool {
        let has_its_touch_ups = level.graph.rooms == self.level.graph.rooms
            || level.touch_ups().eq(self.level.touch_ups());
        level.layers.list.tiles == self.level.layers.list.tiles && has_its_touch_ups
    }

    /// The touch-ups of a level that show in this layout's rooms. Each names its room by its place in that level.
    pub fn touch_ups_of(&self, level: &Level) -> Vec<ShownTouchUp> {
        touch_ups::shown(level, |index, room| {
            let own = self.level.graph.rooms.get(index.index());
            let own = match own {
                Some(own) if own.id == room.id => index,
                _ => self.level.room_index(&room.id)?,
            };
            Some(self.cells_and_turn(own))
        })
    }

    /// The tiles of a level as they would lie on this layout. Nothing of the layout is copied for that.
    pub fn art_of(&self, level: &Level) -> Option<Arc<LaidArt>> {
        let art = if level.definitions == self.level.definitions {
            LevelArt::of(level, &self.kit)
        } else {
            LevelArt::of(level, &Kit::of(level))
        };
        let shown = self.touch_ups_of(level);
        Some(
            self.layout
                .laid_art(art?, level, &self.kit, &self.growth, &shown),
        )
    }
}

impl Level {
    /// What [`Layout::tile_layers`] is on each of its seeds.
    pub fn tile_layers(&self, kit: &Kit) -> Vec<LayerHeading> {
        LevelArt::of(self, kit).map_or(Vec::new(), |art| art.headings.clone())
    }
}

impl Layout {
    /// The listed room that a cell belongs to: the one that it is in, or for a wall or an obstacle the nearest. A wall
    /// that is nearer to a hall or a tunnel has none, and nor has the rock far from all rooms.
    pub fn room_round(&self, cell: Cell) -> Option<RoomIndex> {
        if self.is_walkable(cell) {
            return self.listed(self.node_at(cell));
        }
        (0..TouchUp::RIM).find_map(|gap| {
            let ring = Area::of(cell).grown(gap).ring();
            // The face of a wall looks south, so of two rooms that are as near, the southern one has it.
            let nearest = ring
                .filter(|&near| self.node_at(near) != Node::WALL)
                .min_by_key(|&near| {
                    (
                        self.listed(self.node_at(near)).is_none(),
                        near.distance(cell),
                        near.y < cell.y,
                    )
                })?;
            Some(self.listed(self.node_at(nearest)))
        })?
    }
}
