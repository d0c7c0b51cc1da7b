//! Keeps connect from spoiling the locks of links.
//!
//! A connection can spoil one in two ways. It can close a loop round the lock. Or, as it joins two separate parts of
//! the map, it can bring the start or the lock's key in on the far side.

use rustc_hash::{FxHashMap, FxHashSet};

use super::zones::JoinedZones;
use crate::grid::Sets;
use crate::grid::Side;
use crate::layout::growth::Growth;
use crate::layout::{Generator, LinkDoor, PlacedLink};
use crate::level::{DoorKind, Marker, MarkerKind};

/// The locks of the links, and what lies on each side of them. Places on the map are known by the zones of
/// [`JoinedZones`].
pub struct Locks {
    locked_links: Vec<LockedLink>,
    /// The linked rooms with a locked gate. Every way into one has that lock, so none is a way round it.
    gated: FxHashSet<u32>,
    /// The zones that any way joins, and those that a way without a lock joins.
    joined: Sets,
    unlocked: Sets,
    zone_count: usize,
    pairs: Vec<SameSide>,
}

struct LockedLink {
    /// The zones of the link's `from` and `to`.
    zones: [u32; 2],
    /// The locks at its two mouths.
    gate: Option<DoorKind>,
    door: Option<DoorKind>,
}

/// Two zones that connect must join without a certain lock between them.
#[derive(Clone)]
pub struct SameSide {
    lock: DoorKind,
    zones: [u32; 2],
}

impl Locks {
    /// Returns None if no link has a lock, since there is then nothing to spoil.
    pub fn of(
        generator: &Generator,
        growth: &Growth,
        links: &[PlacedLink],
        zones: &JoinedZones,
    ) -> Option<Self> {
        let level = &generator.level;
        let lock = |door: Option<LinkDoor>| door.filter(LinkDoor::is_lock).map(|door| door.kind);
        let mut locked_links = Vec::new();
        let mut open_ways = Vec::new();
        let mut gated = FxHashSet::default();
        for link in links.iter().filter(|link| link.is_made()) {
            let ends = link.rooms.map(|room| room.index() as u32);
            let gates = link.rooms.map(|room| lock(LinkDoor::of_gate(level, room)));
            gated.extend(
                (0..2)
                    .filter(|&end| gates[end].is_some())
                    .map(|end| ends[end]),
            );
            let [gate, _] = gates;
            match (gate, lock(link.asked_door.clone())) {
                (None, None) => open_ways.push(ends),
                (gate, door) => locked_links.push(LockedLink {
                    zones: ends,
                    gate,
                    door,
                }),
            }
        }
        if locked_links.is_empty() {
            return None;
        }

        let mut locks = Self {
            locked_links,
            gated,
            joined: Sets::new(zones.count()),
            unlocked: Sets::new(zones.count()),
            zone_count: zones.count(),
            pairs: Vec::new(),
        };
        let mut parted = FxHashSet::default();
        for link in &locks.locked_links {
            let [from, to] = link.zones;
            locks.joined.join(from, to);
            parted.extend([[from, to], [to, from]]);
        }
        for [from, to] in open_ways {
            locks.joined.join(from, to);
            locks.unlocked.join(from, to);
        }
        for touching in zones.touching() {
            if !parted.contains(&touching) {
                locks.open(&touching);
            }
        }
        locks.pair_up(&places_of_markers(generator, growth, zones));
        Some(locks)
    }

    /// Finds what must end up on one side of each lock that needs a key: the start, the key if there is just one, and
    /// the front of each group of linked rooms that has the lock and holds neither.
    fn pair_up(&mut self, places: &FxHashMap<MarkerKind, Vec<Option<u32>>>) {
        let start = places.get(&MarkerKind::Start).and_then(|places| places[0]);
        let mut seen = FxHashSet::default();
        let doors = self
            .locked_links
            .iter()
            .filter_map(|link| link.door.clone());
        let kinds: Vec<DoorKind> = doors
            .filter(|kind| !kind.has_direction() && seen.insert(kind.clone()))
            .collect();
        for lock in kinds {
            let keys = lock
                .key()
                .and_then(|name| places.get(&MarkerKind::Key(name.clone())));
            let key = keys.filter(|keys| keys.len() == 1).and_then(|keys| keys[0]);
            let markers: Vec<u32> = start.into_iter().chain(key).collect();
            let mut members = markers.clone();
            for front in self.fronts(&lock) {
                if !members.iter().any(|&zone| self.are_joined([zone, front])) {
                    members.push(front);
                }
            }
            for (place, &marker) in markers.iter().enumerate() {
                for &other in &members[place + 1..] {
                    if !self.are_joined([marker, other]) {
                        self.pairs.push(SameSide {
                            lock: lock.clone(),
                            zones: [marker, other],
                        });
                    }
                }
            }
        }
    }

