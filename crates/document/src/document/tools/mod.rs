//! The tools.
//!
//! One driver, [`Tools`], turns presses, drags and releases into gestures, and each tool's file
//! turns its gesture into edits. A gesture shapes the document's open step as the pointer moves, so
//! the release commits exactly what was shown, as one step of history.

mod doors;
mod driver;
mod gestures;
mod input;
mod links;
mod markers;
mod painting;
mod rooms;
mod selecting;
mod state;
mod tiles;
mod tracing;
mod wires;
mod zones;

pub use doors::nearest_border;
pub use gestures::{Aim, Grip, Handle};
pub use input::{MapPoint, MarkerPlacing, Press, Snap, Tool, ToolContext};
pub use rooms::handles;
pub use state::Tools;
pub use wires::{name_of, referrer_of, thing_at};
pub use zones::{figure_of, grips};
