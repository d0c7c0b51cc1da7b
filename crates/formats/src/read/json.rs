//! Other tools' JSON, read with serde into the few fields that matter.
//!
//! A file is mostly layers and levels that are not wanted. So a struct holds its large and its repeated fields as
//! [`Part`]s, which are slices of the file. A part is parsed when it is needed, and an error in it names its line.

use std::fmt::{self, Display};

use serde::Deserialize;
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::source::{error_in, offset_in};
use super::spelling::{number, whole};
use hedgerow_core::store::{AtMost, Error, bounded};

/// The text of one value.
#[derive(Clone, Copy)]
pub struct Part<'a>(pub &'a str);

impl<'de: 'a, 'a> Deserialize<'de> for Part<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(from).map(|value| Part(value.get()))
    }
}

impl Part<'_> {
    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    /// A string's content, or any other value as it is written.
    pub fn to_text(self) -> String {
        serde_json::from_str(self.0).unwrap_or_else(|_| self.0.to_owned())
    }
}

/// A list that may be left out or null.
pub type Parts<'a> = Option<AtMost<Part<'a>>>;

pub fn items<'p, 'a>(list: &'p Parts<'a>) -> &'p [Part<'a>] {
    list.as_ref().map_or(&[], |list| &list.0)
}

/// A whole file.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub fn root(self) -> Part<'a> {
        Part(self.0.trim_start())
    }

    pub fn error(self, part: Part, cause: impl Display) -> Error {
        error_in(self.0, part.0, cause)
    }

    pub fn parse<T: Deserialize<'a>>(self, part: Part<'a>) -> Result<T, Error> {
        serde_json::from_str(part.0).map_err(|error| self.located(part, &error))
    }

    /// Hands each item of a list to `take`, which may refuse it. Nothing is kept, so the list may be of any length.
    pub fn each<T: Deserialize<'a>>(
        self,
        list: Part<'a>,
        take: impl FnMut(T) -> Result<(), String>,
    ) -> Result<(), Error> {
        let mut parser = serde_json::Deserializer::from_str(list.0);
        bounded::each_item(&mut parser, take)
            .and_then(|()| parser.end())
            .map_err(|error| self.located(list, &error))
    }

    /// An object's keys and values, in the order of the file.
    pub fn entries(self, object: Part<'a>) -> Result<Vec<(String, Part<'a>)>, Error> {
        let mut parser = serde_json::Deserializer::from_str(object.0);
        let map = bounded::unique_map(&mut parser).map_err(|error| self.located(object, &error))?;
        let mut entries: Vec<(String, Part)> = map.into_iter().collect();
        entries.sort_by_key(|(_, value)| offset_in(self.0, value.0));
        Ok(entries)
    }

    /// The parser counts lines from the start of the part.
    fn located(self, part: Part, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = message.strip_suffix(&place).unwrap_or(&message);
        let cause = match error.classify() {
            Category::Eof => "the JSON ends too early".to_owned(),
            Category::Syntax => format!("this is not valid JSON: {cause}"),
            Category::Data | Category::Io => cause.to_owned(),
        };
        let first_line = self.error(part, "").line().unwrap_or(1);
        Error::new(cause).on_line(first_line + error.line().saturating_sub(1))
    }
}

/// A number, which may also be written `"1.5"` or `true`.
#[derive(Clone, Copy, Default)]
pub struct Real(pub f64);

/// The same without a fraction. Some engines write every number with a decimal point.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Real")]
pub struct Integer(pub i64);

impl TryFrom<Real> for Integer {
    type Error = String;

    fn try_from(Real(number): Real) -> Result<Self, String> {
        let integer = whole(number).map(Integer);
        integer.ok_or_else(|| format!("expected a whole number, and found {number}"))
    }
}

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(RealVisitor).map(Real)
    }
}

struct RealVisitor;

impl Visitor<'_> for RealVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_bool<E>(self, value: bool) -> Result<f64, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        number(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
