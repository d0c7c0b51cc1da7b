//! Keeps links, loops, doors, patches, markers and checks true when the rooms that they name change.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{Respelling, answers, keeping_checks};
use super::{Parts, links};
use hedgerow_core::condition::{Condition, Measure, NamedMetric};
use hedgerow_core::level::{
    Any, DoorPlace, Graph, Kit, Level, Link, MarkerPlace, Pattern, Reference, Room, Text,
    replace_name,
};

/// Removes rooms, with all that names them.
pub fn remove_rooms(parts: &mut impl Parts, is_gone: impl Fn(&Room) -> bool) {
    let rooms = parts.graph().rooms.iter().filter(|room| is_gone(room));
    let gone: FxHashSet<Text> = rooms.map(|room| room.id.clone()).collect();
    if gone.is_empty() {
        return;
    }
    keeping_checks(parts, |parts| {
        parts
            .graph_mut()
            .rooms
            .retain(|room| !gone.contains(&room.id));
    });
    parts.graph_mut().doors.retain(|door| match &door.place {
        DoorPlace::Between(a, b) => !gone.contains(a) && !gone.contains(b),
        DoorPlace::At(..) => true,
    });
    let tags = tags(parts, &parts.kit());
    let stays = |place: &MarkerPlace| match place {
        MarkerPlace::In(id) => !gone.contains(id),
        MarkerPlace::Each(name) => !gone.contains(name) || tags.contains(name),
        MarkerPlace::At(..) | MarkerPlace::Any(_) | MarkerPlace::Inside => true,
    };
    parts
        .graph_mut()
        .markers
        .retain(|marker| stays(&marker.place));
    parts
        .graph_mut()
        .patches
        .retain(|patch| stays(&patch.place));
    let left = answers(parts.graph(), &parts.kit());
    forget_names(parts.graph_mut(), |name| {
        gone.contains(name) && !left.contains(name)
    });
    links::settle(parts);
    make_ways_certain(parts.graph_mut());
}

/// Takes the chance from each link that has become the only way between its rooms.
pub(in crate::document) fn make_ways_certain(graph: &mut Graph) {
    while let Some(link) = graph.link_that_must_be_certain() {
        graph.links.edit(link).chance = None;
    }
}

/// Takes names out of every `Any`. An item goes that has no other name to choose among, but a lock's key then goes to
/// any room, so that the lock can still be opened.
fn forget_names(graph: &mut Graph, is_lost: impl Fn(&Text) -> bool) {
    let has_a_room = |any: &Any| any.named.is_empty() || !any.named.iter().all(&is_lost);
    graph
        .links
        .retain(|link| link.from.any().is_none_or(has_a_room));
    graph
        .loops
        .retain(|item| has_a_room(&item.from) && has_a_room(&item.to));
    graph
        .markers
        .retain(|marker| marker.place.any().is_none_or(has_a_room));
    graph
        .patches
        .retain(|patch| patch.place.any().is_none_or(has_a_room));
    edit_names(graph, |names| names.retain(|name| !is_lost(name)));
}

/// Lets each list of names in an `Any` be changed.
fn edit_names(graph: &mut Graph, edit: impl Fn(&mut Vec<Text>)) {
    let edit = |any: &mut Any| {
        edit(&mut any.named);
        edit(&mut any.not);
    };
    let edit_place = |place: &mut MarkerPlace| {
        if let MarkerPlace::Any(any) = place {
            edit(any);
        }
    };
    graph
        .links
        .edit_where(Link::varies, |link| link.choices_mut().for_each(&edit));
    graph
        .loops
        .edit_all(|item| [&mut item.from, &mut item.to].into_iter().for_each(&edit));
    graph.markers.edit_where(
        |marker| marker.place.any().is_some(),
        |marker| edit_place(&mut marker.place),
    );
    graph.patches.edit_all(|patch| edit_place(&mut patch.place));
}

/// Every tag that a room of a level has, or can get from a prefab, in alphabetical order.
pub fn tags(parts: &impl Parts, kit: &Kit) -> BTreeSet<Text> {
    let of_rooms = parts.graph().rooms.iter().flat_map(|room| &room.tags);
    let of_prefabs = kit.prefabs().iter().flat_map(|prefab| &prefab.tags);
    of_rooms.chain(of_prefabs).cloned().collect()
}

