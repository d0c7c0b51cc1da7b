//! Values in the notation of Godot's text resources.

use std::fmt::{self, Display, Write};

use hedgerow_art::export::engine::Value;
use hedgerow_core::grid::Point;
use hedgerow_core::level::Rgba;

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

/// Gives the path from an object's node to that of the object with a number.
pub type PathOf<'a> = &'a dyn Fn(usize) -> String;

pub fn variant(value: &Value, path_of: PathOf) -> impl Display {
    fmt::from_fn(move |f| match value {
        Value::Bool(holds) => write!(f, "{holds}"),
        Value::Int(number) => write!(f, "{number}"),
        // Always with a point or an exponent, by which Godot knows a float.
        Value::Float(number) => write!(f, "{number:?}"),
        Value::Text(text) => quoted(text).fmt(f),
        Value::File(path) => quoted(path).fmt(f),
        Value::Colour(Rgba(channels)) => {
            let [red, green, blue, alpha] = channels.map(|channel| f32::from(channel) / 255.0);
            write!(f, "Color({red}, {green}, {blue}, {alpha})")
        }
        Value::Point(Point { x, y }) => write!(f, "Vector2({x}, {y})"),
        Value::Object(number) => write!(
            f,
            "NodePath({})",
            quoted(&number.map(path_of).unwrap_or_default())
        ),
        Value::Enum { value, .. } => f.write_str(&variant(value, path_of).to_string()),
        Value::Class { members, .. } => {
            let member = |(name, value): &(&str, Value)| {
                format!("{}: {}", quoted(name), variant(value, path_of))
            };
            write!(
                f,
                "{{{}}}",
                Vec::from_iter(members.iter().map(member)).join(", ")
            )
        }
        Value::Items(items) => {
            let items: Vec<String> = items
                .iter()
                .map(|item| variant(item, path_of).to_string())
                .collect();
            write!(f, "[{}]", items.join(", "))
        }
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(|item| quoted(item).to_string()).collect();
            write!(f, "[{}]", items.join(", "))
        }
    })
}

pub fn points(points: &[[f64; 2]]) -> String {
    let numbers: Vec<String> = points.iter().flatten().map(f64::to_string).collect();
    format!("PackedVector2Array({})", numbers.join(", "))
}
