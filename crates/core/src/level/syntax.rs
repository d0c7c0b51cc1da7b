//! The pieces of a level's canonical text, which has one list item or map row a line.
//!
//! The text is written directly because `ron` cannot give this layout and is fifty times slower on a large map. The
//! common fields are always there, and the others only where they differ from their defaults.

use std::fmt;
use std::fmt::{Display, Formatter};

use super::{Colour, List};
use crate::store::quoted;

const INDENT: &str = "    ";

pub fn write_field(f: &mut Formatter, name: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "{INDENT}{name}: {value},")
}

pub fn write_field_if(
    f: &mut Formatter,
    is_wanted: bool,
    name: &str,
    value: impl Display,
) -> fmt::Result {
    write_some(f, name, is_wanted.then_some(value))
}

pub fn write_some(f: &mut Formatter, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write_field(f, name, value))
}

pub fn write_list(
    f: &mut Formatter,
    name: &str,
    items: impl Iterator<Item: Display>,
) -> fmt::Result {
    write!(f, "{INDENT}{name}: ")?;
    write_lines(f, items, 1)?;
    writeln!(f, ",")
}

pub fn write_list_if_any(f: &mut Formatter, name: &str, list: &List<impl Display>) -> fmt::Result {
    if list.is_empty() {
        return Ok(());
    }
    write_list(f, name, list.iter())
}

/// Writes a list with a line for each item. It begins on a line that is indented `depth` times.
pub fn write_lines(
    f: &mut Formatter,
    items: impl Iterator<Item: Display>,
    depth: usize,
) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_none() {
        return f.write_str("[]");
    }
    let indent = INDENT.repeat(depth);
    writeln!(f, "[")?;
    for item in items {
        writeln!(f, "{indent}{INDENT}{item},")?;
    }
    write!(f, "{indent}]")
}

/// Writes a list item: `(id: "den", margin: 1)`.
pub struct Fields<'a, 'f>(&'a mut Formatter<'f>);

impl<'a, 'f> Fields<'a, 'f> {
    /// How often an item of one of the level's lists is indented.
    pub const DEPTH: usize = 2;

    pub fn begin(
        f: &'a mut Formatter<'f>,
        name: &str,
        value: impl Display,
    ) -> Result<Self, fmt::Error> {
        write!(f, "({name}: {value}")?;
        Ok(Self(f))
    }

    pub fn add(&mut self, name: &str, value: impl Display) -> fmt::Result {
        write!(self.0, ", {name}: {value}")
    }

    pub fn add_if(&mut self, is_wanted: bool, name: &str, value: impl Display) -> fmt::Result {
        self.add_some(name, is_wanted.then_some(value))
    }

    pub fn add_some(&mut self, name: &str, value: Option<impl Display>) -> fmt::Result {
        match value {
            Some(value) => self.add(name, value),
            None => Ok(()),
        }
    }

    /// Adds a list with a line for each of its items.
    pub fn add_lines(&mut self, name: &str, items: impl Iterator<Item: Display>) -> fmt::Result {
        self.add_lines_at(Self::DEPTH, name, items)
    }

    /// Adds a list with a line for each of its items, to an item that is indented `depth` times.
    pub fn add_lines_at(
        &mut self,
        depth: usize,
        name: &str,
        items: impl Iterator<Item: Display>,
    ) -> fmt::Result {
        write!(self.0, ", {name}: ")?;
        write_lines(self.0, items, depth)
    }

    pub fn end(self) -> fmt::Result {
        self.0.write_str(")")
    }
}

/// Writes an item that has no required field, with those fields that have a value.
pub fn write_given<const N: usize>(
    f: &mut Formatter,
    fields: [(&str, Option<String>); N],
) -> fmt::Result {
    let given = fields
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name}: {}", value?)));
    f.write_str("(")?;
    write_with_commas(f, given)?;
    f.write_str(")")
}

fn write_with_commas(f: &mut Formatter, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    Ok(())
}

/// `[1, 2]`
pub fn list(items: impl IntoIterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        write_with_commas(f, items.clone())?;
        f.write_str("]")
    })
}

/// `["a", "b"]`
pub fn quoted_list(items: &[impl AsRef<str>]) -> impl Display {
    list(items.iter().map(|item| quoted(item.as_ref())))
}

pub fn pair((x, y): (i32, i32)) -> impl Display {
    fmt::from_fn(move |f| write!(f, "({x}, {y})"))
}

pub fn colour((red, green, blue): Colour) -> impl Display {
    fmt::from_fn(move |f| write!(f, "({red}, {green}, {blue})"))
}

/// `{"gold": Int(12)}`
pub fn map<K: AsRef<str>, V: Display>(
    entries: impl IntoIterator<Item = (K, V)> + Clone,
) -> impl Display {
    fmt::from_fn(move |f| {
        let entry = |(key, value): (K, V)| format!("{}: {value}", quoted(key.as_ref()));
        f.write_str("{")?;
        write_with_commas(f, entries.clone().into_iter().map(entry))?;
        f.write_str("}")
    })
}
