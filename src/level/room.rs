use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{DoorKind, MAX_FOOTPRINTS, Text};
use crate::grid::{Area, Cell, Grid, Size};

/// A room as the designer listed it.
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
        let clipped = |reach: u64, width: u64, height: u64| {
            let along = |at: Option<i32>, length: u64, side: i32| match at {
                Some(at) => {
                    (at as u64 + length - reach).min(side as u64)
                        - (at as u64).saturating_sub(reach)
                }
                None => length.min(side as u64),
            };
            along(self.at.map(|at| at.x), width, size.width)
                * along(self.at.map(|at| at.y), height, size.height)
        };
        match &self.shape {
            Shape::Cave { cells } | Shape::Diamond { cells } => {
                u64::from(cells.max).min(size.cells() as u64)
            }
            Shape::Round { radius } => {
                let radius = u64::from(radius.max).min(1 << 20);
                let across = 2 * radius + 1;
                clipped(radius, across, across).min((across * across * 355).div_ceil(4 * 113))
            }
            Shape::Rect { width, height } => clipped(0, width.max.into(), height.max.into()),
            Shape::Painted { rows } => (rows.0.bytes().filter(|&letter| letter == b'x').count()
                as u64)
                .min(size.cells() as u64),
        }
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

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Cave { cells: Amount },
    Diamond { cells: Amount },
    Round { radius: Amount },
    Rect { width: Amount, height: Amount },
    Painted { rows: Stencil },
}

impl Shape {
    pub fn kind(&self) -> ShapeKind {
        match self {
            Shape::Cave { .. } => ShapeKind::Cave,
            Shape::Diamond { .. } => ShapeKind::Diamond,
            Shape::Round { .. } => ShapeKind::Round,
            Shape::Rect { .. } => ShapeKind::Rect,
            Shape::Painted { .. } => ShapeKind::Painted,
        }
    }

    /// Whether it grows cell by cell from an origin that it reserves.
    pub fn grows(&self) -> bool {
        matches!(self, Shape::Cave { .. } | Shape::Diamond { .. })
    }
}

/// A shape without its numbers, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Cave,
    Diamond,
    Round,
    Rect,
    Painted,
    Hall,
}

impl ShapeKind {
    pub const ALL: [ShapeKind; 6] = [
        Self::Cave,
        Self::Diamond,
        Self::Round,
        Self::Rect,
        Self::Painted,
        Self::Hall,
    ];

    pub fn name(self) -> &'static str {
        ["cave", "diamond", "round", "rect", "painted", "hall"][self as usize]
    }
}

/// A number, or a range that a room draws one from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub min: u32,
    pub max: u32,
}

impl From<u32> for Amount {
    fn from(value: u32) -> Self {
        Self {
            min: value,
            max: value,
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct NumberOrRange;

        impl<'de> Visitor<'de> for NumberOrRange {
            type Value = Amount;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(
                    f,
                    "a whole number from 0 to {}, or a range (min, max)",
                    u32::MAX
                )
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Amount, E> {
                u32::try_from(value)
                    .map(Amount::from)
                    .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut ends: A) -> Result<Amount, A::Error> {
                match (ends.next_element()?, ends.next_element()?) {
                    (Some(min), Some(max)) if min <= max => Ok(Amount { min, max }),
                    (Some(min), Some(max)) => Err(de::Error::custom(format!(
                        "the range ({min}, {max}) runs backwards"
                    ))),
                    _ => Err(de::Error::custom("a range has two numbers: (min, max)")),
                }
            }
        }

        from.deserialize_any(NumberOrRange)
    }
}

/// The rows of a `Painted` room, each ended by a line break. An `x` is a cell of the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil(Text);

impl Stencil {
    /// The stencil of some cells, and the origin that puts it on them.
    pub fn of(cells: &[Cell]) -> (Cell, Stencil) {
        let area = Area::around(cells.iter().copied());
        let mut rows = vec![Vec::new(); area.height() as usize];
        for cell in cells {
            let (row, x) = (
                &mut rows[(cell.y - area.top) as usize],
                (cell.x - area.left) as usize,
            );
            row.resize(row.len().max(x + 1), '.');
            row[x] = 'x';
        }
        let text: String = rows
            .into_iter()
            .flat_map(|row| row.into_iter().chain(['\n']))
            .collect();
        (area.origin(), Stencil(text.into()))
    }

    /// Refuses rooms, numbered from 0 in a grid, whose stencils would be too large. A stencil spans its room's
    /// rectangle, so rings within rings would take gigabytes.
    pub fn unless_vast(owners: &Grid<u32>, rooms: usize) -> Result<(), &'static str> {
        let mut bounds = vec![Area::default(); rooms];
        for cell in owners.frame.size.area().cells() {
            bounds
                .get_mut(owners.get(cell) as usize)
                .into_iter()
                .for_each(|area| *area = area.union(Area::of(cell)));
        }
        if bounds
            .iter()
            .map(|area| area.size().cells() as u64)
            .sum::<u64>()
            > MAX_FOOTPRINTS
        {
            return Err(
                "the rectangles around the rooms add up to more than the limit of 2^28 cells",
            );
        }
        Ok(())
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    /// The cells under an `x` that are on the map, in row order.
    pub fn cells(&self, origin: Cell, size: Size) -> impl Iterator<Item = Cell> {
        self.rows()
            .zip(origin.y..size.height)
            .flat_map(move |(row, y)| {
                let letters = row.chars().zip(origin.x..size.width);
                letters
                    .filter(|&(letter, _)| letter == 'x')
                    .map(move |(_, x)| Cell::new(x, y))
            })
    }
}

impl<'de> Deserialize<'de> for Stencil {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Rows;

        impl<'de> Visitor<'de> for Rows {
            type Value = Stencil;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of rows such as [\"xx\", \"x.\"]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Stencil, A::Error> {
                let mut text = String::new();
                while let Some(row) = rows.next_element::<String>()? {
                    if row.contains(['X', '\n']) {
                        return Err(de::Error::custom(
                            "a painted room's row is one line, with a small x for each cell",
                        ));
                    }
                    text.extend([&row, "\n"]);
                }
                Ok(Stencil(text.into()))
            }
        }

        from.deserialize_seq(Rows)
    }
}
