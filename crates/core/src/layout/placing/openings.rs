//! An opening is a place in a room's wall where a mouth of some width could be. It depends only on the room's shape,
//! and not on what lies round the room.
//!
//! ```text
//!     o o      the square outside: the first square of corridor that is clear of the wall
//!     o o
//!     l l      the line: the corridor's end, in the room's wall
//!   . . s      the square inside, which is all floor once the cells `s` are dug to square it off
//!   . . . .
//! ```
//!
//! Where a prefab stacks sockets, the line is the outermost row of them, and the corridor runs on through the others.
//! Where the level's walls are thick, the square outside lies a whole wall from the floor, and so may be some cells
//! beyond the line. The straight stretch of corridor from the floor up to that square is the *neck*.

use super::costs;
use super::geometry::{ahead, clockwise, is_vertical, shifted};
use super::tiles::{FigureTile, FigureTiles, MAX_WIDTH};
use crate::grid::{Area, Cell, Side};

/// Packing mouths is greedy, so it is tried from this many of the first openings.
const PACKING_STARTS: usize = 8;

pub struct Opening {
    /// The way out of the room.
    pub side: Side,
    /// The corridor's end in the room's wall. Like all cells here, it is counted from the top left of the turned
    /// figure.
    pub line: Area,
    /// The rows of sockets between the line and the room's floor. Only stacked sockets have any.
    pub depth: i32,
    /// The square just outside the wall, as wide as the corridor, in which the corridor can first turn.
    pub outside_square: Area,
    /// The corridor's cells between the room's floor and the square outside.
    pub neck: Area,
    /// The line, the square outside and all between them.
    footprint: Area,
    /// The thick walls beside the footprint and ahead of it, which the footprints of other mouths must keep out of.
    /// Thin walls ask only that footprints do not touch.
    thick_walls: Option<Area>,
    /// The index of the opening's edge in the room's outline, which orders openings clockwise.
    pub around: usize,
    /// The cells that must be dug to make the square inside all floor.
    pub squared: Vec<Cell>,
    /// The cells that must not become floor, because they are the wall behind the line or round squared cells.
    pub keep_clear: Vec<Cell>,
    /// Whether the opening is at the end of a wall that has space nearer its middle.
    pub at_corner: bool,
    /// What a mouth here costs for its looks.
    pub flaw: i32,
}

impl Opening {
    /// The corridor's row that touches the room's floor.
    pub fn innermost(&self) -> Area {
        shifted(self.line, ahead(Cell::default(), self.side, -self.depth))
    }

    /// All of the corridor's cells in the room's wall.
    pub fn through_wall(&self) -> Area {
        self.line.union(self.innermost())
    }

    /// How many cells long the neck is.
    pub fn neck_length(&self) -> i32 {
        if is_vertical(self.side) {
            self.neck.height()
        } else {
            self.neck.width()
        }
    }

    /// Whether two corridors could leave by these two openings and keep a wall between them.
    pub fn suits(&self, other: &Opening) -> bool {
        let is_in_walls_of = |a: &Opening, b: &Opening| {
            b.thick_walls
                .is_some_and(|walls| walls.overlaps(a.footprint))
        };
        !self.footprint.grown(1).overlaps(other.footprint)
            && !is_in_walls_of(self, other)
            && !is_in_walls_of(other, self)
    }
}

pub struct Openings {
    /// The openings in clockwise order.
    pub all: Vec<Opening>,
    /// Indices into `all`, for each side.
    by_side: [Vec<usize>; 4],
    /// The most mouths that fit at once.
    pub capacity: usize,
}

impl Openings {
    pub fn of(tiles: &FigureTiles, outline: &[(Cell, Side)], width: i32) -> Self {
        let mut all = Vec::with_capacity(outline.len());
        for (around, &(cell, side)) in outline.iter().enumerate() {
            // A ragged wall may have no floor at the start of the mouth.
            let back = clockwise(side).opposite();
            for skipped in 0..width {
                let start = ahead(cell, back, skipped);
                if skipped > 0 && tiles.get(start) == FigureTile::Floor {
                    break;
                }
                all.extend(opening(tiles, start, side, width, around));
            }
        }
        judge_looks(tiles, &mut all);
        let mut by_side: [Vec<usize>; 4] = Default::default();
        for (index, opening) in all.iter().enumerate() {
            by_side[opening.side as usize].push(index);
        }
        Self {
            capacity: capacity(&all),
            all,
            by_side,
        }
    }

    /// Picks one of the openings on a side. `below` draws a number below the bound that it is given.
    pub fn pick_facing(&self, side: Side, below: impl FnOnce(usize) -> usize) -> Option<&Opening> {
        let indices = &self.by_side[side as usize];
        let index = *indices.get(below(indices.len()))?;
        Some(&self.all[index])
    }
}

