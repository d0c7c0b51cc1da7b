//! Tiled maps. Both notations give a [`Map`], of which only the chosen layer is decoded.

mod data;
mod json;
mod xml;

use super::json::Json;
use super::legend::{Legend, unless_empty};
use super::source::{Reading, Source, is_named_like_walls};
use crate::formats::write::{CELLS_LAYER, SIGNATURE};
use crate::formats::{Flag, Refusal};
use crate::grid::{Area, Cell, Size};
use crate::level::{MAX_ITEMS, Paint, PaintMap};
use crate::store::{Error, MAX_BYTES, quoted};
use data::Data;

const MAX_LAYERS: usize = 10_000;

#[derive(Default)]
struct Map<'a> {
    orientation: Option<String>,
    size: [i64; 2],
    infinite: bool,
    /// Whether it is our own export, and the name that one holds.
    is_signed: bool,
    name: Option<String>,
    layers: Vec<Layer<'a>>,
    block_count: usize,
}

#[derive(Default)]
struct Layer<'a> {
    /// After those of its groups, as `group/layer`.
    name: String,
    /// Where it is in the file.
    place: &'a str,
    encoding: String,
    compression: String,
    /// The chunks of an infinite map, or else one block.
    blocks: Vec<Block<'a>>,
}

struct Block<'a> {
    place: &'a str,
    origin: [i64; 2],
    size: [i64; 2],
    data: Data<'a>,
}

impl<'a> Map<'a> {
    /// What can be refused before any layer is looked at.
    fn check(&self) -> Result<(), String> {
        match self.orientation.as_deref() {
            Some("orthogonal") | None if self.infinite => Ok(()),
            Some("orthogonal") | None => {
                checked(self.size, if self.is_signed { 2 } else { 1 }).map(drop)
            }
            Some(other) => Err(format!(
                "this map is {}, and only orthogonal maps are read",
                quoted(other)
            )),
        }
    }

    fn add(&mut self, layer: Layer<'a>) -> Result<(), String> {
        self.check()?;
        self.layers.push(layer);
        if self.layers.len() > MAX_LAYERS {
            Err("there are more layers than the limit of 10,000".into())
        } else {
            Ok(())
        }
    }

    /// Adds to the last layer.
    fn add_block(&mut self, block: Block<'a>) -> Result<(), String> {
        self.block_count += 1;
        if let Some(layer) = self.layers.last_mut() {
            layer.blocks.push(block);
        }
        if self.block_count > MAX_ITEMS {
            Err("there are more chunks than the limit of 1,000,000".into())
        } else {
            Ok(())
        }
    }

    fn set_property(&mut self, name: &str, value: Option<String>) {
        match name {
            SIGNATURE => self.is_signed = true,
            "name" => self.name = value,
            _ => {}
        }
    }
}

/// What a group puts before the names of its layers. Every one of them repeats it, so it is kept short.
fn group_prefix(outer: &str, name: &str) -> String {
    format!("{outer}{name:.100}/")
}

pub fn read_xml(source: Source) -> Result<Reading, Refusal> {
    read(source, &xml::parse(source)?)
}

pub fn read_json(source: Source, json: Json) -> Result<Reading, Refusal> {
    read(source, &json::parse(json)?)
}

fn read(source: Source, map: &Map) -> Result<Reading, Refusal> {
    source.takes("a Tiled map", &[Flag::Layer, Flag::Walls, Flag::Tunnels])?;
    map.check().map_err(Error::new)?;
    let names: Vec<&str> = map.layers.iter().map(|layer| &*layer.name).collect();
    let is_likely = |name: &str| {
        if map.is_signed {
            name == CELLS_LAYER
        } else {
            is_named_like_walls(name)
        }
    };
    let (index, name) = source.choose((Flag::Layer, "tile layer"), &names, is_likely)?;
    let (layer, is_ours) = (&map.layers[index], map.is_signed && name == CELLS_LAYER);
    let legend = Legend::of_numbers(source.choices)?;
    let paint_of = |gid: u32| legend.paint(gid.into(), unless_empty(gid.into(), is_ours));
    let decoder = Decoder { source, layer };
    let paint = match &layer.blocks[..] {
        [block] if is_ours && !map.infinite => decoder.quarters(block, paint_of),
        _ if is_ours => Err(decoder.error(
            layer.place,
            "the cells of our own export can only be read from a finite map",
        )),
        [block] if !map.infinite => decoder.whole(block, paint_of),
        _ => decoder.cropped(paint_of),
    }?;
    let walls = legend.phrase(if is_ours { "1" } else { "any tile" });
    let mut reading = source.reading(paint, format!("Tiled layer {}, {walls}", quoted(&name)));
    if let Some(name) = map.name.as_deref().filter(|_| map.is_signed) {
        reading.level.name = name.into();
    }
    Ok(reading)
}

