//! The user's own tiles: the tilesets that they come from, and the named layers that they lie in.
//!
//! Themes, prefabs and levels all use these types, and share tilesets and layers by name. Nothing here holds a picture.

mod drawn_for;
mod exported;
mod layers;
mod look;
mod stack;
mod style;
mod text;
mod tile;
mod tileset;

pub use drawn_for::{DrawnFor, DrawnForLayer, DrawnForRows};
pub use exported::read_exported_art;
pub use layers::{LayerHeading, MAX_TILE_LAYERS, TileLayer, TileLayers};
pub use look::LayerLook;
pub use stack::{StackedTile, TileStack};
pub use style::{LayerStyle, ObjectLayerLook};
pub use text::TileRows;
pub use tile::{Flips, Tile};
pub use tileset::{MAX_TILE_PX, MAX_TILES, TilePicture, TileSheet, Tileset, read_tilesets};

#[cfg(test)]
mod tests;
pub use tileset::anchor_of;
