//! Tile layers as a file holds them: a line for each row, and a word for each cell.
//!
//! A row ends at its last tile, and the rows at the last that has one, so a few touch-ups take a few words.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Deserialize;

use super::layers::{LayerHeading, MAX_TILE_LAYERS, TileLayer, TileLayers};
use super::look::LayerLook;
use super::stack::TileStack;
use super::style::LayerStyle;
use crate::grid::{Cell, Size};
use crate::level::cell_values::RowWriter;
use crate::level::limits::{self, Budget};
use crate::level::syntax::{Fields, write_lines};
use crate::level::values::Text;
use crate::store::{AtMost, quoted, whole};

/// The word for a cell that holds nothing.
const NOTHING: &str = "_";

/// Tile layers as a file holds them, before the size of their map is known.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct TileRows(AtMost<LayerRows, MAX_TILE_LAYERS>);

#[derive(Deserialize)]
#[serde(rename = "TileLayer", deny_unknown_fields)]
struct LayerRows {
    name: Text,
    #[serde(default, deserialize_with = "whole")]
    offset: (i32, i32),
    #[serde(default = "opaque")]
    opacity: f64,
    #[serde(default)]
    over: bool,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    style: LayerStyle,
    #[serde(default)]
    by_rule: bool,
    part_of: Option<Text>,
    #[serde(deserialize_with = "whole")]
    cell_px: (u32, u32),
    /// The tileset of the tiles that name none.
    #[serde(default)]
    tileset: Text,
    #[serde(default, deserialize_with = "limits::rows")]
    rows: Vec<String>,
}

fn opaque() -> f64 {
    1.0
}

impl TileRows {
    /// A fault comes with the place of its layer.
    pub fn into_layers(self, size: Size) -> Result<TileLayers, (usize, String)> {
        let mut budget = Budget::TILE_PARTS;
        let mut layers = Vec::new();
        for (index, rows) in self.0.0.into_iter().enumerate() {
            let layer = rows.to_layer(size, &mut budget);
            let name = quoted(&rows.name);
            layers.push(layer.map_err(|cause| (index, format!("tile layer {name}: {cause}")))?);
        }
        Ok(layers.into())
    }
}

impl LayerRows {
    fn to_layer(&self, size: Size, budget: &mut Budget) -> Result<TileLayer, String> {
        if self.rows.len() > size.height as usize {
            let count = self.rows.len();
            return Err(format!("it has {count} rows, but the paint is {size}"));
        }
        let mut layer = TileLayer::from(LayerHeading {
            look: LayerLook {
                name: self.name.clone(),
                offset: self.offset,
                opacity: self.opacity,
                over: self.over,
                hidden: self.hidden,
                style: self.style.clone(),
            },
            cell_px: self.cell_px,
            by_rule: self.by_rule,
            part_of: self.part_of.clone(),
        });
        let mut writer = RowWriter::on(&mut layer.cells);
        for (row, y) in self.rows.iter().zip(0..) {
            let mut words = row.split_ascii_whitespace();
            let mut fault = None;
            let on_map = words.by_ref().take(size.width as usize);
            writer.put(Cell::new(0, y), on_map, |word| {
                self.stack_of(word, budget).unwrap_or_else(|cause| {
                    fault.get_or_insert((word, cause));
                    None
                })
            });
            if let Some((word, cause)) = fault {
                let before = row.split_ascii_whitespace().take_while(|own| *own != word);
                return Err(format!("at ({}, {y}), {cause}", before.count()));
            }
            if words.next().is_some() {
                return Err(format!("row {y} is longer than the paint, which is {size}"));
            }
        }
        Ok(layer)
    }

    fn stack_of(&self, word: &str, budget: &mut Budget) -> Result<Option<TileStack>, String> {
        if word == NOTHING {
            return Ok(None);
        }
        let stack = TileStack::parse(word, &self.tileset)?;
        budget.spend(stack.tiles.len() as u64)?;
        Ok(Some(stack))
    }
}

impl TileLayers {
    /// As a file holds them, in a field that is indented `depth` times.
    pub(in crate::level) fn written(&self, depth: usize) -> impl Display {
        let each = move |layer| fmt::from_fn(move |f| write_layer(f, layer, depth + 1));
        fmt::from_fn(move |f| write_lines(f, self.iter().map(each), depth))
    }
}

fn write_layer(f: &mut fmt::Formatter, layer: &TileLayer, depth: usize) -> fmt::Result {
    let LayerHeading {
        look,
        cell_px,
        by_rule,
        part_of,
    } = &layer.heading;
    let mut fields = Fields::begin(f, "name", quoted(&look.name))?;
    look.add_to(&mut fields)?;
    fields.add_if(*by_rule, "by_rule", true)?;
    fields.add_some("part_of", part_of.as_deref().map(quoted))?;
    fields.add("cell_px", format_args!("{cell_px:?}"))?;
    let usual = commonest_tileset(layer);
    fields.add_some("tileset", usual.map(quoted))?;
    // No word has a letter that a string would have to escape.
    let rows = rows_of(layer, usual.unwrap_or_default());
    fields.add_lines_at(depth, "rows", rows.map(|row| format!("\"{row}\"")))?;
    fields.end()
}

pub(super) fn rows_of(layer: &TileLayer, usual: &str) -> impl Iterator<Item = String> {
    layer.cells.spelt_rows(" ", move |stack| match stack {
        Some(stack) => stack.spelt(usual).to_string(),
        None => NOTHING.to_owned(),
    })
}

pub(super) fn commonest_tileset(layer: &TileLayer) -> Option<&str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (stack, count) in layer.cells.counts().filter(|&(_, count)| count > 0) {
        for own in stack.tiles.iter() {
            *counts.entry(&own.tile.set).or_default() += count;
        }
    }
    let (name, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    Some(name)
}
