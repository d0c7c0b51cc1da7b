//! A value or nothing for each cell, for layers in which few different values recur.
//!
//! Each different value is kept once, in a key, and a cell holds its number. A row ends at its last value and the rows
//! at the last that has one, so an empty layer costs nothing. Copies share their key and their rows until they change.
//!
//! Values are only ever added to a key. So a row that two layers share means the same in both, and need not be compared.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layer::Layer;
use crate::grid::{Area, Cell, Mapping, Region, Size};

/// The number of a cell that has no value. The values are numbered from 1.
const NOTHING: u32 = 0;

#[derive(Clone, Debug)]
pub struct CellValues<T> {
    key: Arc<ValueKey<T>>,
    rows: Arc<Vec<Arc<Vec<u32>>>>,
}

#[derive(Clone, Debug)]
struct ValueKey<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for CellValues<T> {
    fn default() -> Self {
        Self {
            key: Arc::new(ValueKey {
                values: Vec::new(),
                numbers: FxHashMap::default(),
            }),
            rows: Arc::default(),
        }
    }
}

impl<T: Clone + Eq + Hash> CellValues<T> {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// How many rows there are down to the last that has a value.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.value(self.number_at(cell))
    }

    /// The cells that have a value, in row order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.rows.iter().zip(0..).flat_map(move |(row, y)| {
            let numbers = row.iter().zip(0..);
            numbers.filter_map(move |(&number, x)| Some((Cell::new(x, y), self.value(number)?)))
        })
    }

    /// Each different value that it has, and any that it has had since it was read. This takes no pass over the cells.
    pub fn values(&self) -> &[T] {
        &self.key.values
    }

    /// Each of [`Self::values`], with the number of cells that have it.
    pub fn counts(&self) -> impl Iterator<Item = (&T, usize)> {
        let mut counts = vec![0; self.values().len() + 1];
        for &number in self.rows.iter().flat_map(|row| row.iter()) {
            counts[number as usize] += 1;
        }
        self.values().iter().zip(counts.into_iter().skip(1))
    }

    /// Each row as text, with `separator` between its cells. `spell` is asked once for each different value.
    pub fn spelt_rows(
        &self,
        separator: &str,
        spell: impl Fn(Option<&T>) -> String,
    ) -> impl Iterator<Item = String> {
        let values = [None].into_iter().chain(self.values().iter().map(Some));
        let words: Vec<String> = values.map(spell).collect();
        self.rows.iter().map(move |row| {
            let words = row.iter().map(|&number| words[number as usize].as_str());
            Vec::from_iter(words).join(separator)
        })
    }

    pub fn set(&mut self, cell: Cell, value: Option<T>) {
        let number = self.number_for(value);
        self.put_run(cell, &[number]);
    }

    /// Puts a value on a region, or with none takes its values away.
    pub fn cover(&mut self, region: &Region, value: Option<T>) {
        if value.is_none() && self.is_empty() {
            return;
        }
        let run = vec![self.number_for(value); region.bounds().width() as usize];
        for strip in region.strips() {
            self.put_run(strip.origin(), &run[..strip.width() as usize]);
        }
    }

    /// Makes a region the same as the part of another layer that `mapping` takes there, with each value as `turned`
    /// gives it.
    pub fn copy_turned(
        &mut self,
        source: &Self,
        mapping: Mapping,
        landing: &Region,
        turned: impl Fn(&T) -> T,
    ) {
        if source.is_empty() {
            return self.cover(landing, None);
        }
        let back = mapping.inverse();
        let mut writer = RowWriter::on(self);
        for strip in landing.strips() {
            let numbers = strip.cells().map(|cell| source.number_at(back.cell(cell)));
            writer.put(strip.origin(), numbers, |number| {
                source.value(number).map(&turned)
            });
        }
    }

    /// Lets a function change each value. A layer in which none changes stays shared with its copies.
    pub fn change_values(&mut self, changed: impl Fn(&T) -> T) {
        if self.values().iter().all(|value| changed(value) == *value) {
            return;
        }
        let old = std::mem::take(self);
        let area = old.bounds();
        let in_place = Mapping::to_corner(Area::of(Cell::default()));
        self.copy_turned(&old, in_place, &area.into(), changed);
    }

    fn value(&self, number: u32) -> Option<&T> {
        self.key.values.get(number.checked_sub(1)? as usize)
    }

    fn number_at(&self, cell: Cell) -> u32 {
        let row = self.rows.get(cell.y as usize);
        *row.and_then(|row| row.get(cell.x as usize))
            .unwrap_or(&NOTHING)
    }

    fn number_for(&mut self, value: Option<T>) -> u32 {
        let Some(value) = value else { return NOTHING };
        if let Some(&number) = self.key.numbers.get(&value) {
            return number;
        }
        let key = Arc::make_mut(&mut self.key);
        key.values.push(value.clone());
        key.numbers.insert(value, key.values.len() as u32);
        key.values.len() as u32
    }

    /// Puts numbers along a row, as far as they lie on the largest map. A row that they do not change stays shared.
    fn put_run(&mut self, start: Cell, numbers: &[u32]) {
        let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();
        let strip = Area::sized(start, numbers.len() as i32, 1).intersection(largest);
        if strip.is_empty() {
            return;
        }
        let numbers = &numbers[(strip.left - start.x) as usize..][..strip.width() as usize];
        let is_kept = |(cell, &number)| self.number_at(cell) == number;
        if strip.cells().zip(numbers).all(is_kept) {
            return;
        }
        let rows = Arc::make_mut(&mut self.rows);
        let y = start.y as usize;
        if rows.len() <= y {
            rows.resize(y + 1, Arc::default());
        }
        let row = Arc::make_mut(&mut rows[y]);
        row.resize(row.len().max(strip.right as usize), NOTHING);
        row[strip.left as usize..strip.right as usize].copy_from_slice(numbers);
        while row.pop_if(|number| *number == NOTHING).is_some() {}
        row.shrink_to_fit();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
    }
}

