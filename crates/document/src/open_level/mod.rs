//! All of one open level, without a window.
//!
//! An [`OpenLevel`] holds the document, its file, the tools and what is derived. Five parts each keep a state of their
//! own, and know neither the open level nor each other: `saving`, `outside`, `exporting`, `closing` and `kits`. A request
//! changes a part's state, workers do the reading and writing, and on each frame the part returns what has happened.
//! `wiring` and `kit_tabs` act on that. Where the user must decide, the level holds a [`Question`] until it is answered.
//! The [`Workspace`] holds the open levels as tabs, and opens and drops them. What draws a level gets a [`LevelView`].
//!
//! Two rules keep work safe. Nothing that happens in the background takes back a gesture or an
//! edit. And a level counts as saved only at the revision that was written.

mod clipboard;
mod closing;
mod copies;
mod draft;
mod editing;
mod export_target;
mod exporting;
mod file;
mod kit_tabs;
mod kits;
mod moving;
mod open;
mod open_run;
mod open_theme;
mod outside;
mod pattern_tab;
mod prefab_tab;
mod question;
mod recovery;
mod recovery_file;
mod renaming;
mod room_import;
mod rules_file;
mod saving;
mod seen;
mod sharing;
mod source_tabs;
mod tab_id;
mod theme_tab;
mod updates;
mod view;
mod wiring;
mod workspace;

pub use export_target::{Batch, ExportTarget};
pub use file::{LevelFile, Loaded, rebased};
pub use open::OpenLevel;
pub use open_run::{LiveRun, OpenRun};
pub use open_theme::OpenTheme;
pub use question::{Answer, Clash, Event, Question};
pub use recovery::Orphan;
pub use room_import::RoomRequest;
pub use sharing::{Packed, Parcel, Shared, unpack_link};
pub use tab_id::TabId;
pub use updates::NewRooms;
pub use view::LevelView;
pub use workspace::Workspace;

#[cfg(test)]
mod tests;
