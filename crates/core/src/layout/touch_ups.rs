//! Which touch-ups show on a seed, and where.
//!
//! They come after all that the seed decides, so they move no room and change no draw.

use super::growth::Growth;
use crate::grid::{Frame, Mapping, Region, Turn};
use crate::level::{Level, Part, Room, RoomIndex};

/// A touch-up whose room has its cells on this seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownTouchUp {
    pub room: RoomIndex,
    /// Its place among the touch-ups of that room.
    pub place: usize,
    pub number: u32,
    /// From its frame to the map.
    pub mapping: Mapping,
}

/// The cells by which a touch-up knows its room, and the room's turn.
///
/// Those are the cells of its own shape, with a prefab's obstacles among them. So no doorway that was dug to it counts,
/// and nor does any furniture.
pub fn cells_and_turn(
    room: &Room,
    index: RoomIndex,
    growth: &Growth,
    frame: Frame,
) -> (Region, Turn) {
    let built = growth.built(index);
    let turn = Turn::numbered(built.prefab.map_or(0, |drawn| drawn.turn));
    if built.steps.is_empty() {
        return (Region::default(), turn);
    }
    if let Some(painted) = room.painted_cells(frame.size) {
        return (painted.collect(), turn);
    }
    let taken = growth.taken_by(index).iter();
    let mut cells = Vec::from_iter(taken.map(|&index| frame.cell(index as usize)));
    if let (Some(blueprint), Some(origin)) = (&built.blueprint, built.origin) {
        let parts = blueprint.parts_at(origin, frame.size);
        cells.extend(parts.filter_map(|(cell, part)| (part == Part::Obstacle).then_some(cell)));
    }
    (cells.into_iter().collect(), turn)
}

/// In the order of the rooms. `cells_of` gives [`cells_and_turn`] of a room, if that has been built.
pub fn shown(
    level: &Level,
    cells_of: impl Fn(RoomIndex, &Room) -> Option<(Region, Turn)>,
) -> Vec<ShownTouchUp> {
    let mut shown = Vec::new();
    for (index, room) in level.indexed_rooms() {
        if room.touch_ups.is_empty() {
            continue;
        }
        let Some((cells, turn)) = cells_of(index, room) else {
            continue;
        };
        for (place, touch_up) in room.touch_ups.iter().enumerate() {
            shown.extend(touch_up.fit(&cells, turn).map(|mapping| ShownTouchUp {
                room: index,
                place,
                number: touch_up.number,
                mapping,
            }));
        }
    }
    shown
}
