//! The plain values that the parts of a Tiled map have.

use hedgerow_core::level::Colour;

/// A property's name, and its value as text.
pub type Property = (String, String);

/// Across and down.
pub type Point = [f64; 2];

/// Reads `#rrggbb` or `#aarrggbb`, with or without the `#`. A colour that is wholly clear is none.
pub fn colour(text: &str) -> Option<Colour> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (digits.len() == 6 || (digits.len() == 8 && alpha > 0)).then_some((red, green, blue))
}
