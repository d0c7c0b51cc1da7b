//! The cells that Tiled shows a layer's tiles on. Offsets move a tile from its own cell, and a large one covers more.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::data::TILE_BITS;
use super::map::Map;
use super::object::Shape;
use super::tiles::Tiles;
use super::tileset::Tileset;
use super::values::Point;
use crate::read::overlay::centres_between;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Flips, MAX_FOOTPRINTS};
use hedgerow_core::store::{Error, MAX_ITEMS};

/// No map is so large that a tile which lies farther from its cell could be on it.
const FARTHEST: i32 = Size::MAX_SIDE;

/// Gives the cells that each run of like tiles is shown on, in one or more rectangles, with the gid without its flips.
/// `offset` is the layer's. Returns the gids of the tiles that are not shown on just their own cell.
pub fn each_shown(
    map: &Map,
    offset: Point,
    tiles: &Tiles,
    mut take: impl FnMut(Area, u32),
) -> Result<FxHashSet<u32>, Error> {
    let own_cell = [Area::of(Cell::default())];
    let is_plain = |tileset: &Tileset| {
        let fits = tileset.own_sizes.is_empty()
            && tileset.size_of(0).is_none_or(|size| size == map.tile_px);
        fits && tileset.offset == [0.0; 2]
    };
    let are_plain = map.tile_px.iter().any(|&side| side <= 0.0)
        || offset == [0.0; 2] && map.tilesets.iter().all(|used| is_plain(&used.tileset));
    let mut known = FxHashMap::<u32, Vec<Area>>::default();
    let (mut cost, mut known_count) = (0, 0);
    tiles.each_run(|y, columns, gid| {
        if cost > MAX_FOOTPRINTS || known_count > MAX_ITEMS {
            return;
        }
        let parts = match are_plain {
            true => &own_cell[..],
            false => known.entry(gid).or_insert_with(|| {
                let parts = footprint(map, offset, gid, &mut cost);
                known_count += parts.len();
                parts
            }),
        };
        let is_moved = parts != own_cell;
        for part in parts {
            let width = part.width() + columns.len() as i32 - 1;
            let cells = Area::sized(part.origin().moved(columns.start, y), width, part.height());
            cost += if is_moved {
                cells.size().cells() as u64
            } else {
                0
            };
            take(cells, gid & TILE_BITS);
        }
    });
    if cost > MAX_FOOTPRINTS || known_count > MAX_ITEMS {
        return Err(Error::new(
            "the large tiles add up to more than the limit of 2^28 cells, or of 1,000,000 parts",
        ));
    }
    let moved = known.into_iter().filter(|(_, parts)| *parts != own_cell);
    Ok(moved.map(|(gid, _)| gid & TILE_BITS).collect())
}

/// Where a tile of the cell (0, 0) is shown. One that is larger than a cell counts where its collision shapes are.
fn footprint(map: &Map, offset: Point, gid: u32, cost: &mut u64) -> Vec<Area> {
    let plain = Tileset::default();
    let (tileset, id) = map
        .tileset_of((gid & TILE_BITS).into())
        .unwrap_or((&plain, 0));
    let flips = Flips::of_gid(gid);
    let turned = |[x, y]: Point| if flips.diagonal { [y, x] } else { [x, y] };
    let own_size = tileset.size_of(id).filter(|_| !tileset.fills_the_grid);
    let size = own_size.map_or(map.tile_px, turned);
    // A tile stands on the bottom left corner of its cell.
    let corner = [0.0, map.tile_px[1] - size[1]];
    let in_cells = |point: Point| {
        [0, 1].map(|axis| {
            (offset[axis] + tileset.offset[axis] + corner[axis] + point[axis]) / map.tile_px[axis]
        })
    };
    let whole = cells_under(&[in_cells([0.0; 2]), in_cells(size)]);
    let shapes = tileset.shapes.get(&id);
    let Some(shapes) = shapes.filter(|_| whole.size().cells() > 1) else {
        return vec![whole];
    };
    let flipped = |&point: &Point| {
        let [x, y] = turned(point);
        in_cells([
            if flips.horizontal { size[0] - x } else { x },
            if flips.vertical { size[1] - y } else { y },
        ])
    };
    let mut parts = Vec::new();
    for corners in shapes {
        let corners: Vec<Point> = corners.iter().map(flipped).collect();
        let bounds = cells_under(&corners);
        let (shape, before) = (Shape::Polygon(corners), parts.len());
        *cost += shape.cost(bounds);
        if *cost > MAX_FOOTPRINTS || parts.len() > MAX_ITEMS {
            break;
        }
        shape.cover(bounds, |y, columns| {
            let start = bounds.origin().moved(columns.start, y);
            parts.push(Area::sized(start, columns.len() as i32, 1));
        });
        if parts.len() == before {
            parts.push(bounds);
        }
    }
    parts
}

/// The cells whose centres lie well within the rectangle round some points, and never none.
fn cells_under(points: &[Point]) -> Area {
    let along = |axis: usize| {
        let places = points.iter().map(|point| point[axis]);
        let start = places.clone().fold(f64::INFINITY, f64::min);
        span(start, places.fold(f64::NEG_INFINITY, f64::max))
    };
    let (columns, rows) = (along(0), along(1));
    Area {
        left: columns.start,
        top: rows.start,
        right: columns.end,
        bottom: rows.end,
    }
}

/// Where a tile ends on a centre, as one does that is moved by half a cell, the tie goes to its own cell.
fn span(start: f64, end: f64) -> Range<i32> {
    const HAIR: f64 = 1e-3;
    let mut cells = centres_between(start + HAIR, end - HAIR);
    if cells.is_empty() {
        let middle = (start + end) / 2.0;
        let cell = (middle - HAIR.copysign(middle - 0.5))
            .floor()
            .clamp(-1e9, 1e9) as i32;
        cells = cell..cell + 1;
    }
    let start = cells.start.clamp(-FARTHEST, FARTHEST);
    start..cells.end.clamp(start + 1, FARTHEST + 1)
}
