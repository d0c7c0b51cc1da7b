//! Where a marker or a patch goes.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, EnumAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fields::NamedFields;
use super::{Any, Text};
use crate::grid::Cell;
use crate::store::{Whole, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MarkerPlace {
    At(i32, i32),
    /// In the room with this id.
    In(Text),
    /// Once for every room with this id or tag.
    Each(Text),
    /// Spread over such rooms, so that its count is for the whole level.
    Any(Box<Any>),
    /// In a prefab's own room.
    Inside,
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

    pub fn any(&self) -> Option<&Any> {
        if let MarkerPlace::Any(any) = self {
            Some(any)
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

impl From<Any> for MarkerPlace {
    fn from(any: Any) -> Self {
        MarkerPlace::Any(Box::new(any))
    }
}

impl fmt::Display for MarkerPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            MarkerPlace::At(x, y) => write!(f, "At({x}, {y})"),
            MarkerPlace::In(id) => write!(f, "In({})", quoted(id)),
            MarkerPlace::Each(name) => write!(f, "Each({})", quoted(name)),
            MarkerPlace::Any(any) => any.fmt(f),
            MarkerPlace::Inside => f.write_str("Inside"),
        }
    }
}

/// The word before a place's brackets.
#[derive(Deserialize)]
#[serde(variant_identifier)]
enum PlaceWord {
    At,
    In,
    Each,
    Any,
    Inside,
}

/// Serde would derive a reader that wants two pairs of brackets round the fields of `Any`.
impl<'de> Deserialize<'de> for MarkerPlace {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let words = &["At", "In", "Each", "Any", "Inside"];
        from.deserialize_enum("MarkerPlace", words, PlaceReader)
    }
}

struct PlaceReader;

impl<'de> Visitor<'de> for PlaceReader {
    type Value = MarkerPlace;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a place, such as At(3, 4) or In(\"den\")")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, place: A) -> Result<MarkerPlace, A::Error> {
        let (word, brackets) = place.variant()?;
        match word {
            PlaceWord::At => brackets.tuple_variant(2, self),
            PlaceWord::In => brackets.newtype_variant().map(MarkerPlace::In),
            PlaceWord::Each => brackets.newtype_variant().map(MarkerPlace::Each),
            PlaceWord::Any => brackets
                .struct_variant(&[], NamedFields(PhantomData))
                .map(MarkerPlace::Any),
            PlaceWord::Inside => brackets.unit_variant().map(|()| MarkerPlace::Inside),
        }
    }

    /// Reads the two numbers of `At`.
    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<MarkerPlace, A::Error> {
        match (numbers.next_element()?, numbers.next_element()?) {
            (Some(Whole(x)), Some(Whole(y))) => Ok(MarkerPlace::At(x, y)),
            _ => Err(de::Error::custom("At takes two numbers: At(x, y)")),
        }
    }
}
