//! Whole numbers that may be written `1.0`, as engines and scripts write every number that they have read.
//!
//! A field takes them with `#[serde(deserialize_with = "whole")]`, and an optional one needs `default` beside that.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde_with::DeserializeAs;

use crate::grid::Cell;

/// Reads an integer, a [`Cell`], or a tuple or an `Option` of those.
pub fn whole<'de, D: Deserializer<'de>, T>(from: D) -> Result<T, D::Error>
where
    Whole<()>: DeserializeAs<'de, T>,
{
    Whole::deserialize_as(from)
}

/// What [`whole`] reads, as a type: for the items of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whole<T>(pub T);

impl<'de, T> Deserialize<'de> for Whole<T>
where
    Whole<()>: DeserializeAs<'de, T>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        whole(from).map(Whole)
    }
}

/// Reads a whole number within these bounds.
struct Integer {
    min: i64,
    max: u64,
}

impl Visitor<'_> for Integer {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.max > u64::from(u32::MAX) {
            f.write_str("a whole number")
        } else {
            write!(f, "a whole number from {} to {}", self.min, self.max)
        }
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<i128, E> {
        if value > self.max {
            return Err(E::invalid_value(Unexpected::Unsigned(value), &self));
        }
        Ok(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<i128, E> {
        if value < self.min || i128::from(value) > self.max.into() {
            return Err(E::invalid_value(Unexpected::Signed(value), &self));
        }
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<i128, E> {
        Err(E::custom("expected a whole number here, without quotes"))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<i128, E> {
        const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
        if value.fract() == 0.0 && value.abs() <= LARGEST_EXACT {
            self.visit_i64(value as i64)
        } else {
            Err(E::invalid_value(Unexpected::Float(value), &self))
        }
    }
}

macro_rules! whole_integers {
    ($($integer:ty),*) => {$(
        impl<'de> DeserializeAs<'de, $integer> for Whole<()> {
            fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<$integer, D::Error> {
                let within_bounds = from.deserialize_any(Integer {
                    min: <$integer>::MIN as i64,
                    max: <$integer>::MAX as u64,
                })?;
                Ok(within_bounds as $integer)
            }
        }
    )*};
}

whole_integers!(u8, u16, u32, u64, usize, i32, i64);

impl<'de> DeserializeAs<'de, Cell> for Whole<()> {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<Cell, D::Error> {
        whole::<D, (i32, i32)>(from).map(Cell::from)
    }
}

/// Each shape is read as `serde_with` reads it, with a whole number for every `T`.
macro_rules! whole_shapes {
    ($($shape:ty => $adapter:ty),*) => {$(
        impl<'de, T> DeserializeAs<'de, $shape> for Whole<()>
        where
            Self: DeserializeAs<'de, T>,
        {
            fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<$shape, D::Error> {
                <$adapter as DeserializeAs<'de, $shape>>::deserialize_as(from)
            }
        }
    )*};
}

whole_shapes!(
    Option<T> => Option<Self>,
    [T; 2] => [Self; 2],
    (T, T) => (Self, Self),
    (T, T, T) => (Self, Self, Self),
    (T, T, T, T) => (Self, Self, Self, Self)
);
