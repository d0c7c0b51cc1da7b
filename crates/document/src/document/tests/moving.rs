//! What is pressed moves, with all that belongs to it, or the tool says why not.

use super::rig::{Rig, spot};
use crate::document::edits::rooms;
use crate::document::{MarkerPlacing, Press, Tool, ToolContext};
use hedgerow_core::analysis::Report;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{Fault, Level, Paint};
use hedgerow_testing::{blank, sample};

const FOUNTAIN: &str =
    r#"marker_types: [(name: "fountain", solid: true, size: (2, 2)), (name: "torch")]"#;

/// Drags, and returns what the tool refuses with.
fn refusal(rig: &mut Rig, from: Cell, to: Cell) -> Option<String> {
    let generated = rig.level().grown();
    let mut context = ToolContext {
        document: &mut rig.document,
        generated: Some(&generated),
    };
    let press = Press {
        spot: spot((from.x, from.y)),
        ..Press::default()
    };
    let outcomes = [
        rig.tools.press(&mut context, press),
        rig.tools.drag(&mut context, spot((to.x, to.y))),
        rig.tools.release(&mut context),
    ];
    outcomes
        .into_iter()
        .find_map(Result::err)
        .map(|fault: Fault| fault.cause)
}

#[test]
fn a_prefab_s_marker_is_dragged_where_it_stands_and_the_prefab_stays_as_it_is() {
    let fields = format!(
        r#"{FOUNTAIN}, prefabs: [(id: "court", paint: {:?}, markers: [(kind: Custom("fountain"), place: At(2, 2))])],
        rooms: [(id: "a", at: (1, 1), turn: 0, shape: Prefab("court"))], markers: [(kind: Start, place: At(1, 1))]"#,
        ["......"; 6]
    );
    let level = blank(12, 12, &fields);
    let mut rig = Rig::new(level.clone(), Tool::Marker);
    for pressed in [Cell::new(3, 3), Cell::new(4, 4)] {
        assert_eq!(refusal(&mut rig, pressed, pressed.moved(1, 1)), None);
        assert_eq!(
            marker_cells(&rig.level().generate(0)),
            [Cell::new(1, 1), Cell::new(4, 4)]
        );
        assert_eq!(rig.level().definitions, level.definitions);
        rig.document.undo();
        assert_eq!(*rig.level(), level);
    }
}

#[test]
fn a_large_marker_is_dragged_by_any_of_its_cells() {
    let fields = format!(r#"{FOUNTAIN}, markers: [(kind: Custom("fountain"), place: At(2, 2))]"#);
    let mut rig = Rig::new(
        hedgerow_testing::level(&[".........."; 10], &fields),
        Tool::Marker,
    );
    rig.drag(&[(3, 3), (6, 7)]);
    assert_eq!(rig.level().graph.markers.len(), 1);
    assert_eq!(
        rig.level().graph.markers[0].place.cell(),
        Some(Cell::new(5, 6))
    );
}

#[test]
fn a_rule_in_hand_says_so_when_it_is_dragged_in_vain() {
    for (place, words) in [("In", "another room"), ("Each", "by a rule")] {
        let fields = format!(
            r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 5))],
            markers: [(kind: Rat, place: {place}("a"), spot: Middle)]"#
        );
        let mut rig = Rig::new(blank(8, 8, &fields), Tool::Marker);
        rig.tools.marker_placing = MarkerPlacing::InRoom;
        let rat = Cell::new(3, 3);
        assert_eq!(refusal(&mut rig, rat, rat), None, "a click only picks it");
        assert!(
            refusal(&mut rig, rat, Cell::new(1, 1))
                .unwrap()
                .contains(words)
        );
    }
}

fn snapshot(mut level: Level) -> Level {
    let report = Report::of(level.grown());
    rooms::bake(&mut level, &report);
    level
}

fn marker_cells(layout: &Layout) -> Vec<Cell> {
    let mut cells = Vec::from_iter(layout.markers().iter().map(|marker| marker.cell()));
    cells.sort_unstable();
    cells
}

#[test]
fn a_baked_room_moves_with_its_floor_ground_and_markers_in_one_step() {
    let fields = format!(
        r#"{FOUNTAIN}, rooms: [(id: "a", at: (2, 2), shape: Rect(width: 6, height: 6), ground: "planks")],
        markers: [(kind: Custom("fountain"), place: At(4, 4)), (kind: Start, place: At(2, 2)),
            (kind: Custom("torch"), place: At(5, 1), spot: OnWall)]"#
    );
    let level = snapshot(blank(30, 20, &fields));
    let before = level.generate(0);
    let mut rig = Rig::new(level.clone(), Tool::Room);
    let moved = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|cell| cell.moved(12, 7)));
    let cells = rig.cells("a");
    rig.drag(&[(7, 7), (8, 7), (19, 14)]);

    let after = rig.level().generate(0);
    assert_eq!(rig.cells("a"), moved(cells));
    assert_eq!(after.markers().len(), 3);
    assert_eq!(marker_cells(&after), moved(marker_cells(&before)));
    assert_eq!(after.ground(Cell::new(19, 14)), Some("planks"));
    assert_eq!(after.rooms().len(), 1, "no floor is left behind as a hall");
    assert_eq!(
        rig.level().layers.paint.get(Cell::new(4, 4)),
        Some(Paint::Blank)
    );
    rig.document.undo();
    assert_eq!(*rig.level(), level);
}

#[test]
fn a_baked_room_keeps_its_locked_door_while_it_meets_its_corridor() {
    let fields = r#"rooms: [(id: "a", at: (2, 6), shape: Rect(width: 5, height: 5)),
            (id: "b", at: (15, 6), shape: Rect(width: 5, height: 5))],
        links: [(from: "a", to: "b", door: Locked("iron"))]"#;
    for (dx, dy) in [(0, 1), (-2, 0), (-1, -1)] {
        let mut rig = Rig::new(snapshot(blank(30, 20, fields)), Tool::Room);
        rig.drag(&[(17, 8), (17 + dx, 8 + dy)]);
        let generated = rig.level().grown();
        let locks = generated
            .layout
            .doors()
            .iter()
            .filter(|door| door.lock().is_some());
        assert_eq!(
            (locks.count(), generated.stale_doors.len()),
            (1, 0),
            "{dx} {dy}"
        );
        assert_eq!(generated.layout.suite_count, 1);
    }
}

#[test]
fn every_room_of_a_baked_sample_keeps_its_size_when_it_is_dragged_into_the_wall() {
    let mut level = snapshot(sample("citadel"));
    let wider = hedgerow_core::grid::Area::sized(Cell::default(), 160, 58);
    level.layers.paint = level.layers.paint.framed(wider, Paint::Wall);
    for room in level
        .graph
        .rooms
        .iter()
        .filter(|room| room.chance.is_none())
    {
        let mut rig = Rig::new(level.clone(), Tool::Room);
        let cells = rig.cells(&room.id);
        rig.drag(&[(cells[0].x, cells[0].y), (cells[0].x + 80, cells[0].y)]);
        assert_eq!(rig.cells(&room.id).len(), cells.len(), "{}", room.id);
        assert_eq!(
            rig.level().generate(0).markers().len(),
            level.graph.markers.len(),
            "{}",
            room.id
        );
    }
}
