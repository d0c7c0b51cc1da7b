//! What the editor remembers between frames of a host's own storage.

use std::path::PathBuf;
use std::time::SystemTime;

use hedgerow_document::open_level::TabId;
use hedgerow_document::storage::Downloading;

#[derive(Default)]
pub struct StorageState {
    pub downloads: Vec<Option<Downloading>>,
    pub exports: Vec<RunningExport>,
    /// Whether the storage was failing in the last frame. The user is interrupted once for a run of failures.
    pub was_failing: bool,
}

/// An export whose files are to be downloaded when it is over.
pub struct RunningExport {
    pub tab: TabId,
    pub map: PathBuf,
    pub began: SystemTime,
}
