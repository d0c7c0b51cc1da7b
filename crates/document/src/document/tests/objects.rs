//! Paths and zones are drawn and reshaped, markers are wired, and copies keep their own wires.

use super::rig::{Rig, region, spot};
use crate::document::edits::wiring::PropStep;
use crate::document::edits::{references, rooms};
use crate::document::{Aim, MapPoint, Picked, Press, Tool, Turn};
use hedgerow_core::analysis::Report;
use hedgerow_core::grid::Point;
use hedgerow_core::layout::{Layout, Target, Targets};
use hedgerow_core::level::{DoorKind, Level, MarkerShape, Prop, Reference};
use hedgerow_testing::blank;

/// Two rooms that touch, with a door between (5, 3) and (6, 3).
fn two_rooms(more: &str) -> Level {
    let rooms = r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 5)), (id: "b", at: (6, 1), shape: Rect(width: 4, height: 5))]"#;
    blank(
        30,
        16,
        &format!("{rooms}, doors: [(place: At((5, 3), (6, 3)))], {more}"),
    )
}

const LEVER: &str = r#"markers: [(kind: Start, place: At(1, 1)), (kind: Exit, place: At(9, 5)), (kind: Custom("lever"), place: At(2, 4))]"#;

fn at(x: f32, y: f32) -> MapPoint {
    MapPoint { x, y }
}

impl Rig {
    fn stroke(&mut self, erase: bool, spots: &[MapPoint]) {
        let press = Press {
            spot: spots[0],
            erase,
            reach: 0.25,
            ..Press::default()
        };
        self.work(|tools, context| tools.press(context, press));
        spots.iter().for_each(|&spot| self.move_to(spot));
        self.release();
    }

    /// The corners of a marker's figure on the map.
    fn corners(&self, marker: usize) -> Vec<(f64, f64)> {
        let layout = self.level().generate(self.level().seed());
        let placed = layout
            .markers()
            .iter()
            .find(|placed| placed.index == marker)
            .unwrap();
        let corners = placed.listed.figure.as_ref().unwrap().corners().into_iter();
        let on_map = corners.map(|corner| corner + Point::from(placed.cell));
        on_map.map(|point| (point.x, point.y)).collect()
    }
}

fn target(layout: &Layout, marker: usize) -> Option<Target> {
    let marker = &layout.markers()[marker];
    let Prop::Reference(reference) = &marker.listed.props["target"] else {
        panic!("{marker:?}")
    };
    Targets::of(layout).find(reference, marker.into())
}

#[test]
fn a_path_is_one_step_and_its_points_are_added_dragged_and_removed() {
    let mut rig = Rig::new(two_rooms(""), Tool::Zone);
    for cell in [(1, 1), (4, 1), (4, 4), (4, 4)] {
        rig.stroke(false, &[spot(cell)]);
    }
    assert!(!rig.tools.is_busy());
    let drawn = [(1.5, 1.5), (4.5, 1.5), (4.5, 4.5)];
    assert_eq!(rig.corners(0), drawn);

    rig.stroke(false, &[at(4.5, 3.0), spot((5, 2))]);
    rig.stroke(false, &[spot((1, 1)), spot((2, 3))]);
    rig.stroke(true, &[spot((4, 1))]);
    assert_eq!(rig.corners(0), [(2.5, 3.5), (5.5, 2.5), (4.5, 4.5)]);
    assert_eq!(rig.level().generate(0).markers()[0].cell, (2, 3).into());
    for _ in 0..3 {
        rig.document.undo();
    }
    assert_eq!(rig.corners(0), drawn);
    rig.document.undo();
    assert_eq!(*rig.level(), two_rooms(""));
}

#[test]
fn a_line_with_too_few_points_or_that_is_cancelled_leaves_nothing() {
    let mut rig = Rig::new(two_rooms(""), Tool::Zone);
    rig.tools.zone_shape = MarkerShape::Polygon;
    rig.stroke(false, &[at(1.0, 1.0), at(3.0, 1.0)]);
    rig.stroke(true, &[at(3.0, 3.0)]);
    assert_eq!(*rig.level(), two_rooms(""));
    rig.stroke(false, &[at(1.0, 1.0), at(3.0, 1.0)]);
    rig.stroke(false, &[at(3.0, 3.0)]);
    assert!(rig.tools.cancel(&mut rig.document));
    assert_eq!(*rig.level(), two_rooms(""));
}

