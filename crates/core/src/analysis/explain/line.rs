//! One line of an explanation.

/// A heading of one word, which for a quarter is its name, and what is said under it.
pub type Line = (&'static str, String);
