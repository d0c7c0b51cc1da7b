//! The types and the values of an entity's or a level's fields. They borrow their text, since one marker may have millions
//! of props.
//!
//! A value that LDtk has no type for is text of several lines, which holds it as the `json` export would.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::write::names::is_identifier;
use hedgerow_art::export::engine::Value;
use hedgerow_art::export::streamed::Streamed;
use hedgerow_core::grid::{Cell, Point};
use hedgerow_core::level::Rgba;

/// The type of one value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ItemType<'a> {
    Bool,
    Int,
    Float,
    Text,
    Colour,
    File,
    Point,
    Entity,
    /// An enum is known by its name.
    Enum(&'a str),
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldType<'a> {
    pub item: ItemType<'a>,
    pub is_array: bool,
}

impl<'a> ItemType<'a> {
    pub const fn one(self) -> FieldType<'a> {
        FieldType {
            item: self,
            is_array: false,
        }
    }

    pub const fn array(self) -> FieldType<'a> {
        FieldType {
            item: self,
            is_array: true,
        }
    }

    /// LDtk's integers have 32 bits, its points are whole cells, and its colours have no alpha.
    fn of(value: &Value<'a>, cell_px: i32) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Int(number) if i32::try_from(*number).is_ok() => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Text(_) => Self::Text,
            Value::File(_) => Self::File,
            Value::Object(_) => Self::Entity,
            Value::Colour(Rgba([.., u8::MAX])) => Self::Colour,
            Value::Point(point) if *point == middle_of(cell_of(*point, cell_px), cell_px) => {
                Self::Point
            }
            Value::Enum { of, value }
                if is_identifier(of)
                    && matches!(&**value, Value::Text(it) if is_identifier(it)) =>
            {
                Self::Enum(of)
            }
            Value::Int(_)
            | Value::Colour(_)
            | Value::Point(_)
            | Value::Enum { .. }
            | Value::Class { .. }
            | Value::Items(_)
            | Value::List(_) => Self::Json,
        }
    }
}

pub fn cell_of(pixel: Point, cell_px: i32) -> Cell {
    pixel.scaled(1.0 / f64::from(cell_px)).cell()
}

pub fn middle_of(cell: Cell, cell_px: i32) -> Point {
    (Point::from(cell) + Point::MIDDLE).scaled(cell_px.into())
}

impl<'a> FieldType<'a> {
    pub fn of(value: &Value<'a>, cell_px: i32) -> Self {
        let Value::Items(items) = value else {
            return match value {
                Value::List(_) => ItemType::Text.array(),
                _ => ItemType::of(value, cell_px).one(),
            };
        };
        let mut types = items.iter().map(|item| ItemType::of(item, cell_px));
        let first = types.next().unwrap_or(ItemType::Text);
        if first != ItemType::Json && types.all(|other| other == first) {
            first.array()
        } else {
            ItemType::Json.one()
        }
    }

    /// Its `__type`.
    pub fn name(self) -> Cow<'static, str> {
        let item: Cow<str> = match self.item {
            ItemType::Bool => "Bool".into(),
            ItemType::Int => "Int".into(),
            ItemType::Float => "Float".into(),
            ItemType::Text => "String".into(),
            ItemType::Colour => "Color".into(),
            ItemType::File => "FilePath".into(),
            ItemType::Point => "Point".into(),
            ItemType::Entity => "EntityRef".into(),
            ItemType::Json => "Multilines".into(),
            ItemType::Enum(name) => format!("LocalEnum.{name}").into(),
        };
        if self.is_array {
            format!("Array<{item}>").into()
        } else {
            item
        }
    }
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityRef {
    pub entity_iid: String,
    pub layer_iid: String,
    pub level_iid: String,
    pub world_iid: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum FieldValue<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Cow<'a, str>),
    Colour(String),
    Point { cx: i32, cy: i32 },
    Entity(Box<EntityRef>),
    Array(Vec<FieldValue<'a>>),
}

/// Turns values into those of fields.
#[derive(Clone, Copy)]
pub struct Speller<'s> {
    pub cell_px: i32,
    /// Gives the entity of the object with a number.
    pub entity_of: &'s dyn Fn(usize) -> Option<EntityRef>,
}

