//! How a level's rooms and markers are tied to their touch-ups.

use super::{Kit, Layer, Level, Marker, Room, RoomIndex, Text, TouchUp, TouchUpSpot};
use crate::grid::{Area, Cell, Mapping, Region, Size, Turn};

impl Room {
    pub fn touch_up(&self, number: u32) -> Option<&TouchUp> {
        self.touch_ups.iter().find(|own| own.number == number)
    }
}

impl Marker {
    /// Whether it is part of this touch-up of a room.
    pub fn is_in_touch_up(&self, room: &Text, number: u32) -> bool {
        self.touch_up.is_some_and(|spot| spot.number == number) && self.place.room() == Some(room)
    }

    /// Turns one of a touch-up as a mapping does, and returns the cell that its top left goes to from `at`.
    pub fn turn_with(&mut self, at: Cell, mapping: Mapping, kit: &Kit) -> Cell {
        let marker_type = kit.type_of(&self.kind);
        let size = marker_type.map_or(Size::new(1, 1), |it| self.size(it));
        if mapping.turn != Turn::default() {
            self.turn_geometry(mapping.turn, size);
            self.turned ^= mapping.turn.size(size) != size;
        }
        let area = Area::sized(at, size.width, size.height);
        mapping.area(area).origin()
    }
}

impl Level {
    /// All the touch-ups of its rooms.
    pub fn touch_ups(&self) -> impl Iterator<Item = (RoomIndex, &TouchUp)> {
        self.indexed_rooms()
            .flat_map(|(index, room)| room.touch_ups.iter().map(move |own| (index, own)))
    }

    /// Makes a touch-up one for a room with these cells and this turn, and leaves all that it holds where `laid` has
    /// that on the map. Its frame also comes to take in `more`. Returns the mapping from that frame to the map, which turns
    /// nothing.
    pub fn refit_touch_up(
        &mut self,
        (room, place): (RoomIndex, usize),
        laid: Mapping,
        (cells, turn): (&Region, Turn),
        more: Area,
    ) -> Mapping {
        let kit = Kit::of(self);
        let id = self.graph.rooms[room].id.clone();
        let touch_up = &mut self.graph.rooms.edit(room.index()).touch_ups[place];
        let frame = cells.bounds().grown(TouchUp::RIM).union(more);
        let to_frame = Mapping::to_corner(frame.union(laid.area(laid.from)));
        let step = Mapping {
            to: to_frame.cell(laid.to),
            ..laid
        };

        let old_tiles = std::mem::take(&mut touch_up.tiles);
        let landing = step.area(step.from).into();
        touch_up.tiles.copy_from(&old_tiles, step, &landing);
        let old_openings = step.region(&touch_up.openings.with(&touch_up.cells));
        touch_up.turn = turn;
        touch_up.size = to_frame.from.size();
        touch_up.cells = to_frame.region(cells);
        touch_up.openings = touch_up.with_tiles(&old_openings.without(&touch_up.cells));
        for removed in &mut touch_up.removed {
            removed.at =
                Marker::at(removed.kind.clone(), removed.at).turn_with(removed.at, step, &kit);
        }

        let number = touch_up.number;
        self.graph.markers.edit_where(
            |marker| marker.is_in_touch_up(&id, number),
            |marker| {
                if let Some(spot) = marker.touch_up {
                    let at = marker.turn_with(spot.at, step, &kit);
                    marker.touch_up = Some(TouchUpSpot { at, ..spot });
                }
            },
        );
        to_frame.inverse()
    }
}
