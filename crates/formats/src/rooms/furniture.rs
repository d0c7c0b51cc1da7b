//! Tells furniture from wall. A file calls both solid, but rules must not draw a wall's face round a barrel.
//!
//! The room's outermost walls show which layers and tiles are wall. Furniture is what stands on floor and is neither.

use rustc_hash::FxHashSet;

use super::plan::{Plan, Terrain, fill, is_near, pieces};
use crate::read::is_named_like_walls;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Kit, Text, Tile, TileLayers};

/// A solid island of more cells is a pillar, unless floor shows beneath it.
const LARGEST_LONE_PIECE: usize = 3;

pub fn mark_furniture(plan: &mut Plan, tiles: &TileLayers, kit: &Kit) {
    let art = RoomArt::of(plan, tiles, kit);
    let size = plan.frame.size;
    let is_inner_wall =
        |cell: Cell| plan.get(cell) == Terrain::Wall && !is_near(plan, cell, Terrain::Outside);
    let mut furniture: Vec<Cell> = size
        .area()
        .cells()
        .filter(|&cell| is_inner_wall(cell) && art.stands_on_floor(cell))
        .collect();
    for island in pieces(size, |cell| plan.get(cell) == Terrain::Wall) {
        if island.len() <= LARGEST_LONE_PIECE
            && island
                .iter()
                .all(|&cell| is_inner_wall(cell) && art.is_unlike_walls(cell))
        {
            furniture.extend(island);
        }
    }
    fill(plan, &furniture, Terrain::Obstacle);
}

/// A tile whatever its flips.
type TileName<'a> = (&'a Text, u32);

fn name_of(tile: &Tile) -> TileName<'_> {
    (&tile.set, tile.id)
}

struct RoomArt<'a> {
    tiles: &'a TileLayers,
    kit: &'a Kit,
    /// The tiles that lie on open cells.
    floor_tiles: FxHashSet<TileName<'a>>,
    /// The tiles of the outermost walls.
    wall_tiles: FxHashSet<TileName<'a>>,
    /// For each layer, whether it draws walls.
    wall_layers: Vec<bool>,
    /// Whether nothing shows through most of the outermost walls.
    has_opaque_walls: bool,
}

impl<'a> RoomArt<'a> {
    fn of(plan: &Plan, tiles: &'a TileLayers, kit: &'a Kit) -> Self {
        let mut art = Self {
            tiles,
            kit,
            floor_tiles: FxHashSet::default(),
            wall_tiles: FxHashSet::default(),
            wall_layers: Vec::new(),
            has_opaque_walls: false,
        };
        let mut outermost = Vec::new();
        for cell in plan.frame.size.area().cells() {
            let names = art.stack(cell).map(|(_, tile)| name_of(tile));
            if plan.get(cell) == Terrain::Open {
                art.floor_tiles.extend(names);
            } else if plan.get(cell) == Terrain::Wall && is_near(plan, cell, Terrain::Outside) {
                art.wall_tiles.extend(names);
                outermost.push(cell);
            }
        }
        for layer in tiles.iter() {
            let drawn = outermost
                .iter()
                .filter(|&&cell| layer.cells.get(cell).is_some());
            art.wall_layers
                .push(is_named_like_walls(layer.name()) || 4 * drawn.count() > outermost.len());
        }
        let tops = outermost.iter().filter_map(|&cell| art.stack(cell).last());
        art.has_opaque_walls =
            2 * tops.filter(|(_, tile)| art.is_opaque(tile)).count() > outermost.len();
        art
    }

    /// The tiles on a cell from the bottom up, each with the place of its layer.
    fn stack(&self, cell: Cell) -> impl Iterator<Item = (usize, &'a Tile)> + use<'a> {
        let layers: &'a TileLayers = self.tiles;
        layers.iter().enumerate().flat_map(move |(place, layer)| {
            let tiles = layer
                .cells
                .get(cell)
                .into_iter()
                .flat_map(|stack| stack.tiles.iter());
            tiles.map(move |own| (place, &own.tile))
        })
    }

    fn is_opaque(&self, tile: &Tile) -> bool {
        self.kit
            .tileset(&tile.set)
            .is_some_and(|set| set.is_opaque(tile.id))
    }

    fn stands_on_floor(&self, cell: Cell) -> bool {
        let stack: Vec<_> = self.stack(cell).collect();
        let is_no_wall = |&(layer, tile): &(usize, &Tile)| {
            !self.wall_layers[layer] || self.floor_tiles.contains(&name_of(tile))
        };
        let is_see_through = |tile: &Tile| {
            self.has_opaque_walls
                && !self.is_opaque(tile)
                && !self.wall_tiles.contains(&name_of(tile))
        };
        match &stack[..] {
            [bottom, above @ ..] if !above.is_empty() => {
                is_no_wall(bottom)
                    && above
                        .iter()
                        .all(|own| is_no_wall(own) || is_see_through(own.1))
            }
            _ => false,
        }
    }

    fn is_unlike_walls(&self, cell: Cell) -> bool {
        let top = self.stack(cell).last();
        !self.wall_tiles.is_empty()
            && top.is_some_and(|(_, tile)| !self.wall_tiles.contains(&name_of(tile)))
    }
}
