//! Themes of rules, made from the files that an artist already has.

mod made;
mod project;

pub use made::MadeTheme;
pub use project::{is_ldtk_project, ldtk_project, ldtk_rules};
