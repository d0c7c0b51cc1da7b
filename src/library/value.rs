//! The values of properties that are not plain text.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use hedgerow_core::layout::{self, Referrer, Targets};
use hedgerow_core::level::Prop;
use serde::Serialize;

/// The value of a property, with the type that the level, Tiled or LDtk gave it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text within a list, a class or an enum.
    Text(String),
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Float(f64),
    /// Red, green, blue and alpha.
    Colour([u8; 4]),
    /// A path, as it was written.
    File(String),
    /// One of an enum's values.
    Enum {
        /// The name of the enum.
        of: String,
        /// Text, or a whole number where Tiled stores the enum so.
        value: Box<Value>,
    },
    /// A value of one of Tiled's classes.
    Class {
        /// The name of the class.
        of: String,
        /// The members that were set.
        members: BTreeMap<String, Value>,
    },
    /// Several values in order.
    List(Vec<Value>),
    /// A place in cells from the top left of the map.
    Point(f64, f64),
    /// What it refers to, unless nothing was chosen or the seed does not have it.
    Reference(Option<Target>),
}

/// What a reference leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A place in [`Layout::markers`](crate::Layout::markers).
    Marker(usize),
    /// A place in [`Layout::doors`](crate::Layout::doors).
    Door(usize),
    /// A place in [`Layout::rooms`](crate::Layout::rooms).
    Room(usize),
}

impl Value {
    fn of(prop: &Prop, targets: &Targets, from: Referrer) -> Self {
        let of = |inner| Self::of(inner, targets, from);
        match prop {
            Prop::Text(text) => Self::Text(text.clone()),
            Prop::Bool(holds) => Self::Bool(*holds),
            Prop::Int(number) => Self::Int(*number),
            Prop::Float(number) => Self::Float(*number),
            Prop::Colour(colour) => Self::Colour(colour.0),
            Prop::File(path) => Self::File(path.to_string()),
            Prop::Enum { of: name, value } => Self::Enum {
                of: name.to_string(),
                value: Box::new(of(value)),
            },
            Prop::Class { of: name, members } => Self::Class {
                of: name.to_string(),
                members: members
                    .iter()
                    .map(|(name, value)| (name.clone(), of(value)))
                    .collect(),
            },
            Prop::List(items) => Self::List(items.iter().map(of).collect()),
            Prop::Point(point) => {
                let on_map = *point + from.origin.into();
                Self::Point(on_map.x, on_map.y)
            }
            Prop::Reference(reference) => {
                Self::Reference(targets.find(reference, from).map(|target| match target {
                    layout::Target::Marker(place) => Target::Marker(place),
                    layout::Target::Door(place) => Target::Door(place),
                    layout::Target::Room(place) => Target::Room(place),
                }))
            }
        }
    }
}

/// An owner's properties that are not plain text, by name.
pub type TypedProps = BTreeMap<String, Value>;

pub fn typed<'a, K: AsRef<str>>(
    props: impl IntoIterator<Item = (K, &'a Prop)>,
    targets: &Targets,
    owner: impl Into<Referrer>,
) -> TypedProps {
    let from = owner.into();
    let props = props
        .into_iter()
        .filter(|(_, prop)| prop.as_text().is_none());
    props
        .map(|(name, prop)| (name.as_ref().to_owned(), Value::of(prop, targets, from)))
        .collect()
}

/// The properties that are plain text, as names and values.
pub fn texts<'a, K: AsRef<str> + ?Sized + 'a, I: Iterator<Item = (&'a K, &'a Prop)> + Clone>(
    props: I,
) -> impl Iterator<Item = (&'a str, &'a str)> + Clone + use<'a, K, I> {
    props.filter_map(|(name, prop)| Some((name.as_ref(), prop.as_text()?)))
}

/// The typed properties of all the rooms of a layout, which are made when those of one are first wanted.
#[derive(Clone, Default)]
pub struct RoomProps(OnceLock<Vec<TypedProps>>);

impl RoomProps {
    pub fn of(&self, room: layout::PlacedRoom) -> &TypedProps {
        let all = self.0.get_or_init(|| {
            let targets = Targets::of(room.layout());
            let rooms = room.layout().rooms();
            rooms
                .map(|room| typed(room.props(), &targets, room))
                .collect()
        });
        &all[room.index()]
    }
}
