//! Turns the tiles and the shapes of the chosen layers into paint.

use std::collections::BTreeMap;

use super::choice::WallLayers;
use super::data::TILE_BITS;
use super::footprint::each_shown;
use super::layers::MapLayers;
use super::object::Shape;
use crate::read::contents::{Tally, Value};
use crate::read::fences::{Fences, middle_line};
use crate::read::legend::Legend;
use crate::read::overlay::LayerStack;
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::{MAX_FOOTPRINTS, Paint};
use hedgerow_core::store::Error;

/// The part of Tiled's plane that becomes the map.
pub fn extent(layers: &mut MapLayers, choice: &WallLayers) -> Result<Area, Error> {
    let map = layers.map;
    let mut area = Area::default();
    let with_walls = choice.with_walls(layers);
    for (&index, tiles) in choice.tile_layers.iter().zip(&choice.tiles) {
        area = area.union(tiles.extent(map.is_infinite));
        if map.is_infinite && with_walls.binary_search(&index).is_ok() {
            let offset = layers.heading(index).offset;
            each_shown(map, offset, tiles, |cells, _| area = area.union(cells))?;
        }
    }
    if !choice.object_layers.is_empty() && !map.is_infinite {
        area = area.union(
            Size::checked(map.size[0], map.size[1])
                .map_err(Error::new)?
                .area(),
        );
    } else if !choice.object_layers.is_empty() {
        for tiles in layers.decode(&layers.all_tile_layers())? {
            area = area.union(tiles.extent(true));
        }
        for &index in &choice.object_layers {
            layers.each_shape(index, |shape| {
                area = area.union(shape.bounds());
                Ok(())
            })?;
        }
    }
    let fault = |cause: &str| match choice.tile_layers.first() {
        Some(&index) => {
            let layer = &map.tile_layers[index];
            layer.error(layers.source.text, layer.place, cause)
        }
        None => Error::new(cause),
    };
    if area.is_empty() {
        return Err(fault("it has no tiles, so the map has no size"));
    }
    let width = i64::from(area.right) - i64::from(area.left);
    let height = i64::from(area.bottom) - i64::from(area.top);
    Size::checked(width, height).map_err(|cause| fault(&cause))?;
    Ok(area)
}

/// What became of the tiles.
#[derive(Default)]
pub struct Painted {
    pub tally: Tally,
    /// The gids that were made wall or tunnel in some layer.
    paints: BTreeMap<i64, Paint>,
    /// The layers in which every tile counts as solid, for want of a marked one.
    pub unmarked_layers: Vec<usize>,
    /// Whether some tiles are marked walkable, so that only those are floor.
    pub has_walkable: bool,
    /// How many tiles that decide cells are shown on other cells than their own, and whether any of those is off the map.
    pub moved_count: usize,
    pub is_cut: bool,
}

impl Painted {
    pub fn floor(&self) -> Vec<i64> {
        let mut gids = self.tally.values();
        gids.retain(|gid| !self.paints.contains_key(gid));
        gids
    }

    pub fn values(&self, empty_count: usize, empty_paint: Paint, is_in_doubt: bool) -> Vec<Value> {
        let mut values = Vec::new();
        if empty_count > 0 {
            values.push(Value {
                key: "0".to_owned(),
                label: "No tile".to_owned(),
                count: empty_count,
                paint: empty_paint,
            });
        }
        for (gid, count) in self.tally.counts() {
            let paint = self.paints.get(&gid).filter(|_| !is_in_doubt);
            values.push(Value {
                key: gid.to_string(),
                label: format!("Tile {gid}"),
                count,
                paint: paint.copied().unwrap_or(Paint::Floor),
            });
        }
        values
    }
}

