//! A marker type describes the `Custom` markers of its name: their size, their look and their fields.
//!
//! A field says how the prop of its name is read, and what stands in for a missing one.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::limits::{Budget, MAX_DEFINITIONS, items_with_parts};
use super::syntax::{Fields, colour, map, quoted_list};
use super::{Colour, List, Prop, Props, Reference, Text, limits};
use crate::grid::Size;
use crate::store::{quoted, read_optional_path, unique_map, whole};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkerType {
    pub name: Text,
    /// Whether its cells are obstacles.
    #[serde(default)]
    pub solid: bool,
    #[serde(default = "one_cell", deserialize_with = "size")]
    pub size: Size,
    /// A path from the level's folder.
    #[serde(default, deserialize_with = "read_optional_path")]
    pub picture: Option<Text>,
    /// The part of the picture to draw, in pixels: x, y, width and height.
    #[serde(default, deserialize_with = "whole")]
    pub crop: Option<(u32, u32, u32, u32)>,
    /// A radius in cells, or 0 for no light.
    #[serde(default, deserialize_with = "whole")]
    pub light: u32,
    #[serde(default, deserialize_with = "whole")]
    pub colour: Option<Colour>,
    #[serde(default, deserialize_with = "unique_map")]
    pub fields: BTreeMap<String, Field>,
}

fn one_cell() -> Size {
    Size::new(1, 1)
}

fn size<'de, D: Deserializer<'de>>(from: D) -> Result<Size, D::Error> {
    let (width, height): (i32, i32) = whole(from)?;
    MarkerType::checked_size(width, height).map_err(D::Error::custom)
}

impl MarkerType {
    pub const MAX_SIDE: i32 = 256;

    pub fn new(name: Text) -> Self {
        Self {
            name,
            solid: false,
            size: one_cell(),
            picture: None,
            crop: None,
            light: 0,
            colour: None,
            fields: BTreeMap::new(),
        }
    }

    pub(super) fn checked_size(width: i32, height: i32) -> Result<Size, String> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(format!(
                "a marker's sides run from 1 to {}, and this is {width}×{height}",
                Self::MAX_SIDE
            ));
        }
        Ok(Size::new(width, height))
    }

    /// Every field of a marker with these props, by name. A prop that does not fit counts as missing.
    pub fn values<'a>(
        &'a self,
        props: &'a Props,
    ) -> impl Iterator<Item = (&'a str, FieldValue<'a>)> {
        self.fields.iter().map(|(name, field)| {
            let given = props.get(name).and_then(|prop| field.read(prop));
            (name.as_str(), given.unwrap_or(field.default_value()))
        })
    }

    /// Refuses a prop that does not fit its field.
    pub fn check_props(&self, props: &Props) -> Result<(), String> {
        for (name, prop) in props {
            if let Some(field) = self.fields.get(name)
                && field.read(prop).is_none()
            {
                return Err(format!(
                    "the property {} of a {} is {}, and this is {}",
                    quoted(name),
                    quoted(&self.name),
                    field.wanted(),
                    prop
                ));
            }
        }
        Ok(())
    }
}

impl fmt::Display for MarkerType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Size { width, height } = self.size;
        let mut fields = Fields::begin(f, "name", quoted(&self.name))?;
        fields.add_if(self.solid, "solid", true)?;
        fields.add_if(
            self.size != one_cell(),
            "size",
            format_args!("({width}, {height})"),
        )?;
        fields.add_some("picture", self.picture.as_deref().map(quoted))?;
        if let Some((x, y, width, height)) = self.crop {
            fields.add("crop", format_args!("({x}, {y}, {width}, {height})"))?;
        }
        fields.add_if(self.light > 0, "light", self.light)?;
        fields.add_some("colour", self.colour.map(colour))?;
        fields.add_if(!self.fields.is_empty(), "fields", map(&self.fields))?;
        fields.end()
    }
}

/// A field's type, with its default. That of a choice is its first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Int(#[serde(deserialize_with = "whole")] i64),
    Float(f64),
    Bool(bool),
    Text(Text),
    Choice(#[serde(deserialize_with = "limits::texts")] Vec<Text>),
    /// Refers to a marker, a door or a room, and by default to nothing.
    Reference,
}

