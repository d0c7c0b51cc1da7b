//! Changes to a level that keep its lists in agreement. Each is made inside `Document::apply`.

pub mod cells;
pub mod checks;
pub mod doors;
pub mod frame;
pub mod furnished_room;
pub mod kit;
pub mod kit_drop;
pub(super) mod kit_item;
pub mod lifted;
pub mod links;
pub mod looks;
pub mod made;
pub mod make_pattern;
pub mod make_prefab;
pub mod markers;
pub mod naming;
pub mod needs;
mod parts;
pub mod plan;
pub mod references;
pub mod rooms;
pub mod scatter;
pub mod tables;
pub mod tile_layers;
pub mod tiles;
pub(super) mod tilesets;
pub mod touch_ups;
pub mod walls;
pub mod widths;
pub mod wiring;

pub use parts::Parts;
