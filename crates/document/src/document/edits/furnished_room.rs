//! Moves a painted room that lies on painted floor, as every room of a baked or an imported level does.
//!
//! Such a room only names cells. Its floor, ground, markers and doors are all listed apart from it, and go along.

use rustc_hash::FxHashSet;

use super::cells;
use crate::document::{EditLayer, EditLayers, Region};
use hedgerow_core::grid::{Area, Cell, Mapping, Side};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{DoorOverride, DoorPlace, Kit, Level, Marker, Paint, Room, Spot};

/// The cells that go with a room: its own, and the obstacles that stand in it. None for any other kind of room.
pub fn floor_of(level: &Level, room: &Room, layout: Option<&Layout>) -> Option<Region> {
    let is_floor = |cell: Cell| level.layers.paint.get(cell) == Some(Paint::Floor);
    let mut cells: Vec<Cell> = room.painted_cells(level.size())?.collect();
    if cells.is_empty() || !cells.iter().all(|&cell| is_floor(cell)) {
        return None;
    }
    // An obstacle is in no room, so the room takes those that it touches, and those that they touch.
    let mut obstacles = FxHashSet::default();
    let mut next = 0;
    while let (Some(layout), Some(&cell)) = (layout, cells.get(next)) {
        next += 1;
        for beside in Area::of(cell).ring() {
            if is_floor(beside) && layout.is_obstacle(beside) && obstacles.insert(beside) {
                cells.push(beside);
            }
        }
    }
    Some(cells.into_iter().collect())
}

/// Moves a room's floor and all that is on it, as far as the map allows, on the layers that are free.
pub fn shift(level: &mut Level, floor: &Region, (dx, dy): (i32, i32), layers: &EditLayers) {
    let bounds = floor.bounds();
    let mapping = Mapping {
        to: bounds.origin().moved(dx, dy),
        ..Mapping::to_corner(bounds)
    }
    .kept_on(level.size());
    if mapping.to == bounds.origin() {
        return;
    }
    // What is in the room's walls is outside its floor. It is taken out meanwhile, so that nothing is moved twice.
    let before = level.clone();
    let is_in_a_wall = |door: &DoorOverride| {
        layers.is_free(EditLayer::Doors) && inside_and_outside(door, floor).is_some()
    };
    let hangs = |marker: &Marker| layers.is_free(EditLayer::Markers) && hangs_over(marker, floor);
    level.graph.doors.retain(|door| !is_in_a_wall(door));
    level.graph.markers.retain(|marker| !hangs(marker));
    cells::carry(level, floor, mapping, layers);

    let kit = Kit::of(level);
    let moved_floor = mapping.region(floor);
    for door in before.graph.doors.iter().filter(|door| is_in_a_wall(door)) {
        let mut door = door.clone();
        follow_wall(&mut door, level, [floor, &moved_floor], mapping);
        level.graph.doors.push(door);
    }
    for marker in before.graph.markers.iter().filter(|marker| hangs(marker)) {
        let mut marker = marker.clone();
        mapping.marker(&mut marker, &kit);
        level.graph.markers.push(marker);
    }
    cells::settle(level);
}

/// The two cells of a door that is pinned to the edge of a floor, the floor's own first.
fn inside_and_outside(door: &DoorOverride, floor: &Region) -> Option<[Cell; 2]> {
    let [a, b] = door.place.edge()?.cells();
    match [a, b].map(|cell| floor.contains(cell)) {
        [true, false] => Some([a, b]),
        [false, true] => Some([b, a]),
        _ => None,
    }
}

/// A door stays in line with its corridor while the room's wall still meets that, and else keeps its place in the wall.
fn follow_wall(door: &mut DoorOverride, level: &Level, [old, new]: [&Region; 2], mapping: Mapping) {
    let Some([inside, outside]) = inside_and_outside(door, old) else {
        return;
    };
    let moved = mapping.cell(inside);
    let (dx, dy) = if inside.y == outside.y {
        (moved.x - inside.x, 0)
    } else {
        (0, moved.y - inside.y)
    };
    let beyond = outside.moved(dx, dy);
    let meets_corridor = new.contains(inside.moved(dx, dy))
        && !new.contains(beyond)
        && level.layers.paint.get(beyond) == Some(Paint::Floor);
    match &mut door.place {
        DoorPlace::At(a, b) if meets_corridor => (*a, *b) = (a.moved(dx, dy), b.moved(dx, dy)),
        _ => mapping.door(door),
    }
}

/// Whether a marker hangs on the wall behind a floor.
fn hangs_over(marker: &Marker, floor: &Region) -> bool {
    let is_behind = |cell: Cell| floor.contains(cell.step(Side::Down));
    marker.spot == Spot::OnWall && marker.place.cell().is_some_and(is_behind)
}
