//! What all of our RON files share.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Error, Outline, without_zero_fractions};

/// Parses RON in which optional values are written bare, and whole numbers may end in `.0`.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    parse(text)
        .or_else(|error| without_zero_fractions(text).map_or(Err(error), |text| parse(&text)))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| {
        let cause = match error.code {
            ron::Error::NoSuchStructField {
                expected, found, ..
            } => {
                format!(
                    "unknown field `{found}`; the fields here are {}",
                    expected.join(", ")
                )
            }
            ron::Error::ExpectedInteger => {
                "expected a whole number here, without quotes".to_owned()
            }
            ron::Error::Eof => "the file ends too early".to_owned(),
            ron::Error::IntegerOutOfBounds => {
                "this number is out of range; seeds and counts run from 0 to 4294967295".to_owned()
            }
            other => other.to_string(),
        };
        Error::new(cause).on_line(error.span.end.line)
    })
}

/// Refuses a newer format before its fields can be taken for mistakes.
pub fn check_format(outline: &Outline, newest: u64) -> Result<(), Error> {
    let cause = match outline
        .word("format")
        .and_then(|word| word.parse::<u64>().ok())
    {
        Some(0) => "there is no format 0; the first is format 1".to_owned(),
        Some(format) if format > newest => {
            format!(
                "this is format {format}, from a newer Hedgerow; this one reads up to format {newest}"
            )
        }
        _ => return Ok(()),
    };
    Err(outline.locate(Error::new(cause), "format", None))
}

/// Displays text as a RON string on one line.
pub fn quoted(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
                _ if letter.is_control()
                    || matches!(letter, '\u{feff}' | '\u{2028}' | '\u{2029}') =>
                {
                    write!(f, "{}", letter.escape_unicode())?;
                }
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    })
}

/// Reads a map in which a repeated key is an error, where `serde` would drop one of the values.
pub fn unique_map<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, V>, D::Error> {
    struct Unique<V>(PhantomData<V>);

    impl<'de, V: Deserialize<'de>> Visitor<'de> for Unique<V> {
        type Value = BTreeMap<String, V>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map in braces")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = entries.next_key::<String>()? {
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!("duplicate key {}", quoted(&key))));
                }
                map.insert(key, entries.next_value()?);
            }
            Ok(map)
        }
    }

    from.deserialize_map(Unique(PhantomData))
}

/// A list that is refused as soon as it passes `N` items, before memory is taken for the rest.
pub struct AtMost<T, const N: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for AtMost<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(AtMost(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for AtMost<T, N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == N {
                return Err(de::Error::custom(format!(
                    "this list is longer than the limit of {N} items"
                )));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}
