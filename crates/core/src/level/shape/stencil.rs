//! A set of cells as rows of text.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::grid::{Area, Cell, Size};
use crate::level::MAX_FOOTPRINTS;
use crate::level::Text;

/// The rows of a `Painted` room, each ended by a line break. An `x` is a cell of the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil(Text);

impl Stencil {
    /// The stencil of some cells, and the origin that puts it on them.
    pub fn of(cells: &[Cell]) -> (Cell, Stencil) {
        let area = Area::around(cells.iter().copied());
        let mut rows = vec![Vec::new(); area.height() as usize];
        for cell in cells {
            let row = &mut rows[(cell.y - area.top) as usize];
            let x = (cell.x - area.left) as usize;
            row.resize(row.len().max(x + 1), '.');
            row[x] = 'x';
        }
        let mut text = String::new();
        for row in rows {
            text.extend(row);
            text.push('\n');
        }
        (area.origin(), Stencil(text.into()))
    }

    /// Refuses rooms whose stencils would be too large. `owner` numbers them from 0. A stencil spans its room's
    /// rectangle, so rings within rings would take gigabytes.
    pub fn unless_vast(
        map: Size,
        rooms: usize,
        owner: impl Fn(Cell) -> usize,
    ) -> Result<(), &'static str> {
        let mut bounds = vec![Area::default(); rooms];
        for cell in map.area().cells() {
            if let Some(area) = bounds.get_mut(owner(cell)) {
                *area = area.union(Area::of(cell));
            }
        }
        let total: u64 = bounds.iter().map(|area| area.size().cells() as u64).sum();
        if total > MAX_FOOTPRINTS {
            return Err(
                "the rectangles around the rooms add up to more than the limit of 2^28 cells",
            );
        }
        Ok(())
    }

    /// How many cells it has, on the map or off it.
    pub fn cell_count(&self) -> usize {
        self.0.bytes().filter(|&letter| letter == b'x').count()
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> + Clone {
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
                    // Without this, the line break would double the space of one vast row.
                    text.reserve(row.len() + 1);
                    text.extend([&row, "\n"]);
                }
                text.shrink_to_fit();
                Ok(Stencil(text.into()))
            }
        }

        from.deserialize_seq(Rows)
    }
}
