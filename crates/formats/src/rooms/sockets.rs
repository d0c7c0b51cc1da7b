//! Makes sockets of a room's doorways, or of its walls where it has none.

use std::collections::{BTreeMap, BTreeSet};

use super::doorways::{Doorway, ahead};
use super::plan::{Plan, Terrain, open_cells};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::level::{MAX_WALL_THICKNESS, PrefabCell};

/// A corridor enters only where there is a square of floor as wide as itself. Wider doorways get no deeper one than this.
const DEEPEST_LANDING: i32 = 3;

/// The cells of a prefab that are not what its plan has. Some lie off the map.
pub type Changes = BTreeMap<Cell, PrefabCell>;

/// Each doorway is socket for all of its depth. A room that has no floor to spare for that gets its sockets outside.
pub fn of_doorways(plan: &Plan, doorways: &[Doorway]) -> Changes {
    let mut sockets = Sockets {
        plan,
        changes: Changes::new(),
        landings: BTreeSet::new(),
    };
    for doorway in doorways {
        let deepest = depth_of(plan, doorway);
        let is_walled = doorway.walled_rows > 0;
        let least = if is_walled {
            doorway.walled_rows
        } else {
            1 - landing_depth(doorway)
        };
        let depth = (least..=deepest)
            .rev()
            .find(|&depth| sockets.fits(doorway, depth));
        if let Some(depth) = depth.or(is_walled.then_some(least)) {
            sockets.add(doorway, depth);
        }
    }
    sockets.changes
}

fn landing_depth(doorway: &Doorway) -> i32 {
    doorway.width().min(DEEPEST_LANDING)
}

/// The rows up to where a doorway opens into the room. A passage that never does has only its ends for doorways.
fn depth_of(plan: &Plan, doorway: &Doorway) -> i32 {
    let is_open = |row: i32| {
        doorway
            .row(row)
            .cells()
            .all(|cell| plan.get(cell) == Terrain::Open)
    };
    let has_jambs = |row: i32| {
        doorway
            .jambs(row)
            .iter()
            .all(|&cell| plan.get(cell).encloses())
    };
    let mut rows = doorway.walled_rows..=MAX_WALL_THICKNESS as i32;
    let end = rows.find(|&row| !is_open(row) || !has_jambs(row));
    let is_inside = |cell: &Cell| {
        cell.neighbours()
            .iter()
            .all(|&near| plan.get(near) != Terrain::Outside)
    };
    let opens_up = |&row: &i32| {
        doorway
            .jambs(row)
            .iter()
            .any(|jamb| !plan.get(*jamb).encloses() && is_inside(jamb))
    };
    end.filter(opens_up).unwrap_or(doorway.walled_rows).max(1)
}

struct Sockets<'a> {
    plan: &'a Plan,
    changes: Changes,
    /// The floor behind the sockets so far, which must stay floor.
    landings: BTreeSet<Cell>,
}

impl Sockets<'_> {
    fn is_floor(&self, cell: Cell) -> bool {
        self.plan.get(cell) == Terrain::Open && !self.changes.contains_key(&cell)
    }

    /// Whether the room's floor can begin `depth` rows in from a doorway's mouth.
    fn fits(&self, doorway: &Doorway, depth: i32) -> bool {
        let is_free = |cell: Cell| {
            self.plan.get(cell) == Terrain::Outside && !self.changes.contains_key(&cell)
        };
        let has_space = (depth - 1..0).all(|row| doorway.row(row).cells().all(is_free));
        let mut landing = depth.max(0)..depth + landing_depth(doorway);
        let has_landing =
            landing.all(|row| doorway.row(row).cells().all(|cell| self.is_floor(cell)));
        let spares_floor = |row: i32| {
            let mut jambs = doorway.jambs(row).into_iter().zip(doorway.jambs(row + 1));
            !doorway
                .row(row)
                .cells()
                .any(|cell| self.landings.contains(&cell))
                && jambs.all(|(jamb, behind)| !self.is_floor(jamb) || self.is_floor(behind))
        };
        has_space && has_landing && (0..depth).all(spares_floor)
    }

    fn add(&mut self, doorway: &Doorway, depth: i32) {
        for row in (depth - 1).min(0)..depth.max(0) {
            let kind = if row < depth {
                PrefabCell::Socket
            } else {
                PrefabCell::Floor
            };
            self.changes
                .extend(doorway.row(row).cells().map(|cell| (cell, kind)));
            for jamb in doorway.jambs(row) {
                if self.plan.get(jamb) == Terrain::Outside {
                    self.changes.entry(jamb).or_insert(PrefabCell::Wall);
                }
            }
        }
        let landing = depth..depth + landing_depth(doorway);
        self.landings
            .extend(landing.flat_map(|row| doorway.row(row).cells()));
    }
}

/// The cells of the straight way from a cell of floor to the outside, if it leads through nothing but wall and ground.
pub fn wall_beyond(plan: &Plan, floor: Cell, side: Side) -> Option<Vec<Cell>> {
    let line = (1..).map(|steps| ahead(floor, side, steps));
    let wall: Vec<Cell> = line.take_while(|&cell| plan.get(cell).encloses()).collect();
    let leads_out = plan.get(wall.last()?.step(side)) == Terrain::Outside;
    let is_beside_floor = |cell: &Cell| {
        let mut beside = cell.neighbours().into_iter();
        beside.any(|near| near != floor && plan.get(near) == Terrain::Open)
    };
    (leads_out && !wall.iter().any(is_beside_floor)).then_some(wall)
}

/// Makes sockets of every straight stretch of wall but those that hold one of the `taken` cells. Thin walls need none,
/// since a prefab without sockets can be entered through any of those.
pub fn of_walls(plan: &Plan, taken: &BTreeSet<Cell>) -> Changes {
    let mut ways: Vec<Vec<Cell>> = open_cells(plan)
        .flat_map(|cell| Side::ALL.map(|side| wall_beyond(plan, cell, side)))
        .flatten()
        .collect();
    let is_plain = |way: &Vec<Cell>| {
        way.iter()
            .all(|cell| plan.get(*cell) == Terrain::Wall && !taken.contains(cell))
    };
    if ways.iter().all(|way| way.len() == 1 && is_plain(way)) {
        return Changes::new();
    }
    if ways.iter().any(is_plain) {
        ways.retain(is_plain);
    }
    ways.into_iter()
        .flatten()
        .map(|cell| (cell, PrefabCell::Socket))
        .collect()
}
