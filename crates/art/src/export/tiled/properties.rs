//! Values as Tiled's own types.
//!
//! Tiled has no integer of more than 32 bits and no point, and its loaders know no list. So our own lists are joined with
//! commas, and a designer's is spread over `targets[0]`, `targets[1]` and so on, as a point is over `aim.x` and `aim.y`.

use std::borrow::Cow;

use crate::export::engine::Value;

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// The name of its enum or its class.
    pub custom_type: Option<&'a str>,
    pub value: PropertyValue<'a>,
}

pub enum PropertyValue<'a> {
    Bool(bool),
    Int(i32),
    Float(f64),
    String(Cow<'a, str>),
    /// `#aarrggbb`
    Color(String),
    File(&'a str),
    /// The id of an object, or 0.
    Object(usize),
    Class(Vec<Property<'a>>),
}

impl PropertyValue<'_> {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "string",
            Self::Color(_) => "color",
            Self::File(_) => "file",
            Self::Object(_) => "object",
            Self::Class(_) => "class",
        }
    }
}

pub fn properties<'a>(all: Vec<(impl Into<Cow<'a, str>>, Value<'a>)>) -> Vec<Property<'a>> {
    let mut list = Vec::with_capacity(all.len());
    for (name, value) in all {
        add(&mut list, name.into(), None, value);
    }
    list
}

fn add<'a>(
    list: &mut Vec<Property<'a>>,
    name: Cow<'a, str>,
    mut custom_type: Option<&'a str>,
    value: Value<'a>,
) {
    let value = match value {
        Value::Bool(holds) => PropertyValue::Bool(holds),
        Value::Int(number) => match i32::try_from(number) {
            Ok(number) => PropertyValue::Int(number),
            Err(_) => PropertyValue::String(number.to_string().into()),
        },
        Value::Float(number) => PropertyValue::Float(number),
        Value::Text(text) => PropertyValue::String(text),
        Value::List(items) => PropertyValue::String(items.join(",").into()),
        Value::Colour(colour) => PropertyValue::Color(colour.to_alpha_first()),
        Value::File(path) => PropertyValue::File(path),
        Value::Object(number) => PropertyValue::Object(number.map_or(0, |number| number + 1)),
        Value::Class { of, members } => {
            custom_type = Some(of).filter(|of| !of.is_empty());
            PropertyValue::Class(properties(members))
        }
        Value::Enum { of, value } => return add(list, name, Some(of), *value),
        Value::Point(point) => {
            add(
                list,
                format!("{name}.x").into(),
                None,
                Value::Float(point.x),
            );
            return add(
                list,
                format!("{name}.y").into(),
                None,
                Value::Float(point.y),
            );
        }
        Value::Items(items) if items.is_empty() => {
            return add(list, format!("{name}[]").into(), None, Value::text(""));
        }
        Value::Items(items) => {
            for (place, item) in items.into_iter().enumerate() {
                add(list, format!("{name}[{place}]").into(), None, item);
            }
            return;
        }
    };
    list.push(Property {
        name,
        custom_type,
        value,
    });
}
