//! From the ids and names by which a level's text speaks of rooms to their indices.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Graph, Level, RoomIndex};
use crate::condition::{Condition, Measure};
use crate::store::quoted;
use crate::words::did_you_mean;

/// Finds a level's rooms by id, or in conditions also by name.
pub struct RoomNames<'a> {
    graph: &'a Graph,
    by_id: OnceCell<FxHashMap<&'a str, RoomIndex>>,
    /// None for a name that several rooms have.
    by_name: OnceCell<FxHashMap<&'a str, Option<RoomIndex>>>,
}

impl<'a> RoomNames<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self::in_graph(&level.graph)
    }

    pub fn in_graph(graph: &'a Graph) -> Self {
        Self {
            graph,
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

    /// The same for an id that must exist. Its error suggests another, which takes a pass over the rooms.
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

    pub fn condition(&self, text: &str) -> Result<Condition<RoomIndex>, String> {
        text.parse::<Condition>()?
            .map_rooms(|room| self.by_id_or_name(room))
    }

    pub fn measure(&self, text: &str) -> Result<Measure<RoomIndex>, String> {
        text.parse::<Measure>()?
            .map_rooms(|room| self.by_id_or_name(room))
    }
}
