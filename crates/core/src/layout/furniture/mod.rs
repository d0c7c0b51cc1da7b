//! Ground and markers find their cells, once the doors are hung.
//!
//! First comes what the designer put on a cell: [`ground`], and the [`pinned`] markers. Then [`patches`] grow, and then
//! [`markers`] are placed by their [`rule`]s, a prefab's before the level's. An obstacle that a rule or a patch would
//! place is put to the room's [`guard`] first, so that furniture never spoils a level. Nor does it crowd out the
//! [`essentials`]. Last of all, the rooms are [`touched`] up.

mod area_values;
mod buying;
mod entrance;
mod essentials;
mod floor;
mod furnisher;
mod ground;
mod guard;
mod hemmed_in;
mod lanes;
mod markers;
mod obstacle_paint;
mod patches;
mod pinned;
mod record;
mod rule;
mod touched;
mod turns;

pub use buying::least_costs;
pub use essentials::furnish;
pub use obstacle_paint::paint_with_obstacles;
pub use record::{
    Exclusion, Furniture, FurnitureRule, LostMarker, PlacedPatch, RuleSurvey, Spread,
};
pub use touched::touch_up;

#[cfg(test)]
mod tests;
