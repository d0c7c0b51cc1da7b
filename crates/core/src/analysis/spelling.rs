//! Wrong names: those that can match nothing, and those that miss a marker type, a field or a lock only by their case.
//!
//! A level with such a name is valid and grows, but on no seed does it do what was meant. Names of rooms, prefabs and
//! grounds that do not exist are refused by validation, and files are looked for by whoever knows the level's folder.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::dangling;
use crate::condition::{Condition, Measure, NamedMetric};
use crate::level::{
    Any, DoorKind, Fault, Graph, Kit, Level, Marker, MarkerKind, MarkerPlace, PrefabIndex, Shape,
    Text, Weight,
};
use crate::store::quoted;
use crate::words::did_you_mean;

/// Each costs a search for what was meant, and no more could be read.
const MOST_LISTED: usize = 100;

/// All that the names in a level can match, on any seed.
pub struct Spelling<'a> {
    level: &'a Level,
    kit: &'a Kit,
    /// These are the prefabs, and below them the patterns, that some room can draw.
    prefabs: BTreeSet<PrefabIndex>,
    patterns: BTreeSet<usize>,
    /// All that rooms can answer to.
    room_names: BTreeSet<&'a str>,
    /// The names of the keys, and of the custom markers, that can be placed.
    keys: BTreeSet<Text>,
    customs: BTreeSet<Text>,
    /// The keys that some lock asks for.
    locks: BTreeSet<Text>,
    /// The names of the marker types, by their lower case.
    types: FxHashMap<String, &'a str>,
}

/// A locked door, with the list and the item that it is in.
struct Lock<'a> {
    field: &'static str,
    item: usize,
    key: &'a Text,
}

