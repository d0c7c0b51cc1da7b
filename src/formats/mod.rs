//! A file a format, in and out, and the picture.

#[cfg(feature = "_formats")]
mod art;
#[cfg(feature = "_formats")]
mod contact_sheet;
#[cfg(feature = "_formats")]
mod export;
#[cfg(feature = "_formats")]
mod format;
#[cfg(feature = "_formats")]
mod import;
#[cfg(feature = "_formats")]
mod kit;
#[cfg(feature = "_formats")]
mod named_files;
#[cfg(feature = "_formats")]
mod pack;
#[cfg(feature = "_formats")]
mod read;
mod shared_art;
#[cfg(feature = "_formats")]
mod sources;
#[cfg(feature = "_formats")]
mod tileset;
mod write;

#[cfg(feature = "_formats")]
pub use contact_sheet::{ContactSheet, thumbnail};
#[cfg(feature = "_formats")]
pub use export::{Exporter, SEED_MARK, Settings, path_for_seed};
#[cfg(feature = "_formats")]
pub use format::{Format, TileMode};
#[cfg(feature = "_formats")]
use import::ImportQuestion;
#[cfg(feature = "_formats")]
pub use import::{Choices, Flag, Opened, Refusal, contents_of, open, open_each, open_text};
#[cfg(feature = "_formats")]
pub use kit::KitMaker;
#[cfg(feature = "_formats")]
pub use named_files::{missing_next, wrong_names};
#[cfg(feature = "_formats")]
pub use pack::Pack;
#[cfg(any(test, feature = "internals"))]
pub use read::is_tileset_or_template;
#[cfg(feature = "_formats")]
pub use read::through_export;
#[cfg(feature = "_formats")]
pub use read::{Contents, Entry, Value};
pub use shared_art::SharedArt;
#[cfg(feature = "_formats")]
pub use sources::{protect_sources, refuse_level_file, write_derived};
#[cfg(feature = "_formats")]
pub use tileset::TilesetFile;
pub use write::baked::BakedFile;

#[cfg(test)]
mod tests;
