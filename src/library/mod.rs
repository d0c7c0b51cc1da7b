//! The names that games are promised.
//!
//! Each type here stands for one of the inner crates', and shows only what will not change. So the inner types can have
//! public fields and be matched in full, without any of that becoming a promise.

mod disk;
mod door;
mod figure;
mod floor;
mod layout;
mod level;
mod link;
mod marker;
mod prepared;
mod room;
mod value;

pub use disk::ReadOnlyDisk;
pub use door::{Door, DoorKind};
pub use figure::{Figure, FigureShape, FigureTile};
pub use floor::PreparedFloor;
pub use layout::Layout;
pub use level::Level;
pub use link::PlacedLink;
pub use marker::{FieldValue, MarkerKind, PlacedMarker};
pub use prepared::PreparedLevel;
pub use room::PlacedRoom;
pub use value::{Target, Value};