/// Gives rooms other ids, wherever they are named.
pub fn change_ids(parts: &mut impl Parts, ids: &FxHashMap<Text, Text>) {
    let before = parts.clone();
    let new_id = |id: &Text| ids.get(id).unwrap_or(id).clone();
    parts
        .graph_mut()
        .rooms
        .edit_all(|room| room.id = new_id(&room.id));
    parts.graph_mut().doors.edit_all(|door| {
        if let DoorPlace::Between(a, b) = &door.place {
            door.place = DoorPlace::Between(new_id(a), new_id(b));
        }
    });
    parts.graph_mut().links.edit_all(|link| {
        if let Some(from) = link.from.room() {
            link.from = new_id(from).into();
        }
        link.to = new_id(&link.to);
    });
    let tags = tags(parts, &parts.kit());
    let follow = |place: &mut MarkerPlace| match place {
        MarkerPlace::In(id) => *id = new_id(id),
        MarkerPlace::Each(name) if !tags.contains(name) => *name = new_id(name),
        _ => {}
    };
    parts
        .graph_mut()
        .markers
        .edit_all(|marker| follow(&mut marker.place));
    parts
        .graph_mut()
        .patches
        .edit_all(|patch| follow(&mut patch.place));
    // An id that other rooms answer to as well stays, with the new one beside it.
    let mut others = before.graph().clone();
    others.rooms.retain(|room| !ids.contains_key(&room.id));
    let shared = answers(&others, &parts.kit());
    edit_names(parts.graph_mut(), |names| {
        for was in names.clone().iter().filter(|&name| new_id(name) != *name) {
            replace_name(names, was, &new_id(was), shared.contains(was));
        }
    });
    parts.graph_mut().edit_references(|reference| {
        if let Reference::Room(id) = reference {
            *id = new_id(id);
        }
    });
    let checks = Respelling::new(&before, parts, new_id).checks();
    *parts.checks_mut() = checks.into_iter().collect();
}

/// Lets a level's choices, places and checks follow the rooms of a pattern that have been given other ids. The level has
/// the new pattern already.
pub fn follow_ids_in_pattern(level: &mut Level, old: &Pattern, new: &Pattern) {
    let has = |pattern: &Pattern, id: &Text| pattern.rooms.iter().any(|room| room.id == *id);
    for (old_room, new_room) in old.rooms.iter().zip(new.rooms.iter()) {
        let (was, now) = (&old_room.id, &new_room.id);
        if has(new, was) || has(old, now) {
            continue;
        }
        // An id that other rooms answer to as well stays, with the new one beside it.
        let is_shared = answers(&level.graph, &Kit::of(level)).contains(was);
        edit_names(&mut level.graph, |names| {
            replace_name(names, was, now, is_shared)
        });
        if !is_shared {
            replace_single_name(level, was, now);
        }
    }
}

/// Replaces a name where only one can stand: in `Each`, and in checks.
fn replace_single_name(level: &mut Level, was: &Text, now: &Text) {
    let follow = |place: &mut MarkerPlace| {
        if *place == MarkerPlace::Each(was.clone()) {
            *place = MarkerPlace::Each(now.clone());
        }
    };
    level
        .graph
        .markers
        .edit_all(|marker| follow(&mut marker.place));
    level
        .graph
        .patches
        .edit_all(|patch| follow(&mut patch.place));
    level.checks.edit_all(|check| {
        let Ok(mut condition) = check.parse::<Condition>() else {
            return;
        };
        let words = match &mut condition.measure {
            Measure::Room(_, words) => &mut words[..],
            Measure::Named(NamedMetric::Rooms, word) => std::slice::from_mut(word),
            Measure::Named(..) | Measure::Level(_) | Measure::Extra(_) => return,
        };
        if words.iter().any(|word| **word == **was) {
            for word in words.iter_mut().filter(|word| ***word == **was) {
                *word = now.to_string();
            }
            *check = condition.to_string();
        }
    });
}
