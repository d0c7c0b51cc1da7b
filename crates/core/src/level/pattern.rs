//! A pattern is a small plan, which a seed puts in the place of a room.

use std::fmt;

use serde::{Deserialize, Deserializer};

use super::limits::{Budget, MAX_DEFINITIONS, items_with_parts};
use super::link::read_links;
use super::marker::read_markers;
use super::room::read_rooms;
use super::syntax::{Fields, quoted_list};
use super::{Depths, Graph, Link, List, Marker, Room, Text, Weight, limits};
use crate::store::quoted;

/// How deep patterns may lie inside each other, whatever a level's `nesting` says.
pub const MAX_NESTING: u32 = 8;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub id: Text,
    #[serde(default, deserialize_with = "limits::texts")]
    pub tags: Vec<Text>,
    #[serde(default)]
    pub weight: Weight,
    /// Whether it comes at most once in a level.
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub depths: Depths,
    /// The room that links from outside come to.
    pub entry: Text,
    /// The room that links to the outside leave. Without it, they leave the entry.
    pub exit: Option<Text>,
    #[serde(deserialize_with = "read_rooms")]
    pub rooms: List<Room>,
    #[serde(default, deserialize_with = "read_links")]
    pub links: List<Link>,
    #[serde(default, deserialize_with = "read_markers")]
    pub markers: List<Marker>,
}

impl Pattern {
    /// A pattern of one room.
    pub fn new(id: Text, entry: Room) -> Self {
        Self {
            id,
            tags: Vec::new(),
            weight: Weight::ONE,
            once: false,
            depths: Depths::ALL,
            entry: entry.id.clone(),
            exit: None,
            rooms: List::from_iter([entry]),
            links: List::default(),
            markers: List::default(),
        }
    }

    /// Its id, and then its tags: all that a room may ask for it by.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.id).chain(&self.tags)
    }

    pub fn exit_or_entry(&self) -> &Text {
        self.exit.as_ref().unwrap_or(&self.entry)
    }

    /// The names of the keys that it puts down, which are its own in each copy.
    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        let of_links = self.links.iter().filter_map(Link::brought_key);
        self.markers.iter().flat_map(Marker::keys).chain(of_links)
    }

    /// Its lists, as a level has them.
    pub fn graph(&self) -> Graph {
        Graph {
            rooms: self.rooms.clone(),
            links: self.links.clone(),
            markers: self.markers.clone(),
            ..Graph::default()
        }
    }

    fn part_count(&self) -> usize {
        let of_rooms = self.rooms.iter().map(|room| 1 + room.part_count());
        let of_links = self.links.iter().map(|link| 1 + link.part_count());
        let of_markers = self.markers.iter().map(|marker| 1 + marker.part_count());
        self.tags.len() + of_rooms.chain(of_links).chain(of_markers).sum::<usize>()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", quoted(&self.id))?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(self.weight != Weight::ONE, "weight", self.weight)?;
        fields.add_if(self.once, "once", true)?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add("entry", quoted(&self.entry))?;
        fields.add_some("exit", self.exit.as_deref().map(quoted))?;
        fields.add_lines("rooms", self.rooms.iter())?;
        if !self.links.is_empty() {
            fields.add_lines("links", self.links.iter())?;
        }
        if !self.markers.is_empty() {
            fields.add_lines("markers", self.markers.iter())?;
        }
        fields.end()
    }
}

pub fn read_patterns<'de, D: Deserializer<'de>>(from: D) -> Result<List<Pattern>, D::Error> {
    items_with_parts(
        from,
        MAX_DEFINITIONS,
        Budget::PATTERN_PARTS,
        Pattern::part_count,
    )
}
