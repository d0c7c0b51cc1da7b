//! From the ids and names by which a level's text speaks of rooms to their indices.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Kit, Level, RoomIndex, Text};
use crate::condition::{Condition, Measure};
use crate::store::quoted;
use crate::words::did_you_mean;

/// A room in a condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RoomRef {
    /// It has the same place in the list on every seed.
    Listed(RoomIndex),
    /// It is looked for on each seed: by this id, or else as the one room that answers to this name.
    Called(Text),
}

/// Finds a level's rooms by id, or in conditions also by name.
pub struct RoomNames<'a> {
    graph: &'a Graph,
    /// Without it, no room answers to the names in patterns and prefabs.
    level: Option<&'a Level>,
    is_a_plan: OnceCell<bool>,
    /// All that some room may answer to.
    answers: OnceCell<FxHashSet<Text>>,
    by_id: OnceCell<FxHashMap<&'a str, RoomIndex>>,
    /// None for a name that several rooms have.
    by_name: OnceCell<FxHashMap<&'a str, Option<RoomIndex>>>,
}

impl<'a> RoomNames<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self {
            level: Some(level),
            ..Self::in_graph(&level.graph)
        }
    }

    pub fn in_graph(graph: &'a Graph) -> Self {
        Self {
            graph,
            level: None,
            is_a_plan: OnceCell::new(),
            answers: OnceCell::new(),
            by_id: OnceCell::new(),
            by_name: OnceCell::new(),
        }
    }

    /// The first room with this id.
    pub fn by_id(&self, id: &str) -> Result<RoomIndex, String> {
        let by_id = self.by_id.get_or_init(|| {
            let places = (0..self.graph.rooms.len()).rev().map(RoomIndex::new);
            places
                .map(|index| (&*self.graph.rooms[index].id, index))
                .collect()
        });
        by_id
            .get(id)
            .copied()
            .ok_or_else(|| format!("no room has the id {}", quoted(id)))
    }

    /// The room with an id that must exist. The error suggests another id, which takes a pass over the rooms.
    pub fn require_id(&self, id: &str) -> Result<RoomIndex, String> {
        let ids = self.graph.rooms.iter().map(|room| &*room.id);
        self.by_id(id)
            .map_err(|cause| cause + &did_you_mean(id, ids))
    }

    pub fn by_id_or_name(&self, text: &str) -> Result<RoomIndex, String> {
        self.by_id(text).or_else(
            |_| match self.by_name.get_or_init(|| self.names()).get(text) {
                Some(&Some(index)) => Ok(index),
                Some(None) => Err(format!(
                    "several rooms are named {}; use the id of one",
                    quoted(text)
                )),
                None => {
                    let rooms = self.graph.rooms.iter();
                    let known = rooms.flat_map(|room| [&**room.label(), &*room.id]);
                    let meant = did_you_mean(text, known);
                    Err(format!(
                        "no room has the id or name {}{meant}",
                        quoted(text)
                    ))
                }
            },
        )
    }

    fn names(&self) -> FxHashMap<&'a str, Option<RoomIndex>> {
        let mut names = FxHashMap::default();
        for (index, room) in self.graph.rooms.iter().enumerate() {
            if let Some(name) = &room.name {
                names
                    .entry(&**name)
                    .and_modify(|first| *first = None)
                    .or_insert(Some(RoomIndex::new(index)));
            }
        }
        names
    }

    /// The room that a condition means by an id, by a name, or by anything that a room may answer to.
    pub fn reference(&self, text: &str) -> Result<RoomRef, String> {
        let is_a_plan = *self.is_a_plan.get_or_init(|| self.graph.is_a_plan());
        match self.by_id_or_name(text) {
            Ok(index) if is_a_plan => Ok(RoomRef::Called(self.graph.rooms[index].id.clone())),
            Ok(index) => Ok(RoomRef::Listed(index)),
            Err(cause) => {
                let listed = text.split_once('@').filter(|_| is_a_plan);
                let is_known = self.may_answer(listed.map_or(text, |(listed, _)| listed));
                is_known.then(|| RoomRef::Called(text.into())).ok_or(cause)
            }
        }
    }

    /// Whether several rooms have this name, so that no kit can make it mean one.
    pub(super) fn is_ambiguous(&self, text: &str) -> bool {
        self.by_id(text).is_err()
            && self.by_name.get_or_init(|| self.names()).get(text) == Some(&None)
    }

    fn may_answer(&self, name: &str) -> bool {
        let answers = self.answers.get_or_init(|| {
            let kit = self
                .level
                .map_or_else(|| Kit::new(Default::default(), false), Kit::of);
            kit.room_names(self.graph).into_iter().cloned().collect()
        });
        answers.contains(name)
    }

    pub fn condition(&self, text: &str) -> Result<Condition<RoomRef>, String> {
        text.parse::<Condition>()?
            .map_rooms(|room| self.reference(room))
    }

    pub fn measure(&self, text: &str) -> Result<Measure<RoomRef>, String> {
        text.parse::<Measure>()?
            .map_rooms(|room| self.reference(room))
    }
}
