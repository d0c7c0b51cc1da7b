//! What a player can do in play, in any order: where they can get to, the shortest win, and how they can get stuck.
//!
//! A [`Puzzle`](puzzle::Puzzle) numbers the *facts* that play can make true: a key is picked up, a small lock or a
//! shortcut is opened. A *state* is a place and a set of facts. No search goes cell by cell. Those for reach and traps
//! run over *zones*, within which the player moves freely, and that for the tour over the cells of keys and doors.
//!
//! Every answer is exact. A search that would need more than a million states gives [`TooManyStates`] instead.

mod explore;
mod lost_rooms;
mod moves;
mod puzzle;
mod stages;
mod state_graph;
mod states;
mod story;
mod tour;
mod trap;
mod walk;
mod zones;

pub use explore::{can_win, explore};
pub use lost_rooms::lost_rooms;
pub use puzzle::Avoiding;
pub use stages::Stages;
pub use states::TooManyStates;
pub use story::{rooms_passed, tell};
pub use tour::shortest_win;
pub use trap::{Trap, find_trap};
pub use walk::{Walk, steps_through};
