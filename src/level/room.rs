//! A room as the designer listed it.

use std::ops::Index;

use serde::Deserialize;

use super::shape::Manner;
use super::{DoorKind, List, Shape, Text};
use crate::grid::{Area, Cell, Size};

/// A room's place in its level's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomIndex(u32);

impl RoomIndex {
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<RoomIndex> for List<Room> {
    type Output = Room;

    fn index(&self, room: RoomIndex) -> &Room {
        &self[room.index()]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub id: Text,
    pub name: Option<Text>,
    /// Without it the room floats.
    pub at: Option<Cell>,
    pub within: Option<Within>,
    pub shape: Shape,
    pub seed: Option<u32>,
    #[serde(default)]
    pub margin: u32,
    pub gate: Option<DoorKind>,
}

impl Room {
    pub const MAX_MARGIN: u32 = 8;

    pub fn new(id: Text, at: Option<Cell>, shape: Shape) -> Self {
        Self {
            id,
            name: None,
            at,
            within: None,
            shape,
            seed: None,
            margin: 0,
            gate: None,
        }
    }

    /// A painted room of these cells.
    pub fn painted(id: Text, cells: &[Cell]) -> Self {
        let (origin, shape) = Shape::painted(cells);
        Self::new(id, Some(origin), shape)
    }

    /// What people call it: its name, or else its id.
    pub fn label(&self) -> &Text {
        self.name.as_ref().unwrap_or(&self.id)
    }

    /// Where a floating room draws its origins from.
    pub fn range(&self, size: Size) -> Area {
        self.within.map_or(size.area(), |within| {
            within.area().intersection(size.area())
        })
    }

    /// The most cells that its builder can have to look at.
    pub fn largest_footprint(&self, size: Size) -> u64 {
        self.shape.rules().largest_footprint(self.at, size)
    }

    /// Whether it takes its cells before any origin is reserved.
    pub fn goes_first(&self) -> bool {
        self.at.is_some() && self.shape.about().manner == Manner::HandMade
    }

    /// Whether its cells were painted one by one, so that its origin means nothing to the designer.
    pub fn is_painted(&self) -> bool {
        self.shape.stencil().is_some()
    }

    /// The cells of a painted room that are on the map.
    pub fn painted_cells(&self, size: Size) -> Option<impl Iterator<Item = Cell>> {
        Some(self.shape.stencil()?.cells(self.at?, size))
    }
}

/// A rectangle as x, y, width and height. It may reach off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Within(pub i32, pub i32, pub u32, pub u32);

impl Within {
    pub fn area(self) -> Area {
        let Within(x, y, width, height) = self;
        Area {
            left: x,
            top: y,
            right: x.saturating_add_unsigned(width),
            bottom: y.saturating_add_unsigned(height),
        }
    }
}

impl From<Area> for Within {
    fn from(area: Area) -> Self {
        Within(
            area.left,
            area.top,
            area.width() as u32,
            area.height() as u32,
        )
    }
}
