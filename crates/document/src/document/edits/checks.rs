//! Keeps the meaning of checks.
//!
//! A check is text that names rooms by id or by name, and an id wins over a name. So a new room,
//! name or id can change what a check means without touching it. Each such edit spells the checks
//! anew for the level that it leaves.

use super::Parts;
use hedgerow_core::condition::Condition;
use hedgerow_core::level::{Graph, List, RoomNames, Text};

/// Spells the checks of one level for another that has the same rooms.
pub struct Respelling<'a, F> {
    checks: &'a List<String>,
    old: &'a Graph,
    new: &'a Graph,
    old_names: RoomNames<'a>,
    new_names: RoomNames<'a>,
    new_id: F,
}

impl<'a, F: Fn(&Text) -> Text> Respelling<'a, F> {
    /// `new_id` gives the id that each room of `old` has in `new`.
    pub fn new(old: &'a impl Parts, new: &'a impl Parts, new_id: F) -> Self {
        Self {
            checks: old.checks(),
            old: old.graph(),
            new: new.graph(),
            old_names: RoomNames::in_graph(old.graph()),
            new_names: RoomNames::in_graph(new.graph()),
            new_id,
        }
    }

    /// The old level's checks, but for those that name a room which the new one lacks.
    pub fn checks(&self) -> Vec<String> {
        let checks = self.checks.iter();
        checks.filter_map(|check| self.check(check)).collect()
    }

    /// What needs no change stays as it was typed.
    fn check(&self, check: &str) -> Option<String> {
        let condition: Condition = check.parse().ok()?;
        let respelt = condition.map_rooms(|word| self.room(word)).ok()?;
        if respelt == condition {
            Some(check.to_owned())
        } else {
            Some(respelt.to_string())
        }
    }

    /// An id stays an id. A name stays a name for as long as one picks out the room.
    fn room(&self, word: &str) -> Result<String, String> {
        let old_id = &self.old.rooms[self.old_names.by_id_or_name(word)?].id;
        let id = (self.new_id)(old_id);
        let room = self.new_names.by_id(&id)?;
        let label = self.new.rooms[room].label();
        if word != &**old_id && self.new_names.by_id_or_name(label) == Ok(room) {
            Ok(label.to_string())
        } else {
            Ok(id.to_string())
        }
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
    }
    words
}
