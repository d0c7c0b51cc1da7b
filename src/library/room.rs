//! The rooms of a layout.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use hedgerow_core::{analysis, layout};

use super::Value;
use super::value::{RoomProps, texts};

/// A listed room or a hall of a layout.
#[derive(Clone, Copy)]
pub struct PlacedRoom<'a>(pub(super) layout::PlacedRoom<'a>, pub(super) &'a RoomFacts);

/// What is worked out for all the rooms of a layout when one of them is first asked for it.
#[derive(Clone, Default)]
pub(super) struct RoomFacts {
    props: RoomProps,
    standings: OnceLock<Vec<layout::Standing>>,
}

impl<'a> PlacedRoom<'a> {
    /// Its place in [`Layout::rooms`](crate::Layout::rooms).
    pub fn index(&self) -> usize {
        self.0.index()
    }

    /// The id from the level, or `hall@X,Y` after a hall's first cell.
    pub fn id(&self) -> Cow<'a, str> {
        self.0.id()
    }

    /// The name from the level, or else the id.
    pub fn name(&self) -> Cow<'a, str> {
        self.0.name()
    }

    /// Its own tags, and then those of its prefab that it lacks.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.0.tags()
    }

    /// The properties that are plain text, as names and values, sorted by name. Those of its prefab are among them.
    pub fn props(&self) -> impl Iterator<Item = (&'a str, &'a str)> + Clone + use<'a> {
        texts(self.0.props())
    }

    /// The properties of all other types, by name.
    pub fn typed_props(&self) -> &'a BTreeMap<String, Value> {
        self.1.props.of(self.0)
    }

    /// The id that it is listed under, in the level or in a pattern. A hall has none.
    pub fn source(&self) -> Option<&'a str> {
        self.0.source()
    }

    /// The id of the pattern that lists it.
    pub fn pattern(&self) -> Option<&'a str> {
        self.0.pattern()
    }

    /// The fewest links that lead to it from the start, before any loops. In a level without links, it is the fewest
    /// listed rooms that are entered on the way. A hall has none, nor has a room that nothing leads to.
    pub fn hops(&self) -> Option<u32> {
        self.standing().hops
    }

    /// Whether it lies on a way of fewest [hops](Self::hops) from the start to the exit.
    pub fn is_on_main_path(&self) -> bool {
        self.standing().is_on_main_path
    }

    fn standing(&self) -> layout::Standing {
        let standings = self
            .1
            .standings
            .get_or_init(|| analysis::standings(self.0.layout()));
        standings.get(self.index()).copied().unwrap_or_default()
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.0.cell_count()
    }

    /// Whether it is floor that no listed room owns.
    pub fn is_hall(&self) -> bool {
        self.0.is_hall()
    }
}

impl fmt::Debug for PlacedRoom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PlacedRoom").field(&self.0).finish()
    }
}
