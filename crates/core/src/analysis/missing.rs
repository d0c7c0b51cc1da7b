//! The start, the exit and the keys that a seed lacks although no rule failed to place them.
//!
//! Furnishing notes a marker that found no cell. It says nothing of one that went with its room, because the room is
//! optional or its prefab was never laid. That is right for furniture, but a level is not whole without its start and
//! its exit, nor a lock without its key.

use rustc_hash::FxHashSet;

use crate::chance::Chance;
use crate::grid::Cell;
use crate::layout::{Door, Generated, Layout};
use crate::level::{Marker, MarkerKind, MarkerPlace, PrefabIndex, RoomIndex};
use crate::words::capitalised;

/// A marker that is needed on a seed, and is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissingMarker {
    /// The room that it should have been in.
    pub room: RoomIndex,
    /// The prefab that lists it, unless the level does.
    prefab: Option<PrefabIndex>,
    /// Its place in that list.
    marker: usize,
}

impl MissingMarker {
    fn listed(self, generated: &Generated) -> &Marker {
        match self.prefab {
            Some(prefab) => &generated.kit.prefab(prefab).markers[self.marker],
            None => &generated.level.graph.markers[self.marker],
        }
    }

    pub fn kind(self, generated: &Generated) -> &MarkerKind {
        &self.listed(generated).kind
    }

    /// The sentence of its warning, and its cell.
    pub fn describe(self, generated: &Generated) -> (String, Option<Cell>) {
        let built = generated.built(self.room);
        let room = generated.layout.placed(self.room).title();
        let cause = if built.is_absent {
            format!(
                "{room} is optional, and this seed does not have it. Put it in a room that is always there"
            )
        } else {
            format!("{room} has no cells. Mend that room first")
        };
        let sentence = format!(
            "the {} is left out: {cause}.",
            self.kind(generated).phrase()
        );
        (capitalised(&sentence), built.origin)
    }
}

/// One for each kind and name that is missing.
pub fn find(generated: &Generated) -> Vec<MissingMarker> {
    let mut found = of_absent_rooms(generated);
    found.extend(of_unlaid_prefabs(generated));
    if found.is_empty() {
        return found;
    }
    let needed = needed_kinds(&generated.layout);
    // A kind that furnishing has lost has a warning already.
    let lost = generated.furniture.lost.iter();
    let mut told: FxHashSet<MarkerKind> = lost.flat_map(|lost| roles(&lost.listed)).collect();
    found.retain(|missing| {
        let mut roles = roles(missing.listed(generated));
        roles.any(|role| needed.contains(&role) && told.insert(role))
    });
    found
}

/// A marker's kind, and the key that it is besides.
fn roles(marker: &Marker) -> impl Iterator<Item = MarkerKind> {
    let key = marker.opens.clone().map(MarkerKind::Key);
    [marker.kind.clone()].into_iter().chain(key)
}

/// A key with a chance, or with a count that may be 0, is one that the designer can do without.
fn is_promised(marker: &Marker) -> bool {
    marker.is_essential() && marker.chance == Chance::ALWAYS && marker.count.min > 0
}

/// The level's own markers whose rooms are all absent.
fn of_absent_rooms(generated: &Generated) -> Vec<MissingMarker> {
    let level = &generated.level;
    let is_absent = |room: RoomIndex| generated.built(room).is_absent;
    if !level.indexed_rooms().any(|(room, _)| is_absent(room)) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (marker, listed) in level.graph.markers.iter().enumerate() {
        if !is_promised(listed) || !listed.depths.has(level.depth()) {
            continue;
        }
        let mut rooms = Vec::from_iter(generated.named_rooms.markers[marker]);
        if let MarkerPlace::Each(name) = &listed.place {
            let named = level
                .indexed_rooms()
                .filter(|(_, room)| room.id == *name || room.tags.contains(name));
            rooms.extend(named.map(|(room, _)| room));
        }
        if let Some(&room) = rooms.first()
            && rooms.into_iter().all(is_absent)
        {
            found.push(MissingMarker {
                room,
                prefab: None,
                marker,
            });
        }
    }
    found
}

/// For each prefab room that has no cells, the markers that it would have had whichever prefab it drew.
fn of_unlaid_prefabs(generated: &Generated) -> Vec<MissingMarker> {
    let kit = &generated.kit;
    let mut found = Vec::new();
    for (room, listed) in generated.level.indexed_rooms() {
        let Some(name) = listed.shape.prefab_name() else {
            continue;
        };
        if !generated.built(room).steps.is_empty() {
            continue;
        }
        let Some((&first, others)) = kit.named(name).split_first() else {
            continue;
        };
        for (marker, listed) in kit.prefab(first).markers.iter().enumerate() {
            let has_it_too = |&other: &PrefabIndex| {
                let mut markers = kit.prefab(other).markers.iter();
                markers.any(|marker| roles(marker).eq(roles(listed)) && is_promised(marker))
            };
            if is_promised(listed) && others.iter().all(has_it_too) {
                found.push(MissingMarker {
                    room,
                    prefab: Some(first),
                    marker,
                });
            }
        }
    }
    found
}

/// The kinds that a layout has too few of. A key that went together with its lock is not among them.
fn needed_kinds(layout: &Layout) -> FxHashSet<MarkerKind> {
    let locks = layout.doors().iter().filter_map(Door::lock);
    let mut needed: FxHashSet<_> = locks.cloned().map(MarkerKind::Key).collect();
    needed.extend([MarkerKind::Start, MarkerKind::Exit]);
    let mut small_keys = 0;
    for marker in layout.markers() {
        for role in roles(&marker.listed) {
            needed.remove(&role);
        }
        small_keys += usize::from(*marker.kind() == MarkerKind::SmallKey);
    }
    let small_locks = layout
        .doors()
        .iter()
        .filter(|door| door.takes_a_small_key());
    if small_locks.count() > small_keys {
        needed.insert(MarkerKind::SmallKey);
    }
    needed
}
