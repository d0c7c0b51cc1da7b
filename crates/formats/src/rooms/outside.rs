//! Tells a room from what lies outside its walls.
//!
//! The tiles are asked first: a margin has none, or only a backdrop. Then the shape of the walls decides. A cell of a
//! room, doorways included, has wall on two opposite sides or is surrounded by such cells, and a cell of the margin is not.

use super::plan::{Plan, Terrain, contacts, fill, is_near, pieces};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{TileLayers, TileStack};

/// A drawn floor of fewer cells is more likely a rug on a floor that has no tiles.
const SMALLEST_DRAWN_FLOOR: usize = 4;
/// Tiles this near to a room belong to it though they are outside, as the caps of its walls do.
const OVERHANG: i32 = 2;

/// Marks the margin that has no tiles, or only the backdrop.
pub fn mark_by_tiles(plan: &mut Plan, tiles: &TileLayers) {
    let size = plan.frame.size;
    let stacks = |cell: Cell| tiles.iter().map(move |layer| layer.cells.get(cell));
    let is_bare = |cell: Cell| stacks(cell).all(|stack| stack.is_none());
    let corner: Vec<Option<&TileStack>> = stacks(Cell::new(0, 0)).collect();
    let is_like_corner = |cell: Cell| stacks(cell).eq(corner.iter().copied());
    let has_backdrop = is_most_of_edge(size.area(), is_like_corner);
    let is_blank = |cell: Cell| is_bare(cell) || has_backdrop && is_like_corner(cell);

    let drawn = pieces(size, |cell| {
        plan.get(cell) == Terrain::Open && !is_blank(cell)
    });
    let is_walled_in_tiles = drawn
        .iter()
        .max_by_key(|floor| floor.len())
        .is_some_and(|floor| {
            let walls = contacts(floor, |cell| plan.get(cell).encloses() && !is_blank(cell));
            let gaps = contacts(floor, |cell| size.contains(cell) && is_blank(cell));
            floor.len() >= SMALLEST_DRAWN_FLOOR && walls >= gaps.max(1)
        });
    // Where floor or walls have no tiles of their own, only bare rock that is away from the floor is surely margin.
    let is_bare_rock = |cell: Cell| {
        plan.get(cell) == Terrain::Wall && is_bare(cell) && !is_near(plan, cell, Terrain::Open)
    };
    let margins = pieces(size, |cell| {
        if is_walled_in_tiles {
            is_blank(cell)
        } else {
            is_bare_rock(cell)
        }
    });
    fill_from_outside(plan, &margins);
}

/// Marks the floor that lies outside the walls, and returns whether the room has walls round it. One without is left whole.
pub fn mark_by_walls(plan: &mut Plan, start: Option<Cell>, has_art: bool) -> bool {
    let size = plan.frame.size;
    let mut rows = vec![Area::default(); size.height as usize];
    let mut columns = vec![Area::default(); size.width as usize];
    for cell in size
        .area()
        .cells()
        .filter(|&cell| plan.get(cell).encloses())
    {
        for span in [&mut rows[cell.y as usize], &mut columns[cell.x as usize]] {
            *span = span.union(Area::of(cell));
        }
    }
    let is_between_walls = |cell: Cell| {
        rows[cell.y as usize].contains(cell) || columns[cell.x as usize].contains(cell)
    };
    let mut marked = plan.clone();
    let exposed = pieces(size, |cell| {
        plan.get(cell) == Terrain::Open && !is_between_walls(cell)
    });
    fill_from_outside(&mut marked, &exposed);

    let walls_of = |floor: &[Cell]| contacts(floor, |cell| marked.get(cell).encloses());
    let gaps_of = |floor: &[Cell]| contacts(floor, |cell| marked.get(cell) == Terrain::Outside);
    let mut floors = pieces(size, |cell| marked.get(cell) == Terrain::Open);
    floors.sort_by_cached_key(|floor| {
        (
            start.is_some_and(|start| floor.contains(&start)),
            walls_of(floor),
        )
    });
    let Some(room) = floors.pop() else {
        return false;
    };
    if marked != *plan && (walls_of(&room) <= gaps_of(&room) || !has_most_walls(&marked, &room)) {
        return false;
    }
    // Floor with a narrow way out may be a second chamber, whose art must not be lost. A wide one makes it a yard.
    floors
        .retain(|floor| gaps_of(floor) > 0 && (!has_art || 4 * gaps_of(floor) >= walls_of(floor)));
    for floor in floors {
        fill(&mut marked, &floor, Terrain::Outside);
    }
    *plan = marked;
    true
}

/// Whether most of a map's walls hang together with a room. If not, it is one hut or nook of an open place.
fn has_most_walls(plan: &Plan, room: &[Cell]) -> bool {
    let size = plan.frame.size;
    let parts = pieces(size, |cell| plan.get(cell) != Terrain::Outside);
    let walls = |cells: &[Cell]| {
        cells
            .iter()
            .filter(|&&cell| plan.get(cell).encloses())
            .count()
    };
    let own = parts
        .iter()
        .find(|part| part.contains(&room[0]))
        .map_or(0, |part| walls(part));
    2 * own > parts.iter().map(|part| walls(part)).sum()
}

/// Makes those pieces outside that touch the outside.
fn fill_from_outside(plan: &mut Plan, pieces: &[Vec<Cell>]) {
    for piece in pieces {
        if contacts(piece, |cell| plan.get(cell) == Terrain::Outside) > 0 {
            fill(plan, piece, Terrain::Outside);
        }
    }
}

fn is_most_of_edge(map: Area, holds: impl Fn(Cell) -> bool) -> bool {
    let edge = || map.cells().filter(|&cell| !map.grown(-1).contains(cell));
    2 * edge().filter(|&cell| holds(cell)).count() > edge().count()
}

/// The cells outside a room whose tiles are the room's and no backdrop.
pub fn overhang(plan: &Plan, tiles: &TileLayers) -> Vec<Cell> {
    let map = plan.frame.size.area();
    let is_outside = |cell: Cell| plan.get(cell) == Terrain::Outside;
    let mut margin: Vec<Cell> = map.cells().filter(|&cell| is_outside(cell)).collect();
    let is_surrounded = is_most_of_edge(map, is_outside);
    let mut own_layers = Vec::from_iter(tiles.iter());
    own_layers.retain(|layer| {
        let covered = margin
            .iter()
            .filter(|&&cell| layer.cells.get(cell).is_some());
        !is_surrounded || 2 * covered.count() < margin.len()
    });
    margin.retain(|&cell| {
        own_layers
            .iter()
            .any(|layer| layer.cells.get(cell).is_some())
            && !Area::of(cell).grown(OVERHANG).cells().all(is_outside)
    });
    margin
}
