//! Doors as rules see them: on the corridor's cell at the door.

use serde::Deserialize;

use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::level::DoorKind;

/// A door's kind, whatever its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum DoorSort {
    Archway,
    Door,
    Secret,
    Locked,
    SmallLock,
    OneWay,
    Shortcut,
}

impl DoorSort {
    pub const ALL: [DoorSort; 7] = [
        DoorSort::Archway,
        DoorSort::Door,
        DoorSort::Secret,
        DoorSort::Locked,
        DoorSort::SmallLock,
        DoorSort::OneWay,
        DoorSort::Shortcut,
    ];

    pub fn of(kind: &DoorKind) -> Option<Self> {
        match kind {
            DoorKind::Archway => Some(DoorSort::Archway),
            DoorKind::Door => Some(DoorSort::Door),
            DoorKind::Secret => Some(DoorSort::Secret),
            DoorKind::Locked(_) => Some(DoorSort::Locked),
            DoorKind::SmallLock => Some(DoorSort::SmallLock),
            DoorKind::OneWay => Some(DoorSort::OneWay),
            DoorKind::Shortcut => Some(DoorSort::Shortcut),
            DoorKind::Sealed => None,
        }
    }
}

/// Which of a door's cells or edges a drawing is for, counted rightwards or downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum DoorPart {
    Whole,
    First,
    Middle,
    Last,
}

impl DoorPart {
    pub fn of(place: i32, width: i32) -> Self {
        match (place == 0, place == width - 1) {
            (true, true) => DoorPart::Whole,
            (true, false) => DoorPart::First,
            (false, false) => DoorPart::Middle,
            (false, true) => DoorPart::Last,
        }
    }
}

/// One cell of a door on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorCell {
    pub cell: Cell,
    /// The side of the cell that the door is on.
    pub side: Side,
    pub sort: DoorSort,
    pub part: DoorPart,
    pub is_open: bool,
}

/// The doors that a rule is for. An empty list allows all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DoorDemand {
    pub kinds: Vec<DoorSort>,
    pub sides: Vec<Side>,
    pub parts: Vec<DoorPart>,
    pub open: Option<bool>,
}

impl DoorDemand {
    pub fn accepts(&self, door: &DoorCell) -> bool {
        fn allows<T: PartialEq>(list: &[T], item: T) -> bool {
            list.is_empty() || list.contains(&item)
        }
        allows(&self.kinds, door.sort)
            && allows(&self.sides, door.side)
            && allows(&self.parts, door.part)
            && self.open.is_none_or(|open| open == door.is_open)
    }
}
