//! Why a room got fewer cells than it asked for.

use std::collections::BTreeSet;

use super::thick_walls;
use crate::grid::{Area, Cell};
use crate::layout::{Generated, flag, mark};
use crate::level::{Paint, Room, RoomIndex};
use crate::store::quoted;
use crate::words::{capitalised, count, listing};

/// In the order in which a sentence lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hindrance {
    Room(RoomIndex),
    Wall,
    Obstacle,
    RoomsWall,
    Tunnel,
    Bank,
    Links,
    Margin,
    MapEdge,
    ThickWall,
}

/// The sentence of a `short_room` warning, and its cell.
pub fn describe(generated: &Generated, index: RoomIndex) -> (String, Option<Cell>) {
    let room = &generated.level.graph.rooms[index];
    let built = generated.built(index);
    let outcome = if built.steps.is_empty() {
        format!("got no cells: {}", why_empty(generated, index, room))
    } else {
        let around = generated.built_cells(index).flat_map(Cell::neighbours);
        format!(
            "got {} of {}: it is hemmed in by {}",
            built.steps.len(),
            count(built.asked, "cell"),
            hindrances(generated, index, around)
        )
    };
    let phrase = capitalised(&generated.layout.placed(index).title());
    let range = room.range(generated.level.size());
    let middle = (!range.is_empty()).then(|| range.centre());
    (format!("{phrase} {outcome}."), built.origin.or(middle))
}

fn why_empty(generated: &Generated, index: RoomIndex, room: &Room) -> String {
    let built = generated.built(index);
    let size = generated.level.size();
    let range = room.range(size);
    if let Some(name) = room.shape.prefab_name()
        && built.prefab.is_none()
        && !generated.linking.had_a_shape(index)
    {
        return format!(
            "no prefab with the name or tag {} is left to draw",
            quoted(name)
        );
    }
    match built.origin {
        None if range.is_empty() => "the rectangle that it floats within is off the map".to_owned(),
        None if generated.linking.had_a_shape(index) => {
            "there was no space for it on the map".to_owned()
        }
        None if generated.linking.rooms.binary_search(&index).is_ok() => {
            "its shape is empty, or larger than the map".to_owned()
        }
        None => why_no_origin_fitted(generated, index, range),
        Some(_) if built.asked == 0 => "its shape has none on the map".to_owned(),
        Some(origin) if room.shape.grows() => {
            format!(
                "its origin {origin} is taken by {}",
                hindrances(generated, index, [origin])
            )
        }
        Some(origin) => {
            let cells = match &built.blueprint {
                Some(blueprint) => blueprint.floor_at(origin, size).take(1024).collect(),
                None => room.shape.rules().surest_cells(origin, size),
            };
            format!(
                "its footprint is taken by {}",
                hindrances(generated, index, cells)
            )
        }
    }
}

fn why_no_origin_fitted(generated: &Generated, room: RoomIndex, range: Area) -> String {
    let centre = range.centre();
    let mut met = hindrances(
        generated,
        room,
        Area::of(centre).grown(2).intersection(range).cells(),
    );
    if met.is_empty() {
        met = "too little space".to_owned();
    }
    format!(
        "none of the origins that were tried in its {} range fitted; around {centre} it met {met}",
        range.size()
    )
}

fn hindrances(
    generated: &Generated,
    room: RoomIndex,
    cells: impl IntoIterator<Item = Cell>,
) -> String {
    let found = cells
        .into_iter()
        .filter_map(|cell| hindrance(generated, room, cell));
    let found: BTreeSet<Hindrance> = found.collect();
    listing(
        found
            .into_iter()
            .map(|hindrance| name(generated, hindrance)),
    )
}

/// What kept a cell from a room when its turn came, if the room does not have it.
fn hindrance(generated: &Generated, room: RoomIndex, cell: Cell) -> Option<Hindrance> {
    let Some(paint) = generated.level.layers.paint.get(cell) else {
        return Some(Hindrance::MapEdge);
    };
    let listed = generated.layout.listed(generated.layout.node_at(cell));
    let owner = listed.filter(|_| generated.has(cell, flag::CLAIMED));
    if let Some(owner) = owner {
        if owner == room {
            return None;
        }
        if came_first(generated, owner, room, cell) {
            return Some(Hindrance::Room(owner));
        }
    }
    let has_mark = |marks: u8| generated.marks.cell_has(cell, marks);
    let was_free = generated.has(cell, flag::CLAIMED | flag::AVAILABLE);
    match paint {
        Paint::Wall => Some(Hindrance::Wall),
        Paint::Tunnel => Some(Hindrance::Tunnel),
        _ if generated.has(cell, flag::BANK) => Some(Hindrance::Bank),
        _ if has_mark(mark::WALL | mark::SOCKET) => Some(Hindrance::RoomsWall),
        _ if has_mark(mark::CLEARANCE | mark::GUARDED) && owner.is_none() => Some(Hindrance::Links),
        _ if !was_free && generated.layout.is_obstacle(cell) => Some(Hindrance::Obstacle),
        _ if was_free && generated.level.graph.rooms[room].margin == 0 => {
            thick_walls::thickness(generated).map(|_| Hindrance::ThickWall)
        }
        _ if was_free && thick_walls::is_on_the_edge(generated, cell) => Some(Hindrance::ThickWall),
        _ => Some(Hindrance::Margin),
    }
}

/// Whether `owner` had taken or reserved its cell when the turn of `room` came.
fn came_first(generated: &Generated, owner: RoomIndex, room: RoomIndex, cell: Cell) -> bool {
    let theirs = generated.built(owner);
    let reserved_it = theirs.reserved && theirs.origin == Some(cell);
    theirs.steps.end <= generated.built(room).steps.start
        || reserved_it && !generated.level.graph.rooms[room].goes_first()
}

fn name(generated: &Generated, hindrance: Hindrance) -> String {
    let name = match hindrance {
        Hindrance::Room(room) => return generated.layout.placed(room).title(),
        Hindrance::ThickWall => {
            return format!(
                "wall that must stay {}",
                generated.level.settings.thickness()
            );
        }
        Hindrance::Wall => "painted wall",
        Hindrance::Obstacle => "an obstacle",
        Hindrance::RoomsWall => "another room's own wall",
        Hindrance::Tunnel => "a painted tunnel",
        Hindrance::Bank => "a tunnel's bank",
        Hindrance::Links => "the wall round the linked rooms and corridors",
        Hindrance::Margin => "a room's margin",
        Hindrance::MapEdge => "the map's edge",
    };
    name.to_owned()
}
