//! What a property of an object or of a map can be, with its places in pixels and its references followed.

use std::borrow::Cow;

use hedgerow_core::grid::Point;
use hedgerow_core::level::Rgba;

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
}
