//! A later level of a run, as a packed level holds it, so that one text gives a game the whole run.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Deserialize;

use super::limits;
use super::syntax::Fields;
use super::values::Text;
use crate::store::quoted;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedLevel {
    /// The name of the file that it was packed from, without the way to it.
    pub file: Text,
    /// Its text, in which paths lead from the level that holds it.
    #[serde(deserialize_with = "limits::items")]
    pub lines: Vec<Text>,
}

impl PackedLevel {
    /// False once the level before it has been given another `next` than it was packed with.
    pub fn stands_for(&self, next: &str) -> bool {
        Path::new(next)
            .file_name()
            .is_some_and(|name| *name == *self.file)
    }
}

impl Display for PackedLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "file", quoted(&self.file))?;
        fields.add_lines("lines", self.lines.iter().map(|line| quoted(line)))?;
        fields.end()
    }
}
