//! What a rule asks of the cells around the one that it draws on.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow_core::grid::Cell;
use hedgerow_core::level::Text;

/// The values that every map has. Any other value is the name of a ground.
pub const WALL: &str = "wall";
pub const FLOOR: &str = "floor";
pub const TUNNEL: &str = "tunnel";

/// A demand that a cell has one of some values, or none of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    pub values: BTreeSet<Text>,
    pub forbids: bool,
}

impl Demand {
    pub fn is(value: &str) -> Self {
        Self {
            values: BTreeSet::from([value.into()]),
            forbids: false,
        }
    }

    pub fn is_not(value: &str) -> Self {
        Self::is(value).opposite()
    }

    pub fn opposite(self) -> Self {
        Self {
            forbids: !self.forbids,
            ..self
        }
    }

    pub fn accepts(&self, value: &str) -> bool {
        self.values.contains(value) != self.forbids
    }
}

/// The demands by their steps from the middle cell. A cell without one may be anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub BTreeMap<Cell, Demand>);

impl Pattern {
    /// A pattern is at most 9×9.
    pub const MAX_REACH: i32 = 4;

    /// How many cells it looks past the middle one.
    pub fn reach(&self) -> i32 {
        let reaches = self.0.keys().map(|step| step.x.abs().max(step.y.abs()));
        reaches.max().unwrap_or(0)
    }

    /// A pattern that asks of each of some cells that it is wall, or that it is not.
    pub fn of_walls(cells: impl IntoIterator<Item = (Cell, bool)>) -> Self {
        let demand = |is_wall: bool| Demand {
            forbids: !is_wall,
            ..Demand::is(WALL)
        };
        let cells = cells.into_iter();
        Self(
            cells
                .map(|(step, is_wall)| (step, demand(is_wall)))
                .collect(),
        )
    }
}
