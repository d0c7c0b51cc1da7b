//! A room that is one of the kit's prefabs, drawn by id or tag. Its origin is the top left of the turned rows.

use std::fmt;

use serde::Deserialize;
use serde::de::VariantAccess;

use super::{About, BlueprintBuilder, Builder, Manner, Rules, Stock};
use super::{DrawnPrefab, Editing};
use crate::chance::Stream;
use crate::grid::{Cell, Size, Turn};
use crate::level::{Blueprint, Text};
use crate::store::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Prefab {
    /// An id or a tag.
    pub name: Text,
}

impl Prefab {
    pub const ABOUT: About = About {
        name: "prefab",
        summary: "A room that someone painted, drawn from the kit by id or tag.",
        takes_a_cell: "as part of its prefab's floor",
        manner: Manner::HandMade,
        can_float: true,
    };
}

impl fmt::Display for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Prefab({})", quoted(&self.name))
    }
}

impl Rules for Prefab {
    fn builder(&self, stream: &mut Stream, stock: &Stock) -> Box<dyn Builder + '_> {
        let drawn = stock.prefabs.draw(&self.name, stock.used, stream);
        let Some(prefab) = stock.redrawn.or(drawn) else {
            return Box::new(BlueprintBuilder::new(Blueprint::empty(), None));
        };
        let turn = match stock.turn {
            Some(turn) => turn,
            None if stock.prefabs.turns(prefab) => stream.below(Turn::COUNT.into()) as u8,
            None => 0,
        };
        let turned = stock
            .prefabs
            .blueprint(prefab, stock.key)
            .turned(Turn::numbered(turn));
        Box::new(BlueprintBuilder::new(
            turned,
            Some(DrawnPrefab { prefab, turn }),
        ))
    }

    /// Only the kit knows how large its prefabs are, and validation asks it.
    fn largest_footprint(&self, _: Option<Cell>, _: Size) -> u64 {
        0
    }

    fn read<'de, V: VariantAccess<'de>>(brackets: V) -> Result<Self, V::Error> {
        brackets.newtype_variant()
    }
}

impl Editing for Prefab {}
