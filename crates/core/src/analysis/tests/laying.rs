//! The timeline of a level whose rooms are laid whole, and how its rooms are counted.

use crate::analysis::{CellState, Moment, Report, RoomCount, Stage, Timeline, explain};
use crate::condition::Metric;
use crate::testing::{blank, sample};

#[test]
fn a_prefab_is_one_moment_and_its_cells_keep_their_steps() {
    let timeline = Timeline::of(&sample("citadel"));
    let generated = &timeline.generated;
    let building = timeline.span(Stage::Build);
    assert_eq!(
        building.len() as u32,
        RoomCount::of(&generated.layout).rooms
    );
    for before in building {
        let moment = timeline.moment(before + 1);
        let Moment::Lay { room, .. } = moment else {
            panic!("{moment:?}");
        };
        assert!(timeline.sentence(&moment).contains("from the prefab"));
        let steps = generated.built(room).steps.clone();
        for (step, cell) in steps.clone().zip(generated.built_cells(room)) {
            assert_eq!(timeline.state(before, cell), CellState::Planned(Some(room)));
            assert_eq!(
                timeline.state(before + 1, cell),
                CellState::Room(room.into())
            );
            assert_eq!(timeline.step_of(cell), Some(step));
        }
        let last = generated.step(steps.end - 1).cell;
        let why = explain(&timeline, last, Vec::new()).to_string();
        assert!(
            why.contains(&format!("at step {},", steps.end - 1)),
            "{why}"
        );
    }
}

#[test]
fn a_linked_cave_still_grows_cell_by_cell() {
    let pair = r#"rooms: [(id: "a", shape: Rect(width: 5, height: 5)), (id: "b", shape: Cave(cells: 30))],
        links: [(from: "a", to: "b")]"#;
    let timeline = Timeline::of(&blank(30, 30, pair));
    assert_eq!(timeline.span(Stage::Build).len(), 1 + 30);
}

#[test]
fn a_room_is_on_the_map_from_when_it_is_put_down() {
    let timeline = Timeline::of(&sample("citadel"));
    assert_eq!(timeline.rooms_at(0), []);
    let finished = timeline.rooms_at(timeline.end());
    assert_eq!(finished.len(), timeline.span(Stage::Build).len());
    assert_eq!(timeline.rooms_at(timeline.span(Stage::Place).end), finished);
    for position in timeline.span(Stage::Place) {
        for (room, area) in timeline.rooms_at(position) {
            let is_own = |cell| timeline.state(position, cell) == CellState::Planned(Some(room));
            assert!(area.cells().any(is_own));
        }
    }
}

#[test]
fn rooms_are_counted_apart_from_halls_and_the_metric_has_both() {
    let chain = r#"rooms: [(id: "a", shape: Rect(width: 5, height: 5)), (id: "b", shape: Rect(width: 5, height: 5)),
            (id: "absent", shape: Cave(cells: 9), chance: 0)],
        links: [(from: "a", to: "b")]"#;
    let report = Report::of(blank(30, 30, chain).grown());
    assert_eq!(
        RoomCount::of(report.layout()).to_string(),
        "2 rooms and 1 hall"
    );
    assert_eq!(report.metrics[Metric::Rooms], Some(3));
}

#[test]
fn the_markers_that_are_drawn_in_a_prefab_come_in_one_moment() {
    let fields = r#"prefabs: [(id: "den", paint: ["....", "...."], markers: [(kind: Rat, place: At(0, 0)), (kind: Rat, place: At(3, 1))])],
        rooms: [(id: "a", at: (1, 1), shape: Prefab("den")), (id: "b", at: (8, 1), shape: Prefab("den"))],
        markers: [(kind: Start, place: In("a"))]"#;
    let timeline = Timeline::of(&blank(14, 8, fields));
    let stage = timeline.span(Stage::Markers);
    let done = (stage.start..=stage.end).map(|position| timeline.markers_done(position));
    assert_eq!(Vec::from_iter(done), [0, 2, 4, 5]);
    let first = timeline.sentence(&timeline.moment(stage.start + 1));
    assert_eq!(first, r#"Room "a" gets 2 markers from its prefab."#);
}
