//! The doors of a layout.

use std::collections::BTreeMap;
use std::sync::Arc;

use hedgerow_core::{layout, level};
use serde::Deserialize;

use super::Value;
use super::value::{TypedProps, texts, typed};
use crate::Cell;

/// An opening in the partition between two rooms.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    inner: layout::Door,
    kind: DoorKind,
    typed_props: TypedProps,
}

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
    /// Passed only from its first side to its second. It is never shut.
    OneWay,
    /// Opens only from its first side, and then stays open both ways.
    Shortcut,
    /// Opens for good, and uses up one small key.
    SmallLock,
}

impl Door {
    pub(super) fn of(door: &layout::Door, targets: &layout::Targets) -> Self {
        let kind = match door.kind() {
            level::DoorKind::Archway => DoorKind::Archway,
            level::DoorKind::Door => DoorKind::Door,
            level::DoorKind::Secret => DoorKind::Secret,
            level::DoorKind::Locked(key) => DoorKind::Locked(key.clone()),
            level::DoorKind::Sealed => DoorKind::Sealed,
            level::DoorKind::OneWay => DoorKind::OneWay,
            level::DoorKind::Shortcut => DoorKind::Shortcut,
            level::DoorKind::SmallLock => DoorKind::SmallLock,
        };
        Self {
            inner: door.clone(),
            typed_props: typed(door.naming.props(), targets, door),
            kind,
        }
    }

    /// The cells on either side, the upper or left one first. A wide door runs right or down from them.
    pub fn cells(&self) -> [Cell; 2] {
        self.inner.cells()
    }

    /// The places in [`Layout::rooms`](crate::Layout::rooms) of the rooms of those cells.
    pub fn rooms(&self) -> [usize; 2] {
        self.inner.rooms()
    }

    /// Its kind.
    pub fn kind(&self) -> &DoorKind {
        &self.kind
    }

    /// Whether it is open when play begins. An archway and a one-way door always are.
    pub fn is_open(&self) -> bool {
        self.inner.open
    }

    /// How many cells wide it is.
    pub fn width(&self) -> u32 {
        self.inner.width
    }

    /// For a one-way door or a shortcut, the place in [`Self::cells`] of the side that it opens from.
    pub fn opens_from(&self) -> Option<usize> {
        self.inner.from
    }

    /// Its own name, or else that of its link.
    pub fn name(&self) -> Option<&str> {
        self.inner.naming.name().map(|name| &**name)
    }

    /// The properties that are plain text, as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&str, &str)> {
        texts(self.inner.naming.props().iter())
    }

    /// The properties of all other types, by name.
    pub fn typed_props(&self) -> &BTreeMap<String, Value> {
        &self.typed_props
    }
}
