//! The seeds that the designer has starred.

use std::fmt;
use std::fmt::{Display, Formatter};

use serde::Deserialize;

use super::syntax::Fields;
use crate::store::{quoted, whole};

/// A seed worth remembering.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Star {
    #[serde(deserialize_with = "whole")]
    pub seed: u32,
    #[serde(default)]
    pub note: String,
}

impl Display for Star {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "seed", self.seed)?;
        fields.add_if(!self.note.is_empty(), "note", quoted(&self.note))?;
        fields.end()
    }
}
