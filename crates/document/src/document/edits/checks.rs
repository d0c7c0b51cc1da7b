//! Keeps the meaning of checks.
//!
//! A check is text that names rooms by id, by name or by anything that they answer to, and each wins over the next. So a new room,
//! name or id can change what a check means without touching it. Each such edit spells the checks
//! anew for the level that it leaves.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::Parts;
use hedgerow_core::condition::{Condition, Measure, NamedMetric};
use hedgerow_core::level::{Graph, Kit, RoomNames, Text};

/// Every name that some room of a graph may answer to.
pub fn answers(graph: &Graph, kit: &Kit) -> BTreeSet<Text> {
    kit.room_names(graph).into_iter().cloned().collect()
}

/// The rooms of a level on one side of an edit.
struct Side<'a, P> {
    parts: &'a P,
    names: RoomNames<'a>,
    answers: OnceCell<BTreeSet<Text>>,
}

impl<'a, P: Parts> Side<'a, P> {
    fn of(parts: &'a P) -> Self {
        Self {
            parts,
            names: RoomNames::in_graph(parts.graph()),
            answers: OnceCell::new(),
        }
    }

    /// The id of a made room begins with the id that it is listed under.
    fn answers_to(&self, name: &str) -> bool {
        let all = self
            .answers
            .get_or_init(|| answers(self.parts.graph(), &self.parts.kit()));
        all.contains(name)
            || name
                .split_once('@')
                .is_some_and(|(listed, _)| all.contains(listed))
    }
}

/// Spells the checks of one level for another that has the same rooms.
pub struct Respelling<'a, Old, New, F> {
    old: Side<'a, Old>,
    new: Side<'a, New>,
    new_id: F,
}

impl<'a, Old: Parts, New: Parts, F: Fn(&Text) -> Text> Respelling<'a, Old, New, F> {
    /// `new_id` gives the id that each room of `old` has in `new`.
    pub fn new(old: &'a Old, new: &'a New, new_id: F) -> Self {
        Self {
            old: Side::of(old),
            new: Side::of(new),
            new_id,
        }
    }

    /// The old level's checks, but for those that name a room which the new one lacks.
    pub fn checks(&self) -> Vec<String> {
        let checks = self.old.parts.checks().iter();
        checks.filter_map(|check| self.check(check)).collect()
    }

    /// What needs no change stays as it was typed.
    fn check(&self, check: &str) -> Option<String> {
        let condition: Condition = check.parse().ok()?;
        let mut respelt = condition.map_rooms(|word| self.room(word).ok_or(())).ok()?;
        if let Measure::Named(NamedMetric::Rooms, name) = &mut respelt.measure {
            *name = self.name(name)?;
        }
        if respelt == condition {
            Some(check.to_owned())
        } else {
            Some(respelt.to_string())
        }
    }

    /// An id stays an id. A name stays a name for as long as one picks out the room.
    fn room(&self, word: &str) -> Option<String> {
        let Ok(old) = self.old.names.by_id_or_name(word) else {
            return self.name(word);
        };
        let old = &self.old.parts.graph().rooms[old];
        let id = (self.new_id)(&old.id);
        let Ok(room) = self.new.names.by_id(&id) else {
            // The rooms that were made of it go on answering to its id once they are listed.
            let rooms = self.new.parts.graph().rooms.iter();
            let mut kept = rooms.filter_map(|room| room.made.as_deref());
            return kept
                .any(|made| made.source == id || made.inside.contains(&id))
                .then(|| id.to_string());
        };
        let label = self.new.parts.graph().rooms[room].label();
        if word != &*old.id && self.new.names.by_id_or_name(label) == Ok(room) {
            Some(label.to_string())
        } else {
            Some(id.to_string())
        }
    }

    /// Something that rooms answer to. It stays while any does, and also if none did, since a kit may be missing.
    fn name(&self, word: &str) -> Option<String> {
        let follow = |id: &str| (self.new_id)(&id.into()).to_string();
        let now = match word.split_once('@') {
            // A made room's id has the id of the level's own room first: before the `@`, or in a pattern after it.
            Some((listed, path)) if self.old.names.by_id(word).is_err() => {
                let (first, rest) = path.split_at(path.find('.').unwrap_or(path.len()));
                if self.old.names.by_id(first).is_ok() {
                    format!("{listed}@{}{rest}", follow(first))
                } else {
                    format!("{}@{path}", follow(listed))
                }
            }
            None if self.new.answers_to(word) => word.to_owned(),
            _ => follow(word),
        };
        (self.new.answers_to(&now) || !self.old.answers_to(word)).then_some(now)
    }
}

/// Changes rooms, but not their ids. A check goes on meaning the same room, and goes with a room
/// that is removed.
pub fn keeping_checks<P: Parts>(parts: &mut P, change: impl FnOnce(&mut P)) {
    let before = parts.clone();
    change(parts);
    let checks = Respelling::new(&before, parts, Text::clone).checks();
    *parts.checks_mut() = checks.into_iter().collect();
}

/// The words by which a check names rooms.
pub fn room_words(check: &str) -> Vec<String> {
    let mut words = Vec::new();
    if let Ok(condition) = check.parse::<Condition>() {
        let _ = condition.map_rooms(|word| {
            words.push(word.clone());
            Ok::<(), ()>(())
        });
        if let Measure::Named(NamedMetric::Rooms, name) = condition.measure {
            words.push(name);
        }
    }
    words
}
