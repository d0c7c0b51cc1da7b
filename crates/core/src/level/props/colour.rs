//! A colour with its alpha, as properties, tints and fonts have one.

use std::fmt::{self, Display, Formatter};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::store::quoted;

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const WHITE: Self = Self([u8::MAX; 4]);

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?;
        match digits.len() {
            6 => Some(Self((number << 8 | 0xff).to_be_bytes())),
            8 => Some(Self(number.to_be_bytes())),
            _ => None,
        }
    }

    /// Reads `#rrggbb` or `#aarrggbb`, as Tiled writes colours.
    pub fn parse_alpha_first(text: &str) -> Option<Self> {
        let Self(mut channels) = Self::parse(text)?;
        if text.len() == "#aarrggbb".len() {
            channels.rotate_left(1);
        }
        Some(Self(channels))
    }

    /// Writes `#aarrggbb`, as Tiled reads colours. The alpha is there even if the colour is opaque.
    pub fn to_alpha_first(self) -> String {
        let [red, green, blue, alpha] = self.0;
        format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
    }

    /// What it becomes under a tint.
    pub fn times(self, tint: Self) -> Self {
        let product = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        Self(std::array::from_fn(|at| product(self.0[at], tint.0[at])))
    }

    /// The colour as a field of a file holds it.
    pub fn quoted(self) -> String {
        format!("\"{self}\"")
    }
}

/// `#rrggbb`, and then the alpha unless it is opaque.
impl Display for Rgba {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if alpha < u8::MAX {
            write!(f, "{alpha:02x}")?;
        }
        Ok(())
    }
}

impl Serialize for Rgba {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Rgba {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let refusal = || format!("{} is not a colour such as #ff8800", quoted(&text));
        Self::parse(&text).ok_or_else(|| D::Error::custom(refusal()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_alpha_comes_first_for_tiled() {
        assert_eq!(Rgba([1, 2, 3, 4]).to_alpha_first(), "#04010203");
        assert_eq!(Rgba([1, 2, 3, 255]).to_alpha_first(), "#ff010203");
        assert_eq!(
            Rgba::parse_alpha_first("#04010203"),
            Some(Rgba([1, 2, 3, 4]))
        );
        assert_eq!(
            Rgba::parse_alpha_first("#010203"),
            Some(Rgba([1, 2, 3, 255]))
        );
    }
}
