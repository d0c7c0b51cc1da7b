use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::Text;
use crate::grid::Cell;
use crate::store::{quoted, unique_map};

/// What a marker stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[non_exhaustive]
pub enum MarkerKind {
    /// Where the player begins.
    Start,
    /// Where the player wins.
    Exit,
    /// Opens the locked doors that have this name.
    Key(Arc<str>),
    /// A creature that wanders about.
    Rat,
    /// Whatever the game makes of this name.
    Custom(Arc<str>),
}

impl MarkerKind {
    /// As exports write it.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            MarkerKind::Start => "start",
            MarkerKind::Exit => "exit",
            MarkerKind::Key(_) => "key",
            MarkerKind::Rat => "rat",
            MarkerKind::Custom(_) => "custom",
        }
    }

    pub(crate) fn name(&self) -> Option<&Text> {
        if let MarkerKind::Key(name) | MarkerKind::Custom(name) = self {
            Some(name)
        } else {
            None
        }
    }

    /// Whether a level has at most one.
    pub(crate) fn is_single(&self) -> bool {
        matches!(self, MarkerKind::Start | MarkerKind::Exit)
    }

    /// One of each kind, with these names.
    pub(crate) fn all(key: Text, custom: Text) -> [MarkerKind; 5] {
        [
            MarkerKind::Start,
            MarkerKind::Exit,
            MarkerKind::Key(key),
            MarkerKind::Rat,
            MarkerKind::Custom(custom),
        ]
    }

    /// For a sentence: `key "brass"`.
    pub(crate) fn phrase(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            MarkerKind::Key(name) => write!(f, "key {}", quoted(name)),
            MarkerKind::Custom(name) => write!(f, "marker {}", quoted(name)),
            _ => f.write_str(self.word()),
        })
    }
}

pub type Props = BTreeMap<String, String>;

/// A marker as the designer listed it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub kind: MarkerKind,
    pub place: MarkerPlace,
    #[serde(default = "one")]
    pub count: u32,
    #[serde(default, deserialize_with = "unique_map")]
    pub props: Props,
}

fn one() -> u32 {
    1
}

impl Marker {
    pub fn new(kind: MarkerKind, place: MarkerPlace) -> Self {
        Self {
            kind,
            place,
            count: 1,
            props: Props::new(),
        }
    }

    pub fn at(kind: MarkerKind, cell: Cell) -> Self {
        Self::new(kind, cell.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum MarkerPlace {
    At(i32, i32),
    In(Text),
}

impl MarkerPlace {
    pub fn cell(&self) -> Option<Cell> {
        if let MarkerPlace::At(x, y) = *self {
            Some(Cell::new(x, y))
        } else {
            None
        }
    }

    pub fn room(&self) -> Option<&Text> {
        if let MarkerPlace::In(id) = self {
            Some(id)
        } else {
            None
        }
    }
}

impl From<Cell> for MarkerPlace {
    fn from(cell: Cell) -> Self {
        MarkerPlace::At(cell.x, cell.y)
    }
}
