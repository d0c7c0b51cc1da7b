//! The values of an entity's or a level's fields. They borrow their text, since one marker may have millions of props.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use hedgerow_art::export::engine::Value;
use hedgerow_art::export::streamed::Streamed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldType {
    Bool,
    Int,
    Float,
    Text,
    Texts,
}

impl FieldType {
    pub fn name(self) -> &'static str {
        match self {
            FieldType::Texts => "Array<String>",
            _ => self.item_name(),
        }
    }

    /// The type of one of its values.
    pub fn item_name(self) -> &'static str {
        match self {
            FieldType::Bool => "Bool",
            FieldType::Int => "Int",
            FieldType::Float => "Float",
            FieldType::Text | FieldType::Texts => "String",
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum FieldValue<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Cow<'a, str>),
    Strings(Vec<Cow<'a, str>>),
}

impl<'a> From<Value<'a>> for FieldValue<'a> {
    fn from(value: Value<'a>) -> Self {
        match value {
            Value::Bool(holds) => FieldValue::Bool(holds),
            Value::Int(number) => FieldValue::Int(number),
            Value::Float(number) => FieldValue::Float(number),
            Value::Text(text) => FieldValue::String(text),
            Value::List(items) => FieldValue::Strings(items),
        }
    }
}

pub struct FieldInstance<'a> {
    pub identifier: &'a str,
    pub kind: FieldType,
    pub uid: usize,
    pub value: FieldValue<'a>,
}

/// One value as LDtk's editor keeps it.
#[derive(Serialize)]
struct EditorValue<T> {
    id: &'static str,
    params: [T; 1],
}

fn editor_value<T>(id: &'static str, value: T) -> EditorValue<T> {
    EditorValue {
        id,
        params: [value],
    }
}

/// Loaders read `__value`, and LDtk itself `realEditorValues`.
impl Serialize for FieldInstance<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        const EDITOR: &str = "realEditorValues";
        let mut field = to.serialize_struct("FieldInstance", 6)?;
        field.serialize_field("__identifier", self.identifier)?;
        field.serialize_field("__tile", &())?;
        field.serialize_field("__type", self.kind.name())?;
        field.serialize_field("__value", &self.value)?;
        field.serialize_field("defUid", &self.uid)?;
        match &self.value {
            FieldValue::Null => field.serialize_field(EDITOR, &[(); 0]),
            FieldValue::Bool(value) => {
                field.serialize_field(EDITOR, &[editor_value("V_Bool", value)])
            }
            FieldValue::Int(value) => {
                field.serialize_field(EDITOR, &[editor_value("V_Int", value)])
            }
            FieldValue::Float(value) => {
                field.serialize_field(EDITOR, &[editor_value("V_Float", value)])
            }
            FieldValue::String(text) => {
                field.serialize_field(EDITOR, &[editor_value("V_String", text)])
            }
            FieldValue::Strings(texts) => {
                let values = || texts.iter().map(|text| editor_value("V_String", text));
                field.serialize_field(EDITOR, &Streamed(values))
            }
        }?;
        field.end()
    }
}
