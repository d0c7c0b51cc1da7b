//! Warnings, metrics, the timeline and explanations, against naive searches and the generator's trace.

mod laying;
mod links;
mod plans;
mod spelling;
mod verdict;

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::condition::Metric;
use crate::grid::{Cell, Edge};
use crate::layout::{CellKind, Door, Layout};
use crate::level::{DoorKind, Level, MarkerKind, RoomNames};
use crate::testing::{blank, cases, flood, level, random_level};

fn messages(level: &Level) -> String {
    Report::of(level.grown())
        .notices()
        .map(|notice| format!("{}: {}\n", notice.code, notice.message))
        .collect()
}

#[test]
fn a_short_room_names_what_hemmed_it_in() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 9)), (id: "b", name: "Den", at: (2, 0), shape: Cave(cells: 1)),
        (id: "c", at: (0, 1), shape: Cave(cells: 1)), (id: "d", shape: Rect(width: 9, height: 1))]"#;
    insta::assert_snapshot!(messages(&level(&["___", "###"], rooms)));
}

#[test]
fn a_key_behind_its_own_lock_is_named() {
    let fields = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1)), (id: "b", at: (1, 0), shape: Cave(cells: 2), gate: Locked("k")),
            (id: "c", at: (4, 0), shape: Cave(cells: 1))],
        doors: [(place: Between("a", "c"), kind: Door), (place: At((1, 0), (2, 0)), kind: Door)],
        markers: [(kind: Exit, place: At(1, 0)), (kind: Key("k"), place: At(2, 0)), (kind: Rat, place: At(3, 0))]"#;
    insta::assert_snapshot!(messages(&blank(5, 1, fields)));
}

#[test]
fn ways_and_loops_count_doors_and_tunnel_networks() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 1)), (id: "b", at: (1, 0), shape: Cave(cells: 1)),
        (id: "c", at: (2, 0), shape: Cave(cells: 1))]"#;
    let metrics = Report::of(level(&["...", "==#"], rooms).grown()).metrics;
    assert_eq!(
        [
            Metric::Floor,
            Metric::Doors,
            Metric::LeafRooms,
            Metric::RoomLoops
        ]
        .map(|metric| metrics[metric].unwrap()),
        [5, 2, 1, 1]
    );
}

/// Where the player can get to and in how many steps, by flooding again for every key that turns up.
fn walk(layout: &Layout, avoids: impl Fn(&Door) -> bool) -> Vec<(Cell, u32)> {
    let mut keys = BTreeSet::new();
    loop {
        let opens = |door: &Door| !avoids(door) && door.lock().is_none_or(|key| keys.contains(key));
        let can_step = |from, to| {
            let door = Edge::between(from, to).and_then(|edge| layout.door_at(edge));
            layout.can_step(from, to) && door.is_none_or(opens)
        };
        let found = layout
            .start()
            .map(|start| flood(start, can_step))
            .unwrap_or_default();
        let held = layout
            .markers()
            .iter()
            .filter(|marker| found.iter().any(|(cell, _)| *cell == marker.cell));
        let held = held
            .filter_map(|marker| {
                if let MarkerKind::Key(key) = marker.kind() {
                    Some(key.clone())
                } else {
                    None
                }
            })
            .collect();
        if keys == held {
            return found;
        }
        keys = held;
    }
}

