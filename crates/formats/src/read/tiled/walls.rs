//! Paints the walls of the chosen layers, and says what they were taken from.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::Catalogue;
use super::choice::{WallLayers, WallsReason};
use super::data::TILE_BITS;
use super::footprint::each_shown;
use super::layers::MapLayers;
use super::object::Shape;
use super::tileset::Mark;
use super::{art, markers};
use crate::read::contents::{Tally, Value};
use crate::read::fences::{Fences, middle_line};
use crate::read::legend::{ANY, Legend};
use crate::read::menu::ask;
use crate::read::overlay::LayerStack;
use crate::read::reading::{Reading, spans};
use crate::{Flag, Refusal};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::{MAX_FOOTPRINTS, Paint};
use hedgerow_core::store::Error;
use hedgerow_core::words::{count, listing};

pub fn read(
    layers: &mut MapLayers,
    choice: &WallLayers,
    legend: &Legend,
) -> Result<Reading, Refusal> {
    let source = layers.source;
    if choice.tile_layers.is_empty() {
        source.takes("a layer of objects", &[Flag::Layer])?;
    }
    let area = extent(layers, choice)?;
    let mut overlay = LayerStack::new(area.size());
    let tiles = paint_tiles(layers, choice, legend, area, &mut overlay)?;
    let empty_count = overlay.unset_cells();
    let empty_paint = legend.paint(
        0,
        if tiles.has_walkable {
            Paint::Wall
        } else {
            Paint::Floor
        },
    );
    let has_flags = Flag::ALL.into_iter().any(|flag| source.choices.has(flag));
    let is_in_doubt = choice.reason == WallsReason::Lone && empty_count == 0 && !has_flags;
    if !choice.tile_layers.is_empty() {
        source.list(|contents| {
            contents.separator = ",";
            contents.values = tiles.values(empty_count, empty_paint, is_in_doubt);
        });
    }
    if is_in_doubt {
        return Err(ask_for_walls(layers, &tiles.tally));
    }
    let (fences, too_small) = paint_shapes(layers, choice, area, &mut overlay)?;

    let used = choice.with_walls(layers);
    let how = format!(
        "Tiled {}, {}",
        layers.menu.phrase("layer", &used),
        walls_phrase(layers, choice, legend, &tiles)
    );
    let mut reading = Reading::new(source, overlay.finish(empty_paint), how);
    if let Some(why) = why(layers, choice, &tiles) {
        reading.note(why);
    }
    if legend.lists_walls() && !tiles.floor().is_empty() {
        reading.note(format!("floor = {}", spans(tiles.floor())));
    }
    if tiles.moved_count > 0 {
        let moved = count(tiles.moved_count, "tile");
        let rest = if tiles.is_cut {
            ", in part off the map"
        } else {
            ""
        };
        reading.note(format!(
            "took {moved} where offsets and sizes show them{rest}"
        ));
    }
    fences.put_up(source, &mut reading)?;
    if too_small > 0 {
        reading.note(format!(
            "no cell's centre is in {}",
            count(too_small, "shape")
        ));
    }
    let mut catalogue = Catalogue::of(source, layers.map);
    let has_art = art::keep(layers, area, &mut catalogue, &mut reading);
    let places = layers
        .menu
        .all(|index| layers.object_layer(index).is_some());
    reading.keep_objects(|level, losses| {
        let objects = markers::objects(layers, &places, area.origin(), &mut catalogue)?;
        level
            .graph
            .markers
            .extend(objects.into_markers(level.size(), losses));
        markers::add_tilesets(level, &catalogue);
        Ok(())
    });
    reading.parts.extend(layers.externals.template_files());
    let left_out = left_out(layers, choice, &used, has_art);
    for note in left_out.into_iter().chain(layers.externals.note()) {
        reading.note(note);
    }
    Ok(reading)
}

