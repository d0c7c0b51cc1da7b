//! Sets of cells with a bit for each, so that a row of a room is tested against the map in one step.

use super::{Area, Cell, Size};

/// A set of cells of a map. No cell off the map is in it.
#[derive(Clone, Debug)]
pub struct CellSet {
    size: Size,
    /// The number of words in a row, including an empty one at each end, so that a word can be read across the map's
    /// edge.
    stride: usize,
    words: Vec<u64>,
}

/// A word whose lowest bits are set.
pub(super) fn low_bits(count: i32) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The empty set of a map without cells.
impl Default for CellSet {
    fn default() -> Self {
        Self::new(Size::new(0, 0))
    }
}

impl CellSet {
    pub fn new(size: Size) -> Self {
        let stride = (size.width as usize).div_ceil(64) + 2;
        Self {
            size,
            stride,
            words: vec![0; stride * size.height as usize],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the index of the word that holds a cell, and the cell's bit. It is None if the 64 cells from there are
    /// all off the map.
    #[inline]
    fn locate(&self, x: i32, y: i32) -> Option<(usize, u32)> {
        let column = x.wrapping_add(64) as u32;
        if y as u32 >= self.size.height as u32 || column >= self.size.width as u32 + 64 {
            return None;
        }
        Some((y as usize * self.stride + column as usize / 64, column % 64))
    }

    /// The 64 cells from `(x, y)` rightwards, the first in the lowest bit.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        let Some((index, shift)) = self.locate(x, y) else {
            return 0;
        };
        let pair = u128::from(self.words[index]) | u128::from(self.words[index + 1]) << 64;
        (pair >> shift) as u64
    }

    /// The 128 cells from `(x, y)` rightwards.
    #[inline]
    pub fn wide_word(&self, x: i32, y: i32) -> u128 {
        u128::from(self.word(x, y)) | u128::from(self.word(x + 64, y)) << 64
    }

    /// Adds or removes the cells of a word, which must be on the map.
    #[inline]
    pub fn set_word(&mut self, x: i32, y: i32, word: u64, value: bool) {
        let Some((index, shift)) = self.locate(x, y) else {
            return;
        };
        let pair = u128::from(word) << shift;
        if value {
            self.words[index] |= pair as u64;
            self.words[index + 1] |= (pair >> 64) as u64;
        } else {
            self.words[index] &= !(pair as u64);
            self.words[index + 1] &= !((pair >> 64) as u64);
        }
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.word(cell.x, cell.y) & 1 != 0
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        if self.size.contains(cell) {
            self.set_word(cell.x, cell.y, 1, value);
        }
    }

    pub fn set_area(&mut self, area: Area, value: bool) {
        let area = area.intersection(self.size.area());
        for y in area.rows() {
            for x in area.columns().step_by(64) {
                self.set_word(x, y, low_bits(area.right - x), value);
            }
        }
    }

    /// Whether a test holds for any word of an area. The test is given the word, and the mask of the word's cells that
    /// are in the area.
    #[inline]
    fn any_word(&self, area: Area, mut test: impl FnMut(u64, u64) -> bool) -> bool {
        let mut x = area.left;
        while x < area.right {
            let mask = low_bits(area.right - x);
            for y in area.top..area.bottom {
                if test(self.word(x, y), mask) {
                    return true;
                }
            }
            x += 64;
        }
        false
    }

    #[inline]
    pub fn has_any(&self, area: Area) -> bool {
        self.any_word(area, |word, mask| word & mask != 0)
    }

    #[inline]
    pub fn has_all(&self, area: Area) -> bool {
        !self.any_word(area, |word, mask| !word & mask != 0)
    }

    pub fn count(&self, area: Area) -> i32 {
        let mut count = 0;
        self.any_word(area, |word, mask| {
            count += (word & mask).count_ones() as i32;
            false
        });
        count
    }

