//! The one ordered list of what to draw where, for any rectangle of the map.
//!
//! A [`Window`] copies all that a rectangle's picture depends on. Each [`Layer`] of it is a list of [`Stamp`]s, which are
//! sprites on the grid of quarter cells, and [`Tiles`] flattens them to pixels. Each marker has its [`MarkerArt`],
//! and what moves in play is listed by [`actors()`].
//! The editor, the pictures, the engine exports and SDL2 all draw from here, so they cannot disagree.

#[cfg(feature = "_formats")]
mod actors;
#[cfg(feature = "_formats")]
mod badge;
mod fixtures;
mod layers;
#[cfg(feature = "_formats")]
mod light;
mod markers;
#[cfg(feature = "_formats")]
mod overlay;
#[cfg(feature = "_formats")]
mod overview;
mod terrain;
#[cfg(feature = "_formats")]
mod tiles;
mod window;

#[cfg(feature = "_formats")]
pub use actors::{Motion, actors, blood};
pub use layers::{Layer, Stamp};
#[cfg(feature = "_formats")]
pub use light::{Light, light_map};
#[cfg(feature = "_formats")]
pub use markers::theme_for;
pub use markers::{Look, MarkerArt, back_to_front, cutouts};
#[cfg(feature = "_formats")]
pub use overlay::{Decal, draw_markers};
#[cfg(feature = "_formats")]
pub use overview::overview;
pub use terrain::is_on_corners;
#[cfg(feature = "_formats")]
pub use tiles::{Tile, Tiles, ground_swatch};
pub use window::Window;

#[cfg(test)]
mod tests;
