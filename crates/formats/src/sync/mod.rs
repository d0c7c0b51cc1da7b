//! Brings the copies in kits and themes up to date with the files that they were made from.
//!
//! A copy whose files have the hash that it recorded is not read again, so finding nothing changed costs one pass over
//! the bytes. Any other is read, and is out of date only if it then comes out different.

mod finding;
mod kits;
mod newcomers;
mod stale;
mod themes;

pub use finding::{Finding, SourceState};
pub use kits::{source_paths, sync_kit};
pub use newcomers::{Newcomer, newcomers, room_folders};
pub use stale::stale_copies;
pub use themes::{sync_rules, sync_theme, theme_source_paths};
