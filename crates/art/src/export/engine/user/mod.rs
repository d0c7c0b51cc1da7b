//! Maps that use the user's own tilesets, with the user's own ids and layer names. A tile of such a map is a cell.
//!
//! A picture may have any number of tiles on a cell, each with its own offset and alpha. A format has one tile to a
//! place, and an offset and an opacity only for a whole layer. So each layer of the picture becomes one or more of the
//! file's, none of them larger than the map. Tiles have Tiled's numbers, with the flips in the highest bits.

mod copy;
mod dialect;
mod door_tiles;
mod door_views;
mod layers;
mod losses;
mod naming;
mod pieces;
mod stacking;
mod tile_data;
mod tilesets;

pub use dialect::Dialect;
pub use door_tiles::DoorTile;
pub use layers::{UserLayer, UserLayers};
pub use stacking::MapTile;
pub use tile_data::{TileData, TileProperty, TileShape};
pub use tilesets::{MapTileset, UserTilesets};
