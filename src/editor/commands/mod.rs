//! How the window's parts ask for things.
//!
//! One table of commands feeds the menus, the keys, the tooltips, the palette and the help sheet.
//! A command, like everything else that a view wants done, is queued as an [`Action`] through the
//! [`ViewContext`]. Nothing here carries one out.

mod action;
mod availability;
mod command;
mod context;
mod controls;
mod facts;
mod keys;
mod names;
mod pattern;
mod plan;
mod table;
mod theme;

pub use action::{Action, LevelChange};
pub use command::{
    BrushCommand, Command, EditCommand, FileCommand, HelpCommand, InterfaceCommand, KitCommand,
    LevelCommand, PatternCommand, PlanCommand, PlayCommand, RoomCommand, SeedCommand, ThemeCommand,
    ZoomCommand,
};
pub use context::ViewContext;
pub use controls::{PanelSizes, tick_room};
pub use facts::ViewFacts;
pub use keys::Keymap;
#[cfg(any(test, feature = "internals"))]
pub use keys::parse as parse_key;
pub use names::{Demonstration, Overlay, TimelineMove, View};
pub use table::{CommandRow, Group, TABLE};
pub use theme::ThemeAction;
