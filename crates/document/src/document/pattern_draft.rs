//! A pattern as a level, so that it is drawn in the same Graph view and with the same forms.
//!
//! The *draft* lists the pattern's rooms, links and markers as its own, and has the pattern itself as its one
//! definition. [`settle`] copies the lists into that as part of every edit. So the draft is valid only while the pattern
//! is, and undo takes back a change of its tags or its entry like any other.

use hedgerow_core::grid::Size;
use hedgerow_core::level::{Definitions, Fault, Level, List, Pattern, Text};

/// A kit has no map to take a size from, and a large map would only make the pattern's rooms small.
const MAP: Size = Size {
    width: 140,
    height: 110,
};

/// What the tools work on, for a pattern in `owner`'s kit.
pub fn to_level(pattern: &Pattern, owner: &Level) -> Level {
    let mut level = Level::blank(MAP);
    level.settings = owner.settings.clone();
    level.settings.name = pattern.id.clone();
    level.settings.next = None;
    level.use_kit_of(owner);
    level.graph = pattern.graph();
    level.definitions.patterns.push(pattern.clone());
    level
}

/// The pattern of a draft.
pub fn pattern(draft: &Level) -> Option<&Pattern> {
    draft.definitions.patterns.get(0)
}

/// Brings the pattern into step with an edit of its draft, and refuses what a pattern cannot hold.
pub fn settle(draft: &mut Level, before: &Level) -> Result<(), Fault> {
    let refusal = |cause: &str| Fault {
        field: "patterns",
        item: None,
        cause: cause.to_owned(),
    };
    let only_lists = || refusal("a pattern holds only floating rooms, links and markers");
    let old = pattern(draft).ok_or_else(only_lists)?;
    let alone = Definitions {
        patterns: List::from_iter([old.clone()]),
        ..Definitions::default()
    };
    let graph = &draft.graph;
    let has_more = !(graph.loops.is_empty() && graph.doors.is_empty() && graph.patches.is_empty());
    if has_more
        || draft.layers != before.layers
        || draft.definitions != alone
        || !draft.checks.is_empty()
    {
        return Err(only_lists());
    }
    // Links from outside need one room to come to, and so one without copies.
    let first = graph
        .rooms
        .iter()
        .find(|room| room.count.is_none())
        .or(graph.rooms.get(0));
    let first = first.ok_or_else(|| refusal("a pattern needs a room"))?;
    let entry = followed(&old.entry, draft, before).unwrap_or(first.id.clone());
    let new = Pattern {
        exit: old
            .exit
            .as_ref()
            .and_then(|exit| followed(exit, draft, before)),
        entry,
        rooms: graph.rooms.clone(),
        links: graph.links.clone(),
        markers: graph.markers.clone(),
        ..old.clone()
    };
    if new != *old {
        *draft.definitions.patterns.edit(0) = new;
    }
    Ok(())
}

/// The id that a room has after an edit, which may have given it another. It is None if the room has gone.
fn followed(id: &Text, draft: &Level, before: &Level) -> Option<Text> {
    let rooms = &draft.graph.rooms;
    let in_its_place = || {
        before
            .room_index(id)
            .filter(|_| rooms.len() == before.graph.rooms.len())
    };
    draft
        .room_index(id)
        .or_else(in_its_place)
        .map(|room| rooms[room].id.clone())
}

/// The entry goes first in the list, so that the draft's `Any` links grow from it as they do in a level.
pub fn set_entry(draft: &mut Level, id: Text) {
    if let Some(room) = draft.room_index(&id) {
        draft.graph.rooms.shift(room.index(), 0);
        draft
            .definitions
            .patterns
            .edit_all(|pattern| pattern.entry = id.clone());
    }
}
