//! The files that Hedgerow imports and exports, with a module for each format.
//!
//! This crate promises nothing. Games depend on `hedgerow`.

mod art;
mod choices;
mod contact_sheet;
mod current_tileset;
mod export;
mod export_format;
mod import;
mod kit;
mod link;
mod named_files;
mod opened;
mod outside_art;
mod pack;
mod pack_text;
mod read;
mod rooms;
mod run_export;
mod source_files;
mod sources;
pub mod sync;
pub mod theme_from;
mod tile_art;
mod tileset;
mod write;

pub use choices::{Choices, Flag, ImportQuestion, Refusal};
pub use contact_sheet::{ContactSheet, thumbnail};
pub use export::Exporter;
pub use export_format::{ExportFormat, ExportSettings, TileMode};
pub use import::{contents_of, open, open_each, open_text};
pub use kit::{Arrival, KitImport, Needs, RoomReport, is_room_file, read_rooms_in, room_files};
pub use link::{Link, LinkView};
pub use named_files::{missing_next, wrong_names};
pub use opened::{Found, Opened};
pub use pack::Pack;
pub use pack_text::pack_as_text;
pub use read::is_tileset_or_template;
pub use read::through_export;
pub use read::{Contents, CutTerrain, Offered, SheetCut, TerrainSets, Value, open_tileset};
pub use run_export::{DEPTH_MARK, FloorExport, RunExporter, RunOrder, SEED_MARK, path_for_floor};
pub use source_files::choices_of;
pub use sources::{protect_sources, refuse_level_file, write_derived};
pub use tileset::TilesetFile;

#[cfg(test)]
mod tests;
