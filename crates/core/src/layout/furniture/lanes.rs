//! Keeps a way for a wide body between the wide entrances of one room.
//!
//! One such way is remembered, and only an obstacle that would stand on it costs a search for another. A body is named
//! by its top left cell.

use super::area_values::AreaValues;
use super::entrance::Entrance;
use crate::grid::{Area, Cell, Side};

/// The cells that the searches of one room and width may cover. After that, the last way found is kept as it is.
const MOST_CELLS_SEARCHED: usize = 1 << 25;

pub struct Lanes {
    width: i32,
    /// Where the body stands just inside an entrance.
    ends: Vec<Cell>,
    way: Way,
    searches_left: usize,
}

struct Way {
    /// The cells that the body passes over.
    swept: AreaValues<bool>,
    /// Into how many groups the ends fall, with no way from one to another.
    groups: usize,
}

impl Lanes {
    /// None unless an entrance of this width is the narrower of two.
    pub fn between(entrances: &[Entrance], width: i32, open: &AreaValues<bool>) -> Option<Self> {
        let wide = entrances
            .iter()
            .filter(|entrance| entrance.width() >= width);
        if wide.clone().count() < 2 || wide.clone().all(|entrance| entrance.width() > width) {
            return None;
        }
        let mut ends = Vec::new();
        for entrance in wide {
            let inside = entrance.inside(width);
            for cell in inside.cells() {
                let body = Area::sized(cell, width, width);
                if body
                    .cells()
                    .all(|cell| inside.contains(cell) && open.has(cell))
                {
                    ends.push(cell);
                }
            }
        }
        Some(Self {
            way: find_way(&ends, width, open, Area::default()),
            searches_left: MOST_CELLS_SEARCHED / open.area.size().cells(),
            width,
            ends,
        })
    }

    /// Leads the way round an obstacle. Returns false if there is no way round.
    pub fn make_way(&mut self, obstacle: Area, open: &AreaValues<bool>) -> bool {
        if !obstacle.cells().any(|cell| self.way.swept[cell]) {
            return true;
        }
        if self.searches_left == 0 {
            return false;
        }
        self.searches_left -= 1;
        let other = find_way(&self.ends, self.width, open, obstacle);
        let is_as_good = other.groups == self.way.groups;
        if is_as_good {
            self.way = other;
        }
        is_as_good
    }
}

fn find_way(ends: &[Cell], width: i32, open: &AreaValues<bool>, obstacle: Area) -> Way {
    let body = |cell: Cell| Area::sized(cell, width, width);
    let mut is_unseen = where_it_fits(width, open, obstacle);
    let mut back: AreaValues<Option<Side>> = AreaValues::new(open.area, None);
    let mut groups = 0;
    for &end in ends {
        if !is_unseen[end] {
            continue;
        }
        groups += 1;
        is_unseen[end] = false;
        let mut queue = std::collections::VecDeque::from([end]);
        while let Some(cell) = queue.pop_front() {
            for side in Side::ALL {
                let next = cell.step(side);
                if is_unseen[next] {
                    is_unseen[next] = false;
                    back[next] = Some(side.opposite());
                    queue.push_back(next);
                }
            }
        }
    }
    let mut swept = AreaValues::new(open.area, false);
    for &end in ends {
        let mut cell = end;
        swept.fill(body(cell), true);
        while let Some(side) = back[cell].take() {
            cell = cell.step(side);
            swept.fill(body(cell), true);
        }
    }
    Way { swept, groups }
}

fn where_it_fits(width: i32, open: &AreaValues<bool>, obstacle: Area) -> AreaValues<bool> {
    let mut fits = open.clone();
    fits.fill(obstacle, false);
    // Each pass makes the square one cell larger.
    for _ in 1..width {
        for cell in open.area.grown(-1).cells() {
            fits[cell] &= fits[cell.moved(1, 0)] & fits[cell.moved(0, 1)] & fits[cell.moved(1, 1)];
        }
    }
    fits
}
