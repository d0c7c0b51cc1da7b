//! Moves the edges of the map.
//!
//! What stays on the map looks as it did. Position hashes follow the level's offset. A floating
//! room draws its origin from its range, so one that had the whole map gets the old map as its
//! `within`. Even so it can land elsewhere, where the new edge lets a place fit that did not, and
//! then it is fixed where it stood. Linked rooms are laid out anew, since more space is what a
//! graph is most often resized for.

use super::{cells, links};
use crate::document::Region;
use hedgerow_core::grid::{Area, Cell, Mapping};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Kit, Level, Paint, RoomNames, Text};

/// A change of the map's edges.
#[derive(Clone, Copy, Debug)]
pub struct Reframe {
    /// The new map, in the cells of the old one.
    pub area: Area,
    pub new_cells: Paint,
    /// Whether the wall around the old map moves to the rim of the new one.
    pub moves_border: bool,
    /// Whether floating rooms stay where this seed has them. Else they spread over the new map.
    pub holds_floating_rooms: bool,
}

impl Reframe {
    /// To `area`, with Blank for new cells, and all else as it is.
    pub fn to(area: Area) -> Self {
        Self {
            area,
            new_cells: Paint::Blank,
            moves_border: false,
            holds_floating_rooms: true,
        }
    }

    pub fn apply(self, level: &mut Level) {
        let old_size = level.size();
        let mapping = Mapping::to_corner(self.area);
        let mut held = Vec::new();
        if self.holds_floating_rooms && has_rooms_to_hold(level) {
            held = floating_origins(&level.grown(), mapping);
            let linked = links::linked_rooms(level);
            held.retain(|(id, _)| !linked.contains(id));
            level.graph.rooms.edit_where(
                |room| room.at.is_none() && room.within.is_none() && !linked.contains(&room.id),
                |room| room.within = Some(old_size.area().into()),
            );
        }
        if self.moves_border {
            cells::paint(
                &mut level.layers.paint,
                &rim(old_size.area()),
                self.new_cells,
            );
        }
        level.layers = level.layers.framed(self.area, self.new_cells);
        let size = level.size();
        if self.moves_border {
            cells::paint(&mut level.layers.paint, &rim(size.area()), Paint::Wall);
        }
        let (x, y) = level.settings.looks.decor.offset;
        level.settings.looks.decor.offset = (
            x.wrapping_add(self.area.left),
            y.wrapping_add(self.area.top),
        );
        let kit = Kit::of(level);
        level.graph.carry(mapping, old_size, &kit);
        cells::settle(level);
        level.graph.rooms.edit_where(
            |room| room.within.is_some() && room.range(size) == size.area(),
            |room| room.within = None,
        );
        held.retain(|&(_, origin)| size.contains(origin));
        fix_those_that_strayed(level, held);
    }
}

/// Whether it matters to a level that floating rooms are held.
pub fn has_rooms_to_hold(level: &Level) -> bool {
    let linked = links::linked_rooms(level);
    let mut rooms = level.graph.rooms.iter();
    rooms.any(|room| room.at.is_none() && !linked.contains(&room.id))
}

/// The id of each floating room that was placed, and its origin on the new map.
fn floating_origins(generated: &Generated, mapping: Mapping) -> Vec<(Text, Cell)> {
    let mut origins = Vec::new();
    for (index, room) in generated.level.indexed_rooms() {
        if room.at.is_none()
            && !generated.is_made(index)
            && let Some(origin) = generated.built(index).origin
        {
            origins.push((room.id.clone(), mapping.cell(origin)));
        }
    }
    origins
}

/// A room that is fixed can push another off its place, so this goes on until none has strayed.
fn fix_those_that_strayed(level: &mut Level, mut held: Vec<(Text, Cell)>) {
    while !held.is_empty() {
        let generated = level.grown();
        let names = RoomNames::of(&generated.level);
        let mut in_place = Vec::new();
        let count = held.len();
        for (id, origin) in held {
            let Ok(index) = names.by_id(&id) else {
                continue;
            };
            if generated.built(index).origin == Some(origin) {
                in_place.push((id, origin));
            } else {
                let room = level
                    .graph
                    .rooms
                    .edit(generated.source_index(index).index());
                room.at = Some(origin);
                room.within = None;
            }
        }
        if in_place.len() == count {
            return;
        }
        held = in_place;
    }
}

/// The outermost cells of a rectangle.
pub fn rim(area: Area) -> Region {
    Region::from(area).without(&area.grown(-1).into())
}

pub fn has_border_wall(level: &Level) -> bool {
    rim(level.size().area())
        .cells()
        .all(|cell| level.layers.paint.get(cell) == Some(Paint::Wall))
}
