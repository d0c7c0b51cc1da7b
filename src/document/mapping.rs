//! Moving, flipping and rotating cells, and what stands on them.

use super::Region;
use crate::grid::{Area, Cell, Mapping, Size, Turn};
use crate::level::{DoorOverride, DoorPlace, Marker, PaintMap, Room};

impl Mapping {
    /// Takes a rectangle, as it lies, to the top left of a map.
    pub fn to_corner(from: Area) -> Self {
        Self {
            from,
            to: Cell::default(),
            turn: Turn::default(),
        }
    }

    /// With the middle of the rectangle on `centre`.
    pub fn centred(from: Area, centre: Cell, turn: Turn) -> Self {
        let size = turn.size(from.size());
        Self {
            from,
            to: centre.moved(-size.width / 2, -size.height / 2),
            turn,
        }
    }

    /// Pushed back onto a map, as far as it fits.
    pub fn kept_on(self, map: Size) -> Self {
        let size = self.turn.size(self.from.size());
        let room = Area::sized(
            Cell::default(),
            map.width - size.width + 1,
            map.height - size.height + 1,
        );
        Self {
            to: room.nearest(self.to),
            ..self
        }
    }

    pub fn region(self, region: &Region) -> Region {
        if region.is_rectangle() && !region.is_empty() {
            return self.area(region.bounds()).into();
        }
        region.strips().map(|strip| self.area(strip)).collect()
    }

    /// Copies the paint of a region of one map to its place on another.
    pub fn paint(self, source: &PaintMap, region: &Region, target: &mut PaintMap) {
        let back = self.inverse();
        let landing = self.region(region).within(target.size().area());
        for strip in landing.strips() {
            let row = target.row_mut(strip.top);
            for cell in strip.cells() {
                if let Some(paint) = source.get(back.cell(cell)) {
                    row[cell.x as usize] = paint;
                }
            }
        }
    }

    /// `size` is that of the map which the room is on. Its origin may end up off the map.
    pub fn room(self, room: &mut Room, size: Size) {
        let range = room.range(size);
        if room.within.is_some() && !range.is_empty() {
            room.within = Some(self.area(range).into());
        }
        room.at = room.shape.editing_mut().carry(room.at, self, size);
    }

    pub fn door(self, door: &mut DoorOverride) {
        if let DoorPlace::At(a, b) = door.place {
            door.place = DoorPlace::At(self.cell(a), self.cell(b)).unordered();
        }
    }

    pub fn marker(self, marker: &mut Marker) {
        if let Some(cell) = marker.place.cell() {
            marker.place = self.cell(cell).into();
        }
    }
}
