//! Lists and maps that are refused as soon as they pass a limit, before memory is taken for the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Error;
use super::quoted;
use crate::pause;
use crate::words::number;

/// The most items in a list, unless it has a lower limit of its own.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most keys in a map.
pub const MAX_KEYS: usize = 2_000_000;

/// Reads a list, and hands each item to `take`, which may refuse it. The parser then names the item's line.
pub fn each_item<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), D::Error> {
    struct Items<T, F>(F, PhantomData<T>);

    impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> Visitor<'de> for Items<T, F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            let mut count = 0;
            while let Some(item) = items.next_element()? {
                self.0(item).map_err(de::Error::custom)?;
                pause::at_step(count);
                count += 1;
            }
            Ok(())
        }
    }

    from.deserialize_seq(Items(take, PhantomData))
}

/// Refuses one more item for a list that has `length` items and may have `most`.
pub fn check_room(length: usize, most: usize) -> Result<(), String> {
    if length < most {
        return Ok(());
    }
    let most = number(most);
    Err(format!("this list has more items than the limit of {most}"))
}

/// A list of up to `N` items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AtMost<T, const N: usize = MAX_ITEMS>(pub Vec<T>);

impl<T, const N: usize> Default for AtMost<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for AtMost<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut items = Vec::new();
        each_item(from, |item| {
            check_room(items.len(), N)?;
            items.push(item);
            Ok(())
        })?;
        Ok(Self(items))
    }
}

/// Reads a map of up to [`MAX_KEYS`] keys, each of which comes once.
pub fn unique_map<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, V>, D::Error> {
    unique_map_with(from, PhantomData)
}

/// Reads a map as [`unique_map`] does, with a reader for the values.
pub fn unique_map_with<'de, D: Deserializer<'de>, S: DeserializeSeed<'de> + Copy>(
    from: D,
    values: S,
) -> Result<BTreeMap<String, S::Value>, D::Error> {
    struct Entries<S>(S);

    impl<'de, S: DeserializeSeed<'de> + Copy> Visitor<'de> for Entries<S> {
        type Value = BTreeMap<String, S::Value>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map in braces")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = entries.next_key::<String>()? {
                if map.len() == MAX_KEYS {
                    let most = number(MAX_KEYS);
                    let cause = format!("this map has more keys than the limit of {most}");
                    return Err(de::Error::custom(cause));
                }
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!("duplicate key {}", quoted(&key))));
                }
                map.insert(key, entries.next_value_seed(self.0)?);
            }
            Ok(map)
        }
    }

    from.deserialize_map(Entries(values))
}

pub const MAX_NESTING: usize = 64;

pub fn too_deep() -> Error {
    Error::new(format!(
        "nesting goes deeper than the limit of {MAX_NESTING} levels"
    ))
}
