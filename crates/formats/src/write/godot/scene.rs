//! The scene that is being written, and the lines that all its nodes have.

use std::io::{self, Write};

use super::atlases::Atlases;
use super::values::variant;
use hedgerow_art::export::engine::{EngineMap, Value};
use hedgerow_core::grid::Point;

pub struct Scene<'a, W> {
    pub out: W,
    pub map: EngineMap<'a>,
    pub atlases: &'a Atlases<'a>,
}

impl<W: Write> Scene<'_, W> {
    /// No name has a letter that would need quoting.
    pub fn node(
        &mut self,
        name: &str,
        class: &str,
        parent: &str,
        group: Option<&str>,
    ) -> io::Result<()> {
        let out = &mut self.out;
        write!(
            out,
            "\n[node name=\"{name}\" type=\"{class}\" parent=\"{parent}\""
        )?;
        if let Some(group) = group {
            write!(out, " groups=[\"{group}\"]")?;
        }
        writeln!(out, "]")
    }

    pub fn position(&mut self, at: impl Into<Point>) -> io::Result<()> {
        let Point { x, y } = at.into();
        writeln!(self.out, "position = Vector2({x}, {y})")
    }

    pub fn meta(&mut self, name: &str, value: &Value) -> io::Result<()> {
        writeln!(
            self.out,
            "metadata/{name} = {}",
            variant(value, &|_| String::new())
        )
    }
}
