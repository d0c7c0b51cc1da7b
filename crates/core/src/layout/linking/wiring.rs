//! The graph of links: as the level lists it, and as it is on one seed once optional rooms are left out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shortened::{Shortened, Way};
use crate::layout::growth::Growth;
use crate::layout::{LinkDoor, placing};
use crate::level::{Level, LinkIndex, LinkKind, RoomIndex, RoomNames};

#[derive(Default)]
pub struct Wiring {
    /// The rooms `from` and `to` of each link.
    ends: Vec<[RoomIndex; 2]>,
    linked: FxHashSet<RoomIndex>,
    /// The one link into each optional room that is linked.
    entries: FxHashMap<RoomIndex, LinkIndex>,
    /// The links that must cross others while all rooms are there, in list order.
    crossing: Vec<LinkIndex>,
}

/// A link as it is to be made on one seed.
pub struct Wanted {
    pub link: LinkIndex,
    pub rooms: [RoomIndex; 2],
    /// The door that the level asks for. It is None if the level's odds are to draw the door.
    pub door: Option<LinkDoor>,
    pub is_tunnel: bool,
    /// Whether the link starts from another room than its own `from`, because that room is absent.
    pub is_rerouted: bool,
    pub crosses: bool,
}

fn pair([a, b]: [RoomIndex; 2]) -> [RoomIndex; 2] {
    [a.min(b), a.max(b)]
}

/// Returns the indices, among these links, of those that cannot be drawn without crossing others.
fn crossing_among(ends: impl Iterator<Item = [RoomIndex; 2]>) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let mut links = Vec::new();
    for rooms in ends {
        links.push(rooms.map(|room| {
            let next = numbers.len();
            *numbers.entry(room).or_insert(next)
        }));
    }
    placing::crossing_links(numbers.len(), &links)
}

impl Level {
    /// The links that cannot be drawn without crossing others while all rooms are there, in order.
    pub fn crossing_links(&self) -> Vec<LinkIndex> {
        Wiring::of(self, &RoomNames::of(self)).crossing
    }
}

impl Wiring {
    /// A plan has none until it is expanded.
    pub fn of(level: &Level, names: &RoomNames) -> Self {
        if level.graph.is_a_plan() {
            return Self::default();
        }
        let mut ends = Vec::new();
        let mut entries = FxHashMap::default();
        for (index, link) in level.graph.links.iter().enumerate() {
            // Validation has seen to it that both are there.
            let ids = [link.from.room().unwrap_or(&link.to), &link.to];
            let rooms = ids.map(|id| names.by_id(id).unwrap_or_default());
            if level.graph.rooms[rooms[1]].chance.is_some() {
                entries.insert(rooms[1], LinkIndex::new(index));
            }
            ends.push(rooms);
        }
        let crossing = crossing_among(ends.iter().copied());
        Self {
            linked: ends.iter().flatten().copied().collect(),
            ends,
            entries,
            crossing: crossing.into_iter().map(LinkIndex::new).collect(),
        }
    }

    pub fn ends(&self) -> &[[RoomIndex; 2]] {
        &self.ends
    }

    pub fn is_linked(&self, room: RoomIndex) -> bool {
        self.linked.contains(&room)
    }

    /// Brings back the absent rooms without which a lock would be lost.
    pub fn keep_rooms_between_locks(&self, level: &Level, growth: &mut Growth) {
        while !self.entries.is_empty() {
            let ways = self.ways(growth);
            let needed = ways.iter().filter_map(|way| match way.shortened(level) {
                Shortened::Needs(room) => Some(room),
                Shortened::WithDoor(_) => None,
            });
            let before = growth.kept_for_locks.len();
            for room in needed {
                growth.rooms[room.index()].is_absent = false;
                growth.kept_for_locks.insert(room);
            }
            if growth.kept_for_locks.len() == before {
                return;
            }
        }
    }

    /// The links to make on this seed, in list order. A link into an absent room is left out.
    pub fn wanted(&self, level: &Level, growth: &Growth) -> Vec<Wanted> {
        let is_there = |room: &RoomIndex| !growth.built(*room).is_absent;
        let all_are_whole = self.ends.iter().flatten().all(is_there);
        let ways = self.ways(growth);
        let mut wanted: Vec<Wanted> = ways.iter().map(|way| Wanted::of(way, level)).collect();
        // Leaving rooms out makes no crossing, but it may undo one.
        if all_are_whole {
            for link in &self.crossing {
                wanted[link.index()].crosses = true;
            }
        } else if !self.crossing.is_empty() {
            for place in crossing_among(wanted.iter().map(|wanted| wanted.rooms)) {
                wanted[place].crosses = true;
            }
        }
        wanted
    }

    /// The links that this seed has, in list order, each followed back past absent rooms. A way past absent rooms is
    /// dropped if its two rooms are linked already.
    fn ways(&self, growth: &Growth) -> Vec<Way> {
        let is_there = |room: &RoomIndex| !growth.built(*room).is_absent;
        let whole = self.ends.iter().filter(|rooms| rooms.iter().all(is_there));
        let mut pairs: FxHashSet<_> = whole.map(|&rooms| pair(rooms)).collect();
        (0..self.ends.len())
            .filter_map(|link| self.past_absent_rooms(LinkIndex::new(link), growth))
            .filter(|way| way.passed.is_empty() || pairs.insert(pair(way.rooms)))
            .collect()
    }

    /// Follows a link back to the first room that is there. Returns None if the link then has no two different rooms to
    /// join.
    fn past_absent_rooms(&self, link: LinkIndex, growth: &Growth) -> Option<Way> {
        let [mut from, to] = self.ends[link.index()];
        if growth.built(to).is_absent {
            return None;
        }
        let mut passed = Vec::new();
        while growth.built(from).is_absent {
            // Optional rooms may form a ring.
            if passed.len() == self.entries.len() {
                return None;
            }
            let entry = *self.entries.get(&from)?;
            passed.push((from, entry));
            from = self.ends[entry.index()][0];
        }
        (from != to).then_some(Way {
            link,
            rooms: [from, to],
            passed,
        })
    }
}

impl Wanted {
    fn of(way: &Way, level: &Level) -> Self {
        let Shortened::WithDoor(door) = way.shortened(level) else {
            unreachable!("the rooms that locks need have been brought back");
        };
        // A tunnel that has come by a door or a gate is dug as a corridor, which can hold it.
        let needs_a_door = door.is_some() || level.graph.rooms[way.rooms[0]].gate.is_some();
        Self {
            link: way.link,
            rooms: way.rooms,
            door,
            is_tunnel: level.graph.links[way.link].by == LinkKind::Tunnel && !needs_a_door,
            is_rerouted: !way.passed.is_empty(),
            crosses: false,
        }
    }
}
