//! The one ordered list of what to draw where, for any rectangle of the map.
//!
//! A [`Window`] copies all that a rectangle's picture depends on. Each [`Layer`] of it is a list of [`Stamp`]s, which are
//! sprites on the grid of quarter cells, or of the whole tiles of its [`Drawing`], and [`Tiles`] flattens them to
//! pixels. Each marker has its [`MarkerArt`],
//! and what moves in play is listed by [`actors()`].
//! The editor, the pictures, the engine exports and SDL2 all draw from here, so they cannot disagree.

mod actors;
mod artwork;
mod badge;
mod cuts;
mod drawing;
mod fixtures;
mod layers;
mod light;
mod markers;
mod overlay;
mod overview;
mod sight;
mod stamp;
mod swatch;
mod terrain;
mod tile_layers;
mod tile_object;
mod tiles;
mod window;

pub use actors::{Motion, actors, blood};
pub use drawing::Drawing;
pub use layers::Layer;
pub use light::{Light, light_map};
pub use markers::theme_for;
pub use markers::{Look, MarkerArt, back_to_front, cutouts};
pub use overlay::{Decal, draw_markers};
pub use overview::overview;
pub use stamp::Stamp;
pub use swatch::ground_swatch;
pub use terrain::is_on_corners;
pub use tile_layers::DrawnLayer;
pub use tiles::{Tile, TileMap, Tiles};
pub use window::Window;

#[cfg(test)]
mod tests;
