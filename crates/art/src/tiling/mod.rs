//! From a layout to its background plan: plain data that knows no theme.
//!
//! A cell's plan depends only on the 3×3 cells around it, so any part of a map can be planned alone.

mod census;
mod compare;
mod context;
mod decoration;
mod explain;
mod plan;
mod sprite;
mod tunnels;
mod walls;

pub use census::{Census, Usage};
pub use compare::Difference;
pub use context::{Context, Quarter};
pub use decoration::{Bloom, Decorator, Slot};
pub use explain::explain;
pub use plan::{CELL_PX, Placement, background, caves, ground};
pub use sprite::PlanSprite;
pub use tunnels::Pattern;
pub use walls::WallRule;

#[cfg(test)]
mod tests;
