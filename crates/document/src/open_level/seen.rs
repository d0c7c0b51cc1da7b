//! What other levels may know of a level, which decides whether a rename in it must be remembered.

use hedgerow_core::level::Level;

/// The states of a level that others may have seen.
pub struct Seen {
    /// The level as its file has it.
    pub(super) written: Level,
    /// The level of the file, after all the renames that the open level has followed since.
    pub(super) written_and_followed: Level,
    /// The level as it was when a level that uses it for a kit was last in view.
    pub(super) lent: Option<Level>,
}

impl Seen {
    pub(super) fn in_file(level: &Level) -> Self {
        Self {
            written: level.clone(),
            written_and_followed: level.clone(),
            lent: None,
        }
    }
}
