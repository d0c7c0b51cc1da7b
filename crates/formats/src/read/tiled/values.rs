//! The plain values that the parts of a Tiled map have.

/// A property's name, and its value as text.
pub type Property = (String, String);

/// Across and down.
pub type Point = [f64; 2];
