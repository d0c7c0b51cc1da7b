//! The way from a seed's rooms, links and markers back to the designer's own lists, and forth again.
//!
//! In a level that is no plan, each of them is its own source.

use super::expansion::{LinkSource, Listed, MarkerSource};
use super::generated::Generated;
use crate::level::{Room, RoomIndex};

impl Generated {
    /// The place in the plan's list of the room that one of this seed's is, is made of, or is inside.
    pub fn source_index(&self, room: RoomIndex) -> RoomIndex {
        let expansion = self.expansion.as_ref();
        expansion.map_or(room, |it| it.rooms[room.index()].outermost)
    }

    pub fn source_of(&self, room: RoomIndex) -> &Room {
        &self.plan.graph.rooms[self.source_index(room)]
    }

    /// Whether a room is one of a row, of copies or of a pattern, so that the plan has no item for it alone.
    pub fn is_made(&self, room: RoomIndex) -> bool {
        self.source_of(room).stands_for_others()
    }

    /// The rooms that the plan's room with this id has become.
    pub fn rooms_made_of(&self, id: &str) -> Vec<RoomIndex> {
        if self.expansion.is_none() {
            return Vec::from_iter(self.level.room_index(id));
        }
        let rooms = self.level.indexed_rooms().map(|(room, _)| room);
        rooms
            .filter(|&room| *self.source_of(room).id == *id)
            .collect()
    }

    /// The place among the level's loops of the item that added a link, if one did.
    pub fn loop_of(&self, link: usize) -> Option<usize> {
        let loops = &self.linking.loops;
        let number = link.checked_sub(self.level.graph.links.len() - loops.len())?;
        Some(loops[number])
    }

    /// The place in the plan's list of the link that one of this seed's was made of. The links of rows, of patterns and
    /// of loops have none.
    pub fn source_of_link(&self, link: usize) -> Option<usize> {
        let Some(expansion) = &self.expansion else {
            return (link < self.plan.graph.links.len()).then_some(link);
        };
        match *expansion.links.get(link)? {
            LinkSource::Link(Listed {
                pattern: None,
                index,
            }) => Some(index),
            LinkSource::Link(_) | LinkSource::Row(_) => None,
        }
    }

    /// Where a marker came from that a pattern or a lock has added to this seed's list.
    pub fn added_marker(&self, index: usize) -> Option<MarkerSource> {
        let added = &self.expansion.as_ref()?.added_markers;
        added
            .get(index.checked_sub(self.plan.graph.markers.len())?)
            .copied()
    }
}
