//! Sets of cells as rows of bits.
//!
//! A row is cut into strips of 56 cells, a word each. That leaves space in a word for the four cells on either side that
//! a pattern can see, so looking sideways is one shift, with no carry from the next word.

use super::pattern::Pattern;
use hedgerow_core::grid::{Area, Cell, set_bits};

/// The cells of a row that one word holds.
pub const STRIP: i32 = 64 - 2 * Pattern::MAX_REACH;

/// Some of the cells of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripSet {
    pub(super) area: Area,
    pub(super) strips: usize,
    /// Row by row. A strip's leftmost cell is its lowest bit, and the bits past the area are 0.
    pub(super) words: Vec<u64>,
}

impl StripSet {
    pub fn empty(area: Area) -> Self {
        let area = if area.is_empty() {
            Area::default()
        } else {
            area
        };
        let strips = (area.width() as usize).div_ceil(STRIP as usize);
        Self {
            area,
            strips,
            words: vec![0; strips * area.height() as usize],
        }
    }

    pub fn full(area: Area) -> Self {
        let mut set = Self::empty(area);
        let row = set.row_of(|_| true);
        set.words = row.repeat(set.area.height() as usize);
        set
    }

    pub fn of(area: Area, has: impl Fn(Cell) -> bool) -> Self {
        let mut set = Self::empty(area);
        for cell in area.cells().filter(|&cell| has(cell)) {
            set.insert(cell);
        }
        set
    }

    /// The words of a row that has the columns which `has` picks.
    pub(super) fn row_of(&self, has: impl Fn(i32) -> bool) -> Vec<u64> {
        let mut row = vec![0; self.strips];
        for x in self.area.columns().filter(|&x| has(x)) {
            let column = x - self.area.left;
            row[(column / STRIP) as usize] |= 1 << (column % STRIP);
        }
        row
    }

    /// The place of a cell's word, and its bit there.
    fn locate(&self, cell: Cell) -> Option<(usize, u64)> {
        self.area.contains(cell).then(|| {
            let column = cell.x - self.area.left;
            let row = (cell.y - self.area.top) as usize;
            let word = row * self.strips + (column / STRIP) as usize;
            (word, 1 << (column % STRIP))
        })
    }

    /// Adds a cell, if it is in the rectangle.
    pub fn insert(&mut self, cell: Cell) {
        if let Some((word, bit)) = self.locate(cell) {
            self.words[word] |= bit;
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.locate(cell)
            .is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn count(&self) -> usize {
        let counts = self.words.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    /// Takes in another set of the same rectangle, a word at a time.
    fn combine(&mut self, other: &StripSet, combined: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
            *ours = combined(*ours, theirs);
        }
    }

    pub fn add_all(&mut self, other: &StripSet) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    pub fn keep_only(&mut self, other: &StripSet) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    pub fn remove_all(&mut self, other: &StripSet) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(Cell) -> bool) {
        for (word, first) in self.words.iter_mut().zip(first_cells(self.area)) {
            for bit in set_bits(*word) {
                *word &= !(u64::from(!keeps(first.moved(bit, 0))) << bit);
            }
        }
    }

    /// In row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let words = self.words.iter().zip(first_cells(self.area));
        words.flat_map(|(&word, first)| set_bits(word).map(move |bit| first.moved(bit, 0)))
    }
}

/// The leftmost cell of each word of a set.
pub fn first_cells(area: Area) -> impl Iterator<Item = Cell> {
    area.rows().flat_map(move |y| {
        let columns = area.columns().step_by(STRIP as usize);
        columns.map(move |x| Cell::new(x, y))
    })
}
