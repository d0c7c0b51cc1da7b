//! What is probably not meant, though nothing has failed. Hints count in no metric.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::progression::Avoiding;
use super::reach::Reach;
use super::{Notice, Report, thick_walls};
use crate::chance::Chance;
use crate::grid::Cell;
use crate::layout::{Door, Generator, Layout, Node};
use crate::level::{DoorKind, Graph, Level, MarkerKind, MarkerPlace, Room, RoomIndex, Text};
use crate::store::quoted;
use crate::words::{capitalised, count};

/// A way into a room: where it comes from, and its door unless it is a tunnel's mouth.
type WayIn<'a> = (Node, Option<&'a Door>);

/// Each gate with another way in costs a search.
const MOST_GATES_TRIED: usize = 64;
/// Each key that is out of reach costs a search, so only this many are tried.
const MOST_KEYS_TRIED: usize = 64;

fn hint(code: &str, message: String, cell: Option<Cell>) -> Notice {
    Notice {
        code: code.to_owned(),
        message: capitalised(&message),
        cell,
    }
}

/// A cell on which the player gets a key.
struct Key {
    cell: Cell,
    phrase: String,
}

/// Small keys have no name.
fn keys_by_name(layout: &Layout) -> BTreeMap<Option<&Text>, Vec<Key>> {
    let mut keys = BTreeMap::<_, Vec<Key>>::new();
    for spot in layout.key_spots() {
        let (cell, phrase) = (spot.cell, spot.phrase());
        keys.entry(Some(spot.name))
            .or_default()
            .push(Key { cell, phrase });
    }
    for marker in layout.markers() {
        if *marker.kind() == MarkerKind::SmallKey {
            let (cell, phrase) = (marker.cell, marker.kind().phrase().to_string());
            keys.entry(None).or_default().push(Key { cell, phrase });
        }
    }
    keys
}

impl Report {
    pub fn hints(&self) -> Vec<Notice> {
        let mut hints = self.odd_keys_and_locks();
        hints.extend(self.keys_behind_their_locks());
        hints.extend(self.ways_round_gates());
        hints.extend(self.crowded_rooms());
        hints.extend(self.optional_essentials());
        let trimmed = thick_walls::trimmed_rooms(&self.generated);
        hints.extend(trimmed.map(|(message, cell)| hint("trimmed_room", message, cell)));
        let thin = thick_walls::thin_walls(&self.generated);
        hints.extend(thin.map(|(message, cell)| hint("thin_wall", message, cell)));
        hints.extend(super::touch_ups::hint(&self.generated));
        hints
    }

    fn odd_keys_and_locks(&self) -> Vec<Notice> {
        let layout = self.layout();
        // By the key's name, or None for small ones.
        let mut locks = BTreeMap::new();
        let keys = keys_by_name(layout);
        for door in layout.doors() {
            if door.kind.key().is_some() || door.kind == DoorKind::SmallLock {
                let first: &mut &Door = locks.entry(door.kind.key()).or_insert(door);
                if first.open {
                    *first = door;
                }
            }
        }
        let mut hints = Vec::new();
        for (name, door) in &locks {
            if !door.open && !keys.contains_key(name) {
                let cell = door.edge.cell;
                let message = format!("the {} at {cell} has no key in the level.", door.phrase());
                hints.push(hint("lock_without_key", message, Some(cell)));
            }
        }
        for (name, keys) in &keys {
            if !locks.contains_key(name) {
                let key = &keys[0];
                let message = format!("the {} at {} opens no lock.", key.phrase, key.cell);
                hints.push(hint("key_without_lock", message, Some(key.cell)));
            }
        }
        hints
    }

