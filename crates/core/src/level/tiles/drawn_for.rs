//! Which kind of cell an artist's tiles were drawn for.
//!
//! Where this is set, the artist's tiles win, and a theme draws only where the cells have since come to differ. Where
//! it is not, the theme draws, and tiles replace only what the rules of their own layer draw.

use std::fmt::{self, Display};

use serde::Deserialize;

use crate::grid::{Area, Cell, Mapping, Region, Size};
use crate::level::cell_values::{CellValues, RowWriter};
use crate::level::ground_layer::{GroundLayer, GroundRows};
use crate::level::layer::Layer;
use crate::level::limits;
use crate::level::paint::{Paint, PaintMap};
use crate::level::syntax::{colour, write_lines};
use crate::level::values::{Colour, Text};
use crate::store::whole;

/// What an artist drew one cell as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnFor<'a> {
    /// Floor, wall or tunnel. Furniture and blocking ground stand on floor.
    pub kind: Paint,
    pub ground: Option<&'a Text>,
    /// What shows where the artist's tiles leave the cell bare.
    pub background: Option<Colour>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawnForLayer {
    /// A cell without a value is Blank.
    pub kinds: CellValues<Paint>,
    /// It counts only on the cells that have a kind. Its grounds need no definition.
    pub ground: GroundLayer,
    pub background: Option<Colour>,
}

impl DrawnForLayer {
    /// Says that each cell was drawn for the paint and the ground that it has. A Blank cell was not drawn.
    pub fn of(paint: &PaintMap, ground: &GroundLayer) -> Self {
        let mut kinds = CellValues::default();
        let mut writer = RowWriter::on(&mut kinds);
        for y in 0..paint.size().height {
            writer.put(Cell::new(0, y), paint.row(y).iter().copied(), unless_blank);
        }
        Self {
            kinds,
            ground: ground.clone(),
            background: None,
        }
    }

    pub fn get(&self, cell: Cell) -> Option<DrawnFor<'_>> {
        Some(DrawnFor {
            kind: *self.kinds.get(cell)?,
            ground: self.ground.get(cell),
            background: self.background,
        })
    }

    /// Whether a file has nothing to hold of it.
    pub fn is_unused(&self) -> bool {
        self.kinds.is_empty() && self.ground.is_unused() && self.background.is_none()
    }

    /// As a file holds it for a map of this size, in a field that is indented `depth` times.
    pub(in crate::level) fn written(&self, size: Size, depth: usize) -> impl Display {
        fmt::from_fn(move |f| {
            f.write_str("(")?;
            if let Some(background) = self.background {
                write!(f, "background: {}, ", colour(background))?;
            }
            let letter = |kind: Option<&Paint>| char::from(kind.unwrap_or(&Paint::Blank).letter());
            let rows = self.kinds.spelt_rows("", |kind| letter(kind).to_string());
            f.write_str("rows: ")?;
            write_lines(f, rows.map(|row| format!("\"{row}\"")), depth)?;
            if !self.ground.is_unused() {
                write!(f, ", ground: {}", self.ground.written(size, depth))?;
            }
            f.write_str(")")
        })
    }
}

fn unless_blank(paint: Paint) -> Option<Paint> {
    (paint != Paint::Blank).then_some(paint)
}

impl Layer for DrawnForLayer {
    fn bounds(&self) -> Area {
        self.kinds.bounds().union(self.ground.bounds())
    }

    fn fits(&self, size: Size) -> bool {
        self.kinds.fits(size) && self.ground.fits(size)
    }

    fn clear(&mut self, region: &Region) {
        self.kinds.clear(region);
        self.ground.clear(region);
    }

    fn reframe(&mut self, area: Area) {
        self.kinds.reframe(area);
        self.ground.reframe(area);
    }

    /// The background comes with the first cells that an artist drew.
    fn copy_from(&mut self, source: &Self, mapping: Mapping, landing: &Region) {
        let was_empty = self.kinds.is_empty();
        self.kinds.copy_from(&source.kinds, mapping, landing);
        self.ground.copy_from(&source.ground, mapping, landing);
        if was_empty && !self.kinds.is_empty() {
            self.background = source.background;
        }
    }
}

/// The layer as a file holds it, before the size of its map is known.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DrawnForRows {
    #[serde(deserialize_with = "whole")]
    background: Option<Colour>,
    #[serde(deserialize_with = "limits::rows")]
    rows: Vec<String>,
    ground: GroundRows,
}

impl DrawnForRows {
    pub fn into_layer(self, size: Size) -> Result<DrawnForLayer, String> {
        let mut kinds = CellValues::default();
        let mut writer = RowWriter::on(&mut kinds);
        for (row, y) in self.rows.iter().zip(0..) {
            if let Some(x) = row.bytes().position(|it| Paint::from_letter(it).is_none()) {
                let letter = row[x..].chars().next().unwrap_or_default();
                return Err(format!(
                    "tiles cannot be drawn for {letter:?}, at ({x}, {y}); the letters are . # = and _ for none"
                ));
            }
            if y >= size.height || row.len() > size.width as usize {
                return Err(format!("row {y} of drawn_for is off the {size} paint"));
            }
            writer.put(Cell::new(0, y), row.bytes(), |letter| {
                unless_blank(Paint::from_letter(letter)?)
            });
        }
        Ok(DrawnForLayer {
            kinds,
            ground: self.ground.into_layer(size)?,
            background: self.background,
        })
    }
}
