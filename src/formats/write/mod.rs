//! The writers. Each streams, so that a large export is never whole in memory.

pub mod baked;
mod baked_rows;
mod bands;
#[cfg(feature = "_formats")]
mod cells;
pub mod engine;
#[cfg(feature = "_formats")]
pub mod godot;
#[cfg(feature = "_formats")]
pub mod ldtk;
mod lines;
#[cfg(feature = "_formats")]
mod names;
#[cfg(feature = "_formats")]
pub mod picture;
#[cfg(feature = "_formats")]
pub mod plan;
#[cfg(feature = "_formats")]
pub mod sheet_picture;
mod streamed;
pub mod tiled;
#[cfg(feature = "_formats")]
pub mod uvtt;

#[cfg(feature = "_formats")]
pub use cells::Cells;

/// The property of a TMX map, or the field of an LDtk level, by which an import knows our own export.
pub const SIGNATURE: &str = "hedgerow_format";
/// The hidden layer of those exports that holds 0 for floor, 1 for wall and 2 for tunnel.
pub const CELLS_LAYER: &str = "Cells";

/// The limits of every picture that is written.
const MAX_PIXELS: u128 = 1 << 30;
const MAX_CELL_PX: u32 = 1024;
