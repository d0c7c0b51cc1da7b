//! The writers. Each streams, so that a large export is never whole in memory.

mod cells;
pub mod godot;
pub mod ldtk;
pub mod lua;
mod names;
pub mod picture;
pub mod plan;
pub mod sheet_picture;
pub mod tmx;
mod tmx_objects;
mod tmx_tileset;
pub mod uvtt;
mod xml_text;

pub use cells::Cells;
