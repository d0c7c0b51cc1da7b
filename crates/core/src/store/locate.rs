//! Finds the line of a field or a list item that proved wrong after parsing.
//!
//! Parsed values keep no places. So the parser is run again and made to fail on that very value, and tells its line.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Error, Notation};

impl Notation {
    /// Puts an error on the line of a field at the top of `text`, or of one of that field's items.
    pub fn locate(self, text: &str, error: Error, field: &str, item: Option<usize>) -> Error {
        let is_found = Cell::new(false);
        let search = Locator {
            field: Some(field),
            item,
            is_found: &is_found,
        };
        let stop = self.parse_with(text, search).err();
        match stop.and_then(|stop| stop.line()) {
            Some(line) if is_found.get() => error.on_line(line),
            _ if item.is_some() => self.locate(text, error, field, None),
            _ => error,
        }
    }
}

/// The steps that are still to be taken.
#[derive(Clone, Copy)]
struct Locator<'a> {
    field: Option<&'a str>,
    item: Option<usize>,
    is_found: &'a Cell<bool>,
}

impl<'de> DeserializeSeed<'de> for Locator<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        if self.field.is_some() || self.item.is_some() {
            return from.deserialize_any(self);
        }
        self.is_found.set(true);
        Err(de::Error::custom("found"))
    }
}

impl<'de> Visitor<'de> for Locator<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if Some(name.as_str()) == self.field {
                entries.next_value_seed(Locator {
                    field: None,
                    ..self
                })?;
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for _ in 0..self.item.unwrap_or(0) {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Locator { item: None, ..self })?;
        Ok(())
    }
}
