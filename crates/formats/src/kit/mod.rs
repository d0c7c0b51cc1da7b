//! Kits that hold copies of an artist's rooms.
//!
//! [`reading`] gives the rooms of a file, each with its source. [`adding`] puts one into a kit, and [`keeping`] carries
//! what the designer did over to the new copy. [`importing`] does all that for many files, and makes the kit's theme.

mod adding;
mod importing;
mod keeping;
mod reading;
mod tilesets;

pub use adding::{Arrival, update_room};
pub use importing::{KitImport, Needs, RoomReport, is_our_export, is_room_file, room_files};
pub use reading::{FoundRoom, read_rooms, read_rooms_in};
pub use tilesets::{Renumbering, replace_tileset};
