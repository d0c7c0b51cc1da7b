//! Makes the rooms that rows, copies and patterns stand for, and lists the links and markers among them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::copy::PatternCopy;
use super::draft::{Absence, Decision, Draft, DraftLink, DraftRoom, Scope};
use super::record::{Choice, Chosen, LinkSource, Listed, MarkerSource, RoomSource};
use crate::chance::{Chance, Key, Purpose};
use crate::level::{
    Depths, Link, List, MAX_MADE_ROOMS, Made, MarkerPlace, PerDepth, Room, RoomIndex, Text,
};

/// The rooms at which links come to and leave whatever stands for one room.
#[derive(Clone, Copy)]
struct Ends {
    first: usize,
    last: usize,
}

/// For each id of a list, the ends of each of its copies.
type EndsById<'a> = FxHashMap<&'a str, Vec<Ends>>;

/// A listed room, in the level or in one copy of a pattern.
#[derive(Clone, Copy)]
struct Slot<'a> {
    room: &'a Room,
    listed: Listed,
    copy: Option<&'a PatternCopy<'a>>,
}

pub struct Unfolding<'a, 'd> {
    pub draft: &'d mut Draft<'a>,
    pub seed: u32,
    /// For each pattern of the kit, the least nesting in which it can end at this depth.
    pub heights: &'d [Option<u32>],
    /// The ids of the rooms that must be there, since two locks would otherwise meet in one link.
    pub needed: &'d FxHashSet<Text>,
    pub names: Names,
}

/// What has been given out so far.
#[derive(Default)]
pub struct Names {
    ids: FxHashSet<Text>,
    /// How many made rooms have each name.
    numbers: FxHashMap<Text, u32>,
    /// The places of the patterns that come only once, and have.
    spent_patterns: FxHashSet<usize>,
}

impl Unfolding<'_, '_> {
    pub fn unfold(mut self) {
        let graph = &self.draft.level.graph;
        let ids = graph.rooms.iter().map(|room| &room.id);
        self.names.ids = ids.filter(|id| id.contains('@')).cloned().collect();
        self.unfold_lists(&graph.rooms, &graph.links, None);
    }

