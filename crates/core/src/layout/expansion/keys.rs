//! Puts down the keys that locks bring, where no order of play can make them useless.
//!
//! A key lies on a round trip from its lock: whoever stands before the lock can fetch it and come back, so no one-way
//! door parts the two.
//!
//! Named keys are put down one at a time, as if the player held all those that are still to come. Each later key is
//! then reached without the locks that hide it, so keys can lie behind each other's locks but never in a circle.
//!
//! Any small key opens any small lock, so a small key must be within reach whenever its lock is. It lies behind only
//! those locks that the player has had to open on the way there. The player thus holds a key for each lock in sight.

use super::draft::{Decision, Draft};
use super::record::{Choice, Chosen, LinkSource, MarkerSource};
use crate::chance::Chance;
use crate::layout::Barrier;
use crate::layout::choosing::{Chooser, LinkGraph};
use crate::level::{DoorKind, Marker, MarkerKind, MarkerPlace, Pick};
use crate::pause;

/// What is known of the keys of a graph, while they are being put down.
struct Keys<'a> {
    graph: &'a LinkGraph,
    /// Each room in which a named key is sure to lie, with that key.
    lying: Vec<(usize, usize)>,
    /// For each key, how many locks have yet to bring it.
    to_come: Vec<u32>,
    /// For each way, whether its lock brings a key.
    brings: Vec<bool>,
    /// For each joined room but the start, the way that leads back towards the start and the room at its other end.
    ways_back: Vec<Option<(usize, usize)>>,
    /// For each way, whether there is no way round it.
    is_bridge: Vec<bool>,
}

/// What a search takes for granted of the locks whose keys it knows nothing about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outlook {
    /// They can be opened.
    Hopeful,
    /// They stay shut.
    Careful,
    /// Every lock stays shut, whatever keys there are, unless it has had to be opened on the way.
    Strict,
}

impl Draft<'_> {
    /// The ways of `graph` are the draft's links.
    pub fn bring_keys(&mut self, graph: &LinkGraph) {
        let brings = Vec::from_iter(self.links.iter().map(|link| link.link.key.is_some()));
        if !brings.contains(&true) {
            return;
        }
        let mut keys = Keys::new(graph, self.listed_keys(graph), brings);
        let room_keys = self.room_keys();
        for (way, link) in self.links.iter().enumerate() {
            let (Some(any), LinkSource::Link(by)) = (&link.link.key, link.source) else {
                continue;
            };
            pause::point();
            let [from, to] = graph.ways()[way].rooms;
            let is_in_time = keys.rooms_in_time(way);
            let about = self.rooms[to].room.id.clone();
            let chooser = Chooser {
                graph,
                room_keys: &room_keys,
                rooms: self.rooms_in(link.scope, &graph.joined_to(from)),
                answers: &|room, name| self.answers(room, name),
                adds_a_link: false,
            };
            let key = self.key_of(Decision::Key, &about).with(room_keys[from].0);
            let mut rooms = chooser.choose(any, &|room| is_in_time[room], key);
            // A key that lies in front of its own lock makes that a plain door, so it goes there only for want of other rooms.
            if let (Ok(rooms), Pick::Random) = (&mut rooms, any.pick) {
                rooms.sort_by_key(|room| [from, to].contains(&room.index()));
            }
            let room = rooms.as_ref().ok().map(|rooms| rooms[0].index());
            keys.put_down(way, room);
            if let Some(room) = room {
                let name = link.link.door.as_ref().and_then(DoorKind::key);
                let kind = name.cloned().map_or(MarkerKind::SmallKey, MarkerKind::Key);
                let place = MarkerPlace::In(self.rooms[room].room.id.clone());
                self.markers
                    .push((Marker::new(kind, place), MarkerSource::Key(by)));
            }
            let what = Chosen::Key(rooms);
            self.choices.push(Choice {
                by,
                about,
                rooms: to..to + 1,
                what,
            });
        }
    }

    /// The named keys that are sure to be `In` a room.
    fn listed_keys(&self, graph: &LinkGraph) -> Vec<(usize, usize)> {
        let mut lying = Vec::new();
        for marker in self.markers_here() {
            if marker.chance != Chance::ALWAYS || marker.count_at(self.level.depth()).min == 0 {
                continue;
            }
            for key in marker.keys().filter_map(|name| graph.key(name)) {
                let room = marker.place.room().and_then(|id| self.room_index(id));
                lying.extend(room.map(|room| (room, key)));
            }
        }
        lying
    }
}

impl<'a> Keys<'a> {
    fn new(graph: &'a LinkGraph, lying: Vec<(usize, usize)>, brings: Vec<bool>) -> Self {
        let mut to_come = vec![0; graph.key_count()];
        for (way, &brings) in graph.ways().iter().zip(&brings) {
            if brings && let Barrier::Key(key) = way.barriers[0] {
                to_come[key] += 1;
            }
        }
        let hops = graph.hops(graph.start, |_, _| true);
        let way_back = |room: usize| {
            graph
                .neighbours(room)
                .find(|&(_, other)| hops[other] < hops[room])
        };
        let ways_back = Vec::from_iter((0..graph.room_count()).map(way_back));
        Self {
            graph,
            lying,
            to_come,
            brings,
            is_bridge: bridges(graph, &hops, &ways_back),
            ways_back,
        }
    }

    /// Takes note that the lock of a way has brought its key, or has found no room for it.
    fn put_down(&mut self, lock: usize, room: Option<usize>) {
        if let Barrier::Key(key) = self.graph.ways()[lock].barriers[0] {
            self.to_come[key] -= 1;
            self.lying.extend(room.map(|room| (room, key)));
        }
    }

