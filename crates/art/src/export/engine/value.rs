//! What a property of an object or of a map can be, with its places in pixels and its references followed.

use std::borrow::Cow;

use hedgerow_core::grid::Point;
use hedgerow_core::level::{Prop, Rgba};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Cow<'a, str>),
    /// One of our own lists of words.
    List(Vec<Cow<'a, str>>),
    Colour(Rgba),
    File(&'a str),
    Enum {
        of: &'a str,
        value: Box<Value<'a>>,
    },
    Class {
        of: &'a str,
        members: Vec<(&'a str, Value<'a>)>,
    },
    /// A designer's list.
    Items(Vec<Value<'a>>),
    /// In pixels from the top left of the map.
    Point(Point),
    /// The number of an object, counted from 0 through all of the map's layers of objects.
    Object(Option<usize>),
}

impl<'a> Value<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    /// `placed` gives the value of a point or a reference, which depends on its owner.
    pub fn of(prop: &'a Prop, placed: &dyn Fn(&Prop) -> Self) -> Self {
        let inner = |prop: &'a Prop| Self::of(prop, placed);
        match prop {
            Prop::Text(text) => Self::text(text),
            Prop::Bool(holds) => Self::Bool(*holds),
            Prop::Int(number) => Self::Int(*number),
            Prop::Float(number) => Self::Float(*number),
            Prop::Colour(colour) => Self::Colour(*colour),
            Prop::File(path) => Self::File(path),
            Prop::Enum { of, value } => Self::Enum {
                of,
                value: Box::new(inner(value)),
            },
            Prop::Class { of, members } => Self::Class {
                of,
                members: Vec::from_iter(members.iter().map(|(name, it)| (&**name, inner(it)))),
            },
            Prop::List(items) => Self::Items(items.iter().map(inner).collect()),
            Prop::Point(_) | Prop::Reference(_) => placed(prop),
        }
    }
}
