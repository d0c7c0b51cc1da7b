//! The most that one listed room can come to, with its copies, its row and its patterns, on any seed of any floor.

use rustc_hash::FxHashMap;

use crate::grid::Size;
use crate::level::{Amount, Depths, Kit, Level, Marker, MarkerPlace, Pattern, Room, Text, Weight};

/// Buying a marker from a table is about this many times the work of placing a plain one.
const MARKERS_FOR_ONE_OF_A_BUDGET: u64 = 10;

#[derive(Clone, Copy, Default)]
pub struct Most {
    pub rooms: u64,
    pub links: u64,
    pub cells: u64,
    pub markers: u64,
}

impl Most {
    fn combine(self, other: Most, both: impl Fn(u64, u64) -> u64) -> Most {
        Most {
            rooms: both(self.rooms, other.rooms),
            links: both(self.links, other.links),
            cells: both(self.cells, other.cells),
            markers: both(self.markers, other.markers),
        }
    }

    fn times(self, count: u64) -> Most {
        self.combine(self, |own, _| own.saturating_mul(count))
    }
}

pub struct Sizer<'a> {
    kit: &'a Kit,
    size: Size,
    nesting: u32,
    /// The deepest floor that the level is asked for.
    last_depth: u32,
    of_prefabs: FxHashMap<&'a Text, Most>,
    /// By the name that is asked for, and the nesting that is left.
    of_patterns: FxHashMap<(&'a Text, u32), Most>,
}

impl<'a> Sizer<'a> {
    pub fn new(level: &Level, kit: &'a Kit) -> Self {
        Self {
            kit,
            size: level.size(),
            nesting: level.settings.nesting,
            last_depth: level.depth().max(level.settings.last_depth()),
            of_prefabs: FxHashMap::default(),
            of_patterns: FxHashMap::default(),
        }
    }

    /// The top of a range that changes with depth. It changes one way, so that is at the first depth or the last.
    pub fn top(&self, depths: Depths, at_depth: impl Fn(u32) -> Option<Amount>) -> u64 {
        let ends = [1, self.last_depth.min(depths.range().max)].map(at_depth);
        let top = ends.into_iter().flatten().map(|amount| amount.max).max();
        top.unwrap_or(1).into()
    }

    /// What a marker asks for in one place.
    pub fn of_marker(&self, marker: &Marker) -> u64 {
        let count = self.top(marker.depths, |depth| Some(marker.count_at(depth)));
        count
            * marker
                .kind
                .table()
                .map_or(1, |_| MARKERS_FOR_ONE_OF_A_BUDGET)
    }

    pub fn of_room(&mut self, room: &'a Room) -> Most {
        self.of_room_within(room, self.nesting)
    }

    fn of_room_within(&mut self, room: &'a Room, nesting_left: u32) -> Most {
        let one = if let Some(name) = room.shape.pattern_name() {
            self.of_pattern_name(name, nesting_left)
        } else if let Some(name) = room.shape.prefab_name() {
            self.of_prefab_name(name)
        } else {
            Most {
                cells: room.largest_footprint(self.size),
                ..Most::default()
            }
        };
        // Each has a link that leads to it, and even one that is left out holds a place for a while.
        let one = Most {
            rooms: one.rooms.max(1),
            links: one.links.saturating_add(1),
            ..one
        };
        let row = self.top(room.depths, |depth| room.row_at(depth)).max(1);
        one.times(row)
            .times(self.top(room.depths, |depth| room.count_at(depth)))
    }

    fn of_prefab_name(&mut self, name: &'a Text) -> Most {
        if let Some(&most) = self.of_prefabs.get(name) {
            return most;
        }
        let mut most = Most::default();
        for &index in self.kit.named_at_any_depth(name) {
            let prefab = self.kit.prefab(index);
            let markers = prefab.markers.iter().map(|marker| self.of_marker(marker));
            most.cells = most.cells.max(prefab.paint.size().cells() as u64);
            most.markers = most.markers.max(markers.sum());
        }
        self.of_prefabs.insert(name, most);
        most
    }

    fn of_pattern_name(&mut self, name: &'a Text, nesting_left: u32) -> Most {
        if nesting_left == 0 {
            return Most::default();
        }
        if let Some(&most) = self.of_patterns.get(&(name, nesting_left)) {
            return most;
        }
        let kit = self.kit;
        let mut most = Most::default();
        for &index in kit.patterns_named(name) {
            let pattern = &kit.patterns()[index];
            let has_inner = || {
                pattern
                    .rooms
                    .iter()
                    .any(|room| room.shape.pattern_name().is_some() && room.depths == Depths::ALL)
            };
            if pattern.weight > Weight::ZERO && (nesting_left > 1 || !has_inner()) {
                most = most.combine(self.of_pattern(pattern, nesting_left), u64::max);
            }
        }
        self.of_patterns.insert((name, nesting_left), most);
        most
    }

    fn of_pattern(&mut self, pattern: &'a Pattern, nesting_left: u32) -> Most {
        let mut most = Most {
            links: pattern.links.len() as u64,
            ..Most::default()
        };
        for room in pattern.rooms.iter() {
            most = most.combine(
                self.of_room_within(room, nesting_left - 1),
                u64::saturating_add,
            );
        }
        for marker in pattern.markers.iter() {
            let rooms = if matches!(marker.place, MarkerPlace::Each(_)) {
                most.rooms
            } else {
                1
            };
            let markers = self.of_marker(marker).max(1).saturating_mul(rooms);
            most.markers = most.markers.saturating_add(markers);
        }
        most
    }
}
