//! The writers. Each streams, so that a large export is never whole in memory.

pub mod baked;
mod baked_rows;
mod cells;
pub mod engine;
pub mod godot;
pub mod ldtk;
mod lines;
mod names;
pub mod picture;
pub mod plan;
pub mod sheet_picture;
mod streamed;
pub mod tiled;
pub mod uvtt;

pub use cells::Cells;

/// The property of a TMX map, or the field of an LDtk level, by which an import knows our own export.
pub const SIGNATURE: &str = "hedgerow_format";
/// The hidden layer of those exports that holds 0 for floor, 1 for wall and 2 for tunnel.
pub const CELLS_LAYER: &str = "Cells";
