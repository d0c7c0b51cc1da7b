//! Moving, flipping and rotating cells, and what stands on them.

use super::{DoorOverride, DoorPlace, GroundLayer, Kit, Link, Marker, PaintMap, Patch, Room};
use crate::grid::{Area, Cell, Mapping, Region, Size, Turn};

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

    /// Copies the ground of a region of one layer to its place on another, which lies on a map of some size.
    pub fn ground(
        self,
        source: &GroundLayer,
        region: &Region,
        target: &mut GroundLayer,
        map: Size,
    ) {
        target.cover(&self.region(region).within(map.area()), None);
        for (cell, ground) in source.cells() {
            if region.contains(cell) && map.contains(self.cell(cell)) {
                target.set(self.cell(cell), Some(ground));
            }
        }
    }

    /// `size` is that of the map which the room is on. Its origin may end up off the map.
    pub fn room(self, room: &mut Room, size: Size, kit: &Kit) {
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
    }

    /// A door that opens from one side goes on opening from that side.
    pub fn door(self, door: &mut DoorOverride) {
        if let DoorPlace::At(a, b) = door.place {
            door.place = DoorPlace::At(self.cell(a), self.cell(b));
            if !door.kind.has_direction() {
                door.place = door.place.unordered();
            }
        }
    }

    pub fn link(self, link: &mut Link) {
        if let Some(cells) = &mut link.cells {
            for cell in cells.iter_mut() {
                *cell = self.cell(*cell);
            }
            cells.sort_unstable();
        }
    }

    pub fn marker(self, marker: &mut Marker, kit: &Kit) {
        if let Some(cell) = marker.place.cell() {
            let size = kit
                .type_of(&marker.kind)
                .map_or(Size::new(1, 1), |kind| kind.size);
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
