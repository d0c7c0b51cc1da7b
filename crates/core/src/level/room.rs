//! A room as the designer listed it.

use serde::Deserialize;

use super::shape::Manner;
use super::{DoorKind, Props, Shape, Text, limits};
use crate::chance::Chance;
use crate::grid::{Area, Cell, Size};
use crate::store::{unique_map, whole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub id: Text,
    pub name: Option<Text>,
    /// Without it the room floats.
    #[serde(default, deserialize_with = "whole")]
    pub at: Option<Cell>,
    pub within: Option<Within>,
    pub shape: Shape,
    #[serde(default, deserialize_with = "whole")]
    pub seed: Option<u32>,
    #[serde(default, deserialize_with = "whole")]
    pub margin: u32,
    pub gate: Option<DoorKind>,
    /// Which of its 8 turns a prefab has. Without it the seed decides.
    #[serde(default, deserialize_with = "whole")]
    pub turn: Option<u8>,
    /// The share of seeds on which an optional room is present.
    pub chance: Option<Chance>,
    /// What lies under all other ground in it.
    pub ground: Option<Text>,
    #[serde(default, deserialize_with = "limits::texts")]
    pub tags: Vec<Text>,
    #[serde(default, deserialize_with = "unique_map")]
    pub props: Props,
    /// Where its node was dragged to in the Graph view. It has no effect on the map.
    #[serde(default, deserialize_with = "whole")]
    pub graph_at: Option<(i32, i32)>,
}

impl Room {
    pub const MAX_MARGIN: u32 = 8;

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
}

impl Room {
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
            turn: None,
            chance: None,
            ground: None,
            tags: Vec::new(),
            props: Props::new(),
            graph_at: None,
        }
    }

    /// A painted room of these cells.
    pub fn painted(id: Text, cells: &[Cell]) -> Self {
        let (origin, shape) = Shape::painted(cells);
        Self::new(id, Some(origin), shape)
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
pub struct Within(
    #[serde(deserialize_with = "whole")] pub i32,
    #[serde(deserialize_with = "whole")] pub i32,
    #[serde(deserialize_with = "whole")] pub u32,
    #[serde(deserialize_with = "whole")] pub u32,
);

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
