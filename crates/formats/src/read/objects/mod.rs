//! The objects of a Tiled map and the entities of an LDtk level, on their way to being markers.
//!
//! Each reader gives a list of [`MapObject`]s. Those of an artist become markers as they are. Those of our own export
//! also give back its rooms and doors.

mod facts;
mod list;
mod own;
mod own_rooms;

pub use facts::is_entity_fact;
pub use list::{MapObject, ObjectList};
pub use own::restore;
