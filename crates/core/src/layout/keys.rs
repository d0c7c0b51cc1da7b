//! Where the player picks up each named key. Play and every proof ask here, so that they cannot disagree.

use super::{Layout, PlacedMarker};
use crate::grid::{Cell, Point};
use crate::level::{MarkerKind, Text, plain_key};
use crate::store::quoted;

/// A cell on which the player gets a key. One marker can have several.
#[derive(Clone, Copy, Debug)]
pub struct KeySpot<'a> {
    pub name: &'a Text,
    pub cell: Cell,
    pub marker: &'a PlacedMarker,
    /// Whether the cell is so far inside a zone that a player who comes from outside has the key already.
    pub is_inner: bool,
}

impl KeySpot<'_> {
    /// For a sentence: `key "brass"`, or `marker "lever" that opens "vault"`.
    pub fn phrase(&self) -> String {
        match self.marker.kind() {
            MarkerKind::Key(name) if name == self.name => self.marker.kind().phrase().to_string(),
            _ => format!(
                "{} that opens {}",
                self.marker.listed.phrase(),
                quoted(plain_key(self.name))
            ),
        }
    }
}

impl Layout {
    /// In the order of the markers. A key that nobody can get at has its own cell, although that is wall.
    pub fn key_spots(&self) -> Vec<KeySpot<'_>> {
        let mut spots = Vec::new();
        for marker in self.markers() {
            let listed = &marker.listed;
            let spot = |name, (cell, is_inner)| KeySpot {
                name,
                cell,
                marker,
                is_inner,
            };
            if let MarkerKind::Key(name) = &listed.kind {
                spots.push(spot(name, (marker.cell, false)));
            }
            if let Some(name) = &listed.opens {
                spots.extend(
                    self.cells_that_work(marker)
                        .into_iter()
                        .map(|it| spot(name, it)),
                );
            }
        }
        spots
    }

    /// A zone works anywhere inside it, what lies on the floor works on its cells, and what is solid or in a wall works
    /// from beside it. Each cell comes with [`KeySpot::is_inner`].
    fn cells_that_work(&self, marker: &PlacedMarker) -> Vec<(Cell, bool)> {
        let is_walkable = |cell: &Cell| self.is_walkable(*cell);
        if let Some(zone) = marker
            .listed
            .figure
            .as_ref()
            .filter(|figure| figure.shape.is_zone())
        {
            let covers =
                |cell: Cell| zone.contains(Point::from(cell) - marker.cell.into() + Point::MIDDLE);
            let spanned = zone
                .bounds()
                .cells()
                .map(|cell| cell.moved(marker.cell.x, marker.cell.y));
            let inside = spanned.filter(is_walkable).filter(|&cell| covers(cell));
            let cells: Vec<_> = inside
                .map(|cell| (cell, cell.neighbours().into_iter().all(covers)))
                .collect();
            if !cells.is_empty() {
                return cells;
            }
        }
        let area = marker.area();
        let mut cells: Vec<Cell> = area.cells().filter(is_walkable).collect();
        if cells.is_empty() {
            cells.extend(area.beside().filter(is_walkable));
            // A lever in a wall is not worked from the room behind that wall.
            let is_at_home = |cell: &Cell| Some(self.node_at(*cell)) == marker.room;
            if cells.iter().any(is_at_home) {
                cells.retain(is_at_home);
            }
        }
        if cells.is_empty() {
            cells.push(marker.cell);
        }
        cells.into_iter().map(|cell| (cell, false)).collect()
    }
}