/// The part of Tiled's plane that becomes the map.
fn extent(layers: &mut MapLayers, choice: &WallLayers) -> Result<Area, Error> {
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
struct Painted {
    tally: Tally,
    /// The gids that were made wall or tunnel in some layer.
    paints: BTreeMap<i64, Paint>,
    /// The layers in which every tile counts as solid, for want of a marked one.
    unmarked_layers: Vec<usize>,
    /// Whether some tiles are marked walkable, so that only those are floor.
    has_walkable: bool,
    /// How many tiles that decide cells are shown on other cells than their own, and whether any of those is off the map.
    moved_count: usize,
    is_cut: bool,
}

impl Painted {
    fn floor(&self) -> Vec<i64> {
        let mut gids = self.tally.values();
        gids.retain(|gid| !self.paints.contains_key(gid));
        gids
    }

    fn values(&self, empty_count: usize, empty_paint: Paint, is_in_doubt: bool) -> Vec<Value> {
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

fn paint_tiles(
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
fn paint_shapes(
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

fn ask_for_walls(layers: &MapLayers, tally: &Tally) -> Refusal {
    let counts = tally.counts();
    let tiles = listing(
        counts
            .iter()
            .map(|&(gid, cells)| format!("{gid} ({})", count(cells, "cell"))),
    );
    let missing = layers.externals.note().map(|note| format!("; {note}"));
    let missing = missing.unwrap_or_default();
    let doubt =
        "its one tile layer has no empty tile, and nothing says which of its tiles are wall";
    let mut options: Vec<String> = counts.iter().map(|(gid, _)| gid.to_string()).collect();
    options.push(ANY.to_owned());
    let mut refusal = ask(Flag::Walls, format!("{doubt}: {tiles}{missing}"), options);
    // Whoever shows the question shows the tiles themselves.
    if let Some(question) = &mut refusal.question {
        question.doubt = format!("{doubt}{missing}");
    }
    refusal
}

/// `wall = tiles marked "collides" and any tile of "Pillars"`
fn walls_phrase(
    layers: &MapLayers,
    choice: &WallLayers,
    legend: &Legend,
    tiles: &Painted,
) -> String {
    let mut kinds = Vec::new();
    let gids = tiles.tally.values().into_iter();
    let marks = gids.filter_map(|gid| layers.marks.get(&(gid as u32)));
    let phrases: BTreeSet<String> = marks
        .map(|mark| match mark {
            Mark::Walkable(_) => format!("all but tiles {}", mark.phrase()),
            _ => format!("tiles {}", mark.phrase()),
        })
        .collect();
    kinds.extend(phrases);
    if tiles.unmarked_layers.len() == choice.tile_layers.len() && !choice.tile_layers.is_empty() {
        kinds.push("any tile".to_owned());
    } else if !tiles.unmarked_layers.is_empty() {
        let unmarked = layers.menu.listing(tiles.unmarked_layers.iter().copied());
        kinds.push(format!("any tile of {unmarked}"));
    }
    if choice.object_layers.is_empty() {
        return legend.phrase(&listing(kinds));
    }
    let mut object_layers = choice.object_layers.iter();
    let shapes = if object_layers.all(|&index| layers.takes_only_marked(index)) {
        "cells whose centre is in an object marked solid"
    } else {
        "cells whose centre is in a shape"
    };
    if legend.lists_walls() {
        return format!("{}, wall also = {shapes}", legend.phrase(""));
    }
    kinds.push(shapes.to_owned());
    legend.phrase(&listing(kinds))
}

/// What was assumed.
fn why(layers: &MapLayers, choice: &WallLayers, tiles: &Painted) -> Option<&'static str> {
    let is_named = |&index: &usize| !layers.takes_only_marked(index);
    let mut chosen = choice.tile_layers.iter().chain(&choice.object_layers);
    if choice.reason == WallsReason::Names && chosen.any(is_named) {
        Some("assumed from what the layer is called or marked as")
    } else if !tiles.unmarked_layers.is_empty() && !layers.source.choices.has(Flag::Walls) {
        Some("assumed, as no tile there is marked solid")
    } else {
        None
    }
}

/// The layers that gave no wall. Those that look as if they should come first.
fn left_out(layers: &MapLayers, choice: &WallLayers, used: &[usize], has_art: bool) -> Vec<String> {
    let is_unused = |index: usize| used.binary_search(&index).is_err();
    let mut notes = Vec::new();
    for (noun, are_objects) in [("tile layer", false), ("object layer", true)] {
        let is_of_kind = |index| layers.object_layer(index).is_some() == are_objects;
        let mut unused = layers
            .menu
            .all(|index| is_unused(index) && is_of_kind(index));
        unused.sort_by_key(|&index| !layers.is_likely(index));
        if unused.is_empty() {
            continue;
        }
        let unused = layers.menu.phrase(noun, &unused);
        if choice.reason == WallsReason::MarkedTiles && !are_objects {
            notes.push(format!("no such tile is in {unused}"));
        } else if has_art || are_objects {
            notes.push(format!("took no wall from {unused}"));
        } else {
            notes.push(format!("left out {unused}"));
        }
    }
    notes
}
