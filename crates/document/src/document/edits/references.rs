//! Keeps links, doors, patches, markers and checks true when the rooms that they name change.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{Respelling, keeping_checks};
use super::{Parts, links};
use hedgerow_core::level::{DoorPlace, Kit, MarkerPlace, Reference, Room, Text};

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
    links::settle(parts);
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
    parts.graph_mut().edit_references(|reference| {
        if let Reference::Room(id) = reference {
            *id = new_id(id);
        }
    });
    let checks = Respelling::new(&before, parts, new_id).checks();
    *parts.checks_mut() = checks.into_iter().collect();
}
