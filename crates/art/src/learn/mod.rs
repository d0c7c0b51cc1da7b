//! Learns tile rules from maps that an artist has drawn.
//!
//! For each layer and each kind of cell, a decision tree over the cells around is grown to tell the example's tiles in
//! the fewest bits, and then again with the mirror images that the art allows. Each leaf becomes a rule. Of the tiles
//! that no leaf explains, those that stand alone become variants, those that repeat together become stamps, and the rest
//! are left out.
//!
//! It sees two cells each way, and four down. Patches of a second floor tile are not learnt, nor is a thing that was
//! seen only once.

mod board;
mod book;
mod colours;
mod doors;
mod example;
mod fit;
mod labels;
mod landmarks;
mod large_tiles;
mod layer;
mod leaf_rules;
mod limits;
mod mending;
mod proposal;
mod question;
mod rock;
mod roles;
mod shapes;
mod sightings;
mod stamps;
mod symmetry;
mod tree;
mod view;

pub use book::{Learnt, learn};
pub use example::{Example, ExampleCell, ExampleLayer, Lesson, Stack};
pub use limits::{MAX_CELLS, Unlearnable};
pub use proposal::{WallProposal, propose_walls};

#[cfg(test)]
mod tests;
