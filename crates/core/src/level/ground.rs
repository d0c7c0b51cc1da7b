//! Kinds of ground, and the patches of it that a seed grows in rooms.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::index::list_index;
use super::syntax::{Fields, colour};
use super::{Amount, Colour, Depths, MarkerPlace, PerDepth, Text, values};
use crate::chance::Chance;
use crate::store::{quoted, whole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub name: Text,
    /// Whether a cell that has it is an obstacle.
    #[serde(default)]
    pub blocks: bool,
    /// What it is drawn in if the theme has no art for it.
    #[serde(default = "grey", deserialize_with = "whole")]
    pub colour: Colour,
}

fn grey() -> Colour {
    (128, 128, 128)
}

impl Ground {
    pub fn new(name: Text) -> Self {
        Self {
            name,
            blocks: false,
            colour: grey(),
        }
    }

    /// Those that need no definition, in the order in which exports list them.
    pub fn built_in() -> &'static Arc<[Ground]> {
        static BUILT_IN: LazyLock<Arc<[Ground]>> = LazyLock::new(|| Ground::make_built_in().into());
        &BUILT_IN
    }

    fn make_built_in() -> [Ground; 8] {
        let ground = |name: &str, blocks, colour| Ground {
            name: name.into(),
            blocks,
            colour,
        };
        [
            ground("water", true, (58, 118, 180)),
            ground("pit", true, (22, 18, 30)),
            ground("lava", true, (232, 96, 32)),
            ground("planks", false, (156, 110, 66)),
            ground("carpet", false, (150, 44, 56)),
            ground("tiles", false, (168, 170, 180)),
            ground("grass", false, (92, 152, 70)),
            ground("dirt", false, (122, 92, 64)),
        ]
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "name", quoted(&self.name))?;
        fields.add_if(self.blocks, "blocks", true)?;
        fields.add_if(self.colour != grey(), "colour", colour(self.colour))?;
        fields.end()
    }
}

/// Ground that grows inside a room, like a cave.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub ground: Text,
    pub place: MarkerPlace,
    pub cells: Amount,
    #[serde(default = "Amount::one")]
    pub count: Amount,
    #[serde(default)]
    pub per_depth: PerDepth,
    #[serde(default)]
    pub depths: Depths,
    #[serde(default = "values::always")]
    pub chance: Chance,
}

impl Patch {
    pub fn new(ground: Text, place: MarkerPlace, cells: Amount) -> Self {
        Self {
            ground,
            place,
            cells,
            count: Amount::one(),
            per_depth: PerDepth::default(),
            depths: Depths::ALL,
            chance: Chance::ALWAYS,
        }
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "ground", quoted(&self.ground))?;
        fields.add("place", &self.place)?;
        fields.add("cells", self.cells)?;
        fields.add_if(self.count != Amount::one(), "count", self.count)?;
        fields.add_some("per_depth", self.per_depth.if_any())?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_if(self.chance != Chance::ALWAYS, "chance", self.chance)?;
        fields.end()
    }
}

list_index! {
    /// A ground's place in a [`Kit`](super::Kit), where the built-in ones come first.
    GroundIndex of Ground
}