    fn unfold_lists<'l>(
        &mut self,
        rooms: &'l List<Room>,
        links: &List<Link>,
        copy: Option<&PatternCopy>,
    ) -> EndsById<'l> {
        let pattern = copy.map(|copy| copy.index);
        let mut ends = EndsById::default();
        for (index, room) in rooms.iter().enumerate() {
            let listed = Listed { pattern, index };
            let slot = Slot { room, listed, copy };
            ends.insert(&room.id, self.recording(listed, |own| own.copies(slot)));
        }
        for (index, link) in links.iter().enumerate() {
            self.list_link(link, Listed { pattern, index }, &ends, copy);
        }
        ends
    }

    /// A room without a `count` has one copy, even if that only holds the place of an absent room.
    fn copies(&mut self, slot: Slot) -> Vec<Ends> {
        let depth = self.draft.level.depth();
        let id = slot.id(&[]);
        let absence = self.absence(slot, &id);
        match (slot.room.count_at(depth), absence) {
            (None, None) => vec![self.row(slot, &[])],
            (None, Some(absence)) => vec![self.hold_place(slot, id, absence)],
            (Some(_), Some(_)) => Vec::new(),
            (Some(count), None) => {
                let count = count.draw(&mut self.draft.key_of(Decision::Copies, &id).stream());
                self.note(slot.listed, id, Chosen::Copies(count));
                let numbers = 1..=count.min(MAX_MADE_ROOMS as u32);
                numbers
                    .map(|number| self.recording(slot.listed, |own| own.row(slot, &[number])))
                    .collect()
            }
        }
    }

    fn absence(&mut self, slot: Slot, id: &Text) -> Option<Absence> {
        if !slot.room.depths.has(self.draft.level.depth()) {
            return Some(Absence::Certain);
        }
        let chance = slot.room.chance?;
        // The first draw has the optional rooms that the level would have if it were no plan.
        let mut key = Key::new(Purpose::Presence, self.seed).with(Key(0).with_text(id).0);
        if self.draft.draw > 0 {
            key = key.with(self.draft.draw.into());
        }
        let is_there = key.happens(chance) || self.needed.contains(id);
        self.note(slot.listed, id.clone(), Chosen::Presence(is_there));
        (!is_there).then_some(Absence::ByChance)
    }

    /// `numbers` has the number of the copy, if the room has a count.
    fn row(&mut self, slot: Slot, numbers: &[u32]) -> Ends {
        let Some(row) = slot.room.row_at(self.draft.level.depth()) else {
            return self.one(slot, numbers);
        };
        let id = slot.id(numbers);
        let drawn = row.draw(&mut self.draft.key_of(Decision::Row, &id).stream());
        let length = drawn.max(self.needed.contains(&id).into());
        self.note(slot.listed, id.clone(), Chosen::Row(length));
        if length == 0 {
            let absence = if row.max == 0 {
                Absence::Certain
            } else {
                Absence::ByChance
            };
            return self.hold_place(slot, id, absence);
        }
        let nth = |own: &mut Self, number: u32| {
            own.recording(slot.listed, |own| {
                own.one(slot, &[numbers, &[number]].concat())
            })
        };
        let mut ends = nth(self, 1);
        for number in 2..=length.min(MAX_MADE_ROOMS as u32) {
            let next = nth(self, number);
            self.draft.links.push(DraftLink {
                link: Link::new(id.clone(), id.clone()),
                from: Some(ends.last),
                to: next.first,
                source: LinkSource::Row(slot.listed),
                scope: slot.copy.map(|copy| copy.scope),
            });
            ends.last = next.last;
        }
        ends
    }

    /// One room of a row or of copies, or the pattern that stands for it.
    fn one(&mut self, slot: Slot, numbers: &[u32]) -> Ends {
        let mut room = slot.plain_room(slot.id(numbers));
        if let Some(name) = slot.room.shape.pattern_name() {
            return match self.draw_pattern(slot, name, &room.id) {
                Some(index) => self.unfold_pattern(slot, room, numbers, index),
                None => self.hold_place(slot, room.id, Absence::Certain),
            };
        }
        if room.id != slot.room.id {
            // A plan that has been kept may list a room under an id that is made again.
            while !self.names.ids.insert(room.id.clone()) {
                room.id = format!("{}+", room.id).into();
            }
            let number = self
                .names
                .numbers
                .entry(slot.room.label().clone())
                .or_default();
            *number += 1;
            room.name = Some(format!("{} {number}", slot.room.label()).into());
            room.graph_at = None;
            room.made = Some(Arc::new(Made {
                source: slot.room.id.clone(),
                pattern: slot.copy.map(|copy| copy.pattern.id.clone()),
                inside: slot.inside(),
            }));
        }
        self.add(slot, room, None)
    }

    fn hold_place(&mut self, slot: Slot, id: Text, absence: Absence) -> Ends {
        let mut room = slot.plain_room(id);
        room.chance = Some(Chance(0));
        self.add(slot, room, Some(absence))
    }

    fn add(&mut self, slot: Slot, room: Room, absence: Option<Absence>) -> Ends {
        let index = self.draft.rooms.len();
        let source = RoomSource {
            listed: slot.listed,
            outermost: slot.outermost(),
        };
        self.draft.rooms.push(DraftRoom {
            room,
            source,
            absence,
        });
        Ends {
            first: index,
            last: index,
        }
    }

    /// Draws by weight among the patterns of a name that can end in the nesting that is left.
    fn draw_pattern(&mut self, slot: Slot, name: &str, id: &Text) -> Option<usize> {
        let Draft { level, kit, .. } = *self.draft;
        let nesting_left = level.settings.nesting - slot.copy.map_or(0, |copy| copy.nesting);
        // Validation has held the level to this limit, but the editor grows one whose kit has changed under it.
        let has_space = self.draft.rooms.len() <= level.graph.rooms.len() + 2 * MAX_MADE_ROOMS;
        let mut among = kit.patterns_named(name).to_vec();
        among.retain(|index| {
            has_space
                && self.heights[*index].is_some_and(|height| height <= nesting_left)
                && !self.names.spent_patterns.contains(index)
        });
        let key = self.draft.key_of(Decision::Pattern, id);
        let chosen = key.by_weight(among.iter().copied(), |index| {
            kit.patterns()[index].weight.shares()
        });
        self.names
            .spent_patterns
            .extend(chosen.filter(|&index| kit.patterns()[index].once));
        self.note(slot.listed, id.clone(), Chosen::Pattern { among, chosen });
        chosen
    }

    /// `room` is the one that the pattern stands for.
    fn unfold_pattern(&mut self, slot: Slot, room: Room, numbers: &[u32], index: usize) -> Ends {
        let pattern = &self.draft.kit.patterns()[index];
        let mut copy = PatternCopy {
            pattern,
            index,
            path: slot.path(Some(&slot.room.id), numbers),
            outer: slot.copy,
            room,
            outermost: slot.outermost(),
            inside: slot.inside(),
            nesting: slot.copy.map_or(1, |outer| outer.nesting + 1),
            scope: self.draft.scopes.len(),
        };
        while !self.names.ids.insert(copy.name()) {
            copy.path.push('+');
        }
        let own_name = copy.name();
        let names = [&slot.room.id].into_iter().chain(&slot.room.tags);
        for name in names.chain(pattern.names()).chain([&own_name]) {
            if !copy.inside.contains(name) {
                copy.inside.push(name.clone());
            }
        }

        let first_room = self.draft.rooms.len();
        self.draft.scopes.push(Scope::default());
        let ends = self.unfold_lists(&pattern.rooms, &pattern.links, Some(&copy));
        self.list_markers(&copy, &ends);
        // Validation has seen to it that the entry and the exit are listed, and have no count.
        let first = ends[&*pattern.entry][0].first;
        let last = ends[&**pattern.exit_or_entry()][0].last;
        self.draft.scopes[copy.scope] = Scope {
            rooms: first_room..self.draft.rooms.len(),
            entry: first,
        };
        Ends { first, last }
    }

    fn list_link(
        &mut self,
        listed: &Link,
        by: Listed,
        ends: &EndsById,
        copy: Option<&PatternCopy>,
    ) {
        if !listed.depths.has(self.draft.level.depth()) {
            return;
        }
        if let (Some(chance), Some(from)) = (listed.chance, listed.from.room()) {
            let to = copy.map_or(listed.to.clone(), |copy| copy.own(&listed.to));
            let key = self.draft.key_of(Decision::LinkPresence, &to);
            let is_there = key.with_text(from).happens(chance);
            self.note(by, to, Chosen::LinkPresence(is_there));
            if !is_there {
                return;
            }
        }
        let mut link = Link {
            chance: None,
            depths: Depths::ALL,
            ..listed.clone()
        };
        if let Some(copy) = copy {
            copy.adopt_link(&mut link);
        }
        let from = listed.from.room().map(|id| ends[&**id][0].last);
        for to in &ends[&*listed.to] {
            self.draft.links.push(DraftLink {
                link: link.clone(),
                from,
                to: to.first,
                source: LinkSource::Link(by),
                scope: copy.map(|copy| copy.scope),
            });
        }
    }

    /// A pattern's start or exit gives way to the level's own, and to that of an earlier copy.
    fn list_markers(&mut self, copy: &PatternCopy, ends: &EndsById) {
        let depth = self.draft.level.depth();
        for (index, listed) in copy.pattern.markers.iter().enumerate() {
            let is_taken = || {
                self.draft
                    .markers_here()
                    .any(|other| other.kind == listed.kind)
            };
            if !listed.depths.has(depth) || listed.kind.is_single() && is_taken() {
                continue;
            }
            let mut marker = listed.clone();
            copy.adopt_marker(&mut marker);
            if let MarkerPlace::In(id) = &mut marker.place {
                let room = &self.draft.rooms[ends[&**id][0].first];
                if room.absence.is_some() {
                    continue;
                }
                *id = room.room.id.clone();
            }
            let pattern = Some(copy.index);
            self.draft
                .markers
                .push((marker, MarkerSource::Marker(Listed { pattern, index })));
        }
    }

    fn note(&mut self, by: Listed, about: Text, what: Chosen) {
        let next = self.draft.rooms.len();
        self.draft.choices.push(Choice {
            by,
            about,
            rooms: next..next,
            what,
        });
    }

    /// Gives the rooms that `make` adds to the choices that it begins with, which are those that led to them.
    fn recording<T>(&mut self, by: Listed, make: impl FnOnce(&mut Self) -> T) -> T {
        let (first_choice, first_room) = (self.draft.choices.len(), self.draft.rooms.len());
        let made = make(self);
        let end = self.draft.rooms.len();
        let choices = self.draft.choices[first_choice..].iter_mut();
        for choice in
            choices.take_while(|choice| choice.by == by && choice.rooms == (first_room..first_room))
        {
            choice.rooms.end = end;
        }
        made
    }
}

