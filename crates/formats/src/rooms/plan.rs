//! What each cell of a map is to the room in it.

use hedgerow_core::grid::{Area, Cell, Grid, Pieces, Size};
use hedgerow_core::level::{Kit, Level, Paint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// No part of the room. All that is off the map is so.
    Outside,
    Wall,
    /// Floor under a ground of the file's own that blocks. Such ground can enclose a room as a wall does.
    Blocked,
    /// Floor that furniture stands on, or that cannot be reached from the rest.
    Obstacle,
    Open,
}

impl Terrain {
    pub fn encloses(self) -> bool {
        matches!(self, Terrain::Wall | Terrain::Blocked)
    }
}

pub type Plan = Grid<Terrain>;

/// The walls and floor of a level on its own seed, with nothing yet taken to be outside.
pub fn plan_of(level: &Level, kit: &Kit) -> Plan {
    let area = level.size().area();
    let paint = &level.layers.paint;
    let grows = area
        .cells()
        .any(|cell| paint.get(cell) == Some(Paint::Blank));
    let layout = grows.then(|| level.generate(level.settings.seed));
    let mut plan = Grid::new(level.size(), Terrain::Outside);
    for cell in area.cells() {
        let is_wall = match &layout {
            Some(layout) => !layout.is_walkable(cell),
            None => paint.get(cell) == Some(Paint::Wall),
        };
        plan.set(
            cell,
            if is_wall {
                Terrain::Wall
            } else {
                Terrain::Open
            },
        );
    }
    for (cell, ground) in level.layers.ground().cells() {
        if kit.blocks(ground) {
            plan.set(cell, Terrain::Blocked);
        }
    }
    plan
}

/// The cells of open floor, in row order.
pub fn open_cells(plan: &Plan) -> impl Iterator<Item = Cell> {
    let cells = plan.frame.size.area().cells();
    cells.filter(move |&cell| plan.get(cell) == Terrain::Open)
}

/// The connected pieces of some cells.
pub fn pieces(size: Size, is_wanted: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut wanted = Grid::new(size, 0_u8);
    for cell in size.area().cells() {
        wanted.set(cell, is_wanted(cell).into());
    }
    let found = Pieces::matching(&wanted, 1, 0);
    let mut pieces = vec![Vec::new(); found.count];
    for (run, number) in found.runs() {
        pieces[number].extend(run.map(|index| wanted.frame.cell(index)));
    }
    pieces
}

/// How many sides of some cells lie against a cell for which `is_met` holds.
pub fn contacts(cells: &[Cell], is_met: impl Fn(Cell) -> bool) -> usize {
    let beside = cells.iter().flat_map(|cell| cell.neighbours());
    beside.filter(|&cell| is_met(cell)).count()
}

/// Whether any of the eight cells round one has a terrain.
pub fn is_near(plan: &Plan, cell: Cell, terrain: Terrain) -> bool {
    Area::of(cell).ring().any(|near| plan.get(near) == terrain)
}

pub fn fill(plan: &mut Plan, cells: &[Cell], terrain: Terrain) {
    for &cell in cells {
        plan.set(cell, terrain);
    }
}
