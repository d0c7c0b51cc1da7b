//! The one ordered list of what to draw where, for any rectangle of the map.
//!
//! A [`Window`] copies all that a rectangle's picture depends on. Each [`Layer`] of it is a list of [`Stamp`]s, which are
//! sprites on the grid of quarter cells, and [`Tiles`] flattens them to pixels. What moves in play is listed apart, by
//! [`actors()`]. The editor, the pictures, the engine exports and SDL2 all draw from here, so they cannot disagree.

mod actors;
mod layers;
mod overview;
mod tiles;
mod window;

pub use actors::{Motion, actors, blood, marker_sprite};
pub use layers::{Layer, Stamp};
pub use overview::overview;
pub use tiles::{Tile, TileMap, Tiles};
pub use window::Window;

#[cfg(test)]
mod tests;
