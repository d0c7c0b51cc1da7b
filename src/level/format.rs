//! Which version of the file a level is saved in: the one that it was read in, or 2 once it needs that.

use super::{
    Amount, DoorKind, DoorOverride, GroundLayer, Level, Marker, MarkerKind, MarkerPlace, Room, Spot,
};
use crate::chance::Chance;

/// The newest version of the level file and of the rules.
pub const FORMAT: u32 = 2;

impl Level {
    /// The version that it is saved and exported in. For a level that was read in 1, this looks at every list.
    pub(crate) fn format(&self) -> u32 {
        if self.declared_format >= 2 || self.needs_format_2() {
            2
        } else {
            1
        }
    }

    /// Whether it has a field, kind or shape that format 1 cannot hold.
    pub(crate) fn needs_format_2(&self) -> bool {
        self.corridor_width.is_some()
            || self.door_width != 1
            || self.vary_prefabs
            || self.next.is_some()
            || !self.uses.is_empty()
            || self.has_definitions()
            || !self.links.is_empty()
            || !self.patches.is_empty()
            || self.ground != GroundLayer::default()
            || self.rooms.iter().any(Room::needs_format_2)
            || self.doors.iter().any(DoorOverride::needs_format_2)
            || self.markers.iter().any(Marker::needs_format_2)
    }
}

impl Room {
    fn needs_format_2(&self) -> bool {
        self.shape.about().since_format >= 2
            || !self.tags.is_empty()
            || !self.props.is_empty()
            || self.chance.is_some()
            || self.ground.is_some()
            || self.turn.is_some()
            || self.graph_at.is_some()
    }
}

impl DoorKind {
    pub(crate) fn needs_format_2(&self) -> bool {
        matches!(
            self,
            DoorKind::OneWay | DoorKind::Shortcut | DoorKind::SmallLock
        )
    }
}

impl DoorOverride {
    fn needs_format_2(&self) -> bool {
        self.kind.needs_format_2() || self.width.is_some() || !self.frame
    }
}

impl MarkerKind {
    pub(crate) fn needs_format_2(&self) -> bool {
        *self == MarkerKind::SmallKey
    }
}

impl Marker {
    fn needs_format_2(&self) -> bool {
        self.kind.needs_format_2()
            || matches!(self.place, MarkerPlace::Each(_) | MarkerPlace::Inside)
            || self.count != Amount::from(self.count.max)
            || self.chance != Chance::ALWAYS
            || self.spot != Spot::Anywhere
            || self.apart > 0
            || self.from_doors > 0
            || self.turned
    }
}
