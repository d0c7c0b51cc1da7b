//! What each value of an IntGrid layer is to Hedgerow: wall, floor, tunnel or a ground.
//!
//! The import and a theme's rules both go by this, so the rules find the cells that they found in LDtk.

use std::collections::{BTreeMap, BTreeSet};

use super::file::GridValue;
use hedgerow_art::rules::{FLOOR, Rulebook, TUNNEL, WALL};
use hedgerow_core::level::{Ground, Paint, Text};

pub struct Meanings {
    /// The name of each value. Unset cells have the value 0.
    names: BTreeMap<i64, Text>,
    groups: BTreeMap<i64, i64>,
    /// The ground that each value stands for.
    pub grounds: BTreeMap<i64, Ground>,
}

impl Meanings {
    /// Each kind of cell goes to the first value that is read as it, beginning with the unset cells. Any further value
    /// is a ground, which blocks if it is read as wall.
    pub fn new(values: &[GridValue], unset: Paint, paint_of: impl Fn(&GridValue) -> Paint) -> Self {
        let mut meanings = Self {
            names: BTreeMap::from([(0, kind_name(unset).into())]),
            groups: values.iter().map(|own| (own.number, own.group)).collect(),
            grounds: BTreeMap::new(),
        };
        for value in values.iter().filter(|value| value.number != 0) {
            let paint = paint_of(value);
            let mut name = Text::from(kind_name(paint));
            if paint != Paint::Tunnel && meanings.has_name(&name) {
                name = meanings.ground_name(value);
                let mut ground = Ground::new(name.clone());
                ground.blocks = paint == Paint::Wall;
                ground.colour = value.colour.unwrap_or(ground.colour);
                meanings.grounds.insert(value.number, ground);
            }
            meanings.names.insert(value.number, name);
        }
        meanings
    }

    fn has_name(&self, name: &str) -> bool {
        self.names.values().any(|own| **own == *name)
    }

    fn ground_name(&self, value: &GridValue) -> Text {
        match value.name.as_deref().filter(|name| !name.is_empty()) {
            Some(name) if Rulebook::is_kind_of_cell(name) || self.has_name(name) => {
                format!("{name}_{}", value.number).into()
            }
            Some(name) => name.into(),
            None => unnamed(value.number),
        }
    }

    pub fn name_of(&self, value: i64) -> Text {
        self.names
            .get(&value)
            .cloned()
            .unwrap_or_else(|| unnamed(value))
    }

    pub fn names_in_group(&self, group: i64) -> BTreeSet<Text> {
        let members = self.groups.iter().filter(|&(_, &own)| own == group);
        members.map(|(&value, _)| self.name_of(value)).collect()
    }
}

fn unnamed(value: i64) -> Text {
    format!("value_{value}").into()
}

fn kind_name(paint: Paint) -> &'static str {
    match paint {
        Paint::Wall => WALL,
        Paint::Tunnel => TUNNEL,
        Paint::Floor | Paint::Blank => FLOOR,
    }
}
