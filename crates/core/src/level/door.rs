//! The kinds of door, and the designer's word on which stands where.

use std::fmt;
use std::fmt::{Display, Formatter};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::limits::{Budget, items_with_parts};
use super::props::{count_values, props, read_props};
use super::syntax::Fields;
use super::{List, Props, Text, values};
use crate::grid::{Cell, Edge};
use crate::store::{MAX_ITEMS, quoted, whole};

/// What stands in an opening between two rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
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

impl DoorKind {
    /// As exports write it.
    pub fn name(&self) -> &'static str {
        match self {
            DoorKind::Archway => "archway",
            DoorKind::Door => "door",
            DoorKind::Secret => "secret",
            DoorKind::Locked(_) => "locked",
            DoorKind::Sealed => "sealed",
            DoorKind::OneWay => "one_way",
            DoorKind::Shortcut => "shortcut",
            DoorKind::SmallLock => "small_lock",
        }
    }

    /// Whether a room can have it on all of its ways in.
    pub fn can_be_gate(&self) -> bool {
        match self {
            DoorKind::Archway | DoorKind::Door | DoorKind::Secret | DoorKind::Locked(_) => true,
            DoorKind::Sealed | DoorKind::OneWay | DoorKind::Shortcut | DoorKind::SmallLock => false,
        }
    }

    /// Whether its two sides differ.
    pub fn has_direction(&self) -> bool {
        match self {
            DoorKind::OneWay | DoorKind::Shortcut => true,
            DoorKind::Archway
            | DoorKind::Door
            | DoorKind::Secret
            | DoorKind::Locked(_)
            | DoorKind::Sealed
            | DoorKind::SmallLock => false,
        }
    }

    pub fn key(&self) -> Option<&Text> {
        if let DoorKind::Locked(key) = self {
            Some(key)
        } else {
            None
        }
    }

    /// One of each kind, with `key` in the lock.
    pub fn all(key: Text) -> [DoorKind; 8] {
        [
            DoorKind::Archway,
            DoorKind::Door,
            DoorKind::Secret,
            DoorKind::Locked(key),
            DoorKind::SmallLock,
            DoorKind::OneWay,
            DoorKind::Shortcut,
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
    /// Without it, the level's `door_width`.
    #[serde(default, deserialize_with = "whole")]
    pub width: Option<u32>,
    /// Whether it is drawn with a frame.
    #[serde(default = "values::yes")]
    pub frame: bool,
    /// What games and references know it by.
    pub name: Option<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
}

impl DoorOverride {
    pub fn new(place: DoorPlace, kind: DoorKind) -> Self {
        Self {
            place,
            kind,
            open: false,
            width: None,
            frame: true,
            name: None,
            props: Props::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum DoorPlace {
    /// Wherever the seed puts the door of these two rooms.
    Between(Text, Text),
    /// Pinned to the edge between two cells.
    At(
        #[serde(deserialize_with = "whole")] Cell,
        #[serde(deserialize_with = "whole")] Cell,
    ),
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

    /// Sorts the place's two rooms or cells, so that both orders give the same place.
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
    #[serde(default, deserialize_with = "whole")]
    pub archway: u32,
    #[serde(default, deserialize_with = "whole")]
    pub door: u32,
    #[serde(default, deserialize_with = "whole")]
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

pub fn door_kind(kind: &DoorKind) -> impl Display {
    fmt::from_fn(move |f| match kind {
        DoorKind::Locked(key) => write!(f, "Locked({})", quoted(key)),
        plain => write!(f, "{plain:?}"),
    })
}

impl Display for DoorOdds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "archway", self.archway)?;
        fields.add("door", self.door)?;
        fields.add("secret", self.secret)?;
        fields.end()
    }
}

impl Display for DoorPlace {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            DoorPlace::Between(a, b) => write!(f, "Between({}, {})", quoted(a), quoted(b)),
            DoorPlace::At(a, b) => write!(f, "At({a}, {b})"),
        }
    }
}

impl Display for DoorOverride {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "place", &self.place)?;
        fields.add("kind", door_kind(&self.kind))?;
        fields.add_if(self.open, "open", true)?;
        fields.add_some("width", self.width)?;
        fields.add_if(!self.frame, "frame", false)?;
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.end()
    }
}

pub fn read_doors<'de, D: Deserializer<'de>>(from: D) -> Result<List<DoorOverride>, D::Error> {
    items_with_parts(
        from,
        MAX_ITEMS,
        Budget::DOOR_PROPS,
        |door: &DoorOverride| count_values(&door.props),
    )
}
