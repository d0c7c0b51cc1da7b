//! Hedgerow's levels, the layouts that they grow into, their analysis and the rules of play.
//!
//! This crate promises nothing. Games depend on `hedgerow`.

pub mod analysis;
pub mod chance;
pub mod condition;
pub mod counting;
pub mod game;
pub mod grid;
pub mod layout;
pub mod level;
pub mod pause;
pub mod snapshot;
pub mod store;
pub mod words;

// The other crates' tests have these helpers as a crate. Here they must be compiled with the types under test.
#[cfg(test)]
extern crate self as hedgerow_core;
#[cfg(test)]
#[path = "../../testing/src/lib.rs"]
pub mod testing;
