//! What a room that a seed made keeps of the plan that it came from.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::syntax::{Fields, quoted_list};
use super::{Text, limits};
use crate::store::quoted;

/// Where a room that a seed made came from. The room has this written down once its plan is kept, so that it goes on
/// answering to the same names.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Made {
    /// The id that it was listed under.
    pub source: Text,
    /// The id of the pattern that listed it.
    pub pattern: Option<Text>,
    /// The ids and tags of the rooms and patterns that it is inside, and the name of each such copy, which has an `@`.
    #[serde(default, deserialize_with = "limits::texts")]
    pub inside: Vec<Text>,
}

impl fmt::Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "source", quoted(&self.source))?;
        fields.add_some("pattern", self.pattern.as_deref().map(quoted))?;
        fields.add_if(!self.inside.is_empty(), "inside", quoted_list(&self.inside))?;
        fields.end()
    }
}
impl Made {
    /// What an export's `source` and `pattern` say of the room with an id. None if that is the level's own.
    pub fn unless_listed(id: &str, source: Text, pattern: Option<Text>) -> Option<Arc<Self>> {
        (*source != *id || pattern.is_some()).then(|| {
            Arc::new(Self {
                source,
                pattern,
                inside: Vec::new(),
            })
        })
    }
}
