//! Keeps doors, markers and checks true when the rooms that they name change.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::condition::Condition;
use crate::level::{DoorPlace, Level, MarkerPlace, Room, RoomNames, Text};

/// Changes rooms, but not their ids. A check goes on meaning the same room, by its new name or its id if
/// need be, and goes with a room that is removed.
pub fn keeping_checks(level: &mut Level, change: impl FnOnce(&mut Level)) {
    let before = level.clone();
    change(level);
    if level.checks.is_empty() {
        return;
    }
    let (old, new) = (RoomNames::of(&before), RoomNames::of(level));
    let kept = |check: &String| {
        let condition: Condition = check.parse().ok()?;
        let renamed = condition.map_rooms(|text| {
            let id = &before.rooms[old.by_id_or_name(text)?].id;
            let room = new.by_id(id)?;
            let mut words = [text.as_str(), level.rooms[room].label()].into_iter();
            Ok::<_, String>(
                words
                    .find(|word| new.by_id_or_name(word) == Ok(room))
                    .unwrap_or(id)
                    .to_owned(),
            )
        });
        renamed.ok().map(|renamed| {
            if renamed == condition {
                check.clone()
            } else {
                renamed.to_string()
            }
        })
    };
    level.checks = before.checks.iter().filter_map(kept).collect();
}

/// Removes rooms, with the doors, markers and checks that name them.
pub fn remove_rooms(level: &mut Level, is_gone: impl Fn(&Room) -> bool) {
    let gone: FxHashSet<Text> = level
        .rooms
        .iter()
        .filter(|room| is_gone(room))
        .map(|room| room.id.clone())
        .collect();
    if gone.is_empty() {
        return;
    }
    keeping_checks(level, |level| {
        level.rooms.retain(|room| !gone.contains(&room.id))
    });
    level.doors.retain(|door| {
        !door
            .place
            .rooms()
            .into_iter()
            .flatten()
            .any(|id| gone.contains(id))
    });
    level
        .markers
        .retain(|marker| !marker.place.room().is_some_and(|id| gone.contains(id)));
}

/// Gives rooms other ids, wherever they are named.
pub fn change_ids(level: &mut Level, ids: &FxHashMap<Text, Text>) {
    let change = |id: &mut Text| *id = ids.get(id).unwrap_or(id).clone();
    level.rooms.edit_all(|room| change(&mut room.id));
    level.doors.edit_all(|door| {
        if let DoorPlace::Between(a, b) = &mut door.place {
            [a, b].into_iter().for_each(change);
        }
    });
    level.markers.edit_all(|marker| {
        if let MarkerPlace::In(id) = &mut marker.place {
            change(id);
        }
    });
    level.checks.edit_all(|check| {
        let Ok(condition) = check.parse::<Condition>() else {
            return;
        };
        let changed = condition
            .map_rooms(|text| Ok::<_, ()>(ids.get(&**text).map_or(text.clone(), Text::to_string)));
        if let Some(changed) = changed.ok().filter(|changed| *changed != condition) {
            *check = changed.to_string();
        }
    });
}
