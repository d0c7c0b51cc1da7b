//! A shape's numbers, which a level file writes as `5` or `(4, 7)`.

use std::fmt;

use serde::de::{self, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::chance::Stream;
use crate::store::{Whole, whole};

/// A number, or a range that a room draws one from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub min: u32,
    pub max: u32,
}

impl Amount {
    pub fn one() -> Self {
        1.into()
    }

    pub fn draw(self, stream: &mut Stream) -> u32 {
        stream.between(self.min, self.max)
    }

    /// With both ends converted.
    pub fn map(self, convert: impl Fn(u32) -> u32) -> Self {
        Self {
            min: convert(self.min),
            max: convert(self.max),
        }
    }

    /// Sets the top of a range, and keeps its bottom in proportion.
    pub fn stretch(&mut self, max: u32) {
        self.min = if self.min == self.max {
            max
        } else {
            (u64::from(self.min) * u64::from(max) / u64::from(self.max)) as u32
        };
        self.max = max;
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.min == self.max {
            write!(f, "{}", self.min)
        } else {
            write!(f, "({}, {})", self.min, self.max)
        }
    }
}

impl From<u32> for Amount {
    fn from(value: u32) -> Self {
        Self {
            min: value,
            max: value,
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct NumberOrRange;

        impl<'de> Visitor<'de> for NumberOrRange {
            type Value = Amount;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(
                    f,
                    "a whole number from 0 to {}, or a range (min, max)",
                    u32::MAX
                )
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Amount, E> {
                u32::try_from(value)
                    .map(Amount::from)
                    .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Amount, E> {
                whole::<_, u32>(value.into_deserializer()).map(Amount::from)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut ends: A) -> Result<Amount, A::Error> {
                match (ends.next_element()?, ends.next_element()?) {
                    (Some(Whole(min)), Some(Whole(max))) if min <= max => Ok(Amount { min, max }),
                    (Some(Whole(min)), Some(Whole(max))) => Err(de::Error::custom(format!(
                        "the range ({min}, {max}) runs backwards"
                    ))),
                    _ => Err(de::Error::custom("a range has two numbers: (min, max)")),
                }
            }
        }

        from.deserialize_any(NumberOrRange)
    }
}
