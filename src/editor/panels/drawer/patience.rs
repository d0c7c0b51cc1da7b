//! How long the drawer's work over many seeds waits before it begins.

use std::time::Duration;

/// This leaves time for the next edit to come first, which would make the work useless.
pub const PATIENCE: Duration = Duration::from_millis(400);
