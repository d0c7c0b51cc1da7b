//! Takes out the rooms that a seed does not have, and leads their links past them.
//!
//! As with an optional room, the link that is left has one door for two, and that door must not lose a lock.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::draft::{Absence, Draft, DraftLink};
use super::record::{Choice, Chosen, LinkSource};
use crate::layout::Barrier;
use crate::level::{DoorKind, LinkKind, Text};

impl Draft<'_> {
    /// Returns the ids of the absent rooms without which a lock would be lost. If there are any, the draft is of no use.
    pub fn close_gaps(&mut self) -> Vec<Text> {
        let mut needed = Vec::new();
        let ends = self
            .links
            .iter()
            .flat_map(|link| link.from.into_iter().chain([link.to]));
        for room in BTreeSet::from_iter(ends) {
            let Some(absence) = self.rooms[room].absence else {
                continue;
            };
            if !self.lead_past(room) && absence == Absence::ByChance {
                needed.push(self.rooms[room].room.id.clone());
            }
        }
        self.drop_repeated_links();
        self.drop_absent_rooms();
        needed
    }

    /// Joins a room's first entry to each link that leaves it, and its other entries to the first of those. Returns whether
    /// every lock was kept.
    fn lead_past(&mut self, room: usize) -> bool {
        let is_entry = |link: &mut DraftLink| link.to == room;
        let mut entries: Vec<DraftLink> = self.links.extract_if(.., is_entry).collect();
        entries.retain(|entry| entry.from != Some(room));
        let mut keeps_locks = true;
        for onward in std::mem::take(&mut self.links) {
            if onward.from != Some(room) {
                self.links.push(onward);
                continue;
            }
            for entry in &entries {
                let mut joined = DraftLink {
                    from: entry.from,
                    ..onward.clone()
                };
                keeps_locks &= self.merge_doors(entry, &mut joined);
                if entry.from.is_none() {
                    joined.link.from = entry.link.from.clone();
                    (joined.source, joined.scope) = (entry.source, entry.scope);
                }
                joined.link.cells = None;
                self.links.push(joined);
            }
            entries.truncate(1);
        }
        keeps_locks
    }

    /// Gives a link that leaves an absent room the door that must stand for that of its entry too. Returns whether one
    /// door can do that.
    fn merge_doors(&self, entry: &DraftLink, onward: &mut DraftLink) -> bool {
        let gate = self.rooms[entry.to].room.gate.as_ref();
        let gate = gate.filter(|gate| is_lock(gate, false));
        let own_lock = entry
            .link
            .door
            .as_ref()
            .filter(|door| is_lock(door, entry.link.open));
        let ahead = self.door_of(onward).cloned();
        let Some(lock) = own_lock.or(gate) else {
            if ahead.is_none() && entry.link.door.is_some() {
                take_door(onward, entry.link.door.as_ref(), entry.link.open);
            }
            return true;
        };
        let is_same = |door: &DoorKind| door == lock && *door != DoorKind::SmallLock;
        if ahead.is_some_and(|door| is_in_the_way(&door, onward.link.open) && !is_same(&door)) {
            return false;
        }
        take_door(onward, Some(lock), false);
        onward.link.key = onward.link.key.take().or_else(|| entry.link.key.clone());
        own_lock.is_none() || gate.is_none_or(is_same)
    }

    /// A short row can leave a room joined to itself, or two rooms joined twice. A link that was listed between them wins.
    /// If its door stops a player whom the other link would have let through, the draw is noted as unmet.
    fn drop_repeated_links(&mut self) {
        let is_as_listed = |link: &DraftLink| {
            let from = link.from.map(|from| &self.rooms[from].room);
            from.is_some_and(|room| {
                link.link
                    .from
                    .is(room.made.as_ref().map_or(&room.id, |made| &made.source))
            })
        };
        let mut order = Vec::from_iter(0..self.links.len());
        order.sort_by_key(|&index| !is_as_listed(&self.links[index]));
        let mut winners = FxHashMap::default();
        let mut stays = vec![true; self.links.len()];
        for index in order {
            if let DraftLink {
                from: Some(from),
                to,
                ..
            } = self.links[index]
            {
                let winner = *winners.entry((from.min(to), from.max(to))).or_insert(index);
                stays[index] = from != to && winner == index;
                let winner = &self.links[winner];
                if let LinkSource::Link(by) = winner.source
                    && from != to
                    && !stands_for(winner, &self.links[index])
                {
                    let about = self.rooms[winner.to].room.id.clone();
                    self.choices.push(Choice {
                        by,
                        about,
                        rooms: winner.to..winner.to + 1,
                        what: Chosen::Doubled,
                    });
                }
            }
        }
        let mut stays = stays.into_iter();
        self.links.retain(|_| stays.next() == Some(true));
    }

    /// An optional room of the level's own stays listed, as it does in a level that is no plan.
    fn drop_absent_rooms(&mut self) {
        let mut places = vec![0];
        let mut staying = 0;
        self.rooms.retain(|draft| {
            let listed = &self.level.graph.rooms[draft.source.outermost];
            let is_optional =
                draft.absence == Some(Absence::ByChance) && !listed.stands_for_others();
            let stays = draft.absence.is_none() || is_optional;
            staying += usize::from(stays);
            places.push(staying);
            stays
        });
        for link in &mut self.links {
            link.from = link.from.map(|from| places[from]);
            link.to = places[link.to];
        }
        for choice in &mut self.choices {
            choice.rooms = places[choice.rooms.start]..places[choice.rooms.end];
        }
        for scope in &mut self.scopes {
            scope.rooms = places[scope.rooms.start]..places[scope.rooms.end];
            // The room that follows an absent entry stands in for it.
            let entry = Some(places[scope.entry]).filter(|entry| scope.rooms.contains(entry));
            scope.entry = entry.unwrap_or(scope.rooms.start);
        }
    }
}

/// Whether a link lets a player through wherever another between the same rooms would.
fn stands_for(link: &DraftLink, other: &DraftLink) -> bool {
    let Some(door) = link
        .link
        .door
        .as_ref()
        .filter(|door| is_in_the_way(door, link.link.open))
    else {
        return true;
    };
    other.link.door.as_ref() == Some(door) && (other.to == link.to || !door.has_direction())
}

fn is_lock(door: &DoorKind, is_open: bool) -> bool {
    Barrier::of(door, is_open) != Barrier::None
}

fn is_in_the_way(door: &DoorKind, is_open: bool) -> bool {
    is_lock(door, is_open) || *door == DoorKind::Secret && !is_open
}

/// A tunnel that comes by a door is dug as a corridor, which can hold it.
fn take_door(onward: &mut DraftLink, door: Option<&DoorKind>, is_open: bool) {
    if onward.link.by == LinkKind::Tunnel {
        onward.link.by = LinkKind::Corridor;
        onward.link.width = Some(1);
    }
    onward.link.door = door.cloned();
    onward.link.open = is_open;
}
