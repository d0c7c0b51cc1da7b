//! Each pair of rooms that touch gets its door.
//!
//! [`borders`] finds the pairs and the edges that a door could have. [`plans`] decides what each door is, and
//! [`hanging`] puts the two together.

mod borders;
mod hanging;
mod overrides;
mod plans;

pub use borders::Borders;
pub use hanging::hang;
pub use overrides::Overrides;
