//! The cells of a prefab, some of which it may leave to chance.

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::Part;
use crate::chance::Key;
use crate::grid::{Cell, Size};
use crate::store::bounded::each_item;

/// What one cell of a prefab is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PrefabCell {
    Nothing,
    Floor,
    Wall,
    Socket,
    /// Wall or floor, by itself.
    Either,
    /// Wall or floor, together with all cells of this digit, which runs from 1 to 9.
    Group(u8),
}

impl PrefabCell {
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter {
            '_' => Some(Self::Nothing),
            '.' => Some(Self::Floor),
            '#' => Some(Self::Wall),
            '+' => Some(Self::Socket),
            '?' => Some(Self::Either),
            '1'..='9' => Some(Self::Group(letter as u8 - b'0')),
            _ => None,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Nothing => '_',
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Socket => '+',
            Self::Either => '?',
            Self::Group(digit) => char::from(b'0' + digit),
        }
    }

    pub fn varies(self) -> bool {
        matches!(self, Self::Either | Self::Group(_))
    }

    /// What it is on a cell of a prefab that has this key for its chances.
    pub fn decided(self, cell: Cell, key: Key) -> Part {
        let toss = |key: Key| match key.below(2) {
            0 => Part::Floor,
            _ => Part::Wall,
        };
        match self {
            Self::Nothing => Part::Nothing,
            Self::Floor => Part::Floor,
            Self::Wall => Part::Wall,
            Self::Socket => Part::Socket,
            Self::Either => toss(key.with(0).at(cell, (0, 0))),
            Self::Group(digit) => toss(key.with(digit.into())),
        }
    }

    pub fn may_be_floor(self) -> bool {
        self == Self::Floor || self.varies()
    }
}

/// The cells of a prefab's rectangle. Cheap to copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrefabPaint {
    size: Size,
    /// In row order.
    letters: Arc<str>,
}

impl PrefabPaint {
    pub const MAX_SIDE: usize = 256;

    pub fn checked_size(width: usize, height: usize) -> Result<Size, String> {
        let limit = Self::MAX_SIDE;
        if width.max(height) > limit {
            return Err(format!(
                "this prefab is {width}×{height}, and the limit is {limit}×{limit}"
            ));
        }
        if width.min(height) == 0 {
            return Err("a prefab's paint cannot be empty".to_owned());
        }
        Ok(Size::new(width as i32, height as i32))
    }

    pub fn from_fn(size: Size, cell: impl FnMut(Cell) -> PrefabCell) -> Result<Self, String> {
        Self::checked_size(size.width as usize, size.height as usize)?;
        let letters: String = size
            .area()
            .cells()
            .map(cell)
            .map(PrefabCell::letter)
            .collect();
        Ok(Self {
            size,
            letters: letters.into(),
        })
    }

    pub fn of_rows(rows: &[impl AsRef<str>]) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let size = Self::checked_size(width, rows.len())?;
        let mut letters = String::with_capacity(size.cells());
        for (y, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            for (x, letter) in row.chars().enumerate() {
                if PrefabCell::from_letter(letter).is_none() {
                    return Err(format!(
                        "{letter:?} at ({x}, {y}) is not a prefab's letter; those are . # _ + ? and 1 to 9"
                    ));
                }
            }
            if row.len() != width {
                return Err(format!(
                    "row {y} of this prefab has {} cells, but its first row has {width}",
                    row.len()
                ));
            }
            letters.push_str(row);
        }
        Ok(Self {
            size,
            letters: letters.into(),
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let width = self.size.width as usize;
        (0..self.size.height as usize).map(move |y| &self.letters[y * width..][..width])
    }

    pub fn get(&self, cell: Cell) -> PrefabCell {
        if !self.size.contains(cell) {
            return PrefabCell::Nothing;
        }
        let letter = self.letters.as_bytes()[self.size.area().position(cell)];
        PrefabCell::from_letter(letter.into()).unwrap_or(PrefabCell::Nothing)
    }

    /// In row order.
    pub fn cells(&self) -> impl Iterator<Item = PrefabCell> {
        self.letters.chars().filter_map(PrefabCell::from_letter)
    }

    /// The cells that are left to chance, in row order.
    pub fn cells_of_chance(&self) -> impl Iterator<Item = (Cell, PrefabCell)> {
        let cells = self.size.area().cells().zip(self.cells());
        cells.filter(|(_, painted)| painted.varies())
    }

    /// Decides each `?` and each digit by a key. The parts are in row order.
    pub(super) fn decide(&self, key: Key) -> Vec<Part> {
        let cells = self.size.area().cells().zip(self.cells());
        Vec::from_iter(cells.map(|(cell, painted)| painted.decided(cell, key)))
    }
}

impl<'de> Deserialize<'de> for PrefabPaint {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut rows = Vec::new();
        each_item(from, |row: String| {
            if rows.len() == Self::MAX_SIDE {
                let limit = Self::MAX_SIDE;
                return Err(format!(
                    "this prefab has too many rows; the limit is {limit}×{limit}"
                ));
            }
            rows.push(row);
            Ok(())
        })?;
        Self::of_rows(&rows).map_err(D::Error::custom)
    }
}
