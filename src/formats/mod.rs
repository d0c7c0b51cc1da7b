//! A file a format, in and out, and the picture.

mod art;
mod contact_sheet;
mod export;
mod format;
mod import;
mod kit;
mod read;
mod tileset;
mod write;

pub use contact_sheet::{ContactSheet, thumbnail};
pub use export::{Exporter, SEED_MARK, Settings, path_for_seed, refuse_level_file};
pub use format::{Format, TileMode};
use import::Question;
pub use import::{Choices, Flag, Opened, Refusal, contents_of, open, open_each, open_text};
pub use kit::KitMaker;
#[cfg(any(test, feature = "internals"))]
pub use read::is_tileset_or_template;
pub use read::through_export;
pub use read::{Contents, Entry, Value};
pub use tileset::TilesetFile;

#[cfg(test)]
mod tests;
