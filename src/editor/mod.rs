//! The editor's window. Data goes round it one way:
//!
//! ```text
//! input ─▶ views read an open level and queue actions ─▶ the app applies them ─▶ next frame
//! ```
//!
//! `docs/architecture.md` says what each folder holds, and which may import which.

mod app;
mod commands;
mod dialogs;
mod panels;
mod preferences;
mod samples;
mod views;
mod widgets;

#[cfg(feature = "internals")]
pub use app::probe;
#[cfg(not(target_family = "wasm"))]
pub use app::{player_window::run_player, window::run};

#[cfg(test)]
mod tests;
