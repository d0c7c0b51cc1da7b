//! Values in the notation of Godot's text resources.

use std::fmt::{self, Display, Write};

use hedgerow_art::export::engine::Value;

/// All but these few letters stay as they are: Godot reads a string as bytes of UTF-8 only after it has undone the
/// escapes, which spoils a `\u` above 127. A NUL would end the file.
pub fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' => f.write_str("\\\""),
                '\\' => f.write_str("\\\\"),
                '\n' => f.write_str("\\n"),
                '\r' => f.write_str("\\r"),
                '\t' => f.write_str("\\t"),
                '\0' => f.write_char(char::REPLACEMENT_CHARACTER),
                _ => f.write_char(letter),
            }?;
        }
        f.write_char('"')
    })
}

pub fn variant(value: &Value) -> impl Display {
    fmt::from_fn(move |f| match value {
        Value::Bool(holds) => write!(f, "{holds}"),
        Value::Int(number) => write!(f, "{number}"),
        // Always with a point or an exponent, by which Godot knows a float.
        Value::Float(number) => write!(f, "{number:?}"),
        Value::Text(text) => quoted(text).fmt(f),
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(|item| quoted(item).to_string()).collect();
            write!(f, "[{}]", items.join(", "))
        }
    })
}

pub fn points(points: &[[f64; 2]]) -> String {
    let numbers: Vec<String> = points.as_flattened().iter().map(f64::to_string).collect();
    format!("PackedVector2Array({})", numbers.join(", "))
}
