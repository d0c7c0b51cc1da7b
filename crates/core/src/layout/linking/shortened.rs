//! A link that leads past absent rooms stands for several links, and has one door for all of theirs.
//!
//! That door must not lose a lock. Where one door cannot do for them all, one of the rooms has to stay.

use crate::layout::LinkDoor;
use crate::level::{DoorKind, Level, LinkIndex, RoomIndex};

/// A link, followed back to the first room that is there.
pub struct Way {
    pub link: LinkIndex,
    pub rooms: [RoomIndex; 2],
    /// The absent rooms that it passes, nearest to `to` first, each with the link into it.
    pub passed: Vec<(RoomIndex, LinkIndex)>,
}

pub enum Shortened {
    /// One door does for the whole way. It is None if the level's odds are to draw that door.
    WithDoor(Option<LinkDoor>),
    /// No one door will do, so this absent room has to stay.
    Needs(RoomIndex),
}

impl Way {
    pub fn shortened(&self, level: &Level) -> Shortened {
        let usual = self.usual_door(level);
        let Some(&(nearest, _)) = self.passed.first() else {
            return Shortened::WithDoor(usual);
        };
        let is_usual = |lock: &LinkDoor| usual.as_ref().is_some_and(|door| door.is_same_lock(lock));
        let is_secret = |door: &LinkDoor| door.kind == DoorKind::Secret && !door.open;

        let mut locks = self.locks(level, nearest);
        let Some((lock, _)) = locks.next() else {
            return Shortened::WithDoor(usual);
        };
        if let Some((_, between)) = locks.find(|(other, _)| !other.is_same_lock(&lock)) {
            Shortened::Needs(between)
        } else if is_usual(&lock) {
            Shortened::WithDoor(usual)
        } else if usual.as_ref().is_some_and(is_secret) {
            Shortened::Needs(nearest)
        } else {
            Shortened::WithDoor(Some(lock))
        }
    }

    /// The door that the way gets if no lock is at stake: the `door` of the last link that has one, or else the gate of
    /// `to`.
    fn usual_door(&self, level: &Level) -> Option<LinkDoor> {
        let entries = self.passed.iter().map(|&(_, entry)| entry);
        let mut links = [self.link].into_iter().chain(entries);
        links
            .find_map(|link| LinkDoor::of_link(level, link))
            .or_else(|| LinkDoor::of_gate_ahead(level, self.link, self.rooms[1]))
    }

    /// The locks that the way has while all rooms are there, from `to` backwards, each with the absent room that it
    /// stands by. The gate of `from` is left out, since it keeps its own mouth.
    fn locks(
        &self,
        level: &Level,
        nearest: RoomIndex,
    ) -> impl Iterator<Item = (LinkDoor, RoomIndex)> {
        let [from, to] = self.rooms;
        let last = LinkDoor::of_link(level, self.link)
            .or_else(|| LinkDoor::of_gate_ahead(level, self.link, to));
        let earlier = self.passed.iter().flat_map(|&(room, entry)| {
            [
                (LinkDoor::of_gate(level, room), room),
                (LinkDoor::of_link(level, entry), room),
            ]
        });
        let gate = LinkDoor::of_gate(level, from);
        let doors = [(last, nearest)].into_iter().chain(earlier);
        doors
            .filter_map(|(door, room)| Some((door?, room)))
            .filter(move |(door, _)| {
                door.is_lock() && !gate.as_ref().is_some_and(|gate| gate.is_same_lock(door))
            })
    }
}
