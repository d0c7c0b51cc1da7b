//! What stands on cells goes along when they are moved, flipped or rotated.

use super::props::move_points;
use super::{DoorOverride, DoorPlace, Graph, Kit, Link, Marker, Patch, Props, Room};
use crate::grid::{Area, Mapping, Size, Turn};

impl Mapping {
    /// `size` is that of the map which the room is on. Its origin may end up off the map.
    pub fn room(self, room: &mut Room, size: Size, kit: &Kit) {
        self.props(&mut room.props);
        let range = room.range(size);
        if room.within.is_some() && !range.is_empty() {
            room.within = Some(self.area(range).into());
        }
        room.at = match prefab_area(room, kit) {
            Some(area) => Some(self.area(area).origin()),
            None => room.shape.editing_mut().carry(room.at, self, size),
        };
        if let Some(turn) = &mut room.turn {
            *turn = Turn::numbered(*turn).then(self.turn).number();
        }
        if room.shape.prefab_name().is_none() {
            // Only a prefab has a turn for its touch-ups to follow.
            for touch_up in &mut room.touch_ups {
                touch_up.turn = self.turn.inverse().then(touch_up.turn);
            }
        }
    }

    /// A door that opens from one side goes on opening from that side.
    pub fn door(self, door: &mut DoorOverride) {
        self.props(&mut door.props);
        if let DoorPlace::At(a, b) = door.place {
            door.place = DoorPlace::At(self.cell(a), self.cell(b));
            if !door.kind.has_direction() {
                door.place = door.place.unordered();
            }
        }
    }

    pub fn link(self, link: &mut Link) {
        self.props(&mut link.props);
        if let Some(cells) = &mut link.cells {
            for cell in cells.iter_mut() {
                *cell = self.cell(*cell);
            }
            cells.sort_unstable();
        }
    }

    /// For props whose points are counted from the top left of the map.
    pub fn props(self, props: &mut Props) {
        move_points(props, |point| self.point(point));
    }

    pub fn marker(self, marker: &mut Marker, kit: &Kit) {
        let size = kit
            .type_of(&marker.kind)
            .map_or(Size::new(1, 1), |kind| kind.size);
        marker.turn_geometry(self.turn, size);
        if let Some(cell) = marker.place.cell() {
            let area = Area::sized(cell, size.width, size.height);
            marker.place = self.area(area).origin().into();
        }
    }

    pub fn patch(self, patch: &mut Patch) {
        if let Some(cell) = patch.place.cell() {
            patch.place = self.cell(cell).into();
        }
    }
}

/// The rectangle of a prefab room with an origin. Of several prefabs, the first stands for all.
fn prefab_area(room: &Room, kit: &Kit) -> Option<Area> {
    let first = kit.named(room.shape.prefab_name()?).first()?;
    let size = Turn::numbered(room.turn.unwrap_or(0)).size(kit.prefab(*first).paint.size());
    Some(Area::sized(room.at?, size.width, size.height))
}

impl Graph {
    /// Moves every room, corridor, pin, patch and marker of a map that had this size.
    pub fn carry(&mut self, mapping: Mapping, size: Size, kit: &Kit) {
        self.rooms.edit_all(|room| mapping.room(room, size, kit));
        self.links.edit_all(|link| mapping.link(link));
        self.doors.edit_all(|door| mapping.door(door));
        self.patches.edit_all(|patch| mapping.patch(patch));
        self.markers.edit_all(|marker| mapping.marker(marker, kit));
    }
}
