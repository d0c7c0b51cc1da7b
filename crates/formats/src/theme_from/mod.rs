//! Themes of rules, made from the files that an artist already has.

mod examples;
mod learnt;
mod made;
mod project;
mod rooms;

pub use learnt::{ProposedWalls, is_tiled_map, proposed_walls, tiled_maps};
pub use made::MadeTheme;
pub use project::{is_ldtk_project, ldtk_project, ldtk_rules};
pub use rooms::kit_rooms;
