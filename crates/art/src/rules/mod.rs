//! Tile rules: patterns of cells, and the tiles to draw where they match.
//!
//! A [`Rulebook`] is what a theme's `rules.ron` holds. It is compiled into a [`Program`], which is run on the
//! [`Surroundings`] of some cells, a whole row of bits at a time. Rules see cells and never each other's tiles, so any
//! rectangle of a map can be drawn by itself. A rule can say all that one of LDtk's can, and then draws what LDtk draws.
//! Nothing here knows a picture.

mod bits;
mod book;
mod door;
mod file;
mod firing;
mod following;
mod gaps;
mod given;
mod luck;
mod matching;
mod mend;
mod neighbourhood;
mod pattern;
mod program;
mod rule;
mod surroundings;
mod validate;

pub use bits::StripSet;
pub use book::{RuleGroup, RuleLayer, RulePlace, Rulebook};
pub use door::{DoorCell, DoorDemand, DoorPart, DoorSort};
pub use file::RULES_FILE;
pub use firing::{DrawnTile, Firings};
pub use gaps::{Gap, GapKind};
pub use given::GivenRules;
pub use mend::Mend;
pub use neighbourhood::Neighbourhood;
pub use pattern::{Demand, FLOOR, Pattern, TUNNEL, WALL};
pub use program::{Program, SetTile};
pub use rule::{Checker, Noise, Outside, Rule, Variant};
pub(crate) use surroundings::is_same;
pub use surroundings::{Surroundings, ValueIndex};
pub use validate::{Flaw, FlawPlace, MAX_CELL_PX, MAX_RULES};
