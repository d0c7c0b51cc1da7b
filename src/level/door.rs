use std::sync::Arc;

use serde::Deserialize;

use super::Text;
use crate::grid::{Cell, Edge};

/// What stands in an opening between two rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[non_exhaustive]
pub enum DoorKind {
    /// A gap that is never closed.
    Archway,
    /// Opens when pushed.
    #[default]
    Door,
    /// Looks like a partition until it is pushed.
    Secret,
    /// Opens for whoever holds the key of this name.
    Locked(Arc<str>),
    /// No door at all. Only a level's overrides have this kind; the doors of a layout never do.
    Sealed,
}

impl DoorKind {
    /// As exports write it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            DoorKind::Archway => "archway",
            DoorKind::Door => "door",
            DoorKind::Secret => "secret",
            DoorKind::Locked(_) => "locked",
            DoorKind::Sealed => "sealed",
        }
    }

    pub(crate) fn key(&self) -> Option<&Text> {
        if let DoorKind::Locked(key) = self {
            Some(key)
        } else {
            None
        }
    }

    /// One of each kind, with `key` in the lock.
    pub(crate) fn all(key: Text) -> [DoorKind; 5] {
        [
            DoorKind::Archway,
            DoorKind::Door,
            DoorKind::Secret,
            DoorKind::Locked(key),
            DoorKind::Sealed,
        ]
    }
}

/// The designer's word on one door.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorOverride {
    pub place: DoorPlace,
    #[serde(default)]
    pub kind: DoorKind,
    #[serde(default)]
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum DoorPlace {
    /// Wherever the seed puts the door of these two rooms.
    Between(Text, Text),
    /// Pinned to the edge between two cells.
    At(Cell, Cell),
}

impl DoorPlace {
    pub fn pin(edge: Edge) -> Self {
        let [a, b] = edge.cells();
        DoorPlace::At(a, b)
    }

    pub fn edge(&self) -> Option<Edge> {
        if let DoorPlace::At(a, b) = *self {
            Edge::between(a, b)
        } else {
            None
        }
    }

    /// The same for both orders of its rooms or cells.
    pub fn unordered(&self) -> Self {
        match self {
            DoorPlace::Between(a, b) => DoorPlace::Between(a.min(b).clone(), a.max(b).clone()),
            DoorPlace::At(a, b) => DoorPlace::At(*a.min(b), *a.max(b)),
        }
    }

    pub fn rooms(&self) -> Option<[&Text; 2]> {
        if let DoorPlace::Between(a, b) = self {
            Some([a, b])
        } else {
            None
        }
    }
}

/// How likely each kind is for a door that nothing else decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorOdds {
    #[serde(default)]
    pub archway: u32,
    #[serde(default)]
    pub door: u32,
    #[serde(default)]
    pub secret: u32,
}

impl DoorOdds {
    pub fn total(self) -> u64 {
        u64::from(self.archway) + u64::from(self.door) + u64::from(self.secret)
    }
}

impl Default for DoorOdds {
    fn default() -> Self {
        Self {
            archway: 0,
            door: 1,
            secret: 0,
        }
    }
}
