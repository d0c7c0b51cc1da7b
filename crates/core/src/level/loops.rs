//! A rule that adds links between rooms which a seed has happened to place near each other.

use std::fmt;

use serde::{Deserialize, Deserializer};

use super::door::door_kind;
use super::limits::{Budget, items_with_parts};
use super::syntax::Fields;
use super::{Amount, Any, Depths, DoorKind, List};
use crate::store::whole;

/// The most items in a level's `loops`. Each measures all of the rooms on every seed.
pub const MAX_LOOPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Loop {
    pub from: Any,
    pub to: Any,
    /// The most links that it adds.
    pub count: Amount,
    /// The most cells between the two rooms.
    #[serde(deserialize_with = "whole")]
    pub length: u32,
    pub door: Option<DoorKind>,
    #[serde(deserialize_with = "whole")]
    pub width: Option<u32>,
    pub depths: Depths,
}

impl Loop {
    pub const USUAL_LENGTH: u32 = 6;
    pub const MAX_LENGTH: u32 = 64;
}

impl Default for Loop {
    fn default() -> Self {
        Self {
            from: Any::default(),
            to: Any::default(),
            count: Amount::one(),
            length: Self::USUAL_LENGTH,
            door: None,
            width: None,
            depths: Depths::ALL,
        }
    }
}

impl fmt::Display for Loop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "from", &self.from)?;
        fields.add("to", &self.to)?;
        fields.add_if(self.count != Amount::one(), "count", self.count)?;
        fields.add_if(self.length != Self::USUAL_LENGTH, "length", self.length)?;
        fields.add_some("door", self.door.as_ref().map(door_kind))?;
        fields.add_some("width", self.width)?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.end()
    }
}

pub fn read_loops<'de, D: Deserializer<'de>>(from: D) -> Result<List<Loop>, D::Error> {
    items_with_parts(from, MAX_LOOPS, Budget::DOOR_PROPS, |rule: &Loop| {
        rule.from.part_count() + rule.to.part_count()
    })
}
