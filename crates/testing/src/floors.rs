//! Plain walls and floor to draw tiles on, and a way to draw them that owes nothing to tile rules.

use hedgerow_core::grid::{Area, Cell, Size};

use super::random::{random_cell, stream};

#[derive(Clone, Debug)]
pub struct Floor {
    pub size: Size,
    /// In row order.
    pub walls: Vec<bool>,
}

impl Floor {
    /// `#` is wall.
    pub fn of_rows(rows: &[&str]) -> Self {
        Self {
            size: Size::new(rows[0].len() as i32, rows.len() as i32),
            walls: rows.concat().chars().map(|letter| letter == '#').collect(),
        }
    }

    /// Rooms, round halls and ragged caves, joined by corridors that are one or two cells wide. Every wall lies in a
    /// block of the given thickness.
    pub fn random(seed: u32, size: Size, thickness: (i32, i32)) -> Self {
        let mut draw = stream(seed);
        let mut floor = Self {
            size,
            walls: vec![true; size.cells()],
        };
        let mut middles: Vec<Cell> = Vec::new();
        for _ in 0..size.cells() / 260 + 2 {
            let middle = random_cell(&mut draw, size);
            let reach = draw.between(2, 5) as i32;
            let shape = draw.below(3);
            for step in Area::of(Cell::new(0, 0)).grown(reach).cells() {
                let slack = if shape == 2 {
                    draw.between(0, 8) as i32
                } else {
                    2
                };
                if shape == 0 || step.x * step.x + step.y * step.y <= reach * reach + slack - 2 {
                    floor.dig(Area::of(middle.moved(step.x, step.y)));
                }
            }
            if let Some(&other) = middles.iter().min_by_key(|other| other.distance(middle)) {
                let (bend, extra) = (Cell::new(middle.x, other.y), draw.between(0, 1) as i32);
                floor.dig(Area::spanning(middle, bend.moved(extra, 0)));
                floor.dig(Area::spanning(bend, other.moved(0, extra)));
            }
            middles.push(middle);
        }
        floor.without_walls_thinner_than(thickness)
    }

    /// Every wall that lies in no block of this size becomes floor.
    pub fn without_walls_thinner_than(&self, (across, down): (i32, i32)) -> Self {
        let is_block = |corner| {
            Area::sized(corner, across, down)
                .cells()
                .all(|own| self.is_wall(own))
        };
        let lies_in_block = |cell: Cell| {
            Area::sized(cell.moved(1 - across, 1 - down), across, down)
                .cells()
                .any(is_block)
        };
        Self {
            size: self.size,
            walls: self.size.area().cells().map(lies_in_block).collect(),
        }
    }

    fn dig(&mut self, area: Area) {
        let whole = self.size.area();
        for cell in area.intersection(whole.grown(-4)).cells() {
            self.walls[whole.position(cell)] = false;
        }
    }

    /// Off the map it tells of the nearest cell.
    pub fn is_wall(&self, cell: Cell) -> bool {
        let area = self.size.area();
        self.walls[area.position(area.nearest(cell))]
    }
}

/// The name of a cell's tile in art whose walls have a face of some rows under a rimmed top, and throw a shadow down
/// and to the right. None where such art has no tile, as between two corners.
pub fn faced_tile(floor: &Floor, cell: Cell, face: i32) -> Option<&'static str> {
    let wall = |x, y| floor.is_wall(cell.moved(x, y));
    if !wall(0, 0) {
        return Some(match (wall(0, -1), wall(-1, 0), wall(-1, -1)) {
            (true, true, _) => "shadow corner",
            (true, false, _) => "shadow up",
            (false, true, true) => "shadow left",
            (false, true, false) => "shadow start",
            (false, false, true) => "shadow tip",
            (false, false, false) => "floor",
        });
    }
    let top = |x, y| (0..=face).all(|down| wall(x, y + down));
    if !top(0, 0) {
        return match (wall(-1, 0), wall(1, 0)) {
            (true, true) => Some("face"),
            (false, true) => Some("face left"),
            (true, false) => Some("face right"),
            (false, false) => None,
        };
    }
    let corners = [top(-1, -1), top(1, -1), top(-1, 1), top(1, 1)];
    match ([top(0, -1), top(0, 1), top(-1, 0), top(1, 0)], corners) {
        ([false, true, false, true], _) => Some("rim up left"),
        ([false, true, true, false], _) => Some("rim up right"),
        ([true, false, false, true], _) => Some("rim down left"),
        ([true, false, true, false], _) => Some("rim down right"),
        ([false, true, true, true], _) => Some("rim up"),
        ([true, false, true, true], _) => Some("rim down"),
        ([true, true, false, true], _) => Some("rim left"),
        ([true, true, true, false], _) => Some("rim right"),
        ([true, true, true, true], [true, true, true, true]) => Some("rock"),
        ([true, true, true, true], [false, true, true, true]) => Some("nook up left"),
        ([true, true, true, true], [true, false, true, true]) => Some("nook up right"),
        ([true, true, true, true], [true, true, false, true]) => Some("nook down left"),
        ([true, true, true, true], [true, true, true, false]) => Some("nook down right"),
        _ => None,
    }
}