/// What one marker has in a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldValue<'a> {
    /// Of an `Int` field.
    Int(i64),
    /// Of a `Float` field. It is finite.
    Float(f64),
    /// Of a `Bool` field.
    Bool(bool),
    /// Of a `Text` or a `Choice` field.
    Text(&'a str),
    Reference(&'a Reference),
}

impl From<FieldValue<'_>> for Prop {
    fn from(value: FieldValue) -> Self {
        match value {
            FieldValue::Int(number) => Prop::Int(number),
            FieldValue::Float(number) => Prop::Float(number),
            FieldValue::Bool(holds) => Prop::Bool(holds),
            FieldValue::Text(text) => text.into(),
            FieldValue::Reference(reference) => reference.clone().into(),
        }
    }
}

impl Field {
    pub fn default_value(&self) -> FieldValue<'_> {
        match self {
            Field::Int(value) => FieldValue::Int(*value),
            Field::Float(value) => FieldValue::Float(*value),
            Field::Bool(value) => FieldValue::Bool(*value),
            Field::Text(text) => FieldValue::Text(text),
            Field::Choice(choices) => FieldValue::Text(choices.first().map_or("", |first| first)),
            Field::Reference => FieldValue::Reference(&Reference::Unset),
        }
    }

    /// The value of a prop, if it fits. Text fits if it spells a value of the field's type.
    pub fn read<'a>(&self, prop: &'a Prop) -> Option<FieldValue<'a>> {
        match (self, prop) {
            (_, Prop::Text(text)) => self.read_text(text),
            (_, Prop::Enum { value, .. }) => self.read(value),
            (Field::Int(_), &Prop::Int(number)) => Some(FieldValue::Int(number)),
            (Field::Float(_), &Prop::Int(number)) => Some(FieldValue::Float(number as f64)),
            (Field::Float(_), &Prop::Float(number)) => Some(FieldValue::Float(number)),
            (Field::Bool(_), &Prop::Bool(holds)) => Some(FieldValue::Bool(holds)),
            (Field::Text(_), Prop::File(path)) => Some(FieldValue::Text(path)),
            (Field::Reference, Prop::Reference(reference)) => {
                Some(FieldValue::Reference(reference))
            }
            _ => None,
        }
    }

    fn read_text<'a>(&self, text: &'a str) -> Option<FieldValue<'a>> {
        match self {
            Field::Int(_) => text.parse().ok().map(FieldValue::Int),
            Field::Float(_) => {
                let value: f64 = text.parse().ok()?;
                value.is_finite().then_some(FieldValue::Float(value))
            }
            Field::Bool(_) => text.parse().ok().map(FieldValue::Bool),
            Field::Text(_) => Some(FieldValue::Text(text)),
            Field::Choice(choices) => {
                let is_choice = choices.iter().any(|choice| **choice == *text);
                is_choice.then_some(FieldValue::Text(text))
            }
            Field::Reference => None,
        }
    }

    /// What fits, for a sentence.
    pub fn wanted(&self) -> String {
        match self {
            Field::Int(_) => "a whole number".to_owned(),
            Field::Float(_) => "a number".to_owned(),
            Field::Bool(_) => "true or false".to_owned(),
            Field::Text(_) => "text".to_owned(),
            Field::Choice(choices) => format!("one of {}", quoted_list(choices)),
            Field::Reference => "a reference to a marker, a door or a room".to_owned(),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Field::Int(value) => write!(f, "Int({value})"),
            Field::Float(value) => write!(f, "Float({value:?})"),
            Field::Bool(value) => write!(f, "Bool({value})"),
            Field::Text(text) => write!(f, "Text({})", quoted(text)),
            Field::Choice(choices) => write!(f, "Choice({})", quoted_list(choices)),
            Field::Reference => f.write_str("Reference"),
        }
    }
}

pub fn read_marker_types<'de, D: Deserializer<'de>>(from: D) -> Result<List<MarkerType>, D::Error> {
    let parts = |field: &Field| match field {
        Field::Choice(choices) => 1 + choices.len(),
        _ => 1,
    };
    items_with_parts(
        from,
        MAX_DEFINITIONS,
        Budget::TYPE_PARTS,
        |marker_type: &MarkerType| marker_type.fields.values().map(parts).sum(),
    )
}