#[test]
fn a_zone_is_dragged_out_resized_moved_and_turned_with_a_selection() {
    let mut rig = Rig::new(blank(20, 20, ""), Tool::Zone);
    rig.tools.zone_shape = MarkerShape::Rect;
    rig.stroke(false, &[spot((4, 3)), spot((2, 2))]);
    assert_eq!(
        rig.corners(0),
        [(2.0, 2.0), (5.0, 2.0), (5.0, 4.0), (2.0, 4.0)]
    );
    rig.stroke(false, &[at(5.0, 4.0), at(6.1, 2.9)]);
    rig.stroke(false, &[at(3.3, 2.5), at(4.3, 3.6)]);
    assert_eq!(
        rig.corners(0),
        [(3.0, 3.0), (7.0, 3.0), (7.0, 4.0), (3.0, 4.0)]
    );
    rig.tools.selection = region((3, 3), (7, 7));
    rig.work(|tools, context| tools.turn(context, Turn::CLOCKWISE));
    assert_eq!(
        rig.corners(0),
        [(7.0, 3.0), (8.0, 3.0), (8.0, 7.0), (7.0, 7.0)]
    );
}

#[test]
fn a_wire_to_a_door_locks_it_and_makes_the_marker_its_key() {
    let linked = format!(
        r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 5)), (id: "b", at: (9, 1), shape: Rect(width: 4, height: 5))],
        links: [(from: "a", to: "b")], {LEVER}"#
    );
    for level in [two_rooms(LEVER), blank(30, 16, &linked)] {
        let mut rig = Rig::new(level.clone(), Tool::Wire);
        let door =
            hedgerow_core::layout::middle_of(level.generate(level.settings.seed).doors()[0].edge);
        rig.stroke(false, &[spot((2, 4)), door.into()]);
        assert_eq!(rig.level().graph.markers[2].opens.as_deref(), Some("lever"));
        let report = Report::of(rig.level().grown());
        let mut doors = report.layout().doors().iter();
        assert!(doors.any(|door| door.kind == DoorKind::Locked("lever".into())));
        assert_eq!((&report.warnings, report.hints()), (&vec![], vec![]));
        rig.document.undo();
        assert_eq!(*rig.level(), level);
    }
}

#[test]
fn a_click_chooses_a_marker_a_door_or_a_room_and_that_outlasts_a_new_id_and_a_bake() {
    for (click, wanted) in [
        (spot((9, 5)), Target::Marker(1)),
        (at(6.0, 3.5), Target::Door(0)),
        (spot((8, 2)), Target::Room(1)),
    ] {
        let mut rig = Rig::new(two_rooms(LEVER), Tool::Brush);
        rig.tools.aim = Some(Aim::Prop(
            Picked::Marker(2),
            vec![PropStep::Name("target".into())],
        ));
        rig.stroke(false, &[click]);
        assert_eq!(rig.level().layers, two_rooms("").layers);
        rig.edit(|level| {
            references::change_ids(level, &[("b".into(), "c".into())].into_iter().collect())
        });
        assert_eq!(target(&rig.level().generate(1), 2), Some(wanted));
        let report = Report::of(rig.level().grown());
        rig.edit(|level| rooms::bake(level, &report));
        assert_eq!(target(&rig.level().generate(2), 2), Some(wanted));
    }
}

#[test]
fn a_copy_refers_to_its_own_and_what_is_cut_keeps_its_names() {
    let markers = r#"markers: [(kind: Rat, place: At(2, 2), props: {"target": (marker: "p")}), (kind: Custom("post"), id: "p", place: At(3, 3))]"#;
    let mut rig = Rig::new(two_rooms(markers), Tool::Select);
    let text = rig.cut(&region((0, 0), (10, 6)));
    rig.paste(&text, (5, 3));
    assert_eq!(
        rig.level().graph.markers[0].props["target"],
        Reference::Marker("p".into()).into()
    );
    rig.paste(&text, (20, 10));
    let layout = rig.level().generate(0);
    assert_eq!(
        [target(&layout, 0), target(&layout, 2)],
        [1, 3].map(|place| Some(Target::Marker(place)))
    );
    assert_ne!(
        rig.level().graph.markers[1].id,
        rig.level().graph.markers[3].id
    );
}
