//! Touch-ups take markers away and add their own, once all other furniture has its cells.
//!
//! No draw depends on them, so every other marker stays where it is. Only where a touch-up needs the very cell that a
//! rule drew for a marker that play can do without, and one of the two is solid, that marker gives way. A solid marker
//! must pass its room's guard like any other, since every proof relies on a room being in one piece.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::furnisher::{Furnisher, Item};
use super::record::{Furniture, LostMarker};
use crate::grid::{Area, Cell, Mapping};
use crate::layout::growth::Growth;
use crate::layout::{Generator, Layout, Marks, Node, PlacedMarker, ShownTouchUp};
use crate::level::{Marker, RemovedMarker, RoomIndex};

pub fn touch_up(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    marks: &Marks,
    shown: &[ShownTouchUp],
    layout: &mut Layout,
    furniture: &mut Furniture,
) {
    let (added, sleeping) = markers_of_touch_ups(generator, shown);
    let gone = unwanted(generator, shown, &added, layout);
    if added.is_empty() && sleeping.is_empty() && gone.is_empty() {
        return;
    }
    let mut kept = Vec::new();
    let pinned = furniture.pinned;
    for (place, marker) in std::mem::take(&mut layout.markers).into_iter().enumerate() {
        if gone.contains(&place) {
            furniture.pinned -= usize::from(place < pinned);
            furniture.taken_away.push(marker);
        } else {
            kept.push(marker);
        }
    }
    lower_obstacles(layout, &furniture.taken_away);

    let mut furnisher = Furnisher::new(generator, seed, growth, marks, layout);
    for marker in kept {
        furnisher.add(marker);
    }
    for marker in added {
        furniture.lost.extend(furnisher.pin_by_hand(marker));
    }
    for (index, room) in sleeping {
        furnisher.stand_in_for(index, room);
    }
    furniture.lost.sort_by_key(|lost| lost.marker);
}

/// Those that show, each on its cell. With them come the starts and exits that sleep, each with its room.
fn markers_of_touch_ups(
    generator: &Generator,
    shown: &[ShownTouchUp],
) -> (Vec<PlacedMarker>, Vec<(usize, RoomIndex)>) {
    let mappings: FxHashMap<_, _> = shown
        .iter()
        .map(|own| ((own.room, own.number), own.mapping))
        .collect();
    let (mut added, mut sleeping) = (Vec::<PlacedMarker>::new(), Vec::new());
    let markers = &generator.level.graph.markers;
    for (index, marker) in markers.iter().enumerate() {
        let (Some(spot), Some(room)) = (marker.touch_up, generator.named_rooms.markers[index])
        else {
            continue;
        };
        let Some(&mapping) = mappings.get(&(room, spot.number)) else {
            sleeping.extend(marker.kind.is_single().then_some((index, room)));
            continue;
        };
        if marker.kind.is_single() {
            added.retain(|earlier| *earlier.kind() != marker.kind);
        }
        let mut turned = marker.clone();
        let cell = turned.turn_with(spot.at, mapping, &generator.kit);
        let placed = PlacedMarker::new(cell, Arc::new(turned), index);
        added.push(PlacedMarker {
            room: Some(room.into()),
            ..placed.of_type(generator.kit.type_of(&marker.kind))
        });
    }
    (added, sleeping)
}

/// The places among a layout's markers of those that touch-ups remove, replace or displace.
fn unwanted(
    generator: &Generator,
    shown: &[ShownTouchUp],
    added: &[PlacedMarker],
    layout: &Layout,
) -> FxHashSet<usize> {
    let mut gone = FxHashSet::default();
    if shown.is_empty() {
        return gone;
    }
    let mut by_room = FxHashMap::<Option<Node>, Vec<(usize, &PlacedMarker)>>::default();
    for (place, marker) in layout.markers.iter().enumerate() {
        by_room
            .entry(marker.room)
            .or_default()
            .push((place, marker));
        if marker.kind().is_single() && added.iter().any(|own| own.kind() == marker.kind()) {
            gone.insert(place);
        }
    }
    let in_room = |room| by_room.get(&room).into_iter().flatten().copied();

    for shown in shown {
        let touch_up = &generator.level.graph.rooms[shown.room].touch_ups[shown.place];
        for removed in &touch_up.removed {
            let left = in_room(Some(shown.room.into())).filter(|(place, _)| !gone.contains(place));
            let meant = left.filter_map(|(place, marker)| {
                Some((
                    distance_if_meant(removed, shown.mapping.inverse(), marker)?,
                    place,
                ))
            });
            let nearest = meant.min();
            gone.extend(nearest.map(|(_, place)| place));
        }
    }
    for own in added {
        let gives_way = |(_, other): &(usize, &PlacedMarker)| {
            (own.is_solid() || other.is_solid())
                && own.takes_its_cells()
                && own.area().overlaps(other.area())
                && !other.listed.has_own_cell()
                && !other.listed.is_essential()
        };
        gone.extend(in_room(own.room).filter(gives_way).map(|(place, _)| place));
    }
    gone
}

