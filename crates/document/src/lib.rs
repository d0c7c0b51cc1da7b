//! Hedgerow's editor without a window: edits, history and tools, open levels, and the work that goes on behind them.
//!
//! This crate promises nothing. Games depend on `hedgerow`.

pub mod document;
pub mod live;
pub mod open_level;
pub mod shell;
pub mod sliced_jobs;
pub mod storage;
pub mod sweep;
