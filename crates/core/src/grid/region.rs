//! Sets of cells, such as a selection or what a brush covers.
//!
//! A region is kept as runs along rows, so its cost follows its outline and not its area.

use std::ops::Range;

use super::{Area, Cell};

/// Any set of cells, as runs along rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    bounds: Area,
    /// For each row of the bounds, runs that are in order and do not touch.
    rows: Vec<Vec<Range<i32>>>,
}

impl FromIterator<Area> for Region {
    fn from_iter<I: IntoIterator<Item = Area>>(areas: I) -> Self {
        let areas: Vec<Area> = areas.into_iter().filter(|area| !area.is_empty()).collect();
        let bounds = areas.iter().copied().fold(Area::default(), Area::union);
        let mut rows = vec![Vec::<Range<i32>>::new(); bounds.height() as usize];
        for area in areas {
            for y in area.rows() {
                rows[(y - bounds.top) as usize].push(area.columns());
            }
        }
        for runs in &mut rows {
            merge(runs);
        }
        Self { bounds, rows }
    }
}

/// Sorts runs, and joins those that touch.
fn merge(runs: &mut Vec<Range<i32>>) {
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        if touches {
            run.end = run.end.max(next.end);
        }
        touches
    });
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Area::of).collect()
    }
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        Self::from_iter([area])
    }
}

/// A run as a rectangle.
pub fn strip(y: i32, columns: Range<i32>) -> Area {
    Area {
        left: columns.start,
        top: y,
        right: columns.end,
        bottom: y + 1,
    }
}

impl Region {
    /// The connected piece around `start` of the cells that `matching` finds in each row of a map.
    pub fn flood(
        start: Cell,
        height: i32,
        mut matching: impl FnMut(i32) -> Vec<Range<i32>>,
    ) -> Self {
        // The runs of each row that has been looked at, and whether each is yet to be reached.
        let mut rows = vec![None::<Vec<(Range<i32>, bool)>>; height as usize];
        let mut found = Vec::new();
        let mut waiting = vec![(start.y, start.x..start.x + 1)];
        while let Some((y, columns)) = waiting.pop() {
            let Some(row) = rows.get_mut(y as usize) else {
                continue;
            };
            let runs =
                row.get_or_insert_with(|| matching(y).into_iter().map(|run| (run, true)).collect());
            let first = runs.partition_point(|(run, _)| run.end <= columns.start);
            for (run, is_new) in &mut runs[first..] {
                if run.start >= columns.end {
                    break;
                }
                if *is_new {
                    *is_new = false;
                    found.push(strip(y, run.clone()));
                    waiting.push((y - 1, run.clone()));
                    waiting.push((y + 1, run.clone()));
                }
            }
        }
        found.into_iter().collect()
    }

    /// The runs of a row whose items pass a test.
    pub fn runs_where<T>(
        items: impl Iterator<Item = T>,
        test: impl Fn(T) -> bool,
    ) -> Vec<Range<i32>> {
        let mut runs = Vec::new();
        let mut start = 0;
        let mut x = 0;
        for item in items {
            if !test(item) {
                if start < x {
                    runs.push(start..x);
                }
                start = x + 1;
            }
            x += 1;
        }
        if start < x {
            runs.push(start..x);
        }
        runs
    }

    pub fn bounds(&self) -> Area {
        self.bounds
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn is_rectangle(&self) -> bool {
        self.rows
            .iter()
            .all(|runs| runs.first() == Some(&self.bounds.columns()))
    }

    pub fn runs(&self, y: i32) -> &[Range<i32>] {
        self.rows
            .get(y.wrapping_sub(self.bounds.top) as usize)
            .map_or(&[], Vec::as_slice)
    }

    /// Every run, in row order.
    pub fn strips(&self) -> impl Iterator<Item = Area> + Clone {
        self.bounds
            .rows()
            .flat_map(|y| self.runs(y).iter().map(move |run| strip(y, run.clone())))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.strips().flat_map(Area::cells)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.covers(Area::of(cell))
    }

    pub fn covers(&self, area: Area) -> bool {
        let covered = |y| {
            let runs = self.runs(y);
            let run = runs.get(runs.partition_point(|run| run.end <= area.left));
            run.is_some_and(|run| run.start <= area.left && area.right <= run.end)
        };
        !area.is_empty() && area.rows().all(covered)
    }

    pub fn within(&self, area: Area) -> Region {
        self.strips()
            .map(|strip| strip.intersection(area))
            .collect()
    }

    pub fn with(&self, other: &Region) -> Region {
        self.strips().chain(other.strips()).collect()
    }

    pub fn without(&self, other: &Region) -> Region {
        let mut rest = Vec::new();
        for run in self.strips() {
            let y = run.top;
            let holes = other.runs(y);
            let first = holes.partition_point(|hole| hole.end <= run.left);
            let mut left = run.left;
            for hole in holes[first..]
                .iter()
                .take_while(|hole| hole.start < run.right)
            {
                rest.push(strip(y, left..hole.start));
                left = hole.end;
            }
            rest.push(strip(y, left..run.right));
        }
        rest.into_iter().collect()
    }
}