impl<'a> Spelling<'a> {
    pub fn of(level: &'a Level, kit: &'a Kit) -> Self {
        let graph = &level.graph;
        let mut keys =
            BTreeSet::from_iter(kit.listed_markers(graph).filter_map(|it| it.opens.clone()));
        let mut customs = BTreeSet::new();
        for kind in kit.listed_kinds(graph) {
            match kind {
                MarkerKind::Key(name) => keys.insert(name),
                MarkerKind::Custom(name) => customs.insert(name),
                _ => continue,
            };
        }
        let patterns = kit.drawable_patterns(graph);
        let mut locks = BTreeSet::from_iter(locks_of(graph).map(|lock| lock.key.clone()));
        for &pattern in &patterns {
            locks.extend(locks_of(&kit.patterns()[pattern].graph()).map(|lock| lock.key.clone()));
        }
        let types = kit.marker_types().iter();
        Self {
            level,
            kit,
            prefabs: kit.drawable_prefabs(graph),
            patterns,
            room_names: kit
                .room_names(graph)
                .into_iter()
                .map(|name| &**name)
                .collect(),
            keys,
            customs,
            locks,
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
        let checks = each("checks", level.checks.iter(), |check| {
            let cause = self.of_measure(&check.parse::<Condition>().ok()?.measure)?;
            Some(format!("the check {}: {cause}", quoted(check)))
        });
        let faults = self.of_prefabs().chain(self.of_patterns());
        let faults = faults.chain(self.of_graph(&level.graph)).chain(checks);
        let faults = faults.chain(dangling::faults(
            level,
            self.kit,
            &self.prefabs,
            MOST_LISTED,
        ));
        faults.take(MOST_LISTED).collect()
    }

    /// Finds the wrong names in the lists of the level, or in those of a pattern.
    fn of_graph(&self, graph: &Graph) -> impl Iterator<Item = Fault> {
        let rooms = each("rooms", graph.rooms.iter(), |room| {
            let cause = self.of_shape(&room.shape)?;
            Some(format!("room {}: {cause}", quoted(room.label())))
        });
        let locks = locks_of(graph).filter_map(|Lock { field, item, key }| {
            Some(Fault {
                field,
                item: Some(item),
                cause: self.of_lock(key)?,
            })
        });
        let links = each("links", graph.links.iter(), |link| {
            let mut choices = link.from.any().into_iter().chain(link.key.as_deref());
            let cause = choices.find_map(|any| self.of_any(any))?;
            Some(format!("{}: {cause}", graph.phrase_of_link(link)))
        });
        let loops = each("loops", graph.loops.iter(), |item| {
            let cause = self.of_any(&item.from).or_else(|| self.of_any(&item.to))?;
            Some(format!("the loop: {cause}"))
        });
        let patches = each("patches", graph.patches.iter(), |patch| {
            let cause = self.of_place(&patch.place)?;
            Some(format!("the patch of {}: {cause}", quoted(&patch.ground)))
        });
        let markers = each("markers", graph.markers.iter(), |marker| {
            self.of_marker(marker)
        });
        rooms
            .chain(locks)
            .chain(links)
            .chain(loops)
            .chain(patches)
            .chain(markers)
    }

    /// Finds the wrong names in those of the level's own patterns that it can draw. A kit's patterns are left out, since
    /// they may be written for rooms that only other levels have.
    fn of_patterns(&self) -> impl Iterator<Item = Fault> {
        let own = &self.level.definitions.patterns;
        self.patterns.range(..own.len()).flat_map(move |&index| {
            let (id, graph) = (quoted(&own[index].id), own[index].graph());
            let faults = self.of_graph(&graph).take(MOST_LISTED).map(|fault| Fault {
                field: "patterns",
                item: Some(index),
                cause: format!("pattern {id}: {}", fault.cause),
            });
            Vec::from_iter(faults)
        })
    }

    /// What is wrong with the name in a measure. A kind or a type is a right name even where nothing places one, since
    /// a check may be there to keep it so.
    pub fn of_measure<R>(&self, measure: &Measure<R>) -> Option<String> {
        match measure {
            Measure::Named(NamedMetric::Markers, name) => self.of_marker_name(name),
            Measure::Named(NamedMetric::Rooms, name) => self.of_room_name(name),
            Measure::Named(NamedMetric::Spent, name) if self.kit.table(name).is_none() => {
                let meant = did_you_mean(name, self.kit.tables().iter().map(|table| &*table.name));
                Some(format!("no table is named {}{meant}", quoted(name)))
            }
            _ => None,
        }
    }

    fn of_marker_name(&self, name: &str) -> Option<String> {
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
        let placed = self.customs.iter().chain(&self.keys).map(|name| &**name);
        let meant = did_you_mean(name, types.chain(placed).chain(kinds));
        Some(format!(
            "no marker has the name or kind {}{meant}",
            quoted(name)
        ))
    }

    /// Finds the wrong names in the level's own prefabs, and in those from its kits that it can draw.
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

    fn of_shape(&self, shape: &Shape) -> Option<String> {
        let kit = self.kit;
        let (noun, name, is_never_drawn) = if let Some(name) = shape.pattern_name() {
            let named = kit.patterns_named(name);
            let weighs_nothing = |&index: &usize| kit.patterns()[index].weight == Weight::ZERO;
            (
                "pattern",
                name,
                !named.is_empty() && named.iter().all(weighs_nothing),
            )
        } else {
            let name = shape.prefab_name()?;
            (
                "prefab",
                name,
                kit.has_prefab(name) && kit.named_at_any_depth(name).is_empty(),
            )
        };
        is_never_drawn.then(|| {
            format!(
                "every {noun} with the name or tag {} has a weight of 0",
                quoted(name)
            )
        })
    }

    /// A level with no keys at all leaves them to its game, as imported maps do.
    fn of_lock(&self, key: &str) -> Option<String> {
        if self.keys.is_empty() || self.keys.contains(key) {
            return None;
        }
        let meant = did_you_mean(key, self.keys.iter().map(|key| &**key));
        Some(format!(
            "a locked door needs the key {}, and no key has that name{meant}",
            quoted(key)
        ))
    }

    fn of_place(&self, place: &MarkerPlace) -> Option<String> {
        match place {
            MarkerPlace::Each(name) => self.of_room_name(name),
            MarkerPlace::Any(any) => self.of_any(any),
            MarkerPlace::At(..) | MarkerPlace::In(_) | MarkerPlace::Inside => None,
        }
    }

    fn of_any(&self, any: &Any) -> Option<String> {
        let mut names = any.named.iter().chain(&any.not);
        names.find_map(|name| self.of_room_name(name)).or_else(|| {
            let mut keys = any.before.iter().chain(&any.behind);
            let key = keys.find(|&key| !self.locks.contains(key))?;
            let meant = did_you_mean(key, self.locks.iter().map(|lock| &**lock));
            Some(format!("no lock has the name {}{meant}", quoted(key)))
        })
    }

    fn of_room_name(&self, name: &str) -> Option<String> {
        // A made id begins with the id that its room is listed under.
        let listed = name.split_once('@').map(|(id, _)| id);
        if self.room_names.contains(name) || listed.is_some_and(|id| self.room_names.contains(id)) {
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
                let meant =
                    in_other_case(name, self.locks.intersection(&self.keys).map(|key| &**key))?;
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
fn locks_of<'a>(graph: &'a Graph) -> impl Iterator<Item = Lock<'a>> {
    let gates = graph.rooms.iter().map(|room| room.gate.as_ref());
    let links = graph
        .links
        .iter()
        .map(|link| link.door.as_ref().filter(|_| !link.open));
    let loops = graph.loops.iter().map(|item| item.door.as_ref());
    let doors = graph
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
        .chain(loops.enumerate().filter_map(lock("loops")))
        .chain(doors.enumerate().filter_map(lock("doors")))
}

fn in_other_case<'a>(name: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lower = name.to_lowercase();
    known.find(|known| known.chars().flat_map(char::to_lowercase).eq(lower.chars()))
}
