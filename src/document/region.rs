use std::ops::Range;

use crate::grid::{Area, Cell};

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
            area.rows()
                .for_each(|y| rows[(y - bounds.top) as usize].push(area.columns()));
        }
        for runs in &mut rows {
            runs.sort_unstable_by_key(|run| run.start);
            runs.dedup_by(|next, run| {
                let touches = next.start <= run.end;
                run.end = if touches {
                    run.end.max(next.end)
                } else {
                    run.end
                };
                touches
            });
        }
        Self { bounds, rows }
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
        let mut unseen = vec![None::<Vec<(Range<i32>, bool)>>; height as usize];
        let (mut found, mut waiting) = (Vec::new(), vec![(start.y, start.x..start.x + 1)]);
        while let Some((y, columns)) = waiting.pop() {
            let Some(row) = unseen.get_mut(y as usize) else {
                continue;
            };
            let runs =
                row.get_or_insert_with(|| matching(y).into_iter().map(|run| (run, true)).collect());
            let first = runs.partition_point(|(run, _)| run.end <= columns.start);
            for (run, is_new) in runs[first..]
                .iter_mut()
                .take_while(|(run, _)| run.start < columns.end)
            {
                if std::mem::take(is_new) {
                    found.push(strip(y, run.clone()));
                    waiting.extend([(y - 1, run.clone()), (y + 1, run.clone())]);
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
        let (mut runs, mut start, mut x) = (Vec::new(), 0, 0);
        for item in items {
            if !test(item) {
                runs.extend((start < x).then_some(start..x));
                start = x + 1;
            }
            x += 1;
        }
        runs.extend((start < x).then_some(start..x));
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
        for Area {
            mut left,
            top: y,
            right,
            ..
        } in self.strips()
        {
            let holes = &other.runs(y)[other.runs(y).partition_point(|hole| hole.end <= left)..];
            for hole in holes.iter().take_while(|hole| hole.start < right) {
                rest.push(strip(y, left..hole.start));
                left = hole.end;
            }
            rest.push(strip(y, left..right));
        }
        rest.into_iter().collect()
    }
}
