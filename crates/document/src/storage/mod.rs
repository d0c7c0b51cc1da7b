//! Files for a host that has no disk, such as a browser: how they are held, and how they come in and go out.
//!
//! [`MemoryFiles`] answers at once, as `store::Files` must. The host takes its changes and keeps them wherever it can, and
//! hands them back at the next start.

mod arrival;
mod download;
mod memory;
mod tree;

pub use arrival::{Arrived, bring_in, check_amount, is_litter};
pub use download::{Download, Downloading, exported_since, start_download, start_download_of_all};
pub use memory::{MemoryFiles, StoredFile};
pub use tree::{OWN_FOLDER, ROOT, files_under, remove_all};

#[cfg(test)]
mod tests;
