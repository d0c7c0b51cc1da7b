//! A room that stands for one of the kit's patterns, drawn by id or tag. Expansion puts the pattern's rooms in its
//! place, so it never takes a cell itself.

use std::fmt;

use serde::Deserialize;
use serde::de::VariantAccess;

use super::{About, BlueprintBuilder, Builder, Editing, Manner, Rules, Stock};
use crate::chance::Stream;
use crate::grid::{Cell, Size};
use crate::level::{Blueprint, Text};
use crate::store::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    /// An id or a tag.
    pub name: Text,
}

impl Pattern {
    pub const ABOUT: About = About {
        name: "pattern",
        summary: "A small plan of rooms and links, drawn from the kit by id or tag.",
        takes_a_cell: "as part of its pattern",
        manner: Manner::HandMade,
        can_float: true,
    };
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pattern({})", quoted(&self.name))
    }
}

impl Rules for Pattern {
    fn builder(&self, _: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        Box::new(BlueprintBuilder::new(Blueprint::empty(), None))
    }

    /// Only the kit knows how large its patterns are, and validation asks it.
    fn largest_footprint(&self, _: Option<Cell>, _: Size) -> u64 {
        0
    }

    fn read<'de, V: VariantAccess<'de>>(brackets: V) -> Result<Self, V::Error> {
        brackets.newtype_variant()
    }
}

impl Editing for Pattern {}
