//! Rooms as placing wants them: figures of floor, walls and sockets.

use crate::grid::{Area, Cell};
use crate::layout::Built;
use crate::layout::placing::{RoomFigure, Tile};
use crate::level::{Blueprint, Part};

fn tile(part: Part) -> Tile {
    match part {
        Part::Nothing => Tile::Nothing,
        Part::Floor => Tile::Floor,
        Part::Wall => Tile::Wall,
        Part::Socket => Tile::Socket,
        Part::Obstacle => Tile::Obstacle,
    }
}

/// None if it has no floor.
pub fn of_blueprint(blueprint: &Blueprint) -> Option<RoomFigure> {
    let parts = blueprint.parts();
    let tiles = parts.iter().copied().map(tile);
    parts
        .contains(&Part::Floor)
        .then(|| RoomFigure::new(blueprint.size(), tiles.collect()))
}

/// A room that is on the map, with its walls round these of its cells, and where its top left lies.
pub fn of_built(built: &Built, cells: &[Cell]) -> (RoomFigure, Cell) {
    let (Some(blueprint), Some(origin)) = (&built.blueprint, built.origin) else {
        return RoomFigure::of_cells(cells);
    };
    let size = blueprint.size();
    let area =
        Area::sized(origin, size.width, size.height).union(Area::around(cells.iter().copied()));
    let wall = |cell: Cell| match blueprint.part(cell.moved(-origin.x, -origin.y)) {
        Part::Floor => Tile::Nothing,
        part => tile(part),
    };
    let mut tiles: Vec<Tile> = area.cells().map(wall).collect();
    for &cell in cells {
        tiles[area.position(cell)] = Tile::Floor;
    }
    (RoomFigure::new(area.size(), tiles), area.origin())
}
