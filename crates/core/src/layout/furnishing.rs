//! What lies on a layout's cells besides their kind: ground, and whether they are obstacles.
//!
//! An obstacle is wall to every rule, and open to the picture and to sight. A layout without either takes no memory
//! for them.

use std::sync::Arc;

use super::{CellKind, Layout, Node, passage};
use crate::grid::{Cell, Edge, Grid, Side};
use crate::level::{Ground, GroundIndex, MarkerType};

/// The top bit of a cell's cover. The others are its ground's index plus one, or 0.
const OBSTACLE: u32 = 1 << 31;

impl Layout {
    /// The name of the ground that shows on a cell.
    pub fn ground(&self, cell: Cell) -> Option<&str> {
        Some(&self.grounds()[self.ground_at(cell)?.index()].name)
    }

    /// Whether a cell has blocking ground or a solid marker. Its [`Self::kind`] is then wall, but it can be seen over.
    pub fn is_obstacle(&self, cell: Cell) -> bool {
        self.cover(cell) & OBSTACLE != 0
    }

    /// The cells that are obstacles, in row order.
    pub fn obstacles(&self) -> impl Iterator<Item = Cell> + Clone {
        let map = self.is_furnished().then(|| self.size().area());
        let cells = map.unwrap_or_default().cells();
        cells.filter(|&cell| self.is_obstacle(cell))
    }

    /// What a cell is to the background plan and to sight.
    pub fn shown_kind(&self, cell: Cell) -> CellKind {
        if self.is_obstacle(cell) {
            CellKind::Floor
        } else {
            self.kind(cell)
        }
    }

    /// Whether any cell has ground or is an obstacle.
    pub fn is_furnished(&self) -> bool {
        self.furnishing.covers.is_some()
    }

    /// All the kinds of ground that the level can use, the built-in ones first.
    pub fn grounds(&self) -> &Arc<[Ground]> {
        &self.furnishing.grounds
    }

    /// All the marker types that the level can use.
    pub fn marker_types(&self) -> &Arc<[Arc<MarkerType>]> {
        &self.furnishing.marker_types
    }

    pub fn ground_at(&self, cell: Cell) -> Option<GroundIndex> {
        let index = (self.cover(cell) & !OBSTACLE).checked_sub(1)?;
        Some(GroundIndex::new(index as usize))
    }

    pub fn set_definitions(
        &mut self,
        grounds: Arc<[Ground]>,
        marker_types: Arc<[Arc<MarkerType>]>,
    ) {
        self.furnishing.grounds = grounds;
        self.furnishing.marker_types = marker_types;
    }

    pub fn set_ground(&mut self, cell: Cell, ground: GroundIndex) {
        let obstacle = self.cover(cell) & OBSTACLE;
        self.set_cover(cell, obstacle | (ground.index() as u32 + 1));
    }

    /// Says of a wall cell that it is an obstacle.
    pub fn mark_obstacle(&mut self, cell: Cell) {
        self.set_cover(cell, self.cover(cell) | OBSTACLE);
    }

    /// Makes an obstacle of a cell of a room that borders on no other.
    pub(super) fn raise_obstacle(&mut self, cell: Cell) {
        self.sizes[self.nodes.get(cell).index()] -= 1;
        self.nodes.set(cell, Node::WALL);
        passage::close(&mut self.sides, cell);
        self.mark_obstacle(cell);
    }

    /// Gives the cell of an obstacle back to a room. Returns whether it could: the room must stay in one piece, and
    /// must not come to border on another.
    pub(super) fn lower_obstacle(&mut self, cell: Cell, room: Node) -> bool {
        let beside = cell.neighbours().map(|next| self.node_at(next));
        if !beside.contains(&room)
            || beside
                .iter()
                .any(|&node| node != room && node != Node::WALL)
        {
            return false;
        }
        self.give_back(cell, room);
        self.set_cover(cell, self.cover(cell) & !OBSTACLE);
        true
    }

    fn give_back(&mut self, cell: Cell, room: Node) {
        self.sizes[room.index()] += 1;
        self.nodes.set(cell, room);
        for side in Side::ALL {
            if self.is_walkable(cell.step(side)) {
                passage::open(&mut self.sides, Edge::of(cell, side));
            }
        }
    }

    /// Takes away all markers and ground, and gives the cells of [`Self::raise_obstacle`] back to their rooms.
    pub(super) fn clear_furniture(&mut self, raised: &[(Cell, Node)]) {
        for &(cell, room) in raised {
            self.give_back(cell, room);
        }
        self.markers.clear();
        self.furnishing.covers = None;
    }

    /// Takes away a cell's ground, and makes the cell no longer an obstacle.
    pub(super) fn uncover(&mut self, cell: Cell) {
        if self.is_furnished() {
            self.set_cover(cell, 0);
        }
    }

    /// Whether a cell is wall, and no obstacle.
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.is_walkable(cell) && !self.is_obstacle(cell)
    }

    fn cover(&self, cell: Cell) -> u32 {
        match &self.furnishing.covers {
            Some(covers) => covers.get(cell),
            None => 0,
        }
    }

    fn set_cover(&mut self, cell: Cell, cover: u32) {
        let size = self.size();
        let covers = &mut self.furnishing.covers;
        covers
            .get_or_insert_with(|| Grid::new(size, 0))
            .set(cell, cover);
    }
}
