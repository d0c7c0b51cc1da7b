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
mod node;
mod parts;
mod passage;

pub use connect::LinkReason;
pub use doors::DoorCause;
pub use generator::{Generated, Generator};
pub use ground::flag;
pub use growth::{Built, FLOAT_TRIES, Step};
pub use map::{Label, Layout, Plot};
pub use node::{DoorIndex, Node};
pub use parts::{CellKind, Door, HALL, PlacedMarker, PlacedRoom};

#[cfg(test)]
mod tests;
