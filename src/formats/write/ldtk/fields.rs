//! The values of an entity's or a level's fields. They borrow their text, since one marker may have millions of props.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::formats::write::streamed::Streamed;

#[derive(Serialize)]
#[serde(untagged)]
pub enum FieldValue<'a> {
    Null,
    Bool(bool),
    Int(u32),
    String(Cow<'a, str>),
    Strings(Vec<&'a str>),
}

impl<'a> FieldValue<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        match text {
            Some(text) => FieldValue::String(text.into()),
            None => FieldValue::Null,
        }
    }
}

pub struct FieldInstance<'a> {
    pub identifier: &'static str,
    pub kind: &'static str,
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
        field.serialize_field("__type", self.kind)?;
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
