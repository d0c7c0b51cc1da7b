//! The limits of a level.
//!
//! Those that guard memory are applied while the file is parsed. Sums over the whole level are a [`Budget`].

use serde::Deserializer;

use super::{Fault, List, MAX_ITEMS, Marker};
use crate::grid::Size;
use crate::store::bounded::{check_room, each_item};

/// The most cells that the rooms' footprints may add up to.
pub const MAX_FOOTPRINTS: u64 = 1 << 28;

/// What is left of a limit on a sum, and what to say once it is spent.
pub struct Budget(u64, &'static str);

impl Budget {
    pub const FOOTPRINTS: Self = Self(
        MAX_FOOTPRINTS,
        "the rooms' largest footprints add up to more than the limit of 2^28 (268435456) cells",
    );
    pub const MARKERS: Self = Self(
        MAX_ITEMS as u64,
        "with their counts, the markers pass the limit of 1,000,000",
    );
    const PROPS: Self = Self(
        4_000_000,
        "together, the markers have more props than the limit of 4,000,000",
    );

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.0 = self.0.checked_sub(amount).ok_or(self.1)?;
        Ok(())
    }
}

pub fn checked_size((width, height): (i64, i64)) -> Result<Size, Fault> {
    Size::checked(width, height).map_err(|cause| Fault {
        field: "size",
        item: None,
        cause,
    })
}

/// Reads a list of markers, whose props are what takes the memory.
pub fn markers<'de, D: Deserializer<'de>>(from: D) -> Result<List<Marker>, D::Error> {
    let mut markers = List::default();
    let mut props = Budget::PROPS;
    each_item(from, |marker: Marker| {
        check_room(markers.len(), MAX_ITEMS)?;
        props.spend(marker.props.len() as u64)?;
        markers.push(marker);
        Ok(())
    })?;
    Ok(markers)
}

/// Reads rows of letters, a row for each of the map's.
pub fn rows<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let mut rows = Vec::new();
    each_item(from, |row: String| {
        if rows.len() == Size::MAX_SIDE as usize {
            return Err(format!(
                "there are too many rows; the limit for a map side is {}",
                Size::MAX_SIDE
            ));
        }
        rows.push(row);
        Ok(())
    })?;
    Ok(rows)
}