    /// The `from` of each link that has this lock for its door, unless it lies behind another such door.
    fn fronts(&mut self, lock: &DoorKind) -> Vec<u32> {
        let mut sides = self.sides_of(lock);
        let links = self.locked_links.iter();
        let links = links.filter(|link| link.door.as_ref() == Some(lock));
        let behind: FxHashSet<u32> = links
            .clone()
            .map(|link| sides.find(link.zones[1]))
            .collect();
        links
            .map(|link| link.zones[0])
            .filter(|&from| !behind.contains(&sides.find(from)))
            .collect()
    }

    /// The zones that are joined by ways without this lock.
    fn sides_of(&self, lock: &DoorKind) -> Sets {
        let mut sides = self.unlocked.clone();
        for link in &self.locked_links {
            if link.gate.as_ref() != Some(lock) && link.door.as_ref() != Some(lock) {
                sides.join(link.zones[0], link.zones[1]);
            }
        }
        sides
    }

    fn are_joined(&mut self, [a, b]: [u32; 2]) -> bool {
        self.joined.find(a) == self.joined.find(b)
    }

    fn without_gated(&self, zones: &[u32]) -> Vec<u32> {
        let zones = zones.iter().copied();
        zones.filter(|zone| !self.gated.contains(zone)).collect()
    }

    /// Whether a connection that touched all of these zones would spoil a lock.
    pub fn forbid(&mut self, touched: &[u32]) -> bool {
        let touched = self.without_gated(touched);
        let mut groups = FxHashMap::default();
        for &zone in &touched {
            let side = self.unlocked.find(zone);
            if *groups.entry(self.joined.find(zone)).or_insert(side) != side {
                return true;
            }
        }
        for pair in self.unjoined_pairs() {
            let mut ends = pair.zones.into_iter();
            if ends.all(|zone| groups.contains_key(&self.joined.find(zone))) {
                let mut sides = self.sides_of(&pair.lock);
                for &zone in &touched {
                    sides.join(touched[0], zone);
                }
                if sides.find(pair.zones[0]) != sides.find(pair.zones[1]) {
                    return true;
                }
            }
        }
        false
    }

    /// Takes note of a way without a lock between all of these zones.
    pub fn open(&mut self, touched: &[u32]) {
        for pair in self.without_gated(touched).windows(2) {
            self.joined.join(pair[0], pair[1]);
            self.unlocked.join(pair[0], pair[1]);
        }
    }

    pub fn unjoined_pairs(&mut self) -> Vec<SameSide> {
        let mut pairs = self.pairs.clone();
        pairs.retain(|pair| !self.are_joined(pair.zones));
        pairs
    }

    /// For each zone, whether it is on the same side of a pair's lock as one of the pair.
    pub fn on_the_side_of(&self, pair: &SameSide) -> Vec<bool> {
        let mut sides = self.sides_of(&pair.lock);
        let wanted = pair.zones.map(|zone| sides.find(zone));
        let zones = 0..self.zone_count as u32;
        zones
            .map(|zone| wanted.contains(&sides.find(zone)))
            .collect()
    }
}

/// The zone of each item that places the start or a named key, the level's before those of prefabs. An item that has no
/// one zone has None.
fn places_of_markers(
    generator: &Generator,
    growth: &Growth,
    zones: &JoinedZones,
) -> FxHashMap<MarkerKind, Vec<Option<u32>>> {
    let mut places = FxHashMap::<MarkerKind, Vec<Option<u32>>>::default();
    let mut add = |marker: &Marker, zone: Option<u32>| {
        let start = (marker.kind == MarkerKind::Start).then_some(MarkerKind::Start);
        for kind in marker.keys().cloned().map(MarkerKind::Key).chain(start) {
            places.entry(kind).or_default().push(zone);
        }
    };
    let level = &generator.level;
    for (marker, &room) in level
        .graph
        .markers
        .iter()
        .zip(&generator.named_rooms.markers)
        .filter(|(marker, _)| marker.touch_up.is_none())
    {
        let zone = match marker.place.cell() {
            // A lever that is solid or in a wall is worked from a cell beside it.
            Some(cell) if marker.opens.is_some() => {
                let mut cells = [cell, cell.step(Side::Down)]
                    .into_iter()
                    .chain(cell.neighbours());
                cells.find_map(|cell| zones.of_cell(cell))
            }
            Some(cell) => zones.of_cell(cell),
            None => room
                .filter(|&room| !growth.taken_by(room).is_empty())
                .map(|room| room.index() as u32),
        };
        add(marker, zone);
    }
    for (zone, built) in (0..).zip(&growth.rooms) {
        if let Some(drawn) = built.prefab.filter(|_| !built.steps.is_empty()) {
            for marker in generator.kit.prefab(drawn.prefab).markers.iter() {
                add(marker, Some(zone));
            }
        }
    }
    places
}
