//! From a level and a seed to a layout.
//!
//! [`Generator`] runs the stages, a file each, over a [`Plot`]: a byte of flags and a node for each cell. What comes
//! out is a [`Layout`], which games see, inside a [`Generated`], which also records how it came about.

mod art;
mod barrier;
mod cell_kind;
mod choosing;
mod connect;
mod door;
mod doors;
mod expansion;
mod furnishing;
mod furniture;
mod generated;
mod generator;
mod grower;
mod growth;
mod halls;
mod headings;
mod keys;
mod label;
mod link_door;
mod linking;
mod map;
mod marks;
mod naming;
mod node;
mod paint_flags;
mod passage;
mod placed_link;
mod placed_marker;
mod placed_room;
mod placing;
mod plot;
mod redrawing;
mod references;
mod renaming;
mod sources;
mod stages;
mod tiles;
mod touch_ups;
mod touching;
mod walling_up;
mod walls;

pub use art::{LaidArt, LaidTile, TileOrigin};
pub use barrier::{Barrier, Caller, DoorRefusal};
pub use cell_kind::CellKind;
pub use choosing::{LinkGraph, RoomChoice, Standing};
pub use connect::ConnectionReason;
pub use door::{Door, DoorCause};
pub use expansion::{
    Choice, Chosen, Expansion, LinkSource, Listed, MarkerSource, Planner, RoomSource,
};
pub use furniture::{Exclusion, LostMarker};
pub use furniture::{FurnitureRule, PlacedPatch, RuleSurvey, Spread};
pub use generated::Generated;
pub use generator::Generator;
pub use growth::Built;
pub use growth::Step;
pub use halls::LARGEST_SCRAP;
pub use keys::KeySpot;
pub use label::{Label, PlacedPrefab, RoomDraw};
use link_door::LinkDoor;
pub use linking::Linking;
pub use map::Layout;
pub use marks::{Marks, mark};
pub use naming::Naming;
pub use node::{DoorIndex, Node};
pub use paint_flags::flag;
pub use placed_link::{LinkState, PlacedLink};
pub use placed_marker::PlacedMarker;
pub use placed_room::{HALL, PlacedRoom};
pub use placing::{Broken, CellsFault};
pub use placing::{PlacementReason, PlacingEvent, Pull, SpotRefusal};
pub use plot::Plot;
pub use references::{Referrer, Target, Targets, middle_of};
pub use touch_ups::ShownTouchUp;

#[cfg(test)]
mod tests;
