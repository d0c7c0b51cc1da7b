//! Linked rooms are placed, and their links are dug.
//!
//! This is the level's side of [`placing`](super::placing), which knows nothing of levels. [`wiring`] says which links
//! a seed has, and [`forms`] which shapes its rooms may take. [`lay_out()`] makes a problem of those, and puts the
//! outcome on the map. If a link breaks, [`remedies`] has all the rooms built again in another way.
//! [`loops`] come last, and join rooms where they stand.

pub mod figures;
mod forms;
mod lay_out;
mod loops;
mod offers;
mod record;
mod remedies;
mod shortened;
mod window;
mod wiring;

pub use lay_out::lay_out;
pub use loops::add_loops;
pub use offers::PrefabFigures;
pub use record::{Linking, Remedies};
pub use remedies::{BuiltRooms, build_with_remedies};
pub use window::Window;
pub use wiring::Wiring;
