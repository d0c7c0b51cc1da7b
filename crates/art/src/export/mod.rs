//! The `json` and `tmj` exports, which games ask for as they run, and the parts that the other writers share with them.
//!
//! Each writer streams, so that a large export is never whole in memory.

pub mod bands;
pub mod engine;
mod game_art;
pub mod lines;
pub mod property_names;
mod shared_art;
pub mod snapshot;
mod snapshot_props;
mod snapshot_rows;
pub mod streamed;
pub mod tiled;

pub use game_art::GameArt;
pub use shared_art::{ArtOrder, MapLayers, SharedArt};
pub use snapshot::SnapshotFile;

/// The property of a TMX map, or the field of an LDtk level, by which an import knows our own export.
pub const SIGNATURE: &str = "hedgerow_format";
/// The hidden layer of those exports that holds 0 for floor, 1 for wall and 2 for tunnel.
pub const CELLS_LAYER: &str = "Cells";

/// The layers of objects in the maps for engines, whose names no layer of tiles may have.
const OBJECT_LAYERS: [&str; 4] = ["Rooms", "Doorways", "Partitions", "Markers"];

/// The limits of every picture that is written.
pub const MAX_PIXELS: u128 = 1 << 30;
pub const MAX_CELL_PX: u32 = 1024;
