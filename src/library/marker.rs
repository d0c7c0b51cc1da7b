//! The markers of a layout, and their fields.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hedgerow_core::{layout, level};
use serde::{Deserialize, Serialize};

use super::value::{TypedProps, texts, typed};
use super::{Figure, Target, Value};
use crate::Cell;

/// A marker on a cell of a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMarker {
    inner: layout::PlacedMarker,
    kind: MarkerKind,
    typed_props: TypedProps,
}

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
    /// Opens any one small lock, and is then used up.
    SmallKey,
}

/// What one marker has in a field. It displays as the text of a prop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FieldValue<'a> {
    /// The value of an `Int` field.
    Int(i64),
    /// The value of a `Float` field. It is finite.
    Float(f64),
    /// The value of a `Bool` field.
    Bool(bool),
    /// The value of a `Text` or a `Choice` field.
    Text(&'a str),
    /// What a `Reference` field leads to, unless nothing was chosen or the seed does not have it.
    Reference(Option<Target>),
}

impl PlacedMarker {
    pub(super) fn of(marker: &layout::PlacedMarker, targets: &layout::Targets) -> Self {
        let kind = match marker.kind() {
            level::MarkerKind::Start => MarkerKind::Start,
            level::MarkerKind::Exit => MarkerKind::Exit,
            level::MarkerKind::Key(name) => MarkerKind::Key(name.clone()),
            level::MarkerKind::Rat => MarkerKind::Rat,
            // A table has given a marker of some other kind before anything is placed.
            level::MarkerKind::Custom(name) | level::MarkerKind::Table(name) => {
                MarkerKind::Custom(name.clone())
            }
            level::MarkerKind::SmallKey => MarkerKind::SmallKey,
        };
        Self {
            inner: marker.clone(),
            typed_props: typed(&marker.listed.props, targets, marker),
            kind,
        }
    }

    /// The cell that it is on. A larger marker runs right and down from it.
    pub fn cell(&self) -> Cell {
        self.inner.cell
    }

    /// What it stands for.
    pub fn kind(&self) -> &MarkerKind {
        &self.kind
    }

    /// Whether its cells are obstacles.
    pub fn is_solid(&self) -> bool {
        self.inner.is_solid()
    }

    /// Its width and height in cells.
    pub fn size(&self) -> (i32, i32) {
        self.inner.size()
    }

    /// The place in [`Layout::rooms`](crate::Layout::rooms) of the room that it belongs to.
    pub fn room(&self) -> Option<usize> {
        self.inner.room()
    }

    /// Every field of its marker type with its value or its default, sorted by name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, FieldValue<'_>)> {
        self.inner
            .fields()
            .map(|(name, value)| (name, FieldValue::of(value, self.typed_props.get(name))))
    }

    /// The properties that are plain text, as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&str, &str)> {
        texts(self.inner.listed.props.iter())
    }

    /// The properties of all other types, by name.
    pub fn typed_props(&self) -> &BTreeMap<String, Value> {
        &self.typed_props
    }

    /// Its own name, which other markers may have too.
    pub fn name(&self) -> Option<&str> {
        self.inner.listed.name.as_deref()
    }

    /// The name of the key that it is, besides whatever its kind makes it: a lever, a boss or a chest may open a lock.
    pub fn opens(&self) -> Option<&str> {
        self.inner.listed.opens.as_deref()
    }

    /// Its exact shape, if it is a path, a zone or an artist's object.
    pub fn figure(&self) -> Option<Figure<'_>> {
        Some(Figure {
            inner: self.inner.listed.figure.as_deref()?,
            origin: self.inner.cell.into(),
        })
    }
}

impl<'a> FieldValue<'a> {
    /// `typed` is the property that sets the field, with its reference followed.
    fn of(value: level::FieldValue<'a>, typed: Option<&Value>) -> Self {
        match value {
            level::FieldValue::Int(number) => Self::Int(number),
            level::FieldValue::Float(number) => Self::Float(number),
            level::FieldValue::Bool(holds) => Self::Bool(holds),
            level::FieldValue::Text(text) => Self::Text(text),
            level::FieldValue::Reference(_) => match typed {
                Some(&Value::Reference(target)) => Self::Reference(target),
                _ => Self::Reference(None),
            },
        }
    }
}

impl fmt::Display for FieldValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Bool(holds) => holds.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Reference(Some(Target::Marker(place))) => write!(f, "marker {place}"),
            Self::Reference(Some(Target::Door(place))) => write!(f, "door {place}"),
            Self::Reference(Some(Target::Room(place))) => write!(f, "room {place}"),
            Self::Reference(None) => Ok(()),
        }
    }
}