/// How far a marker is from where a touch-up removes one. None if it cannot be that one.
fn distance_if_meant(
    removed: &RemovedMarker,
    to_frame: Mapping,
    marker: &PlacedMarker,
) -> Option<u32> {
    let listed: &Marker = &marker.listed;
    let distance = to_frame.area(marker.area()).origin().distance(removed.at);
    let is_meant = if removed.by_rule {
        !listed.has_own_cell()
    } else {
        distance == 0
            && marker.is_of_prefab
            && (&listed.id, &listed.name) == (&removed.id, &removed.name)
    };
    (listed.kind == removed.kind && is_meant).then_some(distance)
}

/// Gives the cells of solid markers back to their rooms. One that other obstacles hem in stays an obstacle.
fn lower_obstacles(layout: &mut Layout, gone: &[PlacedMarker]) {
    let blocks = |cell: Cell| {
        let ground = layout.ground_at(cell);
        ground.is_some_and(|ground| layout.grounds()[ground.index()].blocks)
    };
    let mut cells = Vec::new();
    for marker in gone.iter().filter(|marker| marker.is_solid()) {
        let own = marker
            .area()
            .cells()
            .filter(|&cell| layout.is_obstacle(cell) && !blocks(cell));
        cells.extend(own.filter_map(|cell| Some((cell, marker.room?))));
    }
    loop {
        let count = cells.len();
        cells.retain(|&(cell, room)| !layout.lower_obstacle(cell, room));
        if cells.len() == count {
            return;
        }
    }
}

impl Furnisher<'_> {
    /// Says why the marker of a touch-up cannot have its cells, if it cannot.
    fn pin_by_hand(&mut self, marker: PlacedMarker) -> Option<LostMarker> {
        let (index, cell) = (marker.index, marker.cell);
        let listed = self.generator.level.graph.markers.shared(index);
        let is_on_floor = marker
            .area()
            .cells()
            .any(|cell| self.layout.is_walkable(cell));
        let outcome = if marker.is_solid() && is_on_floor {
            self.pin_on_floor(marker)
        } else {
            self.pin(
                Item {
                    listed,
                    index,
                    of_prefab: None,
                },
                marker,
            )
        };
        Some(LostMarker {
            marker: index,
            listed: listed.clone(),
            room: self.generator.named_rooms.markers[index],
            pinned_to: Some(cell),
            missing: 1,
            cause: outcome.err()?,
        })
    }

    /// A level that has no other start or exit than one that sleeps gets it in the middle of that room.
    fn stand_in_for(&mut self, index: usize, room: RoomIndex) {
        let listed = self.generator.level.graph.markers.shared(index);
        if self
            .layout
            .markers
            .iter()
            .any(|marker| *marker.kind() == listed.kind)
        {
            return;
        }
        let frame = self.layout.nodes.frame;
        let cells = self
            .growth
            .taken_by(room)
            .iter()
            .map(|&index| frame.cell(index as usize));
        let middle = Area::around(cells.clone()).centre();
        let free =
            cells.filter(|cell| self.layout.is_walkable(*cell) && !self.marked.contains(cell));
        if let Some(cell) = free.min_by_key(|cell| cell.distance(middle)) {
            self.add(PlacedMarker {
                room: Some(room.into()),
                ..PlacedMarker::new(cell, listed.clone(), index)
            });
        }
    }
}