fn picture(timeline: &Timeline, position: usize) -> Vec<CellState> {
    timeline
        .generated
        .level
        .size()
        .area()
        .cells()
        .map(|cell| timeline.state(position, cell))
        .collect()
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn metrics_agree_with_a_naive_search(seed: u32) {
        let level = random_level(seed);
        let report = Report::of(level.grown());
        let layout = report.layout();
        let mut left: BTreeSet<Cell> = level.size().area().cells().filter(|&cell| layout.kind(cell) != CellKind::Wall).collect();
        let floor = left.len();
let found = walk(layout, |_| false);
        let dead_ends = left.iter().filter(|&&cell| cell.neighbours().iter().filter(|&&to| layout.can_step(cell, to)).count() == 1).count();
        let mut suites = 0;
        while let Some(&first) = left.first() {
            for (cell, _) in flood(first, |from, to| layout.can_step(from, to)) { left.remove(&cell); }
            suites += 1;
        }
        let measured = [Metric::Floor, Metric::DeadEnds, Metric::Suites, Metric::Unreachable].map(|metric| report.metrics[metric].unwrap() as usize);
        prop_assert_eq!(measured, [floor, dead_ends, suites, floor - found.len()]);
        prop_assert_eq!(report.metrics[Metric::Path], found.iter().find(|(cell, _)| Some(*cell) == layout.exit()).map(|found| found.1));
        let others = [("needs_key", walk(layout, |door| door.lock().is_some())), ("needs_secret", walk(layout, |door| door.kind == DoorKind::Secret && !door.open))];
        for ((name, other), room) in others.iter().flat_map(|other| (0..level.graph.rooms.len()).map(move |room| (other, room))) {
            let enters = |cells: &[(Cell, u32)]| cells.iter().any(|(cell, _)| layout.node_at(*cell).index() == room);
            let measure = RoomNames::of(&level).measure(&format!("{name}(r{room})")).unwrap();
            prop_assert_eq!(report.measure(&measure), Some(u32::from(enters(&found) && !enters(other))));
        }
        prop_assert!(report.notices().all(|notice| notice.message.ends_with('.') && !notice.message.contains("by .")), "{}", messages(&level));
    }

    #[test]
    fn the_last_step_of_the_timeline_is_the_layout(seed: u32) {
        let level = random_level(seed);
        let timeline = Timeline::of(&level);
let layout = level.generate(level.settings.seed);
        let state = |cell| match layout.kind(cell) {
            CellKind::Floor => CellState::Room(layout.node_at(cell)),
            CellKind::Wall => CellState::Wall,
            CellKind::Tunnel => CellState::Tunnel,
        };
        prop_assert_eq!(picture(&timeline, timeline.end()), level.size().area().cells().map(state).collect::<Vec<_>>());
    }

    #[test]
    fn every_cell_has_an_explanation_that_agrees_with_the_trace(seed: u32) {
        let level = random_level(seed);
        let timeline = Timeline::of(&level);
        let generated = &timeline.generated;
        for cell in level.size().area().cells() {
            let explanation = explain(&timeline, cell, Vec::new());
            let text = explanation.to_string();
let step = generated.taken(0..generated.steps()).position(|taken| taken == cell);
            prop_assert_eq!(text.contains(" at step "), step.is_some());
            let names_step = step.is_none_or(|step| text.contains(&format!(" at step {step},")));
            prop_assert!(names_step && generated.layout.room_at(cell).is_none_or(|room| text.contains(&*room.id())));
            prop_assert!(explanation.position.is_none_or(|position| timeline.focus(&timeline.moment(position)) == Some(cell)));
        }
    }
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn stepping_back_equals_stepping_forwards_and_each_step_takes_its_cell(seed: u32) {
        let timeline = Timeline::of(&random_level(seed));
        let seen = |position| (picture(&timeline, position), timeline.sentence(&timeline.moment(position)));
        let forwards: Vec<_> = (0..=timeline.end()).map(seen).collect();
        for position in (1..=timeline.end()).rev() {
            prop_assert_eq!(&seen(position), &forwards[position]);
            if let Moment::Take { step, .. } = timeline.moment(position) {
                let mut before = forwards[position - 1].0.clone();
                let was = std::mem::replace(&mut before[timeline.generated.level.size().area().position(step.cell)], CellState::Room(step.room.into()));
                prop_assert!(was != CellState::Room(step.room.into()) && before == forwards[position].0);
            }
        }
    }
}

#[test]
fn furniture_has_its_moments_its_reasons_and_its_heat() {
    let level = crate::testing::blank(
        8,
        8,
        r#"rooms: [(id: "den", at: (1, 1), shape: Rect(width: 6, height: 6))],
        patches: [(ground: "water", place: In("den"), cells: 3)],
        markers: [(kind: Rat, place: Each("den"), spot: ByWall), (kind: Start, place: At(1, 1))]"#,
    );
    let timeline = Timeline::of(&level);
    let lengths =
        [Stage::Pins, Stage::Patches, Stage::Markers].map(|stage| timeline.span(stage).len());
    assert_eq!(lengths, [1, 3, 1]);

    let end = timeline.span(Stage::Patches).end;
    let moment = timeline.moment(end);
    let water = timeline.focus(&moment).unwrap();
    assert!(timeline.sentence(&moment).ends_with("It has 3 of 3 cells."));
    assert!(matches!(timeline.state(end - 1, water), CellState::Room(_)));
    assert!(matches!(timeline.state(end, water), CellState::Patch(_)));
    let why = explain(&timeline, water, Vec::new()).to_string();
    assert!(
        why.contains("part of a patch of 3 cells") && why.contains("obstacle: "),
        "{why}"
    );

    let rat = timeline.focus(&timeline.moment(end + 1)).unwrap();
    assert!(
        explain(&timeline, rat, Vec::new())
            .to_string()
            .contains(r#"in each room of "den" and by a wall"#)
    );
    let report = Report::of(level.grown());
    let index = report.layout().nodes.frame.index(rat) as u32;
    assert_eq!(Heat::Marker(0).indices(&report), [index]);
}

#[test]
fn counting_a_ground_as_a_marker_is_explained() {
    let level = blank(3, 3, "");
    let report = Report::of(level.grown());
    let evidence = |text| report.evidence(&RoomNames::of(&level).measure(text).unwrap());
    let sentence = evidence("markers(water)").unwrap().sentence;
    assert!(sentence.starts_with("\"water\" is a ground"), "{sentence}");
    assert_eq!(evidence("markers(chest)"), None);
}