impl Speller<'_> {
    /// The type must be that of the value.
    pub fn field<'a>(self, value: &Value<'a>, kind: FieldType) -> FieldValue<'a> {
        if kind.item == ItemType::Json {
            return FieldValue::String(self.json(value).to_string().into());
        }
        match value {
            Value::Bool(holds) => FieldValue::Bool(*holds),
            Value::Int(number) => FieldValue::Int(*number),
            Value::Float(number) => FieldValue::Float(*number),
            Value::Text(text) => FieldValue::String(text.clone()),
            Value::File(path) => FieldValue::String((*path).into()),
            Value::Colour(colour) => FieldValue::Colour(colour.to_string().to_uppercase()),
            Value::Enum { value, .. } => self.field(value, kind),
            Value::Point(point) => {
                let Cell { x, y } = cell_of(*point, self.cell_px);
                FieldValue::Point { cx: x, cy: y }
            }
            Value::Object(number) => number
                .and_then(self.entity_of)
                .map_or(FieldValue::Null, |it| FieldValue::Entity(it.into())),
            Value::List(items) => {
                FieldValue::Array(items.iter().cloned().map(FieldValue::String).collect())
            }
            Value::Items(items) => {
                FieldValue::Array(items.iter().map(|item| self.field(item, kind)).collect())
            }
            Value::Class { .. } => self.field(value, ItemType::Json.one()),
        }
    }

    /// A point is in cells, and a reference has the `iid` of its entity.
    pub fn json(self, value: &Value) -> Json {
        match value {
            Value::Bool(holds) => json!(holds),
            Value::Int(number) => json!(number),
            Value::Float(number) => json!(number),
            Value::Text(text) => json!(text),
            Value::List(items) => json!(items),
            Value::Colour(colour) => json!({"colour": colour.to_string()}),
            Value::File(path) => json!({"file": path}),
            Value::Enum { of, value } => json!({"enum": of, "value": self.json(value)}),
            Value::Class { of, members } => {
                let members: Json = members
                    .iter()
                    .map(|(name, value)| (*name, self.json(value)))
                    .collect();
                json!({"class": of, "members": members})
            }
            Value::Items(items) => items.iter().map(|item| self.json(item)).collect(),
            Value::Point(point) => json!({"point": point.scaled(1.0 / f64::from(self.cell_px))}),
            Value::Object(number) => number
                .and_then(self.entity_of)
                .map_or(Json::Null, |it| json!({"marker": it.entity_iid})),
        }
    }
}

pub struct FieldInstance<'a> {
    pub identifier: &'a str,
    pub kind: FieldType<'a>,
    pub uid: usize,
    pub value: FieldValue<'a>,
}

/// One value as LDtk's editor keeps it.
struct EditorValue<'v, 'a>(&'v FieldValue<'a>);

impl Serialize for EditorValue<'_, '_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        fn with<S: Serializer>(to: S, id: &str, value: impl Serialize) -> Result<S::Ok, S::Error> {
            let mut json = to.serialize_struct("EditorValue", 2)?;
            json.serialize_field("id", id)?;
            json.serialize_field("params", &[value])?;
            json.end()
        }
        match self.0 {
            FieldValue::Null | FieldValue::Array(_) => to.serialize_none(),
            FieldValue::Bool(holds) => with(to, "V_Bool", holds),
            FieldValue::Int(number) => with(to, "V_Int", number),
            FieldValue::Float(number) => with(to, "V_Float", number),
            FieldValue::String(text) => with(to, "V_String", text),
            FieldValue::Colour(text) => with(
                to,
                "V_Int",
                u32::from_str_radix(&text[1..], 16).unwrap_or(0),
            ),
            FieldValue::Point { cx, cy } => with(to, "V_String", format!("{cx},{cy}")),
            FieldValue::Entity(entity) => with(to, "V_String", &entity.entity_iid),
        }
    }
}

/// Loaders read `__value`, and LDtk itself `realEditorValues`.
impl Serialize for FieldInstance<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let values = match &self.value {
            FieldValue::Null => &[],
            FieldValue::Array(items) => &items[..],
            one => std::slice::from_ref(one),
        };
        let mut field = to.serialize_struct("FieldInstance", 6)?;
        field.serialize_field("__identifier", self.identifier)?;
        field.serialize_field("__tile", &())?;
        field.serialize_field("__type", &self.kind.name())?;
        // LDtk gives these two types a default where nothing is set, and Bevy's loader refuses null for them.
        match (&self.value, self.kind.item) {
            (FieldValue::Null, ItemType::Bool) => field.serialize_field("__value", &false),
            (FieldValue::Null, ItemType::Colour) => field.serialize_field("__value", "#000000"),
            (value, _) => field.serialize_field("__value", value),
        }?;
        field.serialize_field("defUid", &self.uid)?;
        field.serialize_field(
            "realEditorValues",
            &Streamed(|| values.iter().map(EditorValue)),
        )?;
        field.end()
    }
}
