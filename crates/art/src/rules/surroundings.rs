//! All that rules can see of a rectangle of the map.

use super::door::DoorCell;
use hedgerow_core::chance::Offset;
use hedgerow_core::grid::{Area, Cell, Size};

/// A value's place in [`Rulebook::values`](super::Rulebook::values).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueIndex(pub(super) u8);

impl ValueIndex {
    pub const WALL: ValueIndex = ValueIndex(0);
    pub const FLOOR: ValueIndex = ValueIndex(1);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug)]
pub struct Surroundings {
    pub map: Size,
    /// The cells of the map that are known.
    pub area: Area,
    /// For each of those cells, in row order.
    pub values: Vec<ValueIndex>,
    /// For each of those cells, a bit for each of the program's tags that its room has. It is empty if none has any.
    pub tags: Vec<u64>,
    pub doors: Vec<DoorCell>,
    /// The level's decor seed.
    pub seed: u32,
    /// The level's offset, which keeps each chance on its cell when the map is resized.
    pub offset: Offset,
}

/// Every window in view is compared on every dab. A loop without an early exit compares many cells at a time.
pub fn is_same<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
    let mut is_same = ours.len() == theirs.len();
    for (a, b) in ours.iter().zip(theirs) {
        is_same &= a == b;
    }
    is_same
}

impl PartialEq for Surroundings {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            map,
            area,
            values,
            tags,
            doors,
            seed,
            offset,
        } = other;
        (self.map, self.area, self.seed, self.offset) == (*map, *area, *seed, *offset)
            && is_same(&self.values, values)
            && self.tags == *tags
            && self.doors == *doors
    }
}

impl Surroundings {
    /// The part of `area` that is on the map, without doors or tags.
    pub fn of(map: Size, area: Area, value: impl FnMut(Cell) -> ValueIndex) -> Self {
        let area = area.intersection(map.area());
        Self {
            map,
            area,
            values: area.cells().map(value).collect(),
            tags: Vec::new(),
            doors: Vec::new(),
            seed: 0,
            offset: (0, 0),
        }
    }

    /// The value of a cell, or of the nearest one that is known. Some cell must be known.
    pub fn value(&self, cell: Cell) -> ValueIndex {
        self.values[self.area.position(self.area.nearest(cell))]
    }

    /// Changes the value of a cell, if it is known.
    pub fn set(&mut self, cell: Cell, value: ValueIndex) {
        if self.area.contains(cell) {
            self.values[self.area.position(cell)] = value;
        }
    }

    /// The place that a cell's chances are drawn for.
    pub(super) fn place_of(&self, cell: Cell) -> Cell {
        let (x, y) = self.offset;
        Cell::new(cell.x.wrapping_add(x), cell.y.wrapping_add(y))
    }

    pub(super) fn row(&self, y: i32) -> &[ValueIndex] {
        let start = self.area.position(Cell::new(self.area.left, y));
        &self.values[start..][..self.area.width() as usize]
    }
}
