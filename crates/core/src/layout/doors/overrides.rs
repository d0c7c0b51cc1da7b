//! The level's door overrides, made ready to be looked up on every seed.

use rustc_hash::FxHashMap;

use super::borders::Pair;
use crate::grid::Edge;
use crate::layout::Node;
use crate::level::{Level, RoomNames};

/// The places in the level's `doors`, by what they override.
#[derive(Default)]
pub struct Overrides {
    /// A level may have a million of these, and must still grow within a gibibyte.
    pub(super) pins: FxHashMap<Edge, u32>,
    pub(super) pairs: FxHashMap<Pair, usize>,
}

impl Overrides {
    pub fn of(level: &Level, names: &RoomNames) -> Self {
        let mut overrides = Self::default();
        for (index, door) in level.graph.doors.iter().enumerate() {
            if let Some(edge) = door.place.edge() {
                overrides.pins.insert(edge, index as u32);
            } else if let Some([a, b]) = door.place.rooms()
                && let (Ok(a), Ok(b)) = (names.by_id(a), names.by_id(b))
            {
                overrides
                    .pairs
                    .insert(Node::pair([a.into(), b.into()]), index);
            }
        }
        overrides
    }
}
