//! The small values that the items of a level are made of.

use std::sync::Arc;

use crate::chance::Chance;

/// Text that is cheap to copy.
pub type Text = Arc<str>;

/// Red, green and blue.
pub type Colour = (u8, u8, u8);

// The defaults of fields in a file.

pub fn yes() -> bool {
    true
}

pub fn always() -> Chance {
    Chance::ALWAYS
}
