//! The shapes of rooms, a file each.
//!
//! A shape's file answers all that other code asks of it: [`About`] has the facts of its kind, [`Rules`] what
//! generation needs, and [`Editing`] what the tools need. On each seed a shape draws its ranges and becomes a
//! [`Builder`], which takes cells from a [`Site`]. When and where it does so is for `layout` to decide.
//!
//! A new shape is a new file, and its name in `shapes!` in `kinds.rs`.

mod amount;
mod builder;
mod cave;
mod cavern;
mod diamond;
mod footprint;
mod from_blueprint;
mod kinds;
mod maze;
mod painted;
mod pattern;
mod prefab;
mod rect;
mod round;
mod rules;
mod sides;
mod site;
mod stencil;
mod thick_walls;
mod trace;

pub use amount::Amount;
pub use builder::{Builder, DrawnPrefab};
pub use cave::Cave;
pub use cavern::Cavern;
pub use diamond::Diamond;
pub use kinds::{Shape, ShapeKind};
pub use maze::Maze;
pub use painted::Painted;
pub use pattern::Pattern;
pub use prefab::Prefab;
pub use rect::Rect;
pub use round::Round;
pub use rules::{About, Editing, Manner, PrefabSupply, Rules, Setting, Stock};
pub use site::{AVAILABLE, CLAIMED, FLOOR, Site, TUNNEL};
pub use stencil::Stencil;
pub use thick_walls::ThickWalls;
pub use trace::StepDetail;
pub use trace::Trace;

use from_blueprint::{BlueprintBuilder, Stroke};
use rules::{reach_of_growth, straight_distance, whole_cells};
use sides::Sides;