/// The opening whose row of room cells runs clockwise from `start`, if there can be one.
fn opening(
    tiles: &FigureTiles,
    start: Cell,
    side: Side,
    width: i32,
    around: usize,
) -> Option<Opening> {
    let at = |lane: i32, out: i32| ahead(ahead(start, clockwise(side), lane), side, out);
    let is_floor = |cell: Cell| tiles.get(cell) == FigureTile::Floor;
    let is_socket_row =
        |out: i32| (0..width).all(|lane| tiles.get(at(lane, out)) == FigureTile::Socket);
    // The line is so many rows from the floor.
    let mut rows = 1;
    while tiles.opens_stacked_sockets && is_socket_row(rows) && is_socket_row(rows + 1) {
        rows += 1;
    }
    let walls = tiles.thickness;
    let is_open = |cell: Cell| tiles.get(cell).is_open(walls);
    let neck_length = rows.max(walls.towards(side));
    let flank = walls.beside(side);
    if (-flank..width + flank).any(|lane| (1..=neck_length + 1).any(|out| is_open(at(lane, out)))) {
        return None;
    }
    // A lane is one cell of the mouth's width. Each row from the mouth inwards gets a bit for each lane that must be
    // dug, counted from lane -1.
    let mut dug = [0_u8; MAX_WIDTH];
    for lane in 0..width {
        let can_enter = match tiles.get(at(lane, 1)) {
            FigureTile::Socket => true,
            FigureTile::Nothing | FigureTile::Wall => !tiles.has_sockets,
            FigureTile::Floor | FigureTile::Obstacle => false,
        };
        if !can_enter || tiles.get(at(lane, rows + 1)) != FigureTile::Nothing {
            return None;
        }
        if !(0..width).any(|depth| is_floor(at(lane, -depth))) {
            return None;
        }
        for depth in 0..width {
            match tiles.get(at(lane, -depth)) {
                FigureTile::Floor => {}
                FigureTile::Nothing => dug[depth as usize] |= 2 << lane,
                FigureTile::Wall | FigureTile::Socket | FigureTile::Obstacle => return None,
            }
        }
    }
    let count: u32 = dug.iter().map(|row| row.count_ones()).sum();
    // At most half of the square inside may be dug.
    if 2 * count as i32 > width * width {
        return None;
    }
    let row = |out: i32| dug.get(-out as usize).copied().unwrap_or(0);
    let cells = |lanes: u8, out: i32| {
        (-1..=width)
            .filter(move |lane| lanes >> (lane + 1) & 1 == 1)
            .map(move |lane| at(lane, out))
    };
    let line = Area::spanning(at(0, rows), at(width - 1, rows));
    let neck = Area::spanning(at(0, 1), at(width - 1, neck_length));
    let mut squared = Vec::with_capacity(count as usize);
    let mut keep_clear = Vec::with_capacity(4 * count as usize);
    let outs = if count == 0 { 0..=0 } else { -width..=1 };
    for out in outs {
        squared.extend(cells(row(out), out));
        let near = row(out - 1) | row(out) | row(out + 1);
        let beside_mouth = if out == 0 { 1 | 2 << width } else { 0 };
        let touching = cells(near | near << 1 | near >> 1 | beside_mouth, out);
        keep_clear.extend(touching.filter(|&cell| !is_open(cell) && !neck.contains(cell)));
    }
    for lane in (-flank..0).chain(width..width + flank) {
        keep_clear.extend((1..rows).map(|out| at(lane, out)));
    }
    if walls.is_thick() && count > 0 {
        let near = walls.around(Area::around(squared.iter().copied())).cells();
        keep_clear.extend(near.filter(|&cell| !is_open(cell) && !neck.contains(cell)));
    }
    squared.sort_unstable();
    let outside_square = Area::spanning(at(0, neck_length + 1), at(width - 1, neck_length + width));
    let footprint = line.union(outside_square);
    Some(Opening {
        side,
        line,
        depth: rows - 1,
        outside_square,
        neck,
        footprint,
        thick_walls: walls
            .is_thick()
            .then(|| walls.around(outside_square).union(line)),
        around,
        squared,
        keep_clear,
        at_corner: false,
        flaw: 0,
    })
}

/// Sets each opening's `flaw` and `at_corner`. A mouth looks best in the middle of a straight wall.
fn judge_looks(tiles: &FigureTiles, openings: &mut [Opening]) {
    let stacking_cost = if tiles.thickness.is_thick() {
        0
    } else {
        costs::STACKED_SOCKETS
    };
    let bare_ends = |opening: &Opening| {
        let inside = |end: Cell| ahead(end, opening.side, -1 - opening.depth);
        let line = opening.line;
        let ends = if line.left == opening.outside_square.left
            && line.right == opening.outside_square.right
        {
            [
                Cell::new(line.left - 1, line.top),
                Cell::new(line.right, line.top),
            ]
        } else {
            [
                Cell::new(line.left, line.top - 1),
                Cell::new(line.left, line.bottom),
            ]
        };
        ends.into_iter()
            .filter(|&end| tiles.get(inside(end)) != FigureTile::Floor)
            .count() as i32
    };
    let in_one_wall = |a: &Opening, b: &Opening| {
        let is_next = ahead(a.line.origin(), clockwise(a.side), 1) == b.line.origin();
        a.side == b.side && is_next && a.squared.is_empty() && b.squared.is_empty()
    };
    for wall in openings.chunk_by_mut(in_one_wall) {
        let has_space = wall.iter().any(|opening| bare_ends(opening) == 0);
        let last = wall.len() as i32 - 1;
        for (place, opening) in (0..).zip(wall) {
            let bare = bare_ends(opening);
            opening.at_corner = has_space && bare > 0;
            opening.flaw = costs::OFF_CENTRE * (2 * place - last).abs() / last.max(1)
                + costs::SQUARED_CELL * opening.squared.len() as i32
                + stacking_cost * opening.depth.min(1)
                + if opening.at_corner {
                    costs::CORNER
                } else {
                    costs::SHORT_WALL * bare
                };
        }
    }
}

/// Counts the mouths that fit at once, by packing them clockwise with a wall between them.
fn capacity(openings: &[Opening]) -> usize {
    let mut most = 0;
    for (index, first) in openings.iter().enumerate().take(PACKING_STARTS) {
        let mut last = first;
        let mut count = 1;
        for next in &openings[index + 1..] {
            if last.suits(next) && first.suits(next) {
                last = next;
                count += 1;
            }
        }
        most = most.max(count);
    }
    most
}
