//! Rooms and the links between them, without any cells.

use rustc_hash::FxHashMap;

use crate::layout::Barrier;
use crate::level::{DoorKind, Text};

/// A link, with all that may stop a player in it. Keys are known by their numbers in the graph.
pub struct Way {
    /// The rooms `from` and `to`.
    pub rooms: [usize; 2],
    /// The link's door, and the gate of `from`.
    pub barriers: [Barrier<usize>; 2],
    pub is_secret: bool,
}

impl Way {
    /// Whether a player who has every key can go through from one of its ends, 0 for `from` and 1 for `to`.
    pub fn leads_from(&self, end: usize) -> bool {
        end == 0 || !matches!(self.barriers[0], Barrier::OneWay | Barrier::Shortcut)
    }

    pub fn needs_a_key(&self) -> bool {
        self.barriers.iter().any(|barrier| barrier.needs_a_key())
    }
}

pub struct LinkGraph {
    ways: Vec<Way>,
    /// For each room, the numbers of its ways, each with the end at which the room is.
    ways_at: Vec<Vec<(usize, usize)>>,
    keys: FxHashMap<Text, usize>,
    pub start: usize,
    pub exit: Option<usize>,
}

/// Where a room lies between the start and the exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The fewest links that lead to it from the start. Locks are open, and one-way doors and shortcuts lead one way.
    pub hops: Option<u32>,
    /// Whether it lies on a way of fewest links from the start to the exit.
    pub is_on_main_path: bool,
}

impl LinkGraph {
    pub fn new(rooms: usize, start: usize, exit: Option<usize>) -> Self {
        Self {
            ways: Vec::new(),
            ways_at: vec![Vec::new(); rooms],
            keys: FxHashMap::default(),
            start,
            exit,
        }
    }

    /// Adds a link that has a door which may begin open, and whose `from` may have a gate.
    pub fn add(
        &mut self,
        rooms: [usize; 2],
        door: Option<(&DoorKind, bool)>,
        gate: Option<&DoorKind>,
    ) {
        let doors = [door, gate.map(|gate| (gate, false))];
        let barriers = doors.map(|door| match door {
            Some((kind, is_open)) => Barrier::of(kind, is_open).map(|key| {
                let next = self.keys.len();
                *self.keys.entry(key.clone()).or_insert(next)
            }),
            None => Barrier::None,
        });
        for (end, room) in rooms.into_iter().enumerate() {
            self.ways_at[room].push((self.ways.len(), end));
        }
        self.ways.push(Way {
            rooms,
            barriers,
            is_secret: doors.contains(&Some((&DoorKind::Secret, false))),
        });
    }

    pub fn room_count(&self) -> usize {
        self.ways_at.len()
    }

    /// In the order in which they were added.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    pub fn link_count(&self, room: usize) -> usize {
        self.ways_at[room].len()
    }

    /// The number of each of a room's ways, with the room at its other end.
    pub fn neighbours(&self, room: usize) -> impl Iterator<Item = (usize, usize)> {
        let ways = self.ways_at[room].iter();
        ways.map(|&(way, end)| (way, self.ways[way].rooms[1 - end]))
    }

    /// How many different keys its locks ask for.
    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    /// The number of a key that some lock asks for.
    pub fn key(&self, name: &str) -> Option<usize> {
        self.keys.get(name).copied()
    }

    /// The fewest links from a room to each other. `passes` tells whether the way of a number may be entered at an end.
    pub fn hops(&self, from: usize, passes: impl Fn(usize, usize) -> bool) -> Vec<Option<u32>> {
        let mut hops = vec![None; self.room_count()];
        if from >= hops.len() {
            return hops;
        }
        hops[from] = Some(0);
        let mut found = vec![(from, 0)];
        let mut next = 0;
        while let Some(&(room, so_far)) = found.get(next) {
            next += 1;
            for &(way, end) in &self.ways_at[room] {
                let beyond = self.ways[way].rooms[1 - end];
                if hops[beyond].is_none() && passes(way, end) {
                    hops[beyond] = Some(so_far + 1);
                    found.push((beyond, so_far + 1));
                }
            }
        }
        hops
    }

    /// The rooms that a player can walk to from a room, through the ways that `is_open` accepts.
    pub fn reach(&self, from: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let hops = self.hops(from, |way, end| {
            self.ways[way].leads_from(end) && is_open(way)
        });
        hops.iter().map(Option::is_some).collect()
    }

    /// Marks the rooms that a player can walk to from a room and also back from, through the ways that `is_open` accepts.
    pub fn round_trips(&self, from: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let back = self.hops(from, |way, end| {
            self.ways[way].leads_from(1 - end) && is_open(way)
        });
        let there = self.reach(from, is_open).into_iter();
        there
            .zip(back)
            .map(|(there, back)| there && back.is_some())
            .collect()
    }

    /// The rooms that links join to a room, whichever way their doors lead.
    pub fn joined_to(&self, room: usize) -> Vec<bool> {
        let hops = self.hops(room, |_, _| true);
        hops.iter().map(Option::is_some).collect()
    }

    pub fn standings(&self) -> Vec<Standing> {
        let from_start = self.hops(self.start, |way, end| self.ways[way].leads_from(end));
        let to_exit = self
            .exit
            .map(|exit| self.hops(exit, |way, end| self.ways[way].leads_from(1 - end)));
        let is_on_main_path = |room: usize| {
            let whole = from_start[self.exit?]?;
            Some(from_start[room]? + to_exit.as_ref()?[room]? == whole)
        };
        let standing = |room: usize| Standing {
            hops: from_start[room],
            is_on_main_path: is_on_main_path(room) == Some(true),
        };
        (0..self.room_count()).map(standing).collect()
    }
}
