//! Which rooms an [`Any`](crate::level::Any) can choose.
//!
//! A [`LinkGraph`] is the rooms as numbers, with the links that they have so far. Expansion asks it before placing, and
//! loops and furniture ask it afterwards.

mod filters;
mod link_graph;
mod placed;

pub use filters::{Chooser, RoomChoice};
pub use link_graph::{LinkGraph, Standing};
pub use placed::{PlacedChooser, answers_to};
