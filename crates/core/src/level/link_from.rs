//! Where a link begins: at a room that it names, or at one that the seed chooses.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Any, Text};
use crate::store::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkFrom {
    Room(Text),
    Any(Box<Any>),
}

impl LinkFrom {
    /// The id that it names.
    pub fn room(&self) -> Option<&Text> {
        match self {
            LinkFrom::Room(id) => Some(id),
            LinkFrom::Any(_) => None,
        }
    }

    pub fn any(&self) -> Option<&Any> {
        match self {
            LinkFrom::Room(_) => None,
            LinkFrom::Any(any) => Some(any),
        }
    }

    /// Whether it names the room with this id.
    pub fn is(&self, id: &str) -> bool {
        self.room().is_some_and(|own| **own == *id)
    }
}

impl From<Text> for LinkFrom {
    fn from(id: Text) -> Self {
        LinkFrom::Room(id)
    }
}

impl From<Any> for LinkFrom {
    fn from(any: Any) -> Self {
        LinkFrom::Any(Box::new(any))
    }
}

impl fmt::Display for LinkFrom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LinkFrom::Room(id) => quoted(id).fmt(f),
            LinkFrom::Any(any) => any.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for LinkFrom {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct IdOrAny;

        impl<'de> Visitor<'de> for IdOrAny {
            type Value = LinkFrom;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a room's id in quotes, or Any(…)")
            }

            fn visit_str<E: de::Error>(self, id: &str) -> Result<LinkFrom, E> {
                Ok(LinkFrom::Room(id.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<LinkFrom, A::Error> {
                Any::deserialize(MapAccessDeserializer::new(fields)).map(LinkFrom::from)
            }

            /// The parser takes the empty brackets of `Any()` for a list.
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<LinkFrom, A::Error> {
                match items.next_element::<IgnoredAny>()? {
                    None => Ok(Any::default().into()),
                    Some(_) => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
                }
            }
        }

        from.deserialize_any(IdOrAny)
    }
}
