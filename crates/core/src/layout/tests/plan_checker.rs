//! Judges an `Any` from a seed's listed rooms and links alone, by plain searches that share nothing with the rules.

use std::collections::BTreeSet;

use crate::level::{Any, DoorKind, Level, Link, Pick, Room};

/// The rooms of a seed, with some of its links.
pub struct Web<'a> {
    pub level: &'a Level,
    pub links: Vec<&'a Link>,
}

pub fn from_of(link: &Link) -> &str {
    link.from.room().unwrap()
}

pub fn answers(room: &Room, name: &str) -> bool {
    let inside = room.made.iter().flat_map(|made| &made.inside);
    room.id.split('@').next() == Some(name)
        || room.tags.iter().chain(inside).any(|own| **own == *name)
}

impl<'a> Web<'a> {
    /// The fewest links from one room to another, through those that `is_open` accepts and the way that they lead.
    pub fn distance(&self, from: &str, to: &str, is_open: impl Fn(&Link) -> bool) -> Option<usize> {
        let mut reached = BTreeSet::from([from]);
        for distance in 0..=self.links.len() {
            if reached.contains(to) {
                return Some(distance);
            }
            let before = reached.clone();
            for link in self.links.iter().filter(|link| is_open(link)) {
                let leads_back = !link.door.as_ref().is_some_and(DoorKind::has_direction);
                if before.contains(from_of(link)) {
                    reached.insert(&link.to);
                }
                if leads_back && before.contains(&*link.to) {
                    reached.insert(from_of(link));
                }
            }
        }
        None
    }

    pub fn hops(&self, id: &str) -> Option<usize> {
        self.distance("start", id, |_| true)
    }

    fn link_count(&self, id: &str) -> usize {
        let links = self.links.iter();
        links
            .filter(|link| from_of(link) == id || *link.to == *id)
            .count()
    }

    /// The ids of the rooms that pass every filter. `added` is 1 if the room is to get one more link.
    pub fn passing(&self, any: &Any, added: usize) -> Vec<&'a str> {
        let rooms = self.level.graph.rooms.iter();
        let farthest = rooms.clone().filter_map(|room| self.hops(&room.id)).max();
        let passes = |room: &&Room| {
            let Some(hops) = self.hops(&room.id) else {
                return false;
            };
            let links = self.link_count(&room.id);
            let to_exit = self.distance(&room.id, "goal", |_| true);
            let is_on_main_path =
                to_exit.is_some_and(|rest| Some(hops + rest) == self.hops("goal"));
            let share = 1000.0 * hops as f64 / farthest.unwrap().max(1) as f64;
            let is_before = |key: &str| {
                let is_open = |link: &Link| link.door != Some(DoorKind::Locked(key.into()));
                self.distance("start", &room.id, is_open).is_some()
            };
            let most_links = any.most_links.or((added == 1).then_some(4));
            (any.named.is_empty() || any.named.iter().any(|name| answers(room, name)))
                && !any.not.iter().any(|name| answers(room, name))
                && any
                    .dead_end
                    .is_none_or(|wanted| if wanted { links == 1 } else { links > 1 })
                && any.main_path.is_none_or(|wanted| wanted == is_on_main_path)
                && any
                    .far
                    .is_none_or(|(least, most)| (least.0.into()..=most.0.into()).contains(&share))
                && any.before.as_deref().is_none_or(is_before)
                && any.behind.as_deref().is_none_or(|key| !is_before(key))
                && most_links.is_none_or(|most| links + added <= most as usize)
        };
        rooms.filter(passes).map(|room| &*room.id).collect()
    }

    /// Whether a room is as near or as far as any of some others, where a pick asks for that.
    pub fn is_picked(&self, pick: Pick, id: &str, among: &[&str]) -> bool {
        let mut others = among.iter().map(|other| self.hops(other));
        match pick {
            Pick::Random => true,
            Pick::Nearest => others.all(|other| other >= self.hops(id)),
            Pick::Farthest => others.all(|other| other <= self.hops(id)),
        }
    }
}
