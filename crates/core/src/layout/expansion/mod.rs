//! Expands a plan into the plain rooms and links of one seed. It is pure, and knows nothing of cells.
//!
//! One *draw* has four passes over a [`Draft`](draft::Draft):
//!
//! 1. [`unfolding`] makes the rooms of rows, copies and patterns, and lists their links and markers.
//! 2. [`closing`] takes out the rooms that this seed does not have, and leads their links past them.
//! 3. [`hanging`] chooses a room for each link that starts from `Any`.
//! 4. [`keys`] puts down the keys that locks bring.
//!
//! The result is an [`Expansion`]: a plain graph, with a record of where each item came from and of what was chosen
//! among what. The [`Planner`] draws again while some choice finds nothing. Each choice has a key of its own, made of
//! the seed, the number of the draw and the id that it is about, so all of this is part of users' seeds.

mod closing;
mod copy;
mod draft;
mod hanging;
mod keys;
mod planner;
mod record;
mod unfolding;

pub use planner::Planner;
pub use record::{Choice, Chosen, Expansion, LinkSource, Listed, MarkerSource, RoomSource};