    /// The keys that are out of reach with all others of their name, and that a player who held one could get to.
    fn keys_behind_their_locks(&self) -> Vec<Notice> {
        let layout = self.layout();
        let Some(start) = layout.start().map(|start| layout.node_at(start)) else {
            return Vec::new();
        };
        let mut keys = keys_by_name(layout);
        keys.retain(|_, keys| {
            !keys
                .iter()
                .any(|key| self.reaches(layout.node_at(key.cell)))
        });
        if keys.is_empty() {
            return Vec::new();
        }
        let hope = Reach::at_best(layout, Avoiding::Nothing);
        let mut hints = Vec::new();
        for (name, keys) in keys.into_iter().take(MOST_KEYS_TRIED) {
            // These floods take small locks for open, as if small keys were held.
            let with_it = Reach::at_best_from(layout, Avoiding::Nothing, start, name.as_slice());
            let without_it = if name.is_some() {
                &hope
            } else {
                self.without_locks()
            };
            let found = keys.into_iter().find(|key| {
                let node = layout.node_at(key.cell);
                with_it.has(node) && !without_it.has(node)
            });
            if let Some(key) = found {
                let message = format!(
                    "the {} at {} lies behind its own lock, so the player can never fetch it.",
                    key.phrase, key.cell
                );
                hints.push(hint("key_behind_own_lock", message, Some(key.cell)));
            }
        }
        hints
    }

    /// A room's gate, if it is one that is meant to keep the player out.
    fn barring_gate(&self, room: Node) -> Option<&DoorKind> {
        let listed = self.layout().listed(room)?;
        let gate = self.level().graph.rooms[listed].gate.as_ref()?;
        matches!(gate, DoorKind::Locked(_) | DoorKind::Secret).then_some(gate)
    }

