//! From a level and a seed to a layout.
//!
//! [`Generator`] runs the stages, a file each, over a [`Plot`]: a byte of flags and a node for each cell. What comes
//! out is a [`Layout`], which games see, inside a [`Generated`], which also records how it came about.

mod cell_kind;
mod connect;
mod door;
mod doors;
mod furnishing;
mod furniture;
mod generator;
mod growth;
mod halls;
mod linking;
mod map;
mod marks;
mod node;
mod paint_flags;
mod passage;
mod placed_link;
mod placed_marker;
mod placed_room;
mod placing;
mod plot;
mod renaming;
mod walls;

pub use cell_kind::CellKind;
pub use connect::ConnectionReason;
pub use door::{Door, DoorCause};
pub use furniture::{Exclusion, LostMarker, PlacedPatch, Rule, Survey};
pub use generator::{Generated, Generator};
pub use growth::{Built, FLOAT_TRIES, Step};
pub use halls::LARGEST_SCRAP;
pub use linking::Linking;
pub use map::Layout;
pub use marks::{Marks, mark};
pub use node::{DoorIndex, Node};
pub use paint_flags::flag;
pub use placed_link::{LinkState, PlacedLink};
pub use placed_marker::PlacedMarker;
pub use placed_room::{HALL, Label, PlacedPrefab, PlacedRoom, RoomDraw};
pub use placing::{Broken, CellsFault, Event, Pull, Reason, Refusal};
pub use plot::Plot;

#[cfg(test)]
mod tests;
