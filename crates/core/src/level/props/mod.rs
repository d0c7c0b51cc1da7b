//! The properties of markers, rooms, doors, links and prefabs. Hedgerow gives them no meaning, and hands them to games.
//!
//! A property has any type that Tiled or LDtk can give one. A point in it is counted in cells from the top left of its
//! owner: of a marker's cell, of a prefab, or else of the map.

mod colour;
mod exported;
mod prop;
mod reading;
mod writing;

pub use colour::Rgba;
pub use exported::ExportedProps;
pub use prop::{Prop, Props, Reference};
pub use prop::{check_props, count_values, edit_references, has_points, move_points, references};
pub use reading::read_props;
pub use writing::props;
