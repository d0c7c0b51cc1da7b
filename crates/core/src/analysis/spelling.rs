//! Wrong names: those that can match nothing, and those that miss a marker type, a field or a lock only by their case.
//!
//! A level with such a name is valid and grows, but on no seed does it do what was meant. Names of rooms, prefabs and
//! grounds that do not exist are refused by validation, and files are looked for by whoever knows the level's folder.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dangling;
use crate::condition::{Condition, Measure};
use crate::level::{DoorKind, Fault, Kit, Level, Marker, MarkerKind, MarkerPlace, PrefabIndex};
use crate::store::quoted;
use crate::words::did_you_mean;

/// Each costs a search for what was meant, and no more could be read.
const MOST_LISTED: usize = 100;

/// All that the names in a level can match, on any seed.
pub struct Spelling<'a> {
    level: &'a Level,
    kit: &'a Kit,
    /// Those that some room can draw.
    prefabs: BTreeSet<PrefabIndex>,
    /// The ids and tags that rooms can have.
    room_names: BTreeSet<&'a str>,
    /// The names of the keys, and of the custom markers, that can be placed.
    keys: BTreeSet<&'a str>,
    customs: BTreeSet<&'a str>,
    /// The keys that some lock asks for.
    locks: BTreeSet<&'a str>,
    /// The names of the marker types, by their lower case.
    types: FxHashMap<String, &'a str>,
}

/// A locked door, with the list and the item that it is in.
struct Lock<'a> {
    field: &'static str,
    item: usize,
    key: &'a str,
}

impl<'a> Spelling<'a> {
    pub fn of(level: &'a Level, kit: &'a Kit) -> Self {
        let rooms = level.graph.rooms.iter();
        let asked: FxHashSet<_> = rooms.filter_map(|room| room.shape.prefab_name()).collect();
        let drawn = asked.into_iter().flat_map(|name| kit.named(name));
        let prefabs: BTreeSet<PrefabIndex> = drawn.copied().collect();

        let mut room_names = BTreeSet::new();
        for room in level.graph.rooms.iter() {
            room_names.extend(room.tags.iter().chain([&room.id]).map(|name| &**name));
        }
        let mut markers: Vec<&Marker> = level.graph.markers.iter().collect();
        for &prefab in &prefabs {
            room_names.extend(kit.prefab(prefab).tags.iter().map(|tag| &**tag));
            markers.extend(kit.prefab(prefab).markers.iter());
        }
        let mut keys = BTreeSet::new();
        let mut customs = BTreeSet::new();
        for marker in markers {
            keys.extend(marker.keys().map(|name| &**name));
            if let MarkerKind::Custom(name) = &marker.kind {
                customs.insert(&**name);
            }
        }
        let types = kit.marker_types().iter();
        Self {
            level,
            kit,
            prefabs,
            room_names,
            keys,
            customs,
            locks: locks_of(level).map(|lock| lock.key).collect(),
            types: types
                .map(|it| (it.name.to_lowercase(), &*it.name))
                .collect(),
        }
    }

    /// Whether some seed may have a custom marker of this name.
    pub fn can_place(&self, name: &str) -> bool {
        self.customs.contains(name)
    }

    /// The first of the level's wrong names.
    pub fn faults(&self) -> Vec<Fault> {
        let level = self.level;
        let rooms = each("rooms", level.graph.rooms.iter(), |room| {
            let cause = self.of_prefab_name(room.shape.prefab_name()?)?;
            Some(format!("room {}: {cause}", quoted(room.label())))
        });
        let locks = locks_of(level).filter_map(|Lock { field, item, key }| {
            Some(Fault {
                field,
                item: Some(item),
                cause: self.of_lock(key)?,
            })
        });
        let patches = each("patches", level.graph.patches.iter(), |patch| {
            let cause = self.of_place(&patch.place)?;
            Some(format!("the patch of {}: {cause}", quoted(&patch.ground)))
        });
        let markers = each("markers", level.graph.markers.iter(), |marker| {
            self.of_marker(marker)
        });
        let checks = each("checks", level.checks.iter(), |check| {
            let cause = self.of_measure(&check.parse::<Condition>().ok()?.measure)?;
            Some(format!("the check {}: {cause}", quoted(check)))
        });
        let faults = self.of_prefabs().chain(rooms).chain(locks);
        let faults = faults.chain(patches).chain(markers).chain(checks);
        let faults = faults.chain(dangling::faults(
            level,
            self.kit,
            &self.prefabs,
            MOST_LISTED,
        ));
        faults.take(MOST_LISTED).collect()
    }

    /// What is wrong with the name in a measure. A kind or a type is a right name even where nothing places one, since
    /// a check may be there to keep it so.
    pub fn of_measure<R>(&self, measure: &Measure<R>) -> Option<String> {
        let Measure::Markers(name) = measure else {
            return None;
        };
        let name = name.as_str();
        let kinds = MarkerKind::all("".into(), "".into()).map(|kind| kind.word());
        if kinds.contains(&name)
            || self.keys.contains(name)
            || self.customs.contains(name)
            || self.kit.marker_type(name).is_some()
        {
            return None;
        }
        if self.kit.ground_index(name).is_some() {
            return Some(format!(
                "{} is a ground, and only markers are counted",
                quoted(name)
            ));
        }
        let types = self.kit.marker_types().iter().map(|it| &*it.name);
        let placed = self.customs.iter().chain(&self.keys).copied();
        let meant = did_you_mean(name, types.chain(placed).chain(kinds));
        Some(format!(
            "no marker has the name or kind {}{meant}",
            quoted(name)
        ))
    }

