//! The map and its rooms in the form that placing takes: sets of cells, and figures of floor, walls and sockets.

use std::sync::Arc;

use crate::chance::Key;
use crate::grid::{Area, Cell, CellSet, Grid, Thickness, for_each_run};
use crate::layout::Built;
use crate::layout::flag::DIGGABLE;
use crate::layout::placing::{self, AllowedPlace, FigureTile, RoomFigure, ShapeChoice, Turns};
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

/// The figure of a blueprint, or None if the blueprint has no floor.
pub fn of_blueprint(blueprint: &Blueprint) -> Option<RoomFigure> {
    let parts = blueprint.parts();
    let tiles = parts.iter().copied().map(tile);
    parts
        .contains(&Part::Floor)
        .then(|| RoomFigure::new(blueprint.size(), tiles.collect()))
}

/// Returns the figure of a room that is built already, and the cell of its top left. The figure has `cells` as its
/// floor, and the walls of the room's blueprint if it has one.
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

/// The cells of a map that have at least one of the flags in `any`.
pub fn bits_of(flags: &Grid<u8>, any: u8) -> CellSet {
    let mut bits = CellSet::new(flags.frame.size);
    for_each_run(&flags.values, any, 0, |run| {
        let first = flags.frame.cell(run.start);
        bits.set_area(Area::sized(first, run.len() as i32, 1), true);
    });
    bits
}

/// The cells that can be dug. Those along the map's edge are left out, so that every room and corridor has a wall round
/// it.
pub fn ground_of(flags: &Grid<u8>, thickness: Thickness) -> CellSet {
    let mut ground = bits_of(flags, DIGGABLE);
    let map = flags.frame.size.area();
    let inside = thickness.inside(map);
    for side in [
        Area {
            bottom: inside.top,
            ..map
        },
        Area {
            right: inside.left,
            ..map
        },
        Area {
            top: inside.bottom,
            ..map
        },
        Area {
            left: inside.right,
            ..map
        },
    ] {
        ground.set_area(side, false);
    }
    ground
}

/// Describes to placing a room that is on the map already.
pub fn fixed_room(key: Key, (figure, corner): (RoomFigure, Cell)) -> placing::Room {
    let choice = ShapeChoice {
        figure: Arc::new(figure),
        weight: 1,
        once: None,
        turns: Turns::Only(0),
        origin: Cell::default(),
    };
    placing::Room {
        key,
        shape_key: key,
        has_own_seed: false,
        grows: false,
        margin: 0,
        site: AllowedPlace::Fixed(corner),
        choices: vec![choice],
    }
}
