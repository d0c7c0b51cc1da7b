//! Finds where a room can be left: at its door objects, or else where its floor meets the outside.

use super::plan::{Plan, Terrain};
use hedgerow_core::grid::{Area, Cell, Point, Side};
use hedgerow_core::level::{MAX_WIDTH, Marker, MarkerFigure};

/// How many cells a door object may lie before the wall, or behind it, and still be a door in that wall.
const SLACK: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doorway {
    /// Its outermost cells, which lie in one row or column.
    pub mouth: Area,
    /// The way out.
    pub side: Side,
    /// How many rows from the mouth inwards it takes to get through what the artist drew as wall.
    pub walled_rows: i32,
}

pub fn ahead(cell: Cell, side: Side, steps: i32) -> Cell {
    let (dx, dy) = side.delta();
    cell.moved(dx * steps, dy * steps)
}

/// The side towards which the cells of a mouth follow each other.
fn across(side: Side) -> Side {
    match side {
        Side::Up | Side::Down => Side::Right,
        Side::Left | Side::Right => Side::Down,
    }
}

impl Doorway {
    pub fn width(&self) -> i32 {
        self.mouth.width().max(self.mouth.height())
    }

    /// Its cells so many rows in from the mouth. A negative row lies outside.
    pub fn row(&self, row: i32) -> Area {
        Area::sized(
            ahead(self.mouth.origin(), self.side, -row),
            self.mouth.width(),
            self.mouth.height(),
        )
    }

    /// The two cells at the ends of a row.
    pub fn jambs(&self, row: i32) -> [Cell; 2] {
        [-1, self.width()].map(|steps| ahead(self.row(row).origin(), across(self.side), steps))
    }

    /// The stretch of floor on the room's edge that holds a cell.
    fn in_edge(plan: &Plan, cell: Cell, side: Side) -> Self {
        let end = |towards: Side| {
            let further =
                (1..).take_while(|&steps| is_way_out(plan, ahead(cell, towards, steps), side));
            ahead(cell, towards, further.count() as i32)
        };
        Self {
            mouth: Area::spanning(end(across(side).opposite()), end(across(side))),
            side,
            walled_rows: 0,
        }
    }
}

fn is_way_out(plan: &Plan, cell: Cell, side: Side) -> bool {
    plan.get(cell) == Terrain::Open && plan.get(cell.step(side)) == Terrain::Outside
}

/// Each stretch of floor on the edge of the room.
pub fn in_edge(plan: &Plan) -> Vec<Doorway> {
    let mut doorways = Vec::new();
    for cell in plan.frame.size.area().cells() {
        for side in Side::ALL {
            if is_way_out(plan, cell, side)
                && !is_way_out(plan, cell.step(across(side).opposite()), side)
            {
                doorways.push(Doorway::in_edge(plan, cell, side));
            }
        }
    }
    doorways
}

/// The doorway that a door object stands for. One in the middle of a room, such as a staircase, stands for none.
pub fn of_object(plan: &Plan, marker: &Marker) -> Option<Doorway> {
    let door = cells_of(marker)?.intersection(plan.frame.size.area().grown(SLACK));
    if door.is_empty() {
        return None;
    }
    let ways = Side::ALL
        .into_iter()
        .filter_map(|side| through_wall(plan, door, side));
    // A door is wider than it is deep, and is in the wall that is quickest to get through.
    let (doorway, _) =
        ways.min_by_key(|(doorway, length)| (-doorway.width(), *length, doorway.walled_rows))?;
    let first = doorway.mouth.origin();
    if doorway.walled_rows == 0 && is_way_out(plan, first, doorway.side) {
        let whole = Doorway::in_edge(plan, first, doorway.side);
        if whole.width() <= MAX_WIDTH as i32 && whole.mouth.holds(doorway.mouth) {
            return Some(whole);
        }
    }
    Some(doorway)
}

/// The cells whose centres an object covers, or else the one that its middle is on.
pub fn cells_of(marker: &Marker) -> Option<Area> {
    let cell = marker.place.cell()?;
    let corners = marker
        .figure
        .as_deref()
        .map_or(vec![Point::MIDDLE], MarkerFigure::corners);
    let span = |along: fn(&Point) -> f64| {
        let least = corners.iter().map(along).fold(f64::INFINITY, f64::min);
        let most = corners.iter().map(along).fold(f64::NEG_INFINITY, f64::max);
        match [least, most].map(|end| end.round() as i32) {
            [first, end] if first < end => (first, end - first),
            _ => (least.midpoint(most).floor() as i32, 1),
        }
    };
    let ((left, width), (top, height)) = (span(|point| point.x), span(|point| point.y));
    Some(Area::sized(cell.moved(left, top), width, height))
}

/// The way from the floor through a door to the outside on one side, with how many rows long it is.
fn through_wall(plan: &Plan, door: Area, side: Side) -> Option<(Doorway, i32)> {
    let at_door = Doorway {
        mouth: door.along(side),
        side,
        walled_rows: 0,
    };
    let has = |row: i32, terrain: Terrain| {
        at_door
            .row(row)
            .cells()
            .any(|cell| plan.get(cell) == terrain)
    };
    let is_all = |row: i32, terrain: Terrain| {
        at_door
            .row(row)
            .cells()
            .all(|cell| plan.get(cell) == terrain)
    };
    let first = (1..=1 + SLACK).find(|&row| !is_all(row, Terrain::Outside))?;
    let outermost = (i32::MIN..first)
        .rev()
        .find(|&row| is_all(row, Terrain::Outside))?
        + 1;
    let floor = (first..).find(|&row| has(row, Terrain::Open) || is_all(row, Terrain::Outside))?;
    let is_in_wall = |row: i32| {
        !has(row, Terrain::Open)
            || at_door
                .jambs(row)
                .iter()
                .all(|&cell| plan.get(cell).encloses())
    };
    let open_rows = (outermost..first).filter(|&row| !is_in_wall(row)).count() as i32;
    if !has(floor, Terrain::Open) || open_rows > SLACK {
        return None;
    }
    let last_walled = (outermost..floor)
        .rev()
        .find(|&row| !has(row, Terrain::Open));
    let doorway = Doorway {
        mouth: at_door.row(outermost),
        side,
        walled_rows: last_walled.map_or(0, |row| row - outermost + 1),
    };
    Some((doorway, floor - outermost))
}