    /// The rooms in which the key of the lock in a way may lie.
    fn rooms_in_time(&self, lock: usize) -> Vec<bool> {
        let way = &self.graph.ways()[lock];
        let opened = self.opened_before(lock);
        let search = |from: usize, outlook: Outlook, returns: bool| {
            self.search(lock, &opened, from, outlook, returns)
        };
        let mut rooms = search(self.graph.start, Outlook::Hopeful, false);
        let mut sides = way.rooms.to_vec();
        sides.retain(|&side| rooms[side]);
        if sides.is_empty() {
            return search(way.rooms[0], Outlook::Strict, true);
        }

        if way.barriers[0] == Barrier::SmallKey {
            let mut sure = search(self.graph.start, Outlook::Strict, false);
            if let [side] = sides[..] {
                let near = search(side, Outlook::Strict, true);
                sure.iter_mut()
                    .zip(near)
                    .for_each(|(sure, near)| *sure |= near);
            }
            narrow(&mut rooms, &sure);
        } else if let [from, to] = sides[..] {
            // A player who can walk round the lock from one side needs no key there.
            let can_go_round = |side, other: usize| search(side, Outlook::Careful, false)[other];
            sides = match (can_go_round(from, to), can_go_round(to, from)) {
                (true, false) => vec![to],
                (_, true) => vec![from],
                (false, false) => sides,
            };
        }
        for side in sides {
            narrow(&mut rooms, &search(side, Outlook::Careful, true));
        }
        rooms
    }

    /// For each way, whether the player must have passed it to come to a lock.
    fn opened_before(&self, lock: usize) -> Vec<bool> {
        let mut opened = vec![false; self.is_bridge.len()];
        let [from, to] = self.graph.ways()[lock].rooms;
        let leads_back = |room: usize| self.ways_back[room].is_some_and(|(way, _)| way == lock);
        let mut room = if leads_back(from) { to } else { from };
        while let Some((way, nearer)) = self.ways_back[room] {
            opened[way] = self.is_bridge[way];
            room = nearer;
        }
        opened
    }

    /// The rooms that a player gets to from a room, and with `returns` back from, who never passes the way `lock` and
    /// picks up keys as they go.
    fn search(
        &self,
        lock: usize,
        opened: &[bool],
        from: usize,
        outlook: Outlook,
        returns: bool,
    ) -> Vec<bool> {
        let ways = self.graph.ways();
        let mut held = self.held_at_first(lock, opened, outlook);
        loop {
            let is_open = |way: usize| {
                let yields = |barrier: &Barrier<usize>| match *barrier {
                    Barrier::Key(key) => held[key],
                    Barrier::SmallKey => match outlook {
                        Outlook::Hopeful => true,
                        Outlook::Careful => opened[way] || self.brings[way],
                        Outlook::Strict => opened[way],
                    },
                    Barrier::None | Barrier::OneWay | Barrier::Shortcut => true,
                };
                way != lock && ways[way].barriers.iter().all(yields)
            };
            let rooms = if returns {
                self.graph.round_trips(from, is_open)
            } else {
                self.graph.reach(from, is_open)
            };
            let found = self
                .lying
                .iter()
                .filter(|&&(room, key)| rooms[room] && !held[key]);
            let found = Vec::from_iter(found.map(|&(_, key)| key));
            if found.is_empty() || outlook == Outlook::Strict {
                return rooms;
            }
            for key in found {
                held[key] = true;
            }
        }
    }

    fn held_at_first(&self, lock: usize, opened: &[bool], outlook: Outlook) -> Vec<bool> {
        let ways = self.graph.ways();
        let mut held = vec![outlook == Outlook::Hopeful; self.to_come.len()];
        for &(_, key) in &self.lying {
            held[key] = false;
        }
        for (held, &to_come) in held.iter_mut().zip(&self.to_come) {
            *held |= to_come > 0 && outlook != Outlook::Strict;
        }
        if let Barrier::Key(own) = ways[lock].barriers[0] {
            held[own] = false;
        }
        for (way, _) in ways.iter().zip(opened).filter(|&(_, &opened)| opened) {
            for barrier in way.barriers {
                if let Barrier::Key(key) = barrier {
                    held[key] = true;
                }
            }
        }
        held
    }
}

fn narrow(rooms: &mut [bool], others: &[bool]) {
    for (room, other) in rooms.iter_mut().zip(others) {
        *room &= other;
    }
}

/// The ways back form a tree. Each other way closes a ring in it, and there is a way round every way of that ring.
fn bridges(
    graph: &LinkGraph,
    hops: &[Option<u32>],
    ways_back: &[Option<(usize, usize)>],
) -> Vec<bool> {
    let mut is_in_tree = vec![false; graph.ways().len()];
    for &(way, _) in ways_back.iter().flatten() {
        is_in_tree[way] = true;
    }
    let mut is_bridge = is_in_tree.clone();
    for (way, _) in graph
        .ways()
        .iter()
        .zip(is_in_tree)
        .filter(|&(_, is_in_tree)| !is_in_tree)
    {
        let [mut farther, mut nearer] = way.rooms;
        while farther != nearer {
            if hops[farther] < hops[nearer] {
                std::mem::swap(&mut farther, &mut nearer);
            }
            let Some((way, back)) = ways_back[farther] else {
                break;
            };
            is_bridge[way] = false;
            farther = back;
        }
    }
    is_bridge
}
