//! What is probably not meant, though nothing has failed. Hints count in no metric.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::progression::Avoiding;
use super::reach::Reach;
use super::{Notice, Report};
use crate::chance::Chance;
use crate::grid::Cell;
use crate::layout::{Door, Generator, Node};
use crate::level::{DoorKind, Level, List, MarkerKind, MarkerPlace, Room, RoomIndex};
use crate::store::quoted;
use crate::words::{capitalised, count};

/// Each gate with another way in costs a search.
const MOST_GATES_TRIED: usize = 64;

fn hint(code: &str, message: String, cell: Option<Cell>) -> Notice {
    Notice {
        code: code.to_owned(),
        message: capitalised(&message),
        cell,
    }
}

impl Report {
    pub fn hints(&self) -> Vec<Notice> {
        let mut hints = self.odd_keys_and_locks();
        hints.extend(self.ways_round_gates());
        hints.extend(self.crowded_rooms());
        hints.extend(self.optional_essentials());
        hints
    }

    fn odd_keys_and_locks(&self) -> Vec<Notice> {
        let layout = self.layout();
        // By the key's name, or None for small ones.
        let mut locks = BTreeMap::new();
        let mut keys = BTreeMap::new();
        for door in layout.doors() {
            if door.kind.key().is_some() || door.kind == DoorKind::SmallLock {
                let first: &mut &Door = locks.entry(door.kind.key()).or_insert(door);
                if first.open {
                    *first = door;
                }
            }
        }
        for marker in layout.markers() {
            if matches!(marker.kind(), MarkerKind::Key(_) | MarkerKind::SmallKey) {
                keys.entry(marker.kind().name()).or_insert(marker);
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
        for (name, key) in &keys {
            if !locks.contains_key(name) {
                let message = format!("the {} at {} opens no lock.", key.kind().phrase(), key.cell);
                hints.push(hint("key_without_lock", message, Some(key.cell)));
            }
        }
        hints
    }

    fn ways_round_gates(&self) -> Vec<Notice> {
        let layout = self.layout();
        let gate_of = |node: Node| {
            let gate = self.level().rooms[layout.listed(node)?].gate.as_ref()?;
            matches!(gate, DoorKind::Locked(_) | DoorKind::Secret).then_some(gate)
        };
        // For each gated room, its other ways in: where each comes from, and its door.
        let mut others = BTreeMap::<Node, Vec<(Node, Option<&Door>)>>::new();
        for door in layout.doors() {
            for side in [0, 1] {
                let room = door.rooms[1 - side];
                if door.admits_from(side)
                    && gate_of(room).is_some_and(|gate| *gate != door.kind || door.open)
                {
                    others
                        .entry(room)
                        .or_default()
                        .push((door.rooms[side], Some(door)));
                }
            }
        }
        for &[room, tunnel] in &layout.tunnel_ways {
            if gate_of(room).is_some() {
                others.entry(room).or_default().push((tunnel, None));
            }
        }
        let mut hints = Vec::new();
        for (room, ways) in others.into_iter().take(MOST_GATES_TRIED) {
            // A secret link has the gate at its far end.
            let is_behind_the_gate = |outside: Node| {
                let mut doors = layout
                    .doors()
                    .iter()
                    .filter(|door| door.rooms.contains(&outside));
                layout.links().iter().any(|link| link.hall == Some(outside))
                    && doors.any(|door| !door.open && Some(&door.kind) == gate_of(room))
            };
            let outside = Reach::at_best(layout, Avoiding::Room(room));
            let mut ways = ways.into_iter();
            let Some((_, door)) =
                ways.find(|&(from, _)| outside.has(from) && !is_behind_the_gate(from))
            else {
                continue;
            };
            let way = match door {
                Some(door) => format!("the {} at {}", door.phrase(), door.edge.cell),
                None => "a tunnel".to_owned(),
            };
            let title = layout
                .room_of(room)
                .map(|room| room.title())
                .unwrap_or_default();
            let cell = door
                .map(|door| door.edge.cell)
                .or_else(|| self.cell_of_node(room));
            hints.push(hint(
                "gate_bypassed",
                format!("{way} gets round the gate of {title}."),
                cell,
            ));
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
        if !level.links.is_empty()
            || !after_a_floating.any(|(index, room)| room.at.is_some() && is_small(index))
        {
            return Vec::new();
        }
        let placed = || level.indexed_rooms().filter(|(_, room)| room.at.is_some());
        let alone = Level {
            rooms: placed().map(|(_, room)| room.clone()).collect(),
            doors: List::default(),
            patches: List::default(),
            markers: level
                .markers
                .iter()
                .filter(|marker| marker.place.cell().is_some())
                .cloned()
                .collect(),
            ..level.clone()
        };
        let alone = Generator::new(&alone).generate(generated.seed);
        let mut hints = Vec::new();
        for (place, (index, room)) in placed()
            .enumerate()
            .filter(|(_, (index, _))| is_small(*index))
        {
            let due = alone.built_cells(RoomIndex::new(place));
            let mut takers = FxHashMap::<RoomIndex, usize>::default();
            for cell in due.clone() {
                let taker = self.layout().listed(self.layout().node_at(cell));
                if let Some(taker) = taker.filter(|&taker| level.rooms[taker].at.is_none()) {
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
                    quoted(level.rooms[taker].label())
                );
                hints.push(hint("crowded_room", message, room.at));
            }
        }
        hints
    }

    fn optional_essentials(&self) -> Vec<Notice> {
        let level = self.level();
        let is_optional = |room: &Room| room.chance.is_some_and(|chance| chance != Chance::ALWAYS);
        if !level.rooms.iter().any(is_optional) {
            return Vec::new();
        }
        let is_essential =
            |kind: &MarkerKind| !matches!(kind, MarkerKind::Rat | MarkerKind::Custom(_));
        let mut found = BTreeSet::new();
        for (marker, &room) in level
            .markers
            .iter()
            .zip(&self.generated.named_rooms.markers)
        {
            let room = match &marker.place {
                MarkerPlace::Each(id) if is_essential(&marker.kind) => level.room_index(id),
                _ => room,
            };
            if let Some(room) = room.filter(|_| is_essential(&marker.kind)) {
                found.insert((room, marker.kind.phrase().to_string()));
            }
        }
        for marker in self
            .layout()
            .markers()
            .iter()
            .filter(|marker| is_essential(marker.kind()))
        {
            if let Some(room) = marker.room.and_then(|room| self.layout().listed(room)) {
                found.insert((room, marker.kind().phrase().to_string()));
            }
        }
        let optional = found
            .into_iter()
            .filter(|(room, _)| is_optional(&level.rooms[*room]));
        let hints = optional.map(|(room, kind)| {
            let name = quoted(level.rooms[room].label());
            let message =
                format!("the {kind} is in the optional room {name}, so some seeds lack it.");
            hint(
                "optional_essential",
                message,
                self.cell_of_node(room.into()),
            )
        });
        hints.collect()
    }
}
