//! Finds the room in a map, and makes a prefab of it.
//!
//! A [`plan`] says what each cell is. [`outside`] takes the margin out of it, [`furniture`] tells obstacles from walls,
//! [`doorways`] finds the ways out, and [`sockets`] decides how deep they are. Nothing here knows a file or its format.

mod doorways;
mod furniture;
mod measures;
mod outside;
mod plan;
mod properties;
mod room;
mod sockets;

pub use measures::Measures;
pub use room::{OBSTACLE, Room};
