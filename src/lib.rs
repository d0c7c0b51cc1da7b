//! Loads a Hedgerow level and grows any seed of it, exactly as the editor does.
//!
//! A game depends on this crate with `default-features = false`, which leaves out the editor, egui and SDL2.
//! [`Level::generate`] gives a [`Layout`]. [`PreparedLevel`] also runs the checks, and gives the exports, the tiles and the
//! deeper floors of a run. Items that this documentation hides are not promised, and neither is what `Debug` prints.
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

#[cfg(all(feature = "app", target_family = "wasm"))]
mod browser;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod desktop;
#[cfg(feature = "app")]
mod editor;
mod library;
#[cfg(feature = "app")]
mod preview;

pub use hedgerow_core::grid::Cell;
pub use hedgerow_core::layout::CellKind;
pub use hedgerow_core::store::Error;
pub use library::{
    Door, DoorKind, FieldValue, Figure, FigureShape, FigureTile, Layout, Level, MarkerKind,
    PlacedLink, PlacedMarker, PlacedRoom, PreparedFloor, PreparedLevel, Target, Value,
};

/// The `hedgerow` program. It is no part of the library's promise.
#[cfg(all(feature = "app", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::main as run_command_line;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