pub fn paint_tiles(
    layers: &MapLayers,
    choice: &WallLayers,
    legend: &Legend,
    area: Area,
    overlay: &mut LayerStack,
) -> Result<Painted, Error> {
    let mut painted = Painted {
        has_walkable: choice.tiles.iter().any(|tiles| {
            !layers.marks.is_empty() && tiles.count(|gid| layers.is_walkable(gid)) > 0
        }),
        ..Painted::default()
    };
    for (&index, tiles) in choice.tile_layers.iter().zip(&choice.tiles) {
        let goes_by_marks = choice.goes_by_marks(layers, index, tiles);
        if !goes_by_marks {
            painted.unmarked_layers.push(index);
        }
        // Among walkable tiles, one with no mark leaves the cell to the other layers, as a rug or a shadow does.
        let unmarked = match painted.has_walkable {
            false => Paint::Floor,
            true if layers.is_likely(index) => Paint::Wall,
            true => Paint::Blank,
        };
        let paint_of = |gid: u32| {
            let usual = if layers.is_walkable(gid) {
                Paint::Floor
            } else if !goes_by_marks || layers.marks.contains_key(&gid) {
                Paint::Wall
            } else {
                unmarked
            };
            legend.paint(gid.into(), usual)
        };
        let mut tally = Tally::default();
        tiles.each_run(|_, columns, gid| tally.add((gid & TILE_BITS).into(), columns.len()));
        let offset = layers.heading(index).offset;
        let tells =
            |gid| layers.is_walkable(gid) || matches!(paint_of(gid), Paint::Wall | Paint::Tunnel);
        let moved = each_shown(layers.map, offset, tiles, |cells, gid| {
            painted.is_cut |= !area.holds(cells) && tells(gid);
            let paint = paint_of(gid);
            for y in cells.intersection(area).rows() {
                overlay.put(
                    y - area.top,
                    cells.left - area.left..cells.right - area.left,
                    paint,
                );
            }
        })?;
        for (gid, count) in tally.counts() {
            painted.tally.add(gid, count);
            if moved.contains(&(gid as u32)) && tells(gid as u32) {
                painted.moved_count += count;
            }
            if matches!(paint_of(gid as u32), Paint::Wall | Paint::Tunnel) {
                painted.paints.insert(gid, paint_of(gid as u32));
            }
        }
    }
    Ok(painted)
}

/// Gives the shapes that are fences, and how many others made no wall.
pub fn paint_shapes(
    layers: &mut MapLayers,
    choice: &WallLayers,
    area: Area,
    overlay: &mut LayerStack,
) -> Result<(Fences, usize), Error> {
    let mut fences = Fences::new(area);
    let (mut cost, mut too_small) = (0, 0);
    for &index in &choice.object_layers {
        layers.each_shape(index, |shape| {
            cost += shape.cost(area);
            if cost > MAX_FOOTPRINTS {
                return Err(Error::new(
                    "the shapes add up to more than the limit of 2^28 cells",
                ));
            }
            let line = match &shape {
                Shape::Line(points) => Some(points.clone()),
                Shape::Polygon(points) => as_rectangle(points)
                    .and_then(|corners| middle_line(corners, !shape.bounds().is_empty()))
                    .map(Vec::from),
                Shape::Ellipse { .. } => None,
            };
            if let Some(line) = line {
                cost += fences.add(&line).map_err(Error::new)?;
                return Ok(());
            }
            let mut covers_a_cell = false;
            shape.cover(area, |y, columns| {
                covers_a_cell = true;
                overlay.put(y, columns, Paint::Wall);
            });
            match &shape {
                // A polygon may be a thin wall that turns corners.
                Shape::Polygon(points) if !covers_a_cell && points.len() > 4 => {
                    let outline = [&points[..], &points[..1]].concat();
                    cost += fences.add(&outline).map_err(Error::new)?;
                }
                _ => too_small += usize::from(!covers_a_cell),
            }
            Ok(())
        })?;
    }
    Ok((fences, too_small))
}

/// The corners of a polygon whose opposite sides are alike.
fn as_rectangle(points: &[[f64; 2]]) -> Option<[[f64; 2]; 4]> {
    let corners @ [a, b, c, d]: [[f64; 2]; 4] = points.try_into().ok()?;
    let is_even = |axis: usize| (a[axis] + c[axis] - b[axis] - d[axis]).abs() < 0.25;
    (is_even(0) && is_even(1)).then_some(corners)
}
