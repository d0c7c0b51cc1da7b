//! Why a room got fewer cells than it asked for.

use std::collections::BTreeSet;

use crate::grid::{Area, Cell};
use crate::layout::{FLOAT_TRIES, Generated, flag};
use crate::level::{Paint, RoomIndex};
use crate::words::{count, listing};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    Room(RoomIndex),
    Wall,
    Tunnel,
    Bank,
    Margin,
    MapEdge,
}

/// The sentence of a `short_room` warning, and its cell.
pub fn describe(generated: &Generated, index: RoomIndex) -> (String, Option<Cell>) {
    let (room, built, size) = (
        &generated.level.rooms[index],
        generated.built(index),
        generated.level.size(),
    );
    let obstacles = |cells: &mut dyn Iterator<Item = Cell>| {
        let found: BTreeSet<_> = cells
            .filter_map(|cell| obstacle(generated, index, cell))
            .collect();
        listing(found.into_iter().map(|obstacle| name(generated, obstacle)))
    };
    let outcome = match built.origin {
        _ if !built.steps.is_empty() => {
            let around = obstacles(&mut generated.built_cells(index).flat_map(Cell::neighbours));
            format!(
                "got {} of {}: it is hemmed in by {around}",
                built.steps.len(),
                count(built.asked as usize, "cell")
            )
        }
        None if room.range(size).is_empty() => {
            "got no cells: its `within` holds no cell of the map".to_owned()
        }
        None => {
            let range = room.range(size);
            let (width, height, centre) = (range.width(), range.height(), range.centre());
            let around = obstacles(&mut Area::of(centre).grown(2).intersection(range).cells());
            let around = if around.is_empty() {
                "too little space".to_owned()
            } else {
                around
            };
            format!(
                "got no cells: none of {FLOAT_TRIES} origins in its {width}×{height} range fitted; around {centre} it met {around}"
            )
        }
        Some(_) if built.asked == 0 => "got no cells: its shape has none on the map".to_owned(),
        Some(origin) if room.shape.grows() => {
            format!(
                "got no cells: its origin {origin} is taken by {}",
                obstacles(&mut std::iter::once(origin))
            )
        }
        Some(origin) => {
            format!(
                "got no cells: its footprint is taken by {}",
                obstacles(&mut room.shape.rules().surest_cells(origin, size).into_iter())
            )
        }
    };
    let phrase = generated.layout.placed(index).phrase();
    let cell = built.origin.or(Some(room.range(size))
        .filter(|range| !range.is_empty())
        .map(Area::centre));
    (format!("R{} {outcome}.", &phrase[1..]), cell)
}

/// What kept a cell from a room when its turn came, if the room does not have it.
fn obstacle(generated: &Generated, room: RoomIndex, cell: Cell) -> Option<Obstacle> {
    let is_painted = |room: RoomIndex| generated.level.rooms[room].goes_first();
    let turn = |room: RoomIndex| (!is_painted(room), room);
    let owner = generated
        .layout
        .listed(generated.layout.node_at(cell))
        .filter(|_| generated.has(cell, flag::CLAIMED));
    let reserved_it = |owner: RoomIndex| {
        generated.built(owner).reserved && generated.built(owner).origin == Some(cell)
    };
    match (generated.level.paint.get(cell), owner) {
        (None, _) => Some(Obstacle::MapEdge),
        (_, Some(owner)) if owner == room => None,
        (_, Some(owner)) if turn(owner) < turn(room) || reserved_it(owner) && !is_painted(room) => {
            Some(Obstacle::Room(owner))
        }
        (Some(Paint::Wall), _) => Some(Obstacle::Wall),
        (Some(Paint::Tunnel), _) => Some(Obstacle::Tunnel),
        _ if generated.has(cell, flag::BANK) => Some(Obstacle::Bank),
        _ if generated.level.rooms[room].margin == 0
            && (owner.is_some() || generated.has(cell, flag::AVAILABLE)) =>
        {
            None
        }
        _ => Some(Obstacle::Margin),
    }
}

fn name(generated: &Generated, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Room(room) => generated.layout.placed(room).phrase(),
        Obstacle::Wall => "painted wall".to_owned(),
        Obstacle::Tunnel => "a painted tunnel".to_owned(),
        Obstacle::Bank => "a tunnel's bank".to_owned(),
        Obstacle::Margin => "a room's margin".to_owned(),
        Obstacle::MapEdge => "the map's edge".to_owned(),
    }
}
