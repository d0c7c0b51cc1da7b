//! Borders are found, and each gets its door.

use rustc_hash::FxHashMap;

use super::{Door, DoorCause, Generator, Layout, Node};
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Edge};
use crate::level::{DoorKind, Level, RoomNames};

/// Two nodes, the smaller first.
type Pair = [Node; 2];

/// The places in the level's `doors`, by what they override.
#[derive(Default)]
pub struct Overrides {
    pins: FxHashMap<Edge, usize>,
    pairs: FxHashMap<Pair, usize>,
}

impl Overrides {
    pub fn of(level: &Level, names: &RoomNames) -> Self {
        let mut overrides = Self::default();
        for (index, door) in level.doors.iter().enumerate() {
            overrides
                .pins
                .extend(door.place.edge().map(|edge| (edge, index)));
            if let Some([Ok(a), Ok(b)]) =
                door.place.rooms().map(|ids| ids.map(|id| names.by_id(id)))
            {
                overrides
                    .pairs
                    .insert(Node::pair([a.into(), b.into()]), index);
            }
        }
        overrides
    }
}

/// The pairs of rooms that touch.
#[derive(Default)]
pub struct Borders {
    list: Vec<Border>,
    by_pair: FxHashMap<Pair, u32>,
}

struct Border {
    rooms: Pair,
    candidates: u32,
    /// The candidate with the smallest hash.
    chosen: Option<(Key, Edge)>,
    pinned: bool,
    /// Holds the upper or left cell of each of its edges.
    bounds: Area,
}

impl Borders {
    /// How many door candidates two rooms have; none if they do not touch.
    pub fn candidates(&self, rooms: [Node; 2]) -> Option<u32> {
        self.by_pair
            .get(&Node::pair(rooms))
            .map(|&place| self.list[place as usize].candidates)
    }

    /// Every edge at which two rooms meet, in order.
    pub fn edges(&self, layout: &Layout, rooms: [Node; 2]) -> Vec<Edge> {
        let rooms = Node::pair(rooms);
        let mut edges = Vec::new();
        if let Some(&place) = self.by_pair.get(&rooms) {
            layout.for_each_border(self.list[place as usize].bounds, |edge| {
                if Node::pair(layout.nodes_at(edge)) == rooms {
                    edges.push(edge);
                }
            });
        }
        edges
    }

    fn entry(&mut self, rooms: Pair) -> &mut Border {
        let place = *self.by_pair.entry(rooms).or_insert(self.list.len() as u32) as usize;
        if place == self.list.len() {
            self.list.push(Border {
                rooms,
                candidates: 0,
                chosen: None,
                pinned: false,
                bounds: Area::default(),
            });
        }
        &mut self.list[place]
    }
}

/// Gives the layout its doors. Returns the borders, and the overrides that matched nothing.
pub fn hang(generator: &Generator, seed: u32, layout: &mut Layout) -> (Borders, Vec<usize>) {
    let (level, overrides) = (&generator.level, &generator.overrides);
    let (place_key, offset) = (Key::new(Purpose::DoorPlace, seed), level.looks.decor.offset);
    let (mut borders, mut doors) = (
        Borders::default(),
        Vec::with_capacity(2 * layout.room_count()),
    );
    borders.by_pair.reserve(doors.capacity().min(1 << 18));
    let mut matched = vec![false; level.doors.len()];
    let mut overridden = |index: usize| {
        matched[index] = true;
        (
            level.doors[index].kind.clone(),
            level.doors[index].open,
            DoorCause::Override(index as u32),
        )
    };
    let mut add = |edge: Edge, (kind, open, cause): (DoorKind, bool, DoorCause)| {
        if kind != DoorKind::Sealed {
            doors.push(Door {
                cause,
                ..Door::new(edge, layout.nodes_at(edge), kind, open)
            });
        }
    };
    layout.for_each_border(layout.size().area(), |edge| {
        let border = borders.entry(Node::pair(layout.nodes_at(edge)));
        border.bounds = border.bounds.union(Area::of(edge.cell));
        let pin = overrides.pins.get(&edge).map(|&index| overridden(index));
        if pin
            .as_ref()
            .is_some_and(|(kind, ..)| *kind == DoorKind::Sealed)
        {
            return;
        }
        let candidate = (place_key.at_edge(edge, offset), edge);
        border.candidates += 1;
        border.chosen = Some(
            border
                .chosen
                .map_or(candidate, |chosen| chosen.min(candidate)),
        );
        border.pinned |= pin.is_some();
        pin.into_iter().for_each(|pin| add(edge, pin));
    });
    for border in &borders.list {
        let between = overrides
            .pairs
            .get(&border.rooms)
            .map(|&index| overridden(index));
        if let Some((_, edge)) = border.chosen.filter(|_| !border.pinned) {
            add(
                edge,
                between.unwrap_or_else(|| by_gate_or_odds(generator, seed, layout, border.rooms)),
            );
        }
    }
    layout.set_doors(doors);
    let stale = (0..matched.len())
        .filter(|&index| !matched[index] && level.doors[index].kind != DoorKind::Sealed);
    (borders, stale.collect())
}

fn by_gate_or_odds(
    generator: &Generator,
    seed: u32,
    layout: &Layout,
    [a, b]: Pair,
) -> (DoorKind, bool, DoorCause) {
    let level = &generator.level;
    let gate = |node: Node| {
        let room = layout.listed(node)?;
        Some((
            level.rooms[room].gate.clone()?,
            false,
            DoorCause::Gate(room),
        ))
    };
    match (gate(a), gate(b)) {
        (Some(_), Some((_, _, cause))) => return (DoorKind::Sealed, false, cause),
        (Some(gate), None) | (None, Some(gate)) => return gate,
        (None, None) => {}
    }
    // A hall's id is its first cell, which a crop would change but for the offset.
    let id_key = |room: Node| match layout.room_of(room).and_then(|room| room.hall_start()) {
        Some(cell) => Key(0).at(cell, level.looks.decor.offset),
        None => generator.room_keys[room.index()],
    };
    let (a, b, odds) = (id_key(a), id_key(b), level.door_odds);
    let draw = Key::new(Purpose::DoorKind, seed)
        .with(a.min(b).0)
        .with(a.max(b).0)
        .below(odds.total());
    let kind = match draw.checked_sub(odds.archway.into()) {
        None => DoorKind::Archway,
        Some(rest) if rest < odds.door.into() => DoorKind::Door,
        Some(_) => DoorKind::Secret,
    };
    (kind, false, DoorCause::Odds)
}
