//! What a level must satisfy before it is generated, whether it comes from a file or from an edit.
//!
//! Each list is checked item by item, and the first [`Fault`](super::Fault) names its field and item so that the reader can find
//! its line. Generation relies on all of this, and never fails. What hangs on other files is apart, in [`references`].

mod budgets;
mod definitions;
mod links;
mod markers;
mod patterns;
mod plan_size;
mod references;
mod rooms;
mod tables;
mod touch_ups;
mod whole;
