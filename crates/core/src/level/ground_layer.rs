//! The ground that lies on the paint: a letter for each cell, and a key that names the letters.
//!
//! It has no size of its own. A row ends at its last painted cell and the rows at the last painted one, so an
//! empty layer costs nothing. Copies share their rows until one is painted on.
//!
//! It is no [`CellValues`](super::CellValues), because the letters are the designer's: a save must keep them, and the
//! entries of the key that no cell has.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::layer::Layer;
use super::syntax::{map, write_lines};
use super::{Text, limits};
use crate::grid::{Area, Cell, Mapping, Region, Size};
use crate::store::{quoted, unique_map};

const NO_GROUND: char = '_';

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroundLayer {
    key: Arc<BTreeMap<char, Text>>,
    rows: Arc<Vec<Arc<Vec<char>>>>,
}

impl GroundLayer {
    /// Lets a function change the name of each ground. A layer in which none changes stays shared with its copies.
    pub fn rename(&mut self, change: impl FnMut(&mut Text)) {
        let mut key = BTreeMap::clone(&self.key);
        key.values_mut().for_each(change);
        if key != *self.key {
            self.key = Arc::new(key);
        }
    }

    /// Whether no cell has ground.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The grounds in its key, painted or not.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        self.key.values()
    }

    /// The cells that have ground, in row order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &Text)> {
        self.rows.iter().zip(0..).flat_map(move |(row, y)| {
            let letters = row.iter().zip(0..);
            letters.filter_map(move |(letter, x)| Some((Cell::new(x, y), self.key.get(letter)?)))
        })
    }

    /// Whether a file has nothing to hold of it, not even a key.
    pub fn is_unused(&self) -> bool {
        self.is_empty() && self.key.is_empty()
    }

    fn row(&self, y: usize) -> &[char] {
        self.rows.get(y).map_or(&[], |row| row)
    }

    fn edit_row(&mut self, y: usize, edit: impl FnOnce(&mut Vec<char>)) {
        let rows = Arc::make_mut(&mut self.rows);
        if rows.len() <= y {
            rows.resize(y + 1, Arc::default());
        }
        let row = Arc::make_mut(&mut rows[y]);
        edit(row);
        while row.pop_if(|letter| *letter == NO_GROUND).is_some() {}
        while rows.pop_if(|row| row.is_empty()).is_some() {}
    }

    /// The rows as a file holds them: each as wide as the map, and none at all if no cell has ground.
    fn spelt_rows(&self, size: Size) -> impl Iterator<Item = String> {
        let height = if self.is_empty() { 0 } else { size.height };
        (0..height as usize).map(move |y| {
            let painted = self.row(y).iter().copied();
            let letters = painted.chain(std::iter::repeat(NO_GROUND));
            letters.take(size.width as usize).collect()
        })
    }

    /// As a file holds it for a map of this size, in a field that is indented `depth` times.
    pub(super) fn written(&self, size: Size, depth: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let entries = self
                .key
                .iter()
                .map(|(letter, name)| (letter.to_string(), quoted(name)));
            write!(f, "(key: {}, rows: ", map(entries))?;
            let rows = self.spelt_rows(size).map(|row| quoted(&row).to_string());
            write_lines(f, rows, depth)?;
            f.write_str(")")
        })
    }

    pub fn get(&self, cell: Cell) -> Option<&Text> {
        let letter = self.rows.get(cell.y as usize)?.get(cell.x as usize)?;
        self.key.get(letter)
    }

    /// A rectangle round the cells of an area in which two layers may differ. Rows that they share are not read.
    pub fn differences(&self, other: &Self, area: Area) -> Area {
        let mut changed = Area::default();
        if Arc::ptr_eq(&self.rows, &other.rows) {
            return changed;
        }
        for y in area.top.max(0)..area.bottom {
            let [ours, theirs] = [self, other].map(|layer| layer.row(y as usize));
            if std::ptr::eq(ours, theirs) {
                continue;
            }
            let longest = ours.len().max(theirs.len()) as i32;
            for x in area.left.max(0)..area.right.min(longest) {
                if ours.get(x as usize) != theirs.get(x as usize) {
                    changed = changed.union(Area::of(Cell::new(x, y)));
                }
            }
        }
        changed
    }

    pub fn set(&mut self, cell: Cell, ground: Option<&Text>) {
        self.fill(Area::of(cell), ground);
    }

    /// Lays a ground on a region, or with none takes its ground away.
    pub fn cover(&mut self, region: &Region, ground: Option<&Text>) {
        if ground.is_some() || !self.is_empty() {
            for strip in region.strips() {
                self.fill(strip, ground);
            }
        }
    }

    /// The caller keeps `area` from passing the right and bottom of its map.
    pub fn fill(&mut self, area: Area, ground: Option<&Text>) {
        let area = area.intersection(Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area());
        if area.is_empty() {
            return;
        }
        let letter = ground.map_or(NO_GROUND, |name| self.letter_for(name));
        let columns = area.left as usize..area.right as usize;
        for y in area.top as usize..area.bottom as usize {
            let old = self.rows.get(y).map_or(&[][..], |row| row);
            if columns
                .clone()
                .all(|x| *old.get(x).unwrap_or(&NO_GROUND) == letter)
            {
                continue;
            }
            self.edit_row(y, |row| {
                row.resize(row.len().max(columns.end), NO_GROUND);
                row[columns.clone()].fill(letter);
            });
        }
    }

    /// Takes a ground out of the key, and off every cell.
    pub fn remove(&mut self, ground: &str) {
        Arc::make_mut(&mut self.key).retain(|_, name| **name != *ground);
        let key = self.key.clone();
        let is_gone = |letter: &char| *letter != NO_GROUND && !key.contains_key(letter);
        for y in (0..self.rows.len()).rev() {
            if self.rows.get(y).is_some_and(|row| row.iter().any(is_gone)) {
                self.edit_row(y, |row| {
                    for letter in row.iter_mut().filter(|letter| is_gone(letter)) {
                        *letter = NO_GROUND;
                    }
                });
            }
        }
    }

    /// A ground's letter. A new one is taken from its name if it can be.
    fn letter_for(&mut self, ground: &Text) -> char {
        if let Some((&letter, _)) = self.key.iter().find(|(_, name)| *name == ground) {
            return letter;
        }
        let usual = (**ground == *"water").then_some('~');
        let others = ground.chars().chain('a'..='z').chain('0'..=char::MAX);
        let mut letters = usual
            .into_iter()
            .chain(others.filter(|letter| letter.is_alphanumeric()));
        let letter = letters
            .find(|letter| !self.key.contains_key(letter))
            .expect("there are more letters than grounds");
        Arc::make_mut(&mut self.key).insert(letter, ground.clone());
        letter
    }
}

