//! What is remembered of the changes that artists' files have brought.

use std::borrow::Cow;
use std::path::PathBuf;

use super::tab_id::TabId;

pub const UPDATE: &str = "Update from source";

/// One tab's part in an update.
pub struct TabStep {
    pub tab: TabId,
    /// The tab's revisions before and after it.
    pub revisions: [u64; 2],
    /// Whether the tab had no edits of the user's, so that saving it saves nothing unasked.
    pub was_saved: bool,
}

/// The steps that one save in an artist's program has made. The first is that of the tab which was in view, even if
/// nothing changed there.
pub struct Update(pub Vec<TabStep>);

/// Maps that have come to lie beside the rooms of a kit.
#[derive(Clone, Debug, PartialEq)]
pub struct NewRooms {
    pub kit: PathBuf,
    pub files: Vec<PathBuf>,
}

impl NewRooms {
    pub fn names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.files
            .iter()
            .filter_map(|file| Some(file.file_name()?.to_string_lossy()))
    }
}
