//! The painted half of a level: one [`Paint`] for each cell.
//!
//! Copies of a map share their rows, so a copy is cheap and a comparison looks only at the rows that are not shared.

use std::sync::Arc;

use crate::grid::{Area, Cell, Size};

/// What the designer put on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    Floor,
    Wall,
    Tunnel,
    Blank,
}

impl Paint {
    pub fn from_letter(letter: u8) -> Option<Paint> {
        const BY_LETTER: [Option<Paint>; 256] = {
            let mut table = [None; 256];
            table[b'.' as usize] = Some(Paint::Floor);
            table[b'#' as usize] = Some(Paint::Wall);
            table[b'=' as usize] = Some(Paint::Tunnel);
            table[b'_' as usize] = Some(Paint::Blank);
            table
        };
        BY_LETTER[letter as usize]
    }
}

impl Paint {
    /// In the order of their keys.
    pub const ALL: [Paint; 4] = [Paint::Floor, Paint::Wall, Paint::Tunnel, Paint::Blank];

    pub fn letter(self) -> u8 {
        match self {
            Paint::Floor => b'.',
            Paint::Wall => b'#',
            Paint::Tunnel => b'=',
            Paint::Blank => b'_',
        }
    }

    /// Whether rooms may claim it.
    pub fn is_claimable(self) -> bool {
        matches!(self, Paint::Floor | Paint::Blank)
    }

    pub fn name(self) -> &'static str {
        match self {
            Paint::Floor => "Floor",
            Paint::Wall => "Wall",
            Paint::Tunnel => "Tunnel",
            Paint::Blank => "Blank",
        }
    }
}

/// The paint of every cell. Copies share their rows until one is painted on.
#[derive(Clone, Debug)]
pub struct PaintMap {
    size: Size,
    rows: Arc<Vec<Arc<[Paint]>>>,
}

impl PartialEq for PaintMap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.rows_unlike(other).next().is_none()
    }
}

impl PaintMap {
    pub fn filled(size: Size, paint: Paint) -> Self {
        let row: Arc<[Paint]> = vec![paint; size.width as usize].into();
        Self {
            size,
            rows: Arc::new(vec![row; size.height as usize]),
        }
    }

    pub fn from_fn(size: Size, mut paint: impl FnMut(Cell) -> Paint) -> Self {
        let rows =
            (0..size.height).map(|y| (0..size.width).map(|x| paint(Cell::new(x, y))).collect());
        Self {
            size,
            rows: Arc::new(rows.collect()),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// None off the map.
    pub fn get(&self, cell: Cell) -> Option<Paint> {
        self.rows
            .get(cell.y as usize)?
            .get(cell.x as usize)
            .copied()
    }

    /// Does nothing off the map.
    pub fn set(&mut self, cell: Cell, paint: Paint) {
        if self.get(cell).is_some_and(|old| old != paint) {
            self.row_mut(cell.y)[cell.x as usize] = paint;
        }
    }

    /// Paints the part of `area` that is on the map.
    pub fn fill(&mut self, area: Area, paint: Paint) {
        let area = area.intersection(self.size.area());
        for y in area.rows() {
            let columns = area.left as usize..area.right as usize;
            if self.row(y)[columns.clone()].iter().any(|&old| old != paint) {
                self.row_mut(y)[columns].fill(paint);
            }
        }
    }

    pub fn row(&self, y: i32) -> &[Paint] {
        &self.rows[y as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [Paint] {
        Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[y as usize])
    }

    /// The rows that differ from those of a map of the same size. Shared rows are not looked at.
    pub fn rows_unlike<'a>(&'a self, other: &'a PaintMap) -> impl Iterator<Item = i32> + 'a {
        let rows = if Arc::ptr_eq(&self.rows, &other.rows) {
            0
        } else {
            self.rows.len()
        };
        let unlike = |&y: &usize| {
            !Arc::ptr_eq(&self.rows[y], &other.rows[y]) && self.rows[y] != other.rows[y]
        };
        (0..rows).filter(unlike).map(|y| y as i32)
    }

    /// The paint of `area` as a map of its own, with `outside` where it leaves this one.
    pub fn framed(&self, area: Area, outside: Paint) -> PaintMap {
        let mut framed = PaintMap::filled(area.size(), outside);
        let kept = area.intersection(self.size.area());
        for y in kept.rows() {
            let start = (kept.left - area.left) as usize;
            framed.row_mut(y - area.top)[start..start + kept.width() as usize]
                .copy_from_slice(&self.row(y)[kept.left as usize..kept.right as usize]);
        }
        framed
    }
}
