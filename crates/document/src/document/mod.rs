//! Edits, history, and tools as gestures over cells.
//!
//! A [`Document`] is a level with its history. [`edits`] are changes that keep a level's lists in
//! agreement, and [`Tools`] turn the pointer into them. Nothing here knows a window or a file.

pub mod choices;
mod clip;
pub mod diagram;
mod dice;
pub mod edits;
mod figures;
mod floor_split;
pub mod graph_places;
mod history;
mod layers;
mod link_id;
mod losses;
mod material;
pub mod pattern_draft;
mod picked;
pub mod prefab_draft;
mod signs;
mod steps;
mod templates;
pub mod theme;
mod tile_box;
mod tools;

pub use clip::Clip;
pub use dice::Dice;
pub use figures::{Figure, Mirror};
pub use floor_split::FloorSplit;
pub use hedgerow_core::grid::{Region, Turn};
pub use history::{Document, How};
pub use layers::{EditLayer, EditLayers};
pub use link_id::LinkId;
pub use losses::losses;
pub use material::Material;
pub use picked::Picked;
pub use prefab_draft::Draft;
pub use templates::Template;
pub use tile_box::{TileBox, TileMode, TileShape, TileStamp};
pub use tools::{
    Aim, Grip, Handle, MapPoint, MarkerPlacing, Press, Snap, Tool, ToolContext, Tools, figure_of,
    grips, handles, name_of, nearest_border, referrer_of, thing_at,
};

#[cfg(test)]
pub mod tests;
