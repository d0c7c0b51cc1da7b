//! Text in the notation of XML.

use std::fmt::{self, Display, Write};

/// Text for an attribute. A reader turns a bare line break there into a space, and XML has no way at all to write
/// the other control characters.
pub fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for letter in text.chars() {
            match letter {
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '&' => f.write_str("&amp;"),
                '"' => f.write_str("&quot;"),
                '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' => write!(f, "&#{};", letter as u32),
                '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                    f.write_char(char::REPLACEMENT_CHARACTER)
                }
                _ => f.write_char(letter),
            }?;
        }
        Ok(())
    })
}
