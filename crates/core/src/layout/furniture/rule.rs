//! Which cells of a room one marker's rule allows, whatever else stands there.

use super::Exclusion;
use super::floor::RoomFloor;
use crate::grid::{Area, Cell, Side};
use crate::layout::{Layout, PlacedMarker};
use crate::level::Spot;

/// The cells that a marker would take if its top left were on a cell, and those of them that are floor.
pub fn areas(marker: &PlacedMarker, cell: Cell) -> (Area, Area) {
    let whole = Area::sized(cell, marker.size.width, marker.size.height);
    let top = whole.top + i32::from(marker.listed.spot == Spot::OnWall);
    (whole, Area { top, ..whole })
}

/// Where a marker's top left is when it is placed by a cell of its room.
pub fn anchor(marker: &PlacedMarker, cell: Cell) -> Cell {
    match marker.listed.spot {
        Spot::OnWall => cell.step(Side::Up),
        _ => cell,
    }
}

pub fn excludes(
    layout: &Layout,
    floor: &RoomFloor,
    marker: &PlacedMarker,
    cell: Cell,
) -> Option<Exclusion> {
    let (whole, standing) = areas(marker, cell);
    let is_floor = |cell: Cell| layout.node_at(cell) == floor.room;
    let is_wall = |area: Area| area.cells().all(|cell| layout.is_wall(cell));
    let is_by_wall = |sides: &[Side]| sides.iter().any(|&side| is_wall(whole.along(side)));
    if !floor.area().holds(whole) || !standing.cells().all(is_floor) {
        return Some(Exclusion::DoesNotFit);
    }
    let is_its_spot = match marker.listed.spot {
        Spot::Anywhere | Spot::Middle => true,
        Spot::ByWall => is_by_wall(&Side::ALL),
        Spot::Corner => {
            is_by_wall(&[Side::Up, Side::Down]) && is_by_wall(&[Side::Left, Side::Right])
        }
        Spot::Open => whole.ring().all(is_floor),
        Spot::OnWall => {
            let wall = whole.row(whole.top);
            cell.y >= 0 && is_wall(wall) && wall.along(Side::Down).cells().all(is_floor)
        }
    };
    if !is_its_spot {
        return Some(Exclusion::NotItsSpot);
    }
    if let Some(wanted) = &marker.listed.on {
        let is_on_it = |cell: Cell| layout.ground(cell) == Some(wanted);
        // A marker that hangs on a wall is judged by the floor below it.
        let under = if standing.is_empty() {
            whole.along(Side::Down)
        } else {
            standing
        };
        if !under.cells().all(is_on_it) {
            return Some(Exclusion::OtherGround);
        }
    }
    let least = marker.listed.from_doors;
    let is_near = least > 0 && whole.cells().any(|cell| floor.door_distance(cell) < least);
    is_near.then_some(Exclusion::NearADoor)
}

/// How far a cell is from being the best for a marker, before chance has a say. Only `Middle` prefers any: the deepest,
/// and of those the nearest to the middle of the room's rectangle.
#[inline]
pub fn remoteness(
    layout: &Layout,
    floor: &RoomFloor,
    marker: &PlacedMarker,
    cell: Cell,
) -> (u32, u32) {
    if marker.listed.spot != Spot::Middle {
        return (0, 0);
    }
    let (area, _) = areas(marker, cell);
    let depth = area.cells().map(|cell| floor.depth(layout, cell)).min();
    let room = floor.area();
    let across = (area.left + area.right).abs_diff(room.left + room.right);
    let down = (area.top + area.bottom).abs_diff(room.top + room.bottom);
    (u32::MAX - depth.unwrap_or(0), across + down)
}