    /// For each gated room, the ways in that are not its gate.
    fn other_ways_in(&self) -> BTreeMap<Node, Vec<WayIn<'_>>> {
        let layout = self.layout();
        let mut ways = BTreeMap::<Node, Vec<WayIn>>::new();
        for door in layout.doors() {
            for side in [0, 1] {
                let from = door.rooms[side];
                let room = door.rooms[1 - side];
                if door.admits_from(side)
                    && let Some(gate) = self.barring_gate(room)
                    && (*gate != door.kind || door.open)
                {
                    ways.entry(room).or_default().push((from, Some(door)));
                }
            }
        }
        for &[room, tunnel] in &layout.tunnel_ways {
            if self.barring_gate(room).is_some() {
                ways.entry(room).or_default().push((tunnel, None));
            }
        }
        ways
    }

    /// Whether `hall` is the corridor of a link that has the gate of `room` at its far end, as a secret link does.
    fn is_behind_gate(&self, hall: Node, room: Node) -> bool {
        let layout = self.layout();
        let is_the_gate = |door: &Door| {
            door.rooms.contains(&hall) && !door.open && Some(&door.kind) == self.barring_gate(room)
        };
        layout.links().iter().any(|link| link.hall == Some(hall))
            && layout.doors().iter().any(is_the_gate)
    }

    fn ways_round_gates(&self) -> Vec<Notice> {
        let layout = self.layout();
        let mut hints = Vec::new();
        for (room, ways) in self.other_ways_in().into_iter().take(MOST_GATES_TRIED) {
            let outside = Reach::at_best(layout, Avoiding::Room(room));
            let gets_round =
                |&(from, _): &WayIn| outside.has(from) && !self.is_behind_gate(from, room);
            let Some((_, door)) = ways.into_iter().find(gets_round) else {
                continue;
            };
            let (way, cell) = match door {
                Some(door) => {
                    let cell = door.edge.cell;
                    (format!("the {} at {cell}", door.phrase()), Some(cell))
                }
                None => ("a tunnel".to_owned(), self.cell_of_node(room)),
            };
            let title = layout.room_of(room).map(|room| room.title());
            let message = format!(
                "{way} gets round the gate of {}.",
                title.unwrap_or_default()
            );
            hints.push(hint("gate_bypassed", message, cell));
        }
        hints
    }

    /// Found by growing the placed rooms alone. In a level with links they have grown first anyway.
    fn crowded_rooms(&self) -> Vec<Notice> {
        let generated = &self.generated;
        let level = self.level();
        let is_small = |room: RoomIndex| {
            let built = generated.built(room);
            4 * built.steps.len() < 3 * built.asked as usize
                || built.steps.is_empty() && !built.is_absent
        };
        let mut after_a_floating = level
            .indexed_rooms()
            .skip_while(|(_, room)| room.at.is_some());
        if !level.graph.links.is_empty()
            || !after_a_floating.any(|(index, room)| room.at.is_some() && is_small(index))
        {
            return Vec::new();
        }
        let alone = Generator::new(&without_floating_rooms(level)).generate(generated.seed);
        let placed = level.indexed_rooms().filter(|(_, room)| room.at.is_some());
        let mut hints = Vec::new();
        for (place, (index, room)) in placed.enumerate() {
            if !is_small(index) {
                continue;
            }
            let due = alone.built_cells(RoomIndex::new(place));
            let mut takers = FxHashMap::<RoomIndex, usize>::default();
            for cell in due.clone() {
                let taker = self.layout().listed(self.layout().node_at(cell));
                if let Some(taker) = taker.filter(|&taker| level.graph.rooms[taker].at.is_none()) {
                    *takers.entry(taker).or_default() += 1;
                }
            }
            let lost = due.len().saturating_sub(generated.built(index).steps.len());
            if let Some((&taker, _)) = takers.iter().max_by_key(|&(taker, cells)| (cells, taker))
                && 4 * lost > due.len()
            {
                let message = format!(
                    "room {} lost {lost} of its {} to the floating room {}; list it before that one.",
                    quoted(room.label()),
                    count(due.len(), "cell"),
                    quoted(level.graph.rooms[taker].label())
                );
                hints.push(hint("crowded_room", message, room.at));
            }
        }
        hints
    }

    fn optional_essentials(&self) -> Vec<Notice> {
        let level = self.level();
        let generated = &self.generated;
        let is_optional = |room: &Room| room.chance.is_some_and(|chance| chance != Chance::ALWAYS);
        if !generated.plan.graph.rooms.iter().any(is_optional) {
            return Vec::new();
        }
        let mut found = BTreeSet::new();
        let named_rooms = &self.generated.named_rooms.markers;
        for (marker, &named_room) in generated.plan.graph.markers.iter().zip(named_rooms) {
            if !marker.is_essential() {
                continue;
            }
            let room = match &marker.place {
                MarkerPlace::Each(id) => level.room_index(id),
                _ => named_room,
            };
            if let Some(room) = room {
                found.insert((room, marker.kind.phrase().to_string()));
            }
        }
        for marker in self.layout().markers() {
            // On other seeds these find another room, or go together with their locks.
            let is_chosen = marker.listed.place.any().is_some()
                || generated.added_marker(marker.index).is_some();
            if marker.listed.is_essential()
                && !is_chosen
                && let Some(room) = marker.room.and_then(|room| self.layout().listed(room))
            {
                found.insert((room, marker.kind().phrase().to_string()));
            }
        }
        let mut hints = Vec::new();
        for (room, kind) in found {
            if is_optional(generated.source_of(room)) {
                let name = quoted(generated.source_of(room).label());
                let message =
                    format!("the {kind} is in the optional room {name}, so some seeds lack it.");
                let cell = self.cell_of_node(room.into());
                hints.push(hint("optional_essential", message, cell));
            }
        }
        hints
    }
}

/// The level with only those of its rooms and markers that have a cell.
fn without_floating_rooms(level: &Level) -> Level {
    let rooms = level.graph.rooms.iter().filter(|room| room.at.is_some());
    let markers = level.graph.markers.iter();
    let pinned = markers.filter(|marker| marker.place.cell().is_some());
    let graph = Graph {
        rooms: rooms.cloned().collect(),
        links: level.graph.links.clone(),
        markers: pinned.cloned().collect(),
        ..Graph::default()
    };
    Level {
        graph,
        ..level.clone()
    }
}
