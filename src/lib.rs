//! Loads a Hedgerow level and grows any seed of it, exactly as the editor does.
//!
//! A game depends on this crate with `default-features = false`, which leaves out the editor, egui and SDL2.
//! [`Level::generate`] gives a [`Layout`]. [`PreparedLevel`] also runs the checks, and gives the exports and the tiles.
//!
//! ```
//! use hedgerow::{Cell, CellKind, Level};
//!
//! let level: Level = r#"(format: 1, size: (16, 12), rooms: [(id: "den", at: (8, 6), shape: Cave(cells: 30))])"#.parse()?;
//! let layout = level.generate(7);
//! assert_eq!(layout.kind(Cell::new(8, 6)), CellKind::Floor);
//! assert_eq!(layout.room_at(Cell::new(8, 6)).map(|room| room.cell_count()), Some(30));
//! # Ok::<(), hedgerow::Error>(())
//! ```

#![warn(missing_docs)]

mod analysis;
mod baked;
mod chance;
mod condition;
mod formats;
mod gather;
mod grid;
mod layout;
mod level;
mod prepared;
mod scene;
mod store;
mod theme;
mod tiling;
mod words;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod document;
#[cfg(feature = "app")]
mod editor;
#[cfg(feature = "_formats")]
mod game;
#[cfg(feature = "app")]
mod live;
#[cfg(feature = "app")]
mod open_level;
#[cfg(feature = "app")]
mod preview;

pub use grid::Cell;
pub use layout::{CellKind, Door, Layout, PlacedLink, PlacedMarker, PlacedRoom};
pub use level::{DoorKind, FieldValue, Level, MarkerKind};
pub use prepared::PreparedLevel;
pub use store::Error;

/// The `hedgerow` program. It is no part of the library's promise.
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main as run_command_line;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(any(all(test, feature = "_formats"), feature = "internals"))]
mod fuzzing;
#[cfg(test)]
mod testing;
