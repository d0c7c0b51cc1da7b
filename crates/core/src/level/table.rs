//! A table lists kinds of marker with their weights and costs, for a rule to spend a budget on.

use std::fmt;

use serde::{Deserialize, Deserializer};

use super::limits::{Budget, MAX_DEFINITIONS, items_with_parts};
use super::marker_kind::marker_kind;
use super::props::{count_values, props, read_props};
use super::syntax::Fields;
use super::{Depths, List, MarkerKind, Props, Text, Weight, limits};
use crate::store::{quoted, whole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub name: Text,
    #[serde(deserialize_with = "limits::items")]
    pub entries: Vec<TableEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableEntry {
    /// It may be another table, which gives one of its entries. The two costs are then multiplied.
    pub kind: MarkerKind,
    #[serde(default)]
    pub weight: Weight,
    #[serde(default = "usual_cost", deserialize_with = "whole")]
    pub cost: u32,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
    #[serde(default)]
    pub depths: Depths,
}

fn usual_cost() -> u32 {
    1
}

impl Table {
    /// How deep tables may lie inside each other.
    pub const MAX_NESTING: u32 = 4;
    pub const MAX_ENTRIES: usize = 1000;

    /// The share of draws at a depth that one of its entries gets while all of them fit the budget, from 0 to 1.
    pub fn share_of(&self, entry: &TableEntry, depth: u32) -> f64 {
        let weight = |entry: &TableEntry| {
            if entry.depths.has(depth) {
                entry.weight.shares()
            } else {
                0
            }
        };
        let all: u64 = self.entries.iter().map(weight).sum();
        weight(entry) as f64 / all.max(1) as f64
    }
}

impl TableEntry {
    pub fn new(kind: MarkerKind) -> Self {
        Self {
            kind,
            weight: Weight::ONE,
            cost: usual_cost(),
            props: Props::new(),
            depths: Depths::ALL,
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "name", quoted(&self.name))?;
        fields.add_lines("entries", self.entries.iter())?;
        fields.end()
    }
}

impl fmt::Display for TableEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "kind", marker_kind(&self.kind))?;
        fields.add_if(self.weight != Weight::ONE, "weight", self.weight)?;
        fields.add_if(self.cost != 1, "cost", self.cost)?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.end()
    }
}

pub fn read_tables<'de, D: Deserializer<'de>>(from: D) -> Result<List<Table>, D::Error> {
    items_with_parts(
        from,
        MAX_DEFINITIONS,
        Budget::TABLE_PARTS,
        |table: &Table| {
            let entries = table.entries.iter();
            entries.map(|entry| 1 + count_values(&entry.props)).sum()
        },
    )
}
