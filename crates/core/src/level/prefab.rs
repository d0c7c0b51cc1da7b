//! A prefab is a room that someone painted, with the ground and markers in it.
//!
//! Its paint may leave cells to chance. Once those are decided for one room, it is a [`Blueprint`](super::Blueprint).

use std::fmt;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::ground_layer::GroundRows;
use super::index::list_index;
use super::limits::{Budget, MAX_DEFINITIONS, items_with_parts};
use super::marker::read_markers;
use super::syntax::{Fields, quoted_list};
use super::{LayerList, List, Marker, Part, Text, limits, values};
use crate::chance::Key;
use crate::grid::{Cell, Size};
use crate::store::bounded::each_item;
use crate::store::{quoted, whole};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "PrefabFile")]
pub struct Prefab {
    pub id: Text,
    pub tags: Vec<Text>,
    pub weight: u32,
    /// Whether a seed may turn and mirror it.
    pub turns: bool,
    /// Whether it comes at most once in a level.
    pub once: bool,
    pub paint: PrefabPaint,
    /// What lies on the paint.
    pub layers: LayerList,
    /// Their cells are counted from the top left of the paint.
    pub markers: List<Marker>,
}

#[derive(Deserialize)]
#[serde(rename = "Prefab", deny_unknown_fields)]
struct PrefabFile {
    id: Text,
    #[serde(default, deserialize_with = "limits::texts")]
    tags: Vec<Text>,
    #[serde(default = "values::one", deserialize_with = "whole")]
    weight: u32,
    #[serde(default = "values::yes")]
    turns: bool,
    #[serde(default)]
    once: bool,
    paint: PrefabPaint,
    #[serde(default)]
    ground: GroundRows,
    #[serde(default, deserialize_with = "read_markers")]
    markers: List<Marker>,
}

impl TryFrom<PrefabFile> for Prefab {
    type Error = String;

    fn try_from(file: PrefabFile) -> Result<Self, String> {
        let ground = file.ground.into_layer(file.paint.size());
        let ground = ground.map_err(|cause| format!("prefab {}: {cause}", quoted(&file.id)))?;
        Ok(Self {
            layers: LayerList::of_ground(ground),
            id: file.id,
            tags: file.tags,
            weight: file.weight,
            turns: file.turns,
            once: file.once,
            paint: file.paint,
            markers: file.markers,
        })
    }
}

impl Prefab {
    pub fn new(id: Text, paint: PrefabPaint) -> Self {
        Self {
            id,
            tags: Vec::new(),
            weight: 1,
            turns: true,
            once: false,
            paint,
            layers: LayerList::default(),
            markers: List::default(),
        }
    }

    /// Its id, and then its tags: all that a room may ask for it by.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.id).chain(&self.tags)
    }
}

impl fmt::Display for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", quoted(&self.id))?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(self.weight != 1, "weight", self.weight)?;
        fields.add_if(!self.turns, "turns", false)?;
        fields.add_if(self.once, "once", true)?;
        fields.add_lines("paint", self.paint.rows().map(quoted))?;
        for (name, layer) in self.layers.written(self.paint.size(), Fields::DEPTH) {
            fields.add(name, layer)?;
        }
        if !self.markers.is_empty() {
            fields.add_lines("markers", self.markers.iter())?;
        }
        fields.end()
    }
}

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

    /// Decides each `?` and each digit by a key. The parts are in row order.
    pub(super) fn decide(&self, key: Key) -> Vec<Part> {
        let toss = |key: Key| match key.below(2) {
            0 => Part::Floor,
            _ => Part::Wall,
        };
        let decide = |(cell, painted)| match painted {
            PrefabCell::Nothing => Part::Nothing,
            PrefabCell::Floor => Part::Floor,
            PrefabCell::Wall => Part::Wall,
            PrefabCell::Socket => Part::Socket,
            PrefabCell::Either => toss(key.with(0).at(cell, (0, 0))),
            PrefabCell::Group(digit) => toss(key.with(digit.into())),
        };
        self.size
            .area()
            .cells()
            .zip(self.cells())
            .map(decide)
            .collect()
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

pub fn read_prefabs<'de, D: Deserializer<'de>>(from: D) -> Result<List<Prefab>, D::Error> {
    items_with_parts(
        from,
        MAX_DEFINITIONS,
        Budget::PREFAB_PARTS,
        |prefab: &Prefab| {
            let props: usize = prefab.markers.iter().map(|marker| marker.props.len()).sum();
            prefab.tags.len()
                + prefab.layers.ground().names().count()
                + prefab.markers.len()
                + props
        },
    )
}

list_index! {
    /// A prefab's place in a [`Kit`](super::Kit), where the level's own come first.
    PrefabIndex of Prefab
}
