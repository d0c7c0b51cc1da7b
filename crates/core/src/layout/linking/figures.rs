//! Rooms as placing wants them: figures of floor, walls and sockets.

use crate::grid::{Area, Cell};
use crate::layout::Built;
use crate::layout::placing::{FigureTile, RoomFigure};
use crate::level::{Blueprint, Part};

fn tile(part: Part) -> FigureTile {
    match part {
        Part::Nothing => FigureTile::Nothing,
        Part::Floor => FigureTile::Floor,
        Part::Wall => FigureTile::Wall,
        Part::Socket => FigureTile::Socket,
        Part::Obstacle => FigureTile::Obstacle,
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
        Part::Floor => FigureTile::Nothing,
        part => tile(part),
    };
    let mut tiles: Vec<FigureTile> = area.cells().map(wall).collect();
    for &cell in cells {
        tiles[area.position(cell)] = FigureTile::Floor;
    }
    (RoomFigure::new(area.size(), tiles), area.origin())
}
