//! A kit by itself, as a file or a built-in kit holds it.
//!
//! Its text is a level's, with nothing on the map. Any level file can serve as a kit, and then only this much of it
//! counts. A [`Kit`](super::Kit) is what one level makes of its own definitions and all of its kit files together.

use super::{Definitions, List, Rename, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KitFile {
    pub name: Text,
    /// Built-in kits, and paths from this kit's folder.
    pub uses: Vec<Text>,
    pub definitions: Definitions,
    /// The former names of its definitions.
    pub renamed: List<Rename>,
}
