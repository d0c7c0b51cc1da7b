//! The user's own tiles: the tilesets that they come from, and the named layers that they lie in.
//!
//! Themes, prefabs and levels all use these types, and share tilesets and layers by name. Nothing here holds a picture.

mod look;
mod tile;
mod tileset;

pub use look::LayerLook;
pub use tile::{Flips, Tile};
pub use tileset::{MAX_TILE_PX, MAX_TILES, TilePicture, TileSheet, Tileset};

#[cfg(test)]
mod tests;
