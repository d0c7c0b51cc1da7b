//! How a level's text spells properties.

use std::fmt::{self, Display, Formatter};

use super::prop::{Prop, Props, Reference};
use crate::level::syntax::{list, map};
use crate::store::quoted;

/// `{"gold": 12, "note": "heavy"}`
pub fn props(props: &Props) -> impl Display {
    map(props)
}

impl Display for Prop {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Prop::Text(text) => quoted(text).fmt(f),
            Prop::Bool(holds) => write!(f, "{holds}"),
            Prop::Int(number) => write!(f, "{number}"),
            // This way it always has a point or an exponent, by which it is known from a whole number.
            Prop::Float(number) => write!(f, "{number:?}"),
            Prop::Colour(colour) => write!(f, "(colour: \"{colour}\")"),
            Prop::File(path) => write!(f, "(file: {})", quoted(path)),
            Prop::Enum { of, value } => write!(f, "(enum: {}, value: {value})", quoted(of)),
            Prop::Class { of, members } => {
                write!(f, "(class: {}, members: {})", quoted(of), props(members))
            }
            Prop::List(items) => list(items).fmt(f),
            Prop::Point(point) => write!(f, "(point: {point})"),
            Prop::Reference(reference) => reference.fmt(f),
        }
    }
}

impl Display for Reference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Reference::Unset => f.write_str("None"),
            Reference::Marker(id) => write!(f, "(marker: {})", quoted(id)),
            Reference::Door(name) => write!(f, "(door: {})", quoted(name)),
            Reference::DoorAt(point) => write!(f, "(door_at: {point})"),
            Reference::Room(id) => write!(f, "(room: {})", quoted(id)),
            Reference::OwnRoom => f.write_str("(room: \"\")"),
        }
    }
}
