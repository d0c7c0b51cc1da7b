//! A room as the designer listed it.

use std::fmt;
use std::fmt::{Display, Formatter};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::door::door_kind;
use super::index::list_index;
use super::limits::{Budget, items_with_parts};
use super::props::{count_values, props, read_props};
use super::shape::Manner;
use super::syntax::{Fields, pair, quoted_list};
use super::{
    Amount, Depths, DoorKind, List, Made, PerDepth, Props, Shape, Text, TouchUp, Within, limits,
};
use crate::chance::Chance;
use crate::grid::{Area, Cell, Size};
use crate::store::{MAX_ITEMS, quoted, whole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub id: Text,
    pub name: Option<Text>,
    /// Without it the room floats.
    #[serde(default, deserialize_with = "whole")]
    pub at: Option<Cell>,
    pub within: Option<Within>,
    pub shape: Shape,
    /// It stands for this many rooms in a row. Links to it come to the first, and links from it leave the last.
    pub row: Option<Amount>,
    /// It stands for this many copies, each with its own copy of the link that leads to it.
    pub count: Option<Amount>,
    /// It is added to the count, or without one to the row.
    #[serde(default)]
    pub per_depth: PerDepth,
    #[serde(default)]
    pub depths: Depths,
    pub made: Option<Arc<Made>>,
    #[serde(default, deserialize_with = "whole")]
    pub seed: Option<u32>,
    #[serde(default, deserialize_with = "whole")]
    pub margin: u32,
    pub gate: Option<DoorKind>,
    /// Which of its 8 turns a prefab has. Without it the seed decides.
    #[serde(default, deserialize_with = "whole")]
    pub turn: Option<u8>,
    /// The share of seeds on which an optional room is present.
    pub chance: Option<Chance>,
    /// What lies under all other ground in it.
    pub ground: Option<Text>,
    #[serde(default, deserialize_with = "limits::texts")]
    pub tags: Vec<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
    /// Where its node was dragged to in the Graph view. It has no effect on the map.
    #[serde(default, deserialize_with = "whole")]
    pub graph_at: Option<(i32, i32)>,
    #[serde(default, deserialize_with = "limits::items")]
    pub touch_ups: Vec<TouchUp>,
}

impl Room {
    pub const MAX_MARGIN: u32 = 8;

    /// What people call it: its name, or else its id.
    pub fn label(&self) -> &Text {
        self.name.as_ref().unwrap_or(&self.id)
    }

    /// Whether a seed makes other rooms in its place.
    pub fn stands_for_others(&self) -> bool {
        self.repeat_noun().is_some()
    }

    /// What it is, for a sentence, if it stands for other rooms.
    pub fn repeat_noun(&self) -> Option<&'static str> {
        if self.count.is_some() {
            Some("a set of copies")
        } else if self.row.is_some() {
            Some("a row")
        } else {
            self.shape.pattern_name().map(|_| "a pattern")
        }
    }

    /// How many copies it has at a depth.
    pub fn count_at(&self, depth: u32) -> Option<Amount> {
        Some(self.per_depth.added_to(self.count?, depth))
    }

    /// How long its row is at a depth.
    pub fn row_at(&self, depth: u32) -> Option<Amount> {
        match self.count {
            Some(_) => self.row,
            None => Some(self.per_depth.added_to(self.row?, depth)),
        }
    }

    /// The names that it answers to before it is placed. Its prefab's tags join them afterwards.
    pub fn names(&self) -> impl Iterator<Item = &Text> + Clone {
        let of_plan = self.made.iter();
        let of_plan = of_plan.flat_map(|made| [&made.source].into_iter().chain(&made.inside));
        let own = [&self.id].into_iter().chain(&self.tags);
        own.chain(self.shape.prefab_name())
            .chain(self.shape.pattern_name())
            .chain(of_plan)
    }

    /// How many tags, values and touch-ups it holds, for the limits.
    pub(super) fn part_count(&self) -> usize {
        let of_touch_ups: usize = self.touch_ups.iter().map(TouchUp::part_count).sum();
        let of_plan = self.made.as_ref().map_or(0, |made| made.inside.len());
        self.tags.len() + count_values(&self.props) + of_touch_ups + of_plan
    }

    /// Where a floating room draws its origins from.
    pub fn range(&self, size: Size) -> Area {
        self.within.map_or(size.area(), |within| {
            within.area().intersection(size.area())
        })
    }

    /// The most cells that its builder can have to look at.
    pub fn largest_footprint(&self, size: Size) -> u64 {
        self.shape.rules().largest_footprint(self.at, size)
    }

    /// Whether it takes its cells before any origin is reserved.
    pub fn goes_first(&self) -> bool {
        self.at.is_some() && self.shape.about().manner == Manner::HandMade
    }
}

impl Room {
    pub fn new(id: Text, at: Option<Cell>, shape: Shape) -> Self {
        Self {
            id,
            name: None,
            at,
            within: None,
            shape,
            row: None,
            count: None,
            per_depth: PerDepth::default(),
            depths: Depths::ALL,
            made: None,
            seed: None,
            margin: 0,
            gate: None,
            turn: None,
            chance: None,
            ground: None,
            tags: Vec::new(),
            props: Props::new(),
            graph_at: None,
            touch_ups: Vec::new(),
        }
    }

    /// A painted room of these cells.
    pub fn painted(id: Text, cells: &[Cell]) -> Self {
        let (origin, shape) = Shape::painted(cells);
        Self::new(id, Some(origin), shape)
    }

    /// Whether its cells were painted one by one, so that its origin means nothing to the designer.
    pub fn is_painted(&self) -> bool {
        self.shape.stencil().is_some()
    }

    /// The cells of a painted room that are on the map.
    pub fn painted_cells(&self, size: Size) -> Option<impl Iterator<Item = Cell>> {
        Some(self.shape.stencil()?.cells(self.at?, size))
    }
}

impl Display for Room {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", quoted(&self.id))?;
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add_some("at", self.at)?;
        fields.add_some("within", self.within)?;
        fields.add("shape", &self.shape)?;
        fields.add_some("row", self.row)?;
        fields.add_some("count", self.count)?;
        fields.add_some("per_depth", self.per_depth.if_any())?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_some("turn", self.turn)?;
        fields.add_some("seed", self.seed)?;
        fields.add_if(self.margin > 0, "margin", self.margin)?;
        fields.add_some("gate", self.gate.as_ref().map(door_kind))?;
        fields.add_some("chance", self.chance)?;
        fields.add_some("ground", self.ground.as_deref().map(quoted))?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.add_some("made", self.made.as_ref())?;
        fields.add_some("graph_at", self.graph_at.map(pair))?;
        if !self.touch_ups.is_empty() {
            fields.add_lines("touch_ups", self.touch_ups.iter())?;
        }
        fields.end()
    }
}

pub fn read_rooms<'de, D: Deserializer<'de>>(from: D) -> Result<List<Room>, D::Error> {
    items_with_parts(from, MAX_ITEMS, Budget::ROOM_PARTS, Room::part_count)
}

list_index! {
    /// A room's place in its level's list.
    RoomIndex of Room
}
