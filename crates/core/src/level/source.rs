//! The file that a prefab or a theme is a copy of, how it was read, and what it gave.
//!
//! Only the copy is ever generated from. The rest is kept so that the copy can follow the file: a digest tells whether
//! the file has changed, and what the file gave tells the designer's changes from the artist's.

use std::fmt::{self, Display};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::props::{props, read_props};
use super::syntax::{Fields, list, quoted_list};
use super::{PrefabPaint, Props, Text, Weight, limits};
use crate::chance::Key;
use crate::store::quoted;

/// Tells texts apart. Files store it, so the way that it is made never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u64);

impl Digest {
    /// Twelve hexadecimal digits are enough to notice a change.
    const BITS: u32 = 48;

    pub fn of(text: &str) -> Self {
        Self::of_key(Key(0).with_text(text))
    }

    /// The digest of this and then another.
    pub fn then(self, next: Digest) -> Self {
        Self::of_key(Key(self.0).with(next.0))
    }

    fn of_key(key: Key) -> Self {
        Self(key.0 >> (u64::BITS - Self::BITS))
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{:012x}\"", self.0)
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = Text::deserialize(from)?;
        let refusal = |_| {
            D::Error::custom(format!(
                "{} is not a hash in hexadecimal digits",
                quoted(&text)
            ))
        };
        u64::from_str_radix(&text, 16).map(Self).map_err(refusal)
    }
}

/// Its paths lead from the folder of the file that lists it. `G` is what the file gave.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source<G> {
    #[serde(deserialize_with = "crate::store::read_path")]
    pub file: Text,
    /// Which of the file's levels it is.
    pub level: Option<Text>,
    /// This and the next four are the import's flags.
    #[serde(default, deserialize_with = "limits::texts")]
    pub layers: Vec<Text>,
    pub walls: Option<Text>,
    pub tunnels: Option<Text>,
    pub doors: Option<Text>,
    #[serde(default)]
    pub no_art: bool,
    /// The other files that were read with it, such as tilesets and templates, but no pictures.
    #[serde(default, deserialize_with = "limits::paths")]
    pub parts: Vec<Text>,
    /// The hash covers the file and its parts.
    #[serde(default)]
    pub hash: Digest,
    pub gave: G,
}

impl<G> Source<G> {
    pub fn paths(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.file).chain(&self.parts)
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        std::iter::once(&mut self.file).chain(&mut self.parts)
    }
}

impl<G: Display> Display for Source<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "file", quoted(&self.file))?;
        fields.add_some("level", self.level.as_deref().map(quoted))?;
        fields.add_if(!self.layers.is_empty(), "layers", quoted_list(&self.layers))?;
        fields.add_some("walls", self.walls.as_deref().map(quoted))?;
        fields.add_some("tunnels", self.tunnels.as_deref().map(quoted))?;
        fields.add_some("doors", self.doors.as_deref().map(quoted))?;
        fields.add_if(self.no_art, "no_art", true)?;
        fields.add_if(!self.parts.is_empty(), "parts", quoted_list(&self.parts))?;
        fields.add("hash", self.hash)?;
        fields.add("gave", &self.gave)?;
        fields.end()
    }
}

/// A prefab as its source last gave it. Its tiles need no record, since those that a designer places say so themselves.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GivenPrefab {
    pub paint: PrefabPaint,
    /// Floor stands for a cell that had ground. None if no cell had.
    pub ground: Option<PrefabPaint>,
    #[serde(default)]
    pub weight: Weight,
    #[serde(default, deserialize_with = "limits::texts")]
    pub tags: Vec<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
    #[serde(default, deserialize_with = "limits::items")]
    pub markers: Vec<Digest>,
    /// The names of its tile layers that were hidden.
    #[serde(default, deserialize_with = "limits::texts")]
    pub hidden: Vec<Text>,
}

impl Source<GivenPrefab> {
    /// How many values it holds, for the limits.
    pub(super) fn part_count(&self) -> usize {
        let given = &self.gave;
        self.layers.len()
            + self.parts.len()
            + given.tags.len()
            + given.props.len()
            + given.markers.len()
            + given.hidden.len()
    }
}

impl Display for GivenPrefab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = |paint: &PrefabPaint| quoted_list(&Vec::from_iter(paint.rows())).to_string();
        let mut fields = Fields::begin(f, "paint", rows(&self.paint))?;
        fields.add_some("ground", self.ground.as_ref().map(rows))?;
        fields.add_if(self.weight != Weight::ONE, "weight", self.weight)?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.add_if(!self.markers.is_empty(), "markers", list(&self.markers))?;
        fields.add_if(!self.hidden.is_empty(), "hidden", quoted_list(&self.hidden))?;
        fields.end()
    }
}
