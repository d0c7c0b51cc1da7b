//! The name of a tab.

/// Names a tab for as long as it is open, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub(super) u64);