    #[inline]
    pub fn has_any_of(&self, mask: &Mask, at: Cell) -> bool {
        let meets =
            |(start, word): &(Cell, u64)| self.word(at.x + start.x, at.y + start.y) & word != 0;
        mask.words.iter().any(meets)
    }

    #[inline]
    pub fn has_all_of(&self, mask: &Mask, at: Cell) -> bool {
        let is_in =
            |(start, word): &(Cell, u64)| !self.word(at.x + start.x, at.y + start.y) & word == 0;
        mask.words.iter().all(is_in)
    }

    /// Adds or removes the cells of a mask that is laid at a cell. The mask must lie wholly on the map.
    pub fn set_mask(&mut self, mask: &Mask, at: Cell, value: bool) {
        for &(start, word) in &mask.words {
            self.set_word(at.x + start.x, at.y + start.y, word, value);
        }
    }
}

/// A set of cells that can be laid anywhere on a map.
#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// The words that are not empty, each with the cell of its lowest bit.
    words: Vec<(Cell, u64)>,
}

impl Mask {
    pub fn of(bits: &CellSet) -> Self {
        Self::from_words(bits.size.area(), |x, y| bits.word(x, y))
    }

    /// The cells of a set and all that touch them, diagonals included.
    pub fn around(bits: &CellSet) -> Self {
        let column = |x, y| bits.word(x, y - 1) | bits.word(x, y) | bits.word(x, y + 1);
        Self::from_words(bits.size.area().grown(1), |x, y| {
            column(x - 1, y) | column(x, y) | column(x + 1, y)
        })
    }

    /// The cells of a set and all that lie within so many columns and rows of one.
    pub fn within(bits: &CellSet, columns: i32, rows: i32) -> Self {
        let area = bits.size.area().grown(columns.max(rows));
        Self::from_words(area, |x, y| {
            let tall = (-rows..=rows).fold(0, |all, dy| all | bits.wide_word(x - columns, y + dy));
            (0..=2 * columns).fold(0, |all, shift| all | (tall >> shift) as u64)
        })
    }

    fn from_words(area: Area, word_at: impl Fn(i32, i32) -> u64) -> Self {
        let mut words = Vec::new();
        for y in area.rows() {
            for x in area.columns().step_by(64) {
                let word = word_at(x, y);
                if word != 0 {
                    words.push((Cell::new(x, y), word));
                }
            }
        }
        Self { words }
    }

    /// The cells in row order, when the mask is laid at a cell.
    pub fn cells(&self, at: Cell) -> impl Iterator<Item = Cell> {
        self.words.iter().flat_map(move |&(start, word)| {
            set_bits(word).map(move |bit| Cell::new(at.x + start.x + bit, at.y + start.y))
        })
    }
}

/// A set of cells that lie near each other. It takes memory only for the rectangle round them.
pub struct LocalSet {
    bounds: Area,
    bits: CellSet,
}

impl LocalSet {
    pub fn of(areas: impl Iterator<Item = Area> + Clone) -> Self {
        let bounds = areas.clone().fold(Area::default(), Area::union);
        let bits = CellSet::new(bounds.size());
        let mut set = Self { bounds, bits };
        for area in areas {
            set.bits.set_area(set.local(area), true);
        }
        set
    }

    fn local(&self, area: Area) -> Area {
        let origin = area.origin().moved(-self.bounds.left, -self.bounds.top);
        Area::sized(origin, area.width(), area.height())
    }

    /// The rectangle round the cells that the set was made with.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The 64 cells from `(x, y)` rightwards, the first in the lowest bit.
    pub fn word(&self, x: i32, y: i32) -> u64 {
        self.bits.word(x - self.bounds.left, y - self.bounds.top)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.word(cell.x, cell.y) & 1 != 0
    }

    pub fn count(&self, area: Area) -> i32 {
        self.bits.count(self.local(area))
    }

    pub fn remove(&mut self, area: Area) {
        self.bits.set_area(self.local(area), false);
    }
}

/// The places of the bits that are set in a word, from the lowest up.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        bit
    })
}
