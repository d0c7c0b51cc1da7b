//! The scene that is being written, and the lines that all its nodes have.

use std::borrow::Cow;
use std::io::{self, Write};

use super::atlases::Atlases;
use super::values::{PathOf, quoted, variant};
use crate::write::names::is_identifier;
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

    /// Godot takes only identifiers as names, so props with other names go into one dictionary.
    pub fn all_meta(&mut self, all: Vec<(Cow<str>, Value)>, path_of: PathOf) -> io::Result<()> {
        const OTHERS: &str = "properties";
        let mut others = Vec::new();
        for (name, value) in all {
            if is_identifier(&name) {
                writeln!(self.out, "metadata/{name} = {}", variant(&value, path_of))?;
            } else {
                others.push(format!("{}: {}", quoted(&name), variant(&value, path_of)));
            }
        }
        if !others.is_empty() {
            writeln!(self.out, "metadata/{OTHERS} = {{{}}}", others.join(", "))?;
        }
        Ok(())
    }

    pub fn meta(&mut self, name: &str, value: &Value) -> io::Result<()> {
        writeln!(
            self.out,
            "metadata/{name} = {}",
            variant(value, &|_| String::new())
        )
    }
}
