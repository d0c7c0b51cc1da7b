//! Keeps doors, markers and checks true when the rooms that they name change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{Respelling, keeping_checks};
use crate::level::{DoorPlace, Level, MarkerPlace, Room, Text};

/// Removes rooms, with all that names them.
pub fn remove_rooms(level: &mut Level, is_gone: impl Fn(&Room) -> bool) {
    let rooms = level.rooms.iter().filter(|room| is_gone(room));
    let gone: FxHashSet<Text> = rooms.map(|room| room.id.clone()).collect();
    if gone.is_empty() {
        return;
    }
    keeping_checks(level, |level| {
        level.rooms.retain(|room| !gone.contains(&room.id));
    });
    level.doors.retain(|door| match &door.place {
        DoorPlace::Between(a, b) => !gone.contains(a) && !gone.contains(b),
        DoorPlace::At(..) => true,
    });
    level
        .markers
        .retain(|marker| !marker.place.room().is_some_and(|id| gone.contains(id)));
}

/// Gives rooms other ids, wherever they are named.
pub fn change_ids(level: &mut Level, ids: &FxHashMap<Text, Text>) {
    let before = level.clone();
    let new_id = |id: &Text| ids.get(id).unwrap_or(id).clone();
    level.rooms.edit_all(|room| room.id = new_id(&room.id));
    level.doors.edit_all(|door| {
        if let DoorPlace::Between(a, b) = &door.place {
            door.place = DoorPlace::Between(new_id(a), new_id(b));
        }
    });
    level.markers.edit_all(|marker| {
        if let MarkerPlace::In(id) = &mut marker.place {
            *id = new_id(id);
        }
    });
    let checks = Respelling::new(&before, level, new_id).checks();
    level.checks = checks.into_iter().collect();
}
