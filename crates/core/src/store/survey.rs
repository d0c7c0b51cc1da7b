//! Parses a text without keeping its content, to learn which fields it has at the top.
//!
//! That tells one tool's JSON from another's, and explains a file that is not of the shape that was expected.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::bounded::{MAX_ITEMS, MAX_NESTING, check_room, too_deep};
use super::notation::check_version;
use super::{Error, ErrorKind, Notation};

/// Fields past these are not noted.
const MAX_FIELDS: usize = 1000;

/// What was seen of a text, up to its end or its first fault.
#[derive(Default)]
pub struct TextSurvey {
    fields: Vec<String>,
    format: Option<u64>,
    /// Bad syntax, deep nesting, or a field with more than [`MAX_ITEMS`] items.
    pub fault: Option<Error>,
}

impl TextSurvey {
    pub fn has(&self, field: &str) -> bool {
        self.fields.iter().any(|name| name == field)
    }

    pub fn has_all(&self, fields: &[&str]) -> bool {
        fields.iter().all(|field| self.has(field))
    }
}

impl Notation {
    pub fn survey(self, text: &str) -> TextSurvey {
        let mut survey = TextSurvey::default();
        let top = Skipped {
            depth: 0,
            survey: &mut survey,
        };
        survey.fault = self.parse_with(text, top).err();
        survey
    }

    /// The best account of why one of our own files did not parse: its version or a limit, or else `error` itself.
    pub fn explain(self, text: &str, error: Error, newest: u32) -> Error {
        if error.kind() != ErrorKind::Syntax {
            return error;
        }
        let survey = self.survey(text);
        if let Err(error) = self.check_format(text, &survey, newest) {
            return error;
        }
        match survey.fault {
            Some(fault) if fault.kind() == ErrorKind::Invalid => fault,
            _ => error,
        }
    }

    /// Refuses a `format` that is newer than `newest`, wherever it stands among the fields.
    pub fn check_format(self, text: &str, survey: &TextSurvey, newest: u32) -> Result<(), Error> {
        let Some(format) = survey.format else {
            return Ok(());
        };
        check_version(format, newest)
            .map_err(|cause| self.locate(text, Error::new(cause), "format", None))
    }
}

/// Any value, inside `depth` brackets. It gives the value only if that is an unsigned integer.
struct Skipped<'s> {
    depth: usize,
    survey: &'s mut TextSurvey,
}

impl Skipped<'_> {
    fn check_depth<E: de::Error>(&self) -> Result<(), E> {
        if self.depth < MAX_NESTING {
            Ok(())
        } else {
            Err(E::custom(too_deep()))
        }
    }

    fn inner(&mut self) -> Skipped<'_> {
        Skipped {
            depth: self.depth + 1,
            survey: self.survey,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Skipped<'_> {
    type Value = Option<u64>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! skip {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<Self::Value, E> {
            Ok(None)
        }
    )*};
}

impl<'de> Visitor<'de> for Skipped<'_> {
    type Value = Option<u64>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    skip!(visit_unit(), visit_none(), visit_bool(bool), visit_i64(i64));
    skip!(visit_f64(f64), visit_str(&str), visit_bytes(&[u8]));

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Some(value))
    }

    fn visit_some<D: Deserializer<'de>>(mut self, from: D) -> Result<Self::Value, D::Error> {
        self.check_depth()?;
        self.inner().deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        self.check_depth()?;
        let is_field = self.depth == 1 && !self.survey.fields.is_empty();
        let mut length = 0;
        while items.next_element_seed(self.inner())?.is_some() {
            if is_field {
                check_room(length, MAX_ITEMS).map_err(de::Error::custom)?;
            }
            length += 1;
        }
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
        self.check_depth()?;
        if self.depth > 0 {
            while entries.next_key_seed(self.inner())?.is_some() {
                entries.next_value_seed(self.inner())?;
            }
            return Ok(None);
        }
        while let Some(field) = entries.next_key::<String>()? {
            let is_format = field == "format";
            if self.survey.fields.len() < MAX_FIELDS {
                self.survey.fields.push(field);
            }
            let value = entries.next_value_seed(self.inner())?;
            if is_format {
                self.survey.format = value;
            }
        }
        Ok(None)
    }
}