impl Layer for GroundLayer {
    fn bounds(&self) -> Area {
        Area::around(self.cells().map(|(cell, _)| cell))
    }

    fn fits(&self, size: Size) -> bool {
        self.rows.len() <= size.height as usize
            && self.rows.iter().all(|row| row.len() <= size.width as usize)
    }

    fn clear(&mut self, region: &Region) {
        self.cover(region, None);
    }

    fn reframe(&mut self, area: Area) {
        let old = std::mem::take(&mut self.rows);
        for (row, y) in old.iter().zip(0..) {
            if area.rows().contains(&y) {
                let letter = |x: i32| *row.get(x as usize).unwrap_or(&NO_GROUND);
                self.edit_row((y - area.top) as usize, |new| {
                    new.extend(area.columns().map(letter))
                });
            }
        }
    }

    fn copy_from(&mut self, source: &Self, mapping: Mapping, landing: &Region) {
        self.clear(landing);
        for (cell, name) in source.cells() {
            if landing.contains(mapping.cell(cell)) {
                self.set(mapping.cell(cell), Some(name));
            }
        }
    }
}

/// A layer as a file holds it, before the size of its map is known.
#[derive(Default, Deserialize, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroundRows {
    #[serde(default, deserialize_with = "unique_map")]
    key: BTreeMap<String, Text>,
    #[serde(default, deserialize_with = "limits::rows")]
    rows: Vec<String>,
}

impl GroundLayer {
    pub(super) fn to_rows(&self, size: Size) -> GroundRows {
        let key = self.key.iter();
        GroundRows {
            key: key
                .map(|(letter, name)| (letter.to_string(), name.clone()))
                .collect(),
            rows: self.spelt_rows(size).collect(),
        }
    }
}

impl GroundRows {
    pub fn into_layer(self, size: Size) -> Result<GroundLayer, String> {
        limits::check_count(
            "letters in the ground's key",
            self.key.len(),
            limits::MAX_DEFINITIONS,
        )?;
        let mut key = BTreeMap::new();
        for (text, name) in self.key {
            match text.parse::<char>() {
                Ok(letter) if letter != NO_GROUND => key.insert(letter, name),
                _ => {
                    return Err(format!(
                        "each key of the ground is one letter other than _, and this is {}",
                        quoted(&text)
                    ));
                }
            };
        }
        if !self.rows.is_empty() && self.rows.len() != size.height as usize {
            return Err(format!(
                "there are {} rows of ground, but the paint is {size}",
                self.rows.len()
            ));
        }
        let mut layer = GroundLayer::default();
        for (y, row) in self.rows.iter().enumerate() {
            let width = row.chars().count();
            if width != size.width as usize {
                return Err(format!(
                    "ground row {y} has {width} cells, but the paint is {size}"
                ));
            }
            for (x, letter) in row.chars().enumerate() {
                if letter != NO_GROUND && !key.contains_key(&letter) {
                    return Err(format!(
                        "{letter:?} at ({x}, {y}) is not in the ground's key; _ is no ground"
                    ));
                }
            }
            let painted = row.trim_end_matches(NO_GROUND);
            if !painted.is_empty() {
                layer.edit_row(y, |letters| letters.extend(painted.chars()));
            }
        }
        layer.key = Arc::new(key);
        Ok(layer)
    }
}
