//! A link says that two rooms are joined, wherever the seed puts them.

use std::fmt;

use serde::{Deserialize, Deserializer};

use super::door::door_kind;
use super::index::list_index;
use super::limits::{Budget, MAX_DEFINITIONS, items_with_parts};
use super::props::{count_values, props, read_props};
use super::syntax::{Fields, list};
use super::{Any, Depths, DoorKind, LinkFrom, List, Props, Text};
use crate::chance::Chance;
use crate::grid::Cell;
use crate::store::{AtMost, MAX_ITEMS, Whole, quoted, whole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub from: LinkFrom,
    pub to: Text,
    #[serde(default)]
    pub by: LinkKind,
    /// The door at the `to` end. Without it, that room's gate or else the door odds decide.
    pub door: Option<DoorKind>,
    /// The rooms among which its lock puts a key of its own.
    pub key: Option<Box<Any>>,
    /// The share of seeds that have it.
    pub chance: Option<Chance>,
    #[serde(default)]
    pub depths: Depths,
    #[serde(default)]
    pub open: bool,
    #[serde(default, deserialize_with = "whole")]
    pub width: Option<u32>,
    /// Its very cells. Without them the seed routes it.
    #[serde(default, deserialize_with = "kept_cells")]
    pub cells: Option<Vec<Cell>>,
    /// The least and the most cells between its rooms.
    #[serde(default, deserialize_with = "whole")]
    pub length: Option<(u32, u32)>,
    /// What games and references know it by. Its door has the same name and props, unless that has its own.
    pub name: Option<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum LinkKind {
    #[default]
    Corridor,
    Tunnel,
}

fn kept_cells<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<Cell>>, D::Error> {
    let cells = AtMost::<Whole<Cell>, MAX_ITEMS>::deserialize(from)?;
    Ok(Some(cells.0.into_iter().map(|cell| cell.0).collect()))
}

impl Link {
    /// A corridor with every default.
    pub fn new(from: impl Into<LinkFrom>, to: Text) -> Self {
        Self {
            from: from.into(),
            key: None,
            chance: None,
            depths: Depths::ALL,
            to,
            by: LinkKind::Corridor,
            door: None,
            open: false,
            width: None,
            cells: None,
            length: None,
            name: None,
            props: Props::new(),
        }
    }

    /// The ids that it names: that of `from`, unless the seed chooses that room, and that of `to`.
    pub fn ids(&self) -> impl Iterator<Item = &Text> + Clone {
        self.from.room().into_iter().chain([&self.to])
    }

    /// The choices that it leaves to the seed: where it starts, and where its key lies.
    pub fn choices_mut(&mut self) -> impl Iterator<Item = &mut Any> {
        let from = match &mut self.from {
            LinkFrom::Any(any) => Some(&mut **any),
            LinkFrom::Room(_) => None,
        };
        from.into_iter().chain(self.key.as_deref_mut())
    }

    /// The name of the key that its lock brings.
    pub fn brought_key(&self) -> Option<&Text> {
        self.key.as_ref().and(self.door.as_ref()?.key())
    }

    /// Whether expansion has anything to decide about it.
    pub fn varies(&self) -> bool {
        self.from.any().is_some()
            || self.key.is_some()
            || self.chance.is_some()
            || self.depths != Depths::ALL
    }

    /// How many values and names it holds, for the limits.
    pub(super) fn part_count(&self) -> usize {
        let choices = self.from.any().into_iter().chain(self.key.as_deref());
        count_values(&self.props) + choices.map(Any::part_count).sum::<usize>()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "from", &self.from)?;
        fields.add("to", quoted(&self.to))?;
        fields.add_if(self.by == LinkKind::Tunnel, "by", "Tunnel")?;
        fields.add_some("door", self.door.as_ref().map(door_kind))?;
        fields.add_some("key", self.key.as_ref())?;
        fields.add_some("chance", self.chance)?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_if(self.open, "open", true)?;
        fields.add_some("width", self.width)?;
        if let Some((min, max)) = self.length {
            fields.add("length", format_args!("({min}, {max})"))?;
        }
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.add_some("cells", self.cells.as_ref().map(list))?;
        fields.end()
    }
}

pub fn read_links<'de, D: Deserializer<'de>>(from: D) -> Result<List<Link>, D::Error> {
    items_with_parts(from, MAX_DEFINITIONS, Budget::DOOR_PROPS, Link::part_count)
}

list_index! {
    /// A link's place in its level's list.
    LinkIndex of Link
}
