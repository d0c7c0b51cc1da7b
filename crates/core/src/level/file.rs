//! A level's text, which each part reads and writes its own fields of.
//!
//! The text is parsed once, and its lists hold their own limits. What is wrong only in view of the whole is a [`Fault`]
//! of some field or item, whose line is then looked up.

use std::fmt;
use std::fmt::Formatter;
use std::path::Path;
use std::sync::LazyLock;

use serde::de::Error as _;
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fields::{ReadFields, plain, read_fields};
use super::layers::LayerRows;
use super::syntax::{write_field, write_list, write_list_if_any};
use super::{
    Definitions, Fault, Graph, KitFile, Level, List, Rename, Settings, Star, Used, limits,
};
use crate::grid::Size;
use crate::pause;
use crate::store;
use crate::store::{Error, Files, Notation, Version, quoted, whole};

/// The version of the level file and of the exports that is written. Every earlier one is read.
pub const LEVEL_VERSION: u32 = 3;

impl Level {
    /// Reads a level without its kits. The editor goes on with [`Level::resolve_uses`] and [`Level::unresolved`].
    pub fn parse_unresolved(text: &str) -> Result<Level, Error> {
        let text = without_mark(text);
        let parsed: ParsedLevel = store::from_ron(text)
            .map_err(|error| Notation::Ron.explain(text, error, LEVEL_VERSION))?;
        parsed.into_level().map_err(|fault| located(fault, text))
    }

    pub fn to_text(&self) -> String {
        fmt::from_fn(|f| self.write(f)).to_string()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        let has_map = !self.is_only_a_kit();
        writeln!(f, "Level(")?;
        write_field(f, "format", LEVEL_VERSION)?;
        self.settings.write(f, has_map.then(|| self.size()))?;
        self.definitions.write(f)?;
        write_list_if_any(f, "renamed", &self.renamed)?;
        self.graph.write(f)?;
        write_list(f, "checks", self.checks.iter().map(|check| quoted(check)))?;
        write_list_if_any(f, "stars", &self.stars)?;
        self.layers.write(f, has_map)?;
        writeln!(f, ")")
    }
}

impl KitFile {
    /// Reads any level file as a kit. All of it must be valid, its map too.
    pub fn parse(text: &str) -> Result<KitFile, Error> {
        Level::parse_unresolved(text).map(KitFile::from)
    }

    pub fn to_text(&self) -> String {
        Level::from(self.clone()).to_text()
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

impl Fault {
    /// The error of a level that was read from a file, which is read again to find the line.
    pub fn in_file(self, files: &dyn Files, file: &Path) -> Error {
        let text = store::read_plain_text(files, file);
        located(self, &text.unwrap_or_default()).in_file(file)
    }
}

pub fn located(fault: Fault, text: &str) -> Error {
    Notation::Ron.locate(
        without_mark(text),
        Error::new(fault.cause),
        fault.field,
        fault.item,
    )
}

/// A level as its text has it, before it is checked as a whole.
#[derive(Default)]
struct ParsedLevel {
    /// Each version has only added fields, whose defaults give the maps of the versions before it.
    version: Option<Version<LEVEL_VERSION>>,
    size: Option<(i64, i64)>,
    renamed: List<Rename>,
    checks: List<String>,
    stars: List<Star>,
    settings: Settings,
    definitions: Definitions,
    graph: Graph,
    layers: LayerRows,
}

read_fields!(ParsedLevel {
    "format" => version = |from| plain(from).map(Some),
    "size" => size = whole,
    "renamed" => renamed = limits::definitions,
    "checks" => checks = plain,
    "stars" => stars = plain,
});

/// Every field in the order of a written file, which is how an error lists them.
static ALL_FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let (name, settings) = Settings::FIELDS.split_at(1);
    [
        &["format"],
        name,
        &["size"],
        settings,
        Definitions::FIELDS,
        &["renamed"],
        Graph::FIELDS,
        &["checks", "stars"],
        LayerRows::FIELDS,
    ]
    .concat()
});

impl ParsedLevel {
    fn into_level(mut self) -> Result<Level, Fault> {
        // The castle is built in from format 3 on. In an earlier file that name is a folder of the user's.
        let theme = &mut self.settings.looks.theme;
        if &**theme == "castle" && self.version.is_some_and(|version| version.0 < 3) {
            *theme = "./castle".into();
        }
        self.settings.depth = self.settings.first_depth;
        let size = match self.size {
            Some((width, height)) => {
                Size::checked(width, height).map_err(|cause| Fault::of_field("size", cause))?
            }
            None if self.layers.has_paint() => return Err(missing_size()),
            None => Level::KIT_SIZE,
        };
        pause::point();
        let level = Level {
            settings: self.settings,
            graph: self.graph,
            layers: self.layers.into_layers(size)?,
            definitions: self.definitions,
            renamed: self.renamed,
            checks: self.checks,
            stars: self.stars,
            used: Used::default(),
        };
        if self.size.is_none() && !level.has_empty_map() {
            return Err(missing_size());
        }
        pause::point();
        level.validate()?;
        Ok(level)
    }
}

fn missing_size() -> Fault {
    let cause =
        "the field `size` is missing; only a kit, which has nothing on its map, can do without";
    Fault::of_field("format", cause)
}

impl<'de> Deserialize<'de> for ParsedLevel {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Level", &ALL_FIELDS, ParsedLevel::default())
    }
}

impl<'de> Visitor<'de> for ParsedLevel {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("struct Level")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = Vec::new();
        while let Some(name) = fields.next_key_seed(FieldName)? {
            if seen.contains(&name) {
                return Err(A::Error::duplicate_field(name));
            }
            seen.push(name);
            fields.next_value_seed(ValueOf(name, &mut self))?;
        }
        match self.version {
            Some(_) => Ok(self),
            None => Err(A::Error::missing_field("format")),
        }
    }
}

/// Reads the name of a field, and refuses one that no part has.
struct FieldName;

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = &'static str;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let known = ALL_FIELDS.iter().copied().find(|known| *known == name);
        known.ok_or_else(|| E::unknown_field(name, &ALL_FIELDS))
    }
}

/// Hands the value of a field to the part that has the field.
struct ValueOf<'a>(&'static str, &'a mut ParsedLevel);

impl<'de> DeserializeSeed<'de> for ValueOf<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let Self(name, level) = self;
        if Settings::FIELDS.contains(&name) {
            level.settings.read_field(name, from)
        } else if Definitions::FIELDS.contains(&name) {
            level.definitions.read_field(name, from)
        } else if Graph::FIELDS.contains(&name) {
            level.graph.read_field(name, from)
        } else if LayerRows::FIELDS.contains(&name) {
            level.layers.read_field(name, from)
        } else {
            level.read_field(name, from)
        }
    }
}