impl Slot<'_> {
    /// The path of the copy that the room is in, and then an id and some numbers, with dots between them.
    fn path(self, id: Option<&str>, numbers: &[u32]) -> String {
        let outer = self.copy.map(|copy| copy.path.clone());
        let parts = outer.into_iter().chain(id.map(str::to_owned));
        Vec::from_iter(parts.chain(numbers.iter().map(u32::to_string))).join(".")
    }

    /// The id of one of the rooms that it stands for. It hangs on nothing but the ids of the rooms round it.
    fn id(self, numbers: &[u32]) -> Text {
        if self.copy.is_none() && numbers.is_empty() {
            return self.room.id.clone();
        }
        format!("{}@{}", self.room.id, self.path(None, numbers)).into()
    }

    fn outermost(self) -> RoomIndex {
        self.copy
            .map_or(RoomIndex::new(self.listed.index), |copy| copy.outermost)
    }

    /// The names that its rooms answer to besides their own. A room of a kept plan hands on those that it has.
    fn inside(self) -> Vec<Text> {
        let of_copy = self.copy.iter().flat_map(|copy| &copy.inside);
        let kept = self.room.made.iter();
        let kept = kept.flat_map(|made| [&made.source].into_iter().chain(&made.inside));
        of_copy.chain(kept).cloned().collect()
    }

    /// The listed room, without what expansion decides.
    fn plain_room(self, id: Text) -> Room {
        let mut room = Room {
            id,
            row: None,
            count: None,
            per_depth: PerDepth::default(),
            depths: Depths::ALL,
            chance: None,
            ..self.room.clone()
        };
        if let Some(copy) = self.copy {
            copy.adopt_room(&mut room);
        }
        room
    }
}
