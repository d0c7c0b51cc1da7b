//! A small keep in the castle theme, and the ways in which tests touch it up.

use std::path::Path;

use super::rig::{Rig, castle, spot};
use crate::document::{Press, TileStamp, Tool};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::{Level, MarkerKind, Tile};
use hedgerow_testing::{FILES, blank};

/// The hall and the store have the same cells on every seed, and the hall turns. The cave's differ.
pub fn keep(seed: u32) -> Level {
    let fields = r##########"theme: "castle",
        marker_types: [(name: "barrel", solid: true), (name: "bench", solid: true, size: (2, 1)), (name: "coin")],
        prefabs: [(id: "hall", paint: ["#########", "#.......#", "#.......#", "#.......#", "#.....###", "#.....#__", "#######__"],
            markers: [(kind: Custom("bench"), place: At(2, 2)), (kind: Custom("coin"), place: At(6, 2))])],
        rooms: [
            (id: "hall", shape: Prefab("hall")),
            (id: "store", shape: Rect(width: 7, height: 6)),
            (id: "cave", shape: Cavern(width: (9, 11), height: (8, 10))),
        ],
        links: [(from: "hall", to: "store"), (from: "store", to: "cave", door: Locked("brass"))],
        markers: [
            (kind: Start, place: In("hall")),
            (kind: Exit, place: In("cave")),
            (kind: Key("brass"), place: In("store")),
            (kind: Custom("barrel"), place: In("store"), count: 3, spot: Corner),
            (kind: Custom("coin"), place: In("cave"), count: 3),
        ]"##########;
    blank(44, 36, fields).with_seed(seed)
}

pub fn custom(name: &str) -> MarkerKind {
    MarkerKind::Custom(name.into())
}

pub fn pair(cell: Cell) -> (i32, i32) {
    (cell.x, cell.y)
}

/// The markers of a kind that belong to a room.
pub fn markers_in(generated: &Generated, room: &str, kind: &MarkerKind) -> Vec<PlacedMarker> {
    let node = generated.level.room_index(room).map(Into::into);
    let markers = generated.layout.markers().iter();
    markers
        .filter(|marker| marker.room == node && marker.kind() == kind)
        .cloned()
        .collect()
}

impl Rig {
    /// With the Tile tool in hand, and a tile of the castle's.
    pub fn tiling(level: Level) -> Self {
        let mut rig = Self::new(level, Tool::Tile);
        rig.tools.tiles.follow(&castle(), FILES, Path::new("."));
        rig.take_tile(5);
        rig
    }

    pub fn take_tile(&mut self, id: u32) {
        self.tools.tiles.stamp = TileStamp(vec![(Tile::new("castle".into(), id), Cell::default())]);
    }

    pub fn use_on(&mut self, tool: Tool, cells: &[Cell]) {
        self.tools.tool = tool;
        self.drag(&Vec::from_iter(cells.iter().copied().map(pair)));
    }

    pub fn erase_on(&mut self, tool: Tool, cell: Cell) {
        self.tools.tool = tool;
        let press = Press {
            spot: spot(pair(cell)),
            erase: true,
            ..Press::default()
        };
        self.work(|tools, context| tools.press(context, press));
        self.release();
    }

    /// A cell of a room that has only that room's floor round it, and no marker near.
    pub fn open_cell(&self, room: &str) -> Option<Cell> {
        let (cells, generated) = (self.cells(room), self.level().grown());
        let is_open = |&cell: &Cell| {
            Area::of(cell).ring().all(|near| cells.contains(&near))
                && generated
                    .layout
                    .markers()
                    .iter()
                    .all(|marker| marker.cell != cell)
        };
        cells.iter().copied().find(is_open)
    }

    /// A cell of a room with no marker on it.
    pub fn free_cell(&self, room: &str) -> Cell {
        let generated = self.level().grown();
        let is_free = |cell: &Cell| {
            generated
                .layout
                .markers()
                .iter()
                .all(|marker| marker.cell != *cell)
        };
        let cells = self.cells(room);
        *cells[cells.len() / 2..]
            .iter()
            .find(|cell| is_free(cell))
            .unwrap()
    }

    /// The ids of the tiles that are drawn on a cell in a layer.
    pub fn drawn(&self, layer: &str, cell: Cell) -> Vec<u32> {
        let seen = self
            .tools
            .tiles
            .seen(self.level(), &self.level().grown(), Area::of(cell));
        seen.iter()
            .filter(|seen| *seen.layer == *layer)
            .map(|seen| seen.tile.id)
            .collect()
    }
}
