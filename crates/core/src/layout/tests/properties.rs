//! The rules on crowded random levels, against naive cell-by-cell searches.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::grid::{Area, Cell, Edge, Side};
use crate::layout::{CellKind, Generator, flag};
use crate::level::{Connect, DoorKind, Paint, RoomIndex, ShapeKind};
use crate::testing::{cases, flood, random_level};

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn paint_is_respected(seed: u32) {
        let level = random_level(seed);
        let layout = level.generate(seed);
        for cell in level.size().area().cells() {
            let paint = level.layers.paint.get(cell).unwrap();
            prop_assert!(paint == Paint::Blank || layout.kind(cell).paint() == paint);
        }
    }

    #[test]
    fn rooms_are_connected_and_disjoint(seed: u32) {
        let generated = random_level(seed).grown();
        let layout = &generated.layout;
        prop_assert_eq!(generated.taken(0..generated.steps()).collect::<BTreeSet<_>>().len(), generated.steps());
        for room in layout.rooms() {
            let is_inside = |cell: Cell| layout.room_at(cell).is_some_and(|other| other.index() == room.index());
            let cells: Vec<Cell> = layout.size().area().cells().filter(|&cell| is_inside(cell)).collect();
            prop_assert_eq!(cells.len(), room.cell_count());
            prop_assert!(cells.first().is_none_or(|&first| flood(first, |_, to| is_inside(to)).len() == cells.len()));
            prop_assert!(room.is_hall() || generated.built_cells(RoomIndex::new(room.index())).all(is_inside));
        }
    }

    #[test]
    fn touching_rooms_have_exactly_one_door(seed: u32) {
        let mut level = random_level(seed);
        level.graph.doors = Default::default();
        let layout = level.generate(seed);
        let mut doors = BTreeMap::new();
        for (cell, side) in level.size().area().cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Down)]) {
            if let (Some(a), Some(b)) = (layout.room_at(cell), layout.room_at(cell.step(side))) && a.index() != b.index() {
                let pair = (a.index().min(b.index()), a.index().max(b.index()));
                doors.entry(pair).or_insert_with(Vec::new).extend(layout.door_at(Edge::of(cell, side)));
            }
        }
        prop_assert_eq!(doors.values().flatten().count(), layout.doors().len());
        for ((a, b), doors) in doors {
            let gates: Vec<&DoorKind> = [a, b].iter().filter_map(|&room| level.graph.rooms.get(room)?.gate.as_ref()).collect();
            prop_assert_eq!(doors.len(), usize::from(gates.len() < 2));
            prop_assert!(doors.iter().zip(gates).all(|(door, gate)| door.kind() == gate));
        }
    }

    #[test]
    fn a_step_is_possible_exactly_as_the_rule_says(seed: u32) {
        let layout = random_level(seed).generate(seed);
        for (from, to) in layout.size().area().grown(1).cells().flat_map(|cell| cell.neighbours().map(|next| (cell, next))) {
            let kinds = [from, to].map(|cell| layout.kind(cell));
            let shared = layout.room_at(from).map(|room| room.index()) == layout.room_at(to).map(|room| room.index());
            let door = layout.doors().iter().any(|door| Some(door.edge) == Edge::between(from, to));
            prop_assert_eq!(layout.can_step(from, to), !kinds.contains(&CellKind::Wall) && (kinds.contains(&CellKind::Tunnel) || shared || door));
        }
    }

    #[test]
    fn a_grower_stops_short_only_when_hemmed_in(seed: u32) {
        let mut level = random_level(seed);
        level.graph.rooms.edit_all(|room| room.margin = 0);
        let generated = level.grown();
        for (index, _) in level.indexed_rooms().filter(|(_, room)| room.shape.grows()) {
            let built = generated.built(index);
            let was_free = |cell: Cell| {
                let later = |other: RoomIndex| generated.built(other).steps.start >= built.steps.end && other != index;
                let taker = (0..level.graph.rooms.len()).map(RoomIndex::new).find(|&other| generated.built_cells(other).any(|taken| taken == cell));
                let reserved = taker.is_some_and(|other| generated.built(other).reserved && generated.built(other).origin == Some(cell));
                matches!(level.layers.paint.get(cell), Some(Paint::Blank | Paint::Floor)) && !generated.has(cell, flag::BANK) && taker.is_none_or(later) && !reserved
            };
            prop_assert!(built.steps.len() == built.asked as usize || !generated.built_cells(index).flat_map(Cell::neighbours).any(was_free));
        }
    }

    #[test]
    fn margins_are_kept_but_for_reserved_origins(seed: u32) {
        let level = random_level(seed);
        let generated = level.grown();
        let cells = |room: RoomIndex| generated.built_cells(room).skip(usize::from(generated.built(room).reserved));
        for (a, b) in (0..level.graph.rooms.len()).map(RoomIndex::new).flat_map(|a| (0..level.graph.rooms.len()).map(RoomIndex::new).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let margin = level.graph.rooms[a].margin as i32;
            prop_assert!(cells(a).all(|cell| cells(b).all(|other| !Area::of(cell).grown(margin).contains(other))));
        }
    }

    #[test]
    fn connect_joins_all_that_can_be_joined(seed: u32) {
        let mut level = random_level(seed);
        level.settings.connect = if level.settings.connect == Connect::Off { Connect::Corridors } else { level.settings.connect };
        let generated = level.grown();
        let is_open = |cell: Cell| generated.layout.is_walkable(cell) && !generated.has(cell, flag::GATED);
        let mut left: BTreeSet<Cell> = level.size().area().cells().filter(|&cell| is_open(cell)).collect();
        while let Some(&first) = left.first() {
            let joinable = flood(first, |_, to| is_open(to) || generated.has(to, flag::DIGGABLE));
            prop_assert_eq!(joinable.iter().filter(|(cell, _)| left.remove(cell)).count(), flood(first, |_, to| is_open(to)).len());
        }
    }

    #[test]
    fn tracing_changes_nothing_and_caves_grow_from_their_candidates(seed: u32) {
        let level = random_level(seed);
        let traced = Generator::new(&level).trace(seed);
        prop_assert_eq!(&*traced.layout, &level.generate(seed));
        for (number, step) in (0..traced.steps()).map(|number| (number, traced.step(number))) {
            let own = traced.built(step.room).steps.start..number;
            prop_assert_eq!(step.from.is_some(), level.graph.rooms[step.room].shape.kind() == ShapeKind::Cave && !own.is_empty());
            prop_assert!(step.from.iter().chain(&step.retired).all(|cell| traced.taken(own.clone()).any(|taken| taken == *cell)));
            prop_assert!(step.from.is_none_or(|from| from.side_towards(step.cell).is_some_and(|side| step.sides & side.bit() != 0)));
        }
    }
}
