//! What the placing of linked rooms did, for those who explain a layout.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::layout::choosing::RoomChoice;
use crate::layout::placing::{Broken, PlacementReason, PlacingEvent};
use crate::level::{LinkIndex, PrefabIndex, RoomIndex};

/// What placing did. Placing numbers rooms and links in its own way, and `rooms` and `links` map those numbers to the
/// level's.
#[derive(Default)]
pub struct Linking {
    pub rooms: Vec<RoomIndex>,
    pub links: Vec<LinkIndex>,
    pub reasons: FxHashMap<RoomIndex, PlacementReason>,
    pub broken: FxHashMap<LinkIndex, Broken>,
    /// The links that were found to be broken before the search, in list order.
    pub(super) set_aside: Vec<LinkIndex>,
    /// The events of the search, which are recorded only for a trace.
    pub events: Vec<PlacingEvent>,
    /// What was changed after an earlier search had left a link broken.
    pub remedies: Remedies,
    /// The growth steps of the rooms that placing placed.
    pub steps: Range<usize>,
    /// For each link that was added as a loop, the place of its item in the level's `loops`. Those links come last.
    pub loops: Vec<usize>,
    /// For each item of `loops` that is at this depth, its place and the rooms that its `from` and its `to` could choose.
    pub loop_ends: Vec<(usize, [RoomChoice; 2])>,
    /// For each of `rooms`, whether it had any shape to choose from.
    pub(super) had_shapes: Vec<bool>,
}

impl Linking {
    /// Whether placing was given a shape for a room.
    pub fn had_a_shape(&self, room: RoomIndex) -> bool {
        self.rooms
            .binary_search(&room)
            .is_ok_and(|place| self.had_shapes[place])
    }
}

/// How some rooms are built differently, so that their links can be made.
#[derive(Clone, Default)]
pub struct Remedies {
    /// The rooms that links may enter through stacked sockets.
    pub thick_walled: BTreeSet<RoomIndex>,
    /// The prefab that a room gets instead of the one that it drew.
    pub redrawn: BTreeMap<RoomIndex, PrefabIndex>,
}