/// A size in tiles, held to the limit for cells of so many tiles a side.
fn checked([width, height]: [i64; 2], per_cell: i64) -> Result<Size, String> {
    if width % per_cell != 0 || height % per_cell != 0 {
        return Err(format!(
            "a cell of our own export is 2×2 tiles, and {width}×{height} tiles are not whole cells"
        ));
    }
    Size::checked(width / per_cell, height / per_cell)?;
    Ok(Size::new(width as i32, height as i32))
}

struct Decoder<'a> {
    source: Source<'a>,
    layer: &'a Layer<'a>,
}

impl Decoder<'_> {
    fn error(&self, place: &str, cause: impl std::fmt::Display) -> Error {
        self.source.error_at(
            place,
            format!("layer {}: {cause}", quoted(&self.layer.name)),
        )
    }

    fn tiles(&self, block: &Block, per_cell: i64) -> Result<(Size, Vec<u32>), Error> {
        let tiles = checked(block.size, per_cell)
            .and_then(|size| Ok((size, block.data.decode(self.layer, size)?)));
        tiles.map_err(|cause| self.error(block.place, cause))
    }

    fn whole(&self, block: &Block, paint_of: impl Fn(u32) -> Paint) -> Result<PaintMap, Error> {
        let (size, gids) = self.tiles(block, 1)?;
        let mut paint = PaintMap::filled(size, Paint::Floor);
        for (row, y) in gids.chunks(size.width as usize).zip(0..) {
            paint
                .row_mut(y)
                .iter_mut()
                .zip(row)
                .for_each(|(cell, &gid)| *cell = paint_of(gid));
        }
        Ok(paint)
    }

    fn quarters(&self, block: &Block, paint_of: impl Fn(u32) -> Paint) -> Result<PaintMap, Error> {
        let ((size, gids), mut split) = (self.tiles(block, 2)?, None);
        let width = size.width as usize;
        let paint = PaintMap::from_fn(Size::new(size.width / 2, size.height / 2), |cell| {
            let first = 2 * (cell.y as usize * width + cell.x as usize);
            let quarters = [0, 1, width, width + 1].map(|step| paint_of(gids[first + step]));
            split = split.or((quarters != [quarters[0]; 4]).then_some(cell));
            quarters[0]
        });
        split.map_or(Ok(paint), |cell| {
            Err(self.error(block.place, format!("the four tiles of cell {cell} differ")))
        })
    }

    /// The smallest rectangle that holds the layer's tiles.
    fn cropped(&self, paint_of: impl Fn(u32) -> Paint) -> Result<PaintMap, Error> {
        let tiles_of = |block: &Block| checked(block.size, 1).map_or(0, |size| size.cells() as u64);
        if 4 * self.layer.blocks.iter().map(tiles_of).sum::<u64>() > MAX_BYTES {
            return Err(self.error(
                self.layer.place,
                "its chunks unpack to more than the limit of 256 MiB",
            ));
        }
        let (mut bounds, mut chunks) = (Area::default(), Vec::new());
        for block in &self.layer.blocks {
            let [
                Ok(x @ -1_000_000_000..=1_000_000_000),
                Ok(y @ -1_000_000_000..=1_000_000_000),
            ] = block.origin.map(i32::try_from)
            else {
                return Err(self.error(
                    block.place,
                    "this chunk lies past the limit of 10^9 tiles from the origin",
                ));
            };
            let (size, gids) = self.tiles(block, 1)?;
            let area = Area::sized(Cell::new(x, y), size.width, size.height);
            for (row, y) in gids.chunks(size.width as usize).zip(y..) {
                let ends = [
                    row.iter().position(|&gid| gid != 0),
                    row.iter().rposition(|&gid| gid != 0),
                ];
                bounds = bounds.union(Area::around(
                    ends.into_iter()
                        .flatten()
                        .map(|at| Cell::new(x + at as i32, y)),
                ));
            }
            if !bounds.is_empty() {
                Size::checked(bounds.width(), bounds.height())
                    .map_err(|cause| self.error(block.place, cause))?;
            }
            chunks.push((area, gids));
        }
        if bounds.is_empty() {
            return Err(self.error(self.layer.place, "it has no tiles, so the map has no size"));
        }
        let mut paint = PaintMap::filled(bounds.size(), paint_of(0));
        for (area, gids) in chunks {
            for (cell, gid) in area.cells().zip(gids).filter(|tile| tile.1 != 0) {
                paint.set(cell.moved(-bounds.left, -bounds.top), paint_of(gid));
            }
        }
        Ok(paint)
    }
}
