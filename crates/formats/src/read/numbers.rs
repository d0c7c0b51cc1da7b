//! Lists of a map's cells in JSON or RON, held to the limit for its sides.

use serde::{Deserialize, Deserializer};

use super::source::side_limit;
use hedgerow_core::grid::Size;
use hedgerow_core::store::bounded::each_item;

/// The rows of a map, or the cells of one row.
pub struct Rows<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut items = Vec::new();
        each_item(from, |item| {
            if items.len() == Size::MAX_SIDE as usize {
                return Err(format!("this list is too long: {}", side_limit()));
            }
            items.push(item);
            Ok(())
        })?;
        Ok(Self(items))
    }
}
