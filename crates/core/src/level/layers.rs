//! The part of a level that is painted on its cells.

use std::fmt;
use std::fmt::Formatter;

use super::fields::{plain, read_fields};
use super::ground_layer::GroundRows;
use super::syntax::{write_field, write_list};
use super::tiles::{DrawnForRows, TileRows};
use super::undo::undo_by_fields;
use super::{Fault, GroundLayer, LayerList, Paint, PaintMap, limits};
use crate::grid::{Area, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct Layers {
    pub paint: PaintMap,
    /// What lies on the paint.
    pub list: LayerList,
}

undo_by_fields!(Layers => LayersChange { paint: PaintMap, list: LayerList });

impl From<PaintMap> for Layers {
    fn from(paint: PaintMap) -> Self {
        Self {
            paint,
            list: LayerList::default(),
        }
    }
}

impl Layers {
    pub fn size(&self) -> Size {
        self.paint.size()
    }

    pub fn ground(&self) -> &GroundLayer {
        self.list.ground()
    }

    pub fn ground_mut(&mut self) -> &mut GroundLayer {
        self.list.ground_mut()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.list.is_empty() && self.paint == PaintMap::filled(self.size(), Paint::Blank)
    }

    /// The cells of `area` as a map of their own, with the paint `outside` where it leaves this one.
    pub fn framed(&self, area: Area, outside: Paint) -> Self {
        Self {
            paint: self.paint.framed(area, outside),
            list: self.list.framed(area),
        }
    }

    pub(super) fn validate(&self) -> Result<(), Fault> {
        self.list.validate(self.size(), "map")
    }

    /// Whether the two are alike in all that bears on what grows.
    pub(super) fn grows_like(&self, other: &Self) -> bool {
        self.paint == other.paint && self.ground() == other.ground()
    }

    /// A kit's file has no paint.
    pub(super) fn write(&self, f: &mut Formatter, with_paint: bool) -> fmt::Result {
        let size = self.size();
        if with_paint {
            write_list(f, "paint", (0..size.height).map(|y| self.paint_row(y)))?;
        }
        self.list
            .written(size, 1)
            .into_iter()
            .try_for_each(|(name, layer)| write_field(f, name, layer))
    }

    fn paint_row(&self, y: i32) -> String {
        let letters: Vec<u8> = self
            .paint
            .row(y)
            .iter()
            .map(|paint| paint.letter())
            .collect();
        format!("\"{}\"", String::from_utf8_lossy(&letters))
    }
}

/// The layers as a file holds them, before the size of their map is known.
#[derive(Default)]
pub struct LayerRows {
    paint: Vec<String>,
    ground: GroundRows,
    drawn_for: DrawnForRows,
    tiles: TileRows,
}

read_fields!(LayerRows {
    "paint" => paint = limits::rows,
    "ground" => ground = plain,
    "drawn_for" => drawn_for = plain,
    "tile_layers" => tiles = plain,
});

impl LayerRows {
    pub fn has_paint(&self) -> bool {
        !self.paint.is_empty()
    }

    pub fn into_layers(self, size: Size) -> Result<Layers, Fault> {
        Ok(Layers {
            paint: read_paint(&self.paint, size)?,
            list: LayerList::read(self.ground, self.drawn_for, self.tiles, size)?,
        })
    }
}

fn read_paint(rows: &[String], size: Size) -> Result<PaintMap, Fault> {
    if !rows.is_empty() && rows.len() != size.height as usize {
        let cause = format!(
            "there are {} rows of paint, but the map is {size}",
            rows.len()
        );
        return Err(Fault::of_field("paint", cause));
    }
    let mut paint = PaintMap::filled(size, Paint::Blank);
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row
            .bytes()
            .position(|letter| Paint::from_letter(letter).is_none())
        {
            let letter = row[x..].chars().next().unwrap_or_default();
            let cause = format!("{letter:?} at ({x}, {y}) is not a paint; the paints are _ . # =");
            return Err(Fault::of_item("paint", y, cause));
        }
        if row.len() != size.width as usize {
            let cause = format!(
                "paint row {y} has {} cells, but the map is {size}",
                row.len()
            );
            return Err(Fault::of_item("paint", y, cause));
        }
        for (cell, letter) in paint.row_mut(y as i32).iter_mut().zip(row.bytes()) {
            *cell = Paint::from_letter(letter).unwrap_or(Paint::Blank);
        }
    }
    Ok(paint)
}
