//! The names and meanings of the metrics.

/// A metric that names no room. Its number is its place in [`Metric::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Floor = 0,
    Rooms = 1,
    Doors = 2,
    Suites = 3,
    Warnings = 4,
    ShortRooms = 5,
    DeadEnds = 6,
    LeafRooms = 7,
    RoomLoops = 8,
    Unreachable = 9,
    Path = 10,
}

impl Metric {
    /// In the order of the columns of `seeds` and the exports.
    pub const ALL: [Metric; 11] = [
        Self::Floor,
        Self::Rooms,
        Self::Doors,
        Self::Suites,
        Self::Warnings,
        Self::ShortRooms,
        Self::DeadEnds,
        Self::LeafRooms,
        Self::RoomLoops,
        Self::Unreachable,
        Self::Path,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Rooms => "rooms",
            Self::Doors => "doors",
            Self::Suites => "suites",
            Self::Warnings => "warnings",
            Self::ShortRooms => "short_rooms",
            Self::DeadEnds => "dead_ends",
            Self::LeafRooms => "leaf_rooms",
            Self::RoomLoops => "room_loops",
            Self::Unreachable => "unreachable",
            Self::Path => "path",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Floor => "Walkable cells, tunnels included",
            Self::Rooms => "Rooms with at least one cell, halls included",
            Self::Doors => "Doors of every kind",
            Self::Suites => "Connected pieces, with every door passable",
            Self::Warnings => "Warnings of every kind",
            Self::ShortRooms => "Rooms that got fewer cells than they asked for",
            Self::DeadEnds => "Walkable cells with exactly one possible step",
            Self::LeafRooms => "Rooms with exactly one way out",
            Self::RoomLoops => "Loops through rooms and tunnels",
            Self::Unreachable => "Walkable cells that the player can never get to",
            Self::Path => "Steps of the shortest walk from start to exit",
        }
    }
}

/// A metric that names no room, is in no column by itself, and is worked out only when it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExtraMetric {
    BrokenLinks,
    LongestLink,
    Tour,
    Traps,
    LostRooms,
}

impl ExtraMetric {
    pub const ALL: &[ExtraMetric] = &[
        Self::BrokenLinks,
        Self::LongestLink,
        Self::Tour,
        Self::Traps,
        Self::LostRooms,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::BrokenLinks => "broken_links",
            Self::LongestLink => "longest_link",
            Self::Tour => "tour",
            Self::Traps => "traps",
            Self::LostRooms => "lost_rooms",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::BrokenLinks => "Links that could not be made",
            Self::LongestLink => "Cells between the rooms of the longest link",
            Self::Tour => "Steps of the shortest winning walk, with the detours for keys",
            Self::Traps => "1 if some order of play leaves the player unable to win, else 0",
            Self::LostRooms => {
                "Rooms that some order of play shuts for good before it has entered them"
            }
        }
    }
}

/// A metric of one room or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomMetric {
    Cells,
    Doors,
    Touching,
    NeedsKey,
    NeedsSecret,
    Hops,
    MustPass,
}

impl RoomMetric {
    pub const ALL: [RoomMetric; 7] = [
        Self::Cells,
        Self::Doors,
        Self::Touching,
        Self::NeedsKey,
        Self::NeedsSecret,
        Self::Hops,
        Self::MustPass,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Doors => "doors",
            Self::Touching => "touching",
            Self::NeedsKey => "needs_key",
            Self::NeedsSecret => "needs_secret",
            Self::Hops => "hops",
            Self::MustPass => "must_pass",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Cells => "The room's size",
            Self::Doors => "The room's doors",
            Self::Touching => "1 if the two rooms share a border, else 0",
            Self::NeedsKey => {
                "1 if the player can get into the room, but only through a locked door"
            }
            Self::NeedsSecret => {
                "1 if the player can get into the room, but only through a secret door"
            }
            Self::Hops => "The fewest rooms entered on a walk from the first to the second",
            Self::MustPass => "1 if the level can be won, but not without standing in the room",
        }
    }

    /// How many rooms it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::Cells | Self::Doors | Self::NeedsKey | Self::NeedsSecret | Self::MustPass => 1,
            Self::Touching | Self::Hops => 2,
        }
    }
}

/// A count of whatever has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamedMetric {
    Markers,
    Rooms,
    Spent,
}

impl NamedMetric {
    pub const ALL: [NamedMetric; 3] = [Self::Markers, Self::Rooms, Self::Spent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Markers => "markers",
            Self::Rooms => "rooms",
            Self::Spent => "spent",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Markers => "Placed markers with this name, or of this kind",
            Self::Rooms => "Rooms that answer to this name",
            Self::Spent => "The costs of the markers that came from this table",
        }
    }

    /// What stands in its brackets, and an example.
    pub(super) fn argument(self) -> (&'static str, &'static str) {
        match self {
            Self::Markers => ("name or kind", "rat"),
            Self::Rooms => ("name or tag", "shop"),
            Self::Spent => ("table", "foes"),
        }
    }
}
