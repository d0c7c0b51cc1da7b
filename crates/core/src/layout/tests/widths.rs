//! Wide doors, and what connect digs at a `corridor_width`.

use proptest::prelude::*;

use super::checker::{body_passes, passages};
use crate::grid::Cell;
use crate::level::{Connect, DoorKind};
use crate::testing::{blank, cases, random_level};

const TWO_ROOMS: &str = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 3, height: 6)), (id: "b", at: (3, 2), shape: Rect(width: 3, height: 4))]"#;

fn doors(fields: &str) -> Vec<(Cell, u32)> {
    let layout = blank(6, 6, &format!("{TWO_ROOMS}, {fields}")).generate(0);
    layout
        .doors()
        .iter()
        .map(|door| (door.cells()[0], door.width()))
        .collect()
}

#[test]
fn a_door_is_as_wide_as_its_border_runs_straight() {
    assert_eq!(doors("door_width: 5"), [(Cell::new(2, 2), 4)]);
    assert_eq!(
        doors(r#"door_width: 5, doors: [(place: Between("a", "b"), width: 2)]"#)[0].1,
        2
    );
    assert_eq!(
        doors("door_width: 3, doors: [(place: At((2, 3), (3, 3)), kind: Sealed)]"),
        [(Cell::new(2, 4), 2)]
    );
}

#[test]
fn wide_pins_run_down_then_back_and_never_overlap() {
    assert_eq!(
        doors("doors: [(place: At((2, 3), (3, 3)), width: 2)]"),
        [(Cell::new(2, 3), 2)]
    );
    assert_eq!(
        doors("doors: [(place: At((2, 5), (3, 5)), width: 3)]"),
        [(Cell::new(2, 3), 3)]
    );
    let two = "door_width: 3, doors: [(place: At((2, 2), (3, 2))), (place: At((2, 5), (3, 5)))]";
    assert_eq!(doors(two), [(Cell::new(2, 2), 3), (Cell::new(2, 5), 1)]);
}

#[test]
fn an_override_opens_from_its_first_room_or_cell() {
    for (place, side) in [
        (r#"Between("a", "b")"#, 0),
        (r#"Between("b", "a")"#, 1),
        ("At((3, 3), (2, 3))", 1),
    ] {
        let fields = format!("{TWO_ROOMS}, doors: [(place: {place}, kind: OneWay, frame: false)]");
        let layout = blank(6, 6, &fields).generate(0);
        let door = &layout.doors()[0];
        assert_eq!(
            (door.opens_from(), door.is_open(), door.frame),
            (Some(side), true, false)
        );
    }
}

#[test]
fn connect_digs_corridors_that_a_wide_body_passes() {
    let room = |number| {
        format!("(id: \"r{number}\", shape: Rect(width: (6, 9), height: (6, 8)), margin: 5)")
    };
    let rooms = (0..7).map(room).collect::<Vec<_>>().join(", ");
    for (seed, width) in (0..30).zip([1, 2, 3].into_iter().cycle()) {
        let fields = format!("connect: Corridors, corridor_width: {width}, rooms: [{rooms}]");
        let layout = blank(70, 60, &fields).generate(seed);
        assert_eq!(passages(&layout).len(), 6, "seed {seed}");
        assert!(
            layout.doors().iter().all(|door| door.width == width as u32),
            "seed {seed}"
        );
        assert_eq!(
            layout
                .doors()
                .iter()
                .filter(|door| door.kind == DoorKind::Door)
                .count(),
            6
        );
        assert!(
            (1..7).all(|to| body_passes(&layout, [0, to], width, |cell| layout.is_walkable(cell)))
        );
    }
}

#[test]
fn connect_digs_narrower_where_paint_leaves_no_space() {
    let mut rows = ["_____#_____"; 7];
    rows[3] = "___________";
    let rooms = r#"rooms: [(id: "a", at: (0, 1), shape: Rect(width: 3, height: 5)), (id: "b", at: (8, 1), shape: Rect(width: 3, height: 5))]"#;
    let layout = crate::testing::level(
        &rows,
        &format!("connect: Corridors, corridor_width: 3, {rooms}"),
    )
    .generate(0);
    assert_eq!((layout.suite_count, passages(&layout)[0].len()), (1, 5));
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_width_loses_no_connection_and_breaks_no_room(seed: u32, width in 1..=3_u32) {
        let mut level = random_level(seed);
        level.settings.connect = Connect::Corridors;
        level.graph.doors = Default::default();
        level.graph.rooms.edit_all(|room| room.gate = None);
        let narrow = level.generate(seed);
        level.settings.corridor_width = Some(width);
        level.settings.door_width = width;
        let wide = level.generate(seed);
        prop_assert_eq!(wide.suite_count, narrow.suite_count);
        for room in wide.rooms() {
            let cells = super::checker::cells_of(&wide, room.index());
            prop_assert_eq!(cells.len(), room.cell_count());
            prop_assert!(cells.first().is_none_or(|&first| crate::testing::flood(first, |_, to| cells.contains(&to)).len() == cells.len()));
        }
        for door in wide.doors() {
            prop_assert!(door.edges().all(|edge| wide.nodes_at(edge) == door.rooms && wide.door_at(edge) == Some(door)));
        }
    }
}
