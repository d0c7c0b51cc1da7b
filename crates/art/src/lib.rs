//! How a Hedgerow layout looks: tiling, themes and scenes, and the exports that games ask for as they run.
//!
//! This crate promises nothing. Games depend on `hedgerow`.

pub mod export;
pub mod learn;
pub mod rules;
pub mod scene;
pub mod theme;
pub mod tiling;
