//! RON and JSON: parsing either into a type, with errors in plain words and on their line.

use std::marker::PhantomData;

use ron::extensions::Extensions;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer};

use super::{Error, ErrorKind, too_deep, whole};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// With optional values written bare.
    Ron,
    Json,
}

/// A back-slash that begins no escape stands for itself, as it does in a path that is typed as Windows spells it.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    if text.trim_start_matches('\u{feff}').trim_start().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    Notation::Ron.parse(text).or_else(|error| {
        let is_syntax = error.kind() == ErrorKind::Syntax;
        match is_syntax.then(|| with_backslashes_escaped(text)).flatten() {
            Some(escaped) => Notation::Ron.parse(&escaped),
            None => Err(error),
        }
    })
}

/// None if every back-slash begins an escape.
fn with_backslashes_escaped(text: &str) -> Option<String> {
    let (mut escaped, mut copied, mut next) = (String::new(), 0, 0);
    while let Some(at) = text[next..].find('\\').map(|offset| next + offset) {
        next = at + 1;
        match text.as_bytes()[next..] {
            [b'\\' | b'"' | b'n' | b'r' | b't' | b'0', ..] | [b'u', b'{', ..] => next += 1,
            _ => {
                escaped += &text[copied..next];
                copied = at;
            }
        }
    }
    (!escaped.is_empty()).then(|| escaped + &text[copied..])
}

impl Notation {
    pub fn parse<'a, T: Deserialize<'a>>(self, text: &'a str) -> Result<T, Error> {
        self.parse_with(text, PhantomData)
    }

    pub fn parse_with<'a, S: DeserializeSeed<'a>>(
        self,
        text: &'a str,
        seed: S,
    ) -> Result<S::Value, Error> {
        match self {
            Notation::Ron => ron::Options::default()
                .with_default_extension(Extensions::IMPLICIT_SOME)
                .from_str_seed(text, seed)
                .map_err(|error| ron_error(error, text)),
            Notation::Json => {
                let mut parser = serde_json::Deserializer::from_str(text);
                let value = seed.deserialize(&mut parser).map_err(json_error)?;
                parser.end().map_err(json_error)?;
                Ok(value)
            }
        }
    }
}

fn ron_error(error: ron::error::SpannedError, text: &str) -> Error {
    let end = error.span.end;
    let cause = match error.code {
        ron::Error::Message(cause) => return Error::new(cause).on_line(end.line),
        ron::Error::ExceededRecursionLimit => return too_deep().on_line(end.line),
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => format!(
            "unknown field `{found}`; the fields here are {}",
            expected.join(", ")
        ),
        ron::Error::SuggestRawIdentifier(word) => {
            let hint = decimal_comma_hint(text, end).unwrap_or_default();
            format!("`{word}` is not a name that can stand here{hint}")
        }
        code @ (ron::Error::ExpectedIdentifier | ron::Error::ExpectedStructLikeEnd) => {
            let hint = decimal_comma_hint(text, end).unwrap_or_default();
            format!("{code}{hint}")
        }
        ron::Error::ExpectedInteger => "expected a whole number here, without quotes".to_owned(),
        ron::Error::Eof => "the file ends too early".to_owned(),
        ron::Error::IntegerOutOfBounds => {
            "this number is out of range; seeds and counts run from 0 to 4294967295".to_owned()
        }
        other => other.to_string(),
    };
    Error::of_kind(ErrorKind::Syntax, cause).on_line(end.line)
}

/// Advice for where the parser stopped just after the comma of `0,25`.
fn decimal_comma_hint(text: &str, stop: ron::error::Position) -> Option<String> {
    let line = text.lines().nth(stop.line.checked_sub(1)?)?;
    let (column, _) = line.char_indices().nth(stop.col.checked_sub(1)?)?;
    let (before, after) = line.split_at(column);
    let is_no_digit = |letter: char| !letter.is_ascii_digit();
    let units = before.strip_suffix(',')?.rsplit(is_no_digit).next()?;
    let fraction = after.split(is_no_digit).next()?;
    if units.is_empty() || fraction.is_empty() {
        return None;
    }
    Some(format!(
        "; if {units},{fraction} is one number, write it with a decimal point: {units}.{fraction}"
    ))
}

fn json_error(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    let cause = if error.is_eof() {
        "the JSON ends too early".to_owned()
    } else if error.is_syntax() {
        format!("this is not valid JSON: {cause}")
    } else {
        cause.to_owned()
    };
    let kind = if error.is_data() {
        ErrorKind::Invalid
    } else {
        ErrorKind::Syntax
    };
    Error::of_kind(kind, format!("{cause}, in column {}", error.column())).on_line(error.line())
}

/// The `format` field of one of our files. A newer one is refused before its fields can be taken for mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version<const NEWEST: u32>(pub u32);

pub(super) fn check_version(format: u64, newest: u32) -> Result<(), String> {
    if format == 0 {
        Err("there is no format 0; the first is format 1".to_owned())
    } else if format > newest.into() {
        Err(format!(
            "this is format {format}, from a newer Hedgerow; this one reads up to format {newest}"
        ))
    } else {
        Ok(())
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let format: u64 = whole(from)?;
        check_version(format, NEWEST).map_err(de::Error::custom)?;
        Ok(Self(format as u32))
    }
}
