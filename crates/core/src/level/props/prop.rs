//! The value of a property.

use std::collections::BTreeMap;

use super::colour::Rgba;
use crate::grid::Point;
use crate::level::values::Text;
use crate::store::quoted;

pub type Props = BTreeMap<String, Prop>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Prop {
    Text(String),
    Bool(bool),
    Int(i64),
    Float(f64),
    Colour(Rgba),
    /// A path, which stays as it was written.
    File(Text),
    /// A value of the enum that has the name `of`. It is text, or a whole number where Tiled stores it so.
    Enum {
        of: Text,
        value: Box<Prop>,
    },
    /// The members of a class. Tiled's JSON does not name the class of a member, and `of` is then empty.
    Class {
        of: Text,
        members: Box<Props>,
    },
    List(Vec<Prop>),
    Point(Point),
    Reference(Reference),
}

// Validation refuses a float that is not a number.
impl Eq for Prop {}

/// What a property refers to. A layout says what that is on its seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// Nothing has been chosen.
    Unset,
    /// The marker with this id.
    Marker(Text),
    /// The door with this name, or the door of the link with this name.
    Door(Text),
    /// The door that is nearest to a point of floor. So a prefab can refer to the door of one of its sockets.
    DoorAt(Point),
    /// The room with this id.
    Room(Text),
    /// The room that the property's owner is in.
    OwnRoom,
}

impl From<&str> for Prop {
    fn from(text: &str) -> Self {
        Prop::Text(text.to_owned())
    }
}

impl From<String> for Prop {
    fn from(text: String) -> Self {
        Prop::Text(text)
    }
}

impl From<Reference> for Prop {
    fn from(reference: Reference) -> Self {
        Prop::Reference(reference)
    }
}

impl Prop {
    /// How deep lists and classes may lie within each other.
    pub const MAX_DEPTH: usize = 16;

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Prop::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Visits this value, and then all that lie within it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Prop)) {
        visitor(self);
        match self {
            Prop::List(items) => items.iter().for_each(|item| item.visit(visitor)),
            Prop::Class { members, .. } => members.values().for_each(|it| it.visit(visitor)),
            _ => {}
        }
    }

    /// Lets all values within this one be changed, and then this one.
    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Prop)) {
        match self {
            Prop::List(items) => items.iter_mut().for_each(|item| item.visit_mut(visitor)),
            Prop::Class { members, .. } => {
                members.values_mut().for_each(|it| it.visit_mut(visitor));
            }
            _ => {}
        }
        visitor(self);
    }

    fn check(&self, depth: usize) -> Result<(), String> {
        if depth > Self::MAX_DEPTH {
            return Err(too_deep());
        }
        match self {
            Prop::Float(number) if !number.is_finite() => Err("it is not a number".to_owned()),
            Prop::Point(point) | Prop::Reference(Reference::DoorAt(point)) => point.check(),
            Prop::Enum { value, .. } if !matches!(**value, Prop::Text(_) | Prop::Int(_)) => {
                Err("an enum's value is text or a whole number".to_owned())
            }
            Prop::List(items) => items.iter().try_for_each(|item| item.check(depth + 1)),
            Prop::Class { members, .. } => members.values().try_for_each(|it| it.check(depth + 1)),
            _ => Ok(()),
        }
    }
}

pub fn too_deep() -> String {
    format!(
        "lists and classes lie deeper than the limit of {} levels",
        Prop::MAX_DEPTH
    )
}

pub fn check_props(props: &Props) -> Result<(), String> {
    props.iter().try_for_each(|(name, value)| {
        let checked = value.check(0);
        checked.map_err(|cause| format!("the property {}: {cause}", quoted(name)))
    })
}

/// How many values some properties hold, with those in lists and classes.
pub fn count_values(props: &Props) -> usize {
    let mut count = 0;
    for value in props.values() {
        value.visit(&mut |_| count += 1);
    }
    count
}

/// Each reference that has been chosen, with the name of the property that holds it.
pub fn references(props: &Props) -> Vec<(&str, &Reference)> {
    let mut found = Vec::new();
    for (name, value) in props {
        value.visit(&mut |value| match value {
            Prop::Reference(Reference::Unset) => {}
            Prop::Reference(reference) => found.push((name.as_str(), reference)),
            _ => {}
        });
    }
    found
}

pub fn edit_references(props: &mut Props, mut edit: impl FnMut(&mut Reference)) {
    for value in props.values_mut() {
        value.visit_mut(&mut |value| {
            if let Prop::Reference(reference) = value {
                edit(reference);
            }
        });
    }
}

pub fn has_points(props: &Props) -> bool {
    let mut found = false;
    for value in props.values() {
        value.visit(&mut |value| {
            found |= matches!(
                value,
                Prop::Point(_) | Prop::Reference(Reference::DoorAt(_))
            );
        });
    }
    found
}

pub fn move_points(props: &mut Props, moved: impl Fn(Point) -> Point) {
    for value in props.values_mut() {
        value.visit_mut(&mut |value| {
            if let Prop::Point(point) | Prop::Reference(Reference::DoorAt(point)) = value {
                *point = moved(*point);
            }
        });
    }
}
