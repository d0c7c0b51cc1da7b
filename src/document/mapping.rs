//! Moving, flipping and rotating cells, and what stands on them.

use super::Region;
use crate::grid::{Area, Cell, Size};
use crate::level::{DoorOverride, DoorPlace, Marker, PaintMap, Room, Shape, Stencil};

/// One of the eight ways that a rectangle can lie. The axes are swapped first, and then flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    swap: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Turn {
    pub const LEFT_RIGHT: Turn = Turn {
        swap: false,
        flip_x: true,
        flip_y: false,
    };
    pub const TOP_BOTTOM: Turn = Turn {
        swap: false,
        flip_x: false,
        flip_y: true,
    };
    pub const CLOCKWISE: Turn = Turn {
        swap: true,
        flip_x: true,
        flip_y: false,
    };

    pub fn then(self, next: Turn) -> Turn {
        let (flip_x, flip_y) = if next.swap {
            (self.flip_y, self.flip_x)
        } else {
            (self.flip_x, self.flip_y)
        };
        Turn {
            swap: self.swap ^ next.swap,
            flip_x: flip_x ^ next.flip_x,
            flip_y: flip_y ^ next.flip_y,
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.swap {
            Size::new(size.height, size.width)
        } else {
            size
        }
    }
}

/// Takes the rectangle `from`, turned, to where its top left is `to`. Cells outside it go along.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    pub from: Area,
    pub to: Cell,
    pub turn: Turn,
}

impl Mapping {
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

    pub fn cell(self, cell: Cell) -> Cell {
        let (Cell { x, y }, size) = (
            cell.moved(-self.from.left, -self.from.top),
            self.turn.size(self.from.size()),
        );
        let (x, y) = if self.turn.swap { (y, x) } else { (x, y) };
        let flipped = |flip: bool, at: i32, side: i32| {
            if flip {
                (side - 1).saturating_sub(at)
            } else {
                at
            }
        };
        self.to.moved(
            flipped(self.turn.flip_x, x, size.width),
            flipped(self.turn.flip_y, y, size.height),
        )
    }

    pub fn area(self, area: Area) -> Area {
        Area::spanning(
            self.cell(area.origin()),
            self.cell(Cell::new(area.right, area.bottom).moved(-1, -1)),
        )
    }

    pub fn region(self, region: &Region) -> Region {
        if region.is_rectangle() && !region.is_empty() {
            return self.area(region.bounds()).into();
        }
        region.strips().map(|strip| self.area(strip)).collect()
    }

    fn inverse(self) -> Mapping {
        let Turn {
            swap,
            flip_x,
            flip_y,
        } = self.turn;
        let turn = if swap {
            Turn {
                swap,
                flip_x: flip_y,
                flip_y: flip_x,
            }
        } else {
            self.turn
        };
        Mapping {
            from: self.area(self.from),
            to: self.from.origin(),
            turn,
        }
    }

    /// Copies the paint of a region of one map to its place on another.
    pub fn paint(self, source: &PaintMap, region: &Region, target: &mut PaintMap) {
        let (back, on_map) = (self.inverse(), target.size().area());
        for strip in self
            .region(region)
            .strips()
            .map(|strip| strip.intersection(on_map))
        {
            for y in strip.rows() {
                let row = target.row_mut(y);
                for x in strip.columns() {
                    row[x as usize] = source
                        .get(back.cell(Cell::new(x, y)))
                        .unwrap_or(row[x as usize]);
                }
            }
        }
    }

    /// `size` is that of the map which the room is on. Its origin may end up off the map.
    pub fn room(self, room: &mut Room, size: Size) {
        let range = room
            .within
            .map(|_| room.range(size))
            .filter(|range| !range.is_empty());
        room.within = range.map(|range| self.area(range).into()).or(room.within);
        if let (Shape::Rect { width, height }, Some(at)) = (&room.shape, room.at) {
            let [width, height] =
                [width, height].map(|side| side.max.clamp(1, Size::MAX_SIDE as u32) as i32);
            room.at = Some(self.area(Area::sized(at, width, height)).origin());
        } else if let (Shape::Painted { rows }, Some(at), true) =
            (&mut room.shape, room.at, self.turn != Turn::default())
        {
            let cells: Vec<Cell> = rows.cells(at, size).map(|cell| self.cell(cell)).collect();
            let (origin, turned) = Stencil::of(&cells);
            (room.at, *rows) = (Some(origin), turned);
        } else {
            room.at = room.at.map(|at| self.cell(at));
        }
        if let (Shape::Rect { width, height }, true) = (&mut room.shape, self.turn.swap) {
            std::mem::swap(width, height);
        }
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
