//! A level file is one flat list of fields, and each part of a level reads its own among them.
//!
//! Serde's `flatten` would do this, but it holds the whole file in memory before any limit is applied, and its errors
//! lose their lines.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub trait ReadFields {
    /// In the order in which they are written.
    const FIELDS: &[&str];

    /// Reads the value of one of [`Self::FIELDS`].
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        name: &str,
        from: D,
    ) -> Result<(), D::Error>;
}

/// Implements [`ReadFields`] from a line for each field: its name in the file, where its value goes, and the function
/// that reads the value. A field that the file lacks keeps the part's default.
macro_rules! read_fields {
    ($part:ty { $($name:literal => $($place:ident).+ = $reader:expr,)* }) => {
        impl $crate::level::fields::ReadFields for $part {
            const FIELDS: &[&str] = &[$($name),*];

            fn read_field<'de, D: serde::Deserializer<'de>>(&mut self, name: &str, from: D) -> Result<(), D::Error> {
                match name {
                    $($name => self.$($place).+ = $reader(from)?,)*
                    _ => return Err(serde::de::Error::unknown_field(name, Self::FIELDS)),
                }
                Ok(())
            }
        }
    };
}
pub(super) use read_fields;

/// Reads a value that has no rule beyond those of its type.
pub fn plain<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    T::deserialize(from)
}

/// A reader for a field in which `None` stands for its default.
pub fn or<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    default: T,
) -> impl FnOnce(D) -> Result<T, D::Error> {
    |from| Ok(Option::deserialize(from)?.unwrap_or(default))
}

/// Reads the `(cells: 3)` of `Cave(cells: 3)` as a struct.
pub struct NamedFields<T>(pub PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedFields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields in brackets")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}
