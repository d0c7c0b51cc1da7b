//! Text as RON writes it, for files and for messages.

use std::fmt::{self, Write};

/// Displays text as a RON string on one line.
pub fn quoted(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
                _ if letter.is_control()
                    || matches!(letter, '\u{feff}' | '\u{2028}' | '\u{2029}') =>
                {
                    write!(f, "{}", letter.escape_unicode())?;
                }
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    })
}