    /// Of the level's own prefabs, and of those from its kits that it can draw.
    fn of_prefabs(&self) -> impl Iterator<Item = Fault> {
        let own = self.level.definitions.prefabs.len();
        let prefabs = self.kit.prefabs().iter().enumerate();
        prefabs
            .filter(move |&(index, _)| {
                index < own || self.prefabs.contains(&PrefabIndex::new(index))
            })
            .flat_map(move |(index, prefab)| {
                let causes = prefab
                    .markers
                    .iter()
                    .filter_map(|marker| self.of_marker(marker));
                causes.map(move |cause| Fault {
                    field: if index < own { "prefabs" } else { "uses" },
                    item: (index < own).then_some(index),
                    cause: format!("prefab {}: {cause}", quoted(&prefab.id)),
                })
            })
    }

    fn of_prefab_name(&self, name: &str) -> Option<String> {
        let is_never_drawn = self.kit.has_prefab(name) && self.kit.named(name).is_empty();
        is_never_drawn.then(|| {
            format!(
                "every prefab with the name or tag {} has a weight of 0",
                quoted(name)
            )
        })
    }

    /// A level with no keys at all leaves them to its game, as imported maps do.
    fn of_lock(&self, key: &str) -> Option<String> {
        if self.keys.is_empty() || self.keys.contains(key) {
            return None;
        }
        let meant = did_you_mean(key, self.keys.iter().copied());
        Some(format!(
            "a locked door needs the key {}, and no key has that name{meant}",
            quoted(key)
        ))
    }

    fn of_place(&self, place: &MarkerPlace) -> Option<String> {
        let MarkerPlace::Each(name) = place else {
            return None;
        };
        if self.room_names.contains(&**name) {
            return None;
        }
        let meant = did_you_mean(name, self.room_names.iter().copied());
        Some(format!("no room can have the tag {}{meant}", quoted(name)))
    }

    fn of_marker(&self, marker: &Marker) -> Option<String> {
        let causes = [
            self.of_kind(&marker.kind),
            self.of_place(&marker.place),
            self.of_props(marker),
        ];
        let causes: Vec<String> = causes.into_iter().flatten().collect();
        (!causes.is_empty()).then(|| format!("the {}: {}", marker.kind.phrase(), causes.join("; ")))
    }

    /// A custom marker needs no type and a key needs no lock, so only a difference in case gives them away.
    fn of_kind(&self, kind: &MarkerKind) -> Option<String> {
        match kind {
            MarkerKind::Custom(name) if self.kit.marker_type(name).is_none() => {
                let meant = self.types.get(&name.to_lowercase())?;
                Some(format!(
                    "no marker type has that name{}",
                    did_you_mean(name, [*meant])
                ))
            }
            MarkerKind::Key(name) if !self.locks.contains(&**name) => {
                // A lock that has no key is told of by itself.
                let meant = in_other_case(name, self.locks.intersection(&self.keys).copied())?;
                Some(format!(
                    "no lock has that name{}",
                    did_you_mean(name, [meant])
                ))
            }
            _ => None,
        }
    }

    /// A marker may have properties that its type does not declare.
    fn of_props(&self, marker: &Marker) -> Option<String> {
        let fields = &self.kit.type_of(&marker.kind)?.fields;
        let mut free = marker
            .props
            .keys()
            .filter(|name| !fields.contains_key(*name));
        free.find_map(|name| {
            let meant = in_other_case(name, fields.keys().map(String::as_str))?;
            Some(format!(
                "its type has no field {}{}",
                quoted(name),
                did_you_mean(name, [meant])
            ))
        })
    }
}

/// The faults of the items of one of a level's lists.
fn each<T>(
    field: &'static str,
    items: impl Iterator<Item = T>,
    cause_of: impl Fn(T) -> Option<String>,
) -> impl Iterator<Item = Fault> {
    items.enumerate().filter_map(move |(index, item)| {
        Some(Fault {
            field,
            item: Some(index),
            cause: cause_of(item)?,
        })
    })
}

/// A door that begins open needs no key.
fn locks_of<'a>(level: &'a Level) -> impl Iterator<Item = Lock<'a>> {
    let gates = level.graph.rooms.iter().map(|room| room.gate.as_ref());
    let links = level
        .graph
        .links
        .iter()
        .map(|link| link.door.as_ref().filter(|_| !link.open));
    let doors = level
        .graph
        .doors
        .iter()
        .map(|door| (!door.open).then_some(&door.kind));
    let lock = |field| {
        move |(item, kind): (usize, Option<&'a DoorKind>)| {
            Some(Lock {
                field,
                item,
                key: kind?.key()?,
            })
        }
    };
    (gates.enumerate().filter_map(lock("rooms")))
        .chain(links.enumerate().filter_map(lock("links")))
        .chain(doors.enumerate().filter_map(lock("doors")))
}

fn in_other_case<'a>(name: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lower = name.to_lowercase();
    known.find(|known| known.chars().flat_map(char::to_lowercase).eq(lower.chars()))
}