impl<T: Clone + Eq + Hash> Layer for CellValues<T> {
    fn bounds(&self) -> Area {
        let mut bounds = Area::default();
        for (row, y) in self.rows.iter().zip(0..) {
            if let Some(first) = row.iter().position(|&number| number != NOTHING) {
                let start = Cell::new(first as i32, y);
                bounds = bounds.union(Area::sized(start, (row.len() - first) as i32, 1));
            }
        }
        bounds
    }

    fn fits(&self, size: Size) -> bool {
        self.rows.len() <= size.height as usize
            && self.rows.iter().all(|row| row.len() <= size.width as usize)
    }

    fn clear(&mut self, region: &Region) {
        self.cover(region, None);
    }

    fn reframe(&mut self, area: Area) {
        let old = std::mem::take(self);
        let kept = old.bounds().intersection(area);
        if !kept.is_empty() {
            let mapping = Mapping::to_corner(area);
            self.copy_from(&old, mapping, &mapping.area(kept).into());
        }
    }

    fn copy_from(&mut self, source: &Self, mapping: Mapping, landing: &Region) {
        self.copy_turned(source, mapping, landing, T::clone);
    }
}

/// Two layers are equal if each cell has the same value, however their keys number it.
impl<T: Clone + Eq + Hash> PartialEq for CellValues<T> {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.rows, &other.rows) {
            return true;
        }
        let pairs = self.rows.iter().zip(other.rows.iter());
        let mut unshared = pairs.filter(|(ours, theirs)| !Arc::ptr_eq(ours, theirs));
        if self.rows.len() != other.rows.len() {
            return false;
        }
        if Arc::ptr_eq(&self.key, &other.key) {
            return unshared.all(|(ours, theirs)| ours == theirs);
        }
        let mut translated = vec![Some(&NOTHING)];
        translated.extend(
            self.values()
                .iter()
                .map(|value| other.key.numbers.get(value)),
        );
        unshared.all(|(ours, theirs)| {
            let ours = ours.iter().map(|&number| translated[number as usize]);
            ours.eq(theirs.iter().map(Some))
        })
    }
}

impl<T: Clone + Eq + Hash> Eq for CellValues<T> {}

/// Fills rows from codes that stand for values, such as a file's words, and asks only once what each code means.
pub struct RowWriter<'a, C, T> {
    cells: &'a mut CellValues<T>,
    numbers: FxHashMap<C, u32>,
}

impl<'a, C: Copy + Eq + Hash, T: Clone + Eq + Hash> RowWriter<'a, C, T> {
    pub fn on(cells: &'a mut CellValues<T>) -> Self {
        Self {
            cells,
            numbers: FxHashMap::default(),
        }
    }

    /// Sets the cells from `start` rightwards, one for each code.
    pub fn put(
        &mut self,
        start: Cell,
        codes: impl Iterator<Item = C>,
        mut meaning: impl FnMut(C) -> Option<T>,
    ) {
        let number_of = |code| {
            let known = self.numbers.entry(code);
            *known.or_insert_with(|| self.cells.number_for(meaning(code)))
        };
        let numbers: Vec<u32> = codes.map(number_of).collect();
        self.cells.put_run(start, &numbers);
    }
}
