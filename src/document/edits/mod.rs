//! Changes to a level that keep its lists in agreement. Each is made inside `Document::apply`.

pub mod cells;
pub mod doors;
pub mod markers;
pub mod references;
pub mod rooms;
