//! From a level and a seed to a layout, a file a stage.

mod connect;
mod doors;
mod flood;
mod generator;
mod ground;
mod growth;
mod halls;
mod map;
mod markers;
mod parts;
mod passage;

pub use connect::LinkReason;
pub use doors::DoorCause;
pub use generator::{Generated, Generator};
pub use ground::flag;
pub use growth::{Built, Step};
pub use map::{Label, Layout, NO_NODE, Plot};
pub use parts::{CellKind, Door, PlacedMarker, PlacedRoom};

#[cfg(test)]
mod tests;
