//! The graph of links: as the level lists it, and as it is on one seed once optional rooms are left out.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::growth::Growth;
use crate::layout::placing;
use crate::level::{Level, LinkIndex, LinkKind, RoomIndex, RoomNames};

pub struct Wiring {
    /// `from` and `to` of each link.
    ends: Vec<[RoomIndex; 2]>,
    linked: FxHashSet<RoomIndex>,
    /// The one link into each optional room that is linked.
    entries: FxHashMap<RoomIndex, LinkIndex>,
    /// In order.
    crossing: Vec<LinkIndex>,
}

/// A link as it is to be made on one seed.
pub struct Wanted {
    pub link: LinkIndex,
    pub rooms: [RoomIndex; 2],
    /// The link whose `door` it has.
    pub door_of: Option<LinkIndex>,
    pub is_tunnel: bool,
    /// Whether it starts from another room than its own `from`.
    pub is_rerouted: bool,
    pub crosses: bool,
}

fn pair([a, b]: [RoomIndex; 2]) -> [RoomIndex; 2] {
    [a.min(b), a.max(b)]
}

/// The places among these links of those that cannot be drawn.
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

#[cfg(feature = "_formats")]
impl Level {
    /// The links that cannot be drawn without crossing others while all rooms are there, in order.
    pub(crate) fn crossing_links(&self) -> Vec<LinkIndex> {
        Wiring::of(self, &RoomNames::of(self)).crossing
    }
}

impl Wiring {
    pub fn of(level: &Level, names: &RoomNames) -> Self {
        let mut ends = Vec::new();
        let mut entries = FxHashMap::default();
        for (index, link) in level.links.iter().enumerate() {
            // Validation has seen to it that both are there.
            let rooms = [&link.from, &link.to].map(|id| names.by_id(id).unwrap_or_default());
            if level.rooms[rooms[1]].chance.is_some() {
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

    /// The links that do not go with an optional room, in list order.
    pub fn wanted(&self, level: &Level, growth: &Growth) -> Vec<Wanted> {
        let is_there = |room: &RoomIndex| !growth.built(*room).is_absent;
        let whole = self.ends.iter().filter(|rooms| rooms.iter().all(is_there));
        let mut pairs: FxHashSet<_> = whole.map(|&rooms| pair(rooms)).collect();
        let all_are_whole = pairs.len() == self.ends.len();
        let mut wanted = Vec::new();
        for link in (0..self.ends.len()).map(LinkIndex::new) {
            if let Some(next) = self.past_absent_rooms(link, level, growth)
                && (!next.is_rerouted || pairs.insert(pair(next.rooms)))
            {
                wanted.push(next);
            }
        }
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

    /// Follows a link back to the first room that is there. None if that leaves it with fewer than two.
    fn past_absent_rooms(&self, link: LinkIndex, level: &Level, growth: &Growth) -> Option<Wanted> {
        let [listed_from, to] = self.ends[link.index()];
        if growth.built(to).is_absent {
            return None;
        }
        let with_door = |link: LinkIndex| level.links[link].door.is_some().then_some(link);
        let mut from = listed_from;
        let mut door_of = with_door(link);
        // Optional rooms may form a ring, so the steps are counted.
        let mut steps_left = self.entries.len();
        while growth.built(from).is_absent {
            steps_left = steps_left.checked_sub(1)?;
            let entry = *self.entries.get(&from)?;
            door_of = door_of.or(with_door(entry));
            from = self.ends[entry.index()][0];
        }
        // A tunnel that has come by a door or a gate is dug as a corridor, which can hold it.
        let needs_a_door = door_of.is_some() || level.rooms[from].gate.is_some();
        (from != to).then(|| Wanted {
            link,
            rooms: [from, to],
            door_of,
            is_tunnel: level.links[link].by == LinkKind::Tunnel && !needs_a_door,
            is_rerouted: from != listed_from,
            crosses: false,
        })
    }
}
