//! Paths, zones, wires and typed properties, with the mouse.

use egui::{Modifiers, PointerButton};

use super::rig::Rig;
use hedgerow_core::level::{DoorKind, MarkerShape, Prop, Reference};
use hedgerow_document::document::MapPoint;

const YARD: &str = r#"rooms: [(id: "a", name: "Yard", at: (1, 1), shape: Rect(width: 6, height: 6)), (id: "b", name: "Vault", at: (7, 1), shape: Rect(width: 4, height: 6))],
    doors: [(place: At((6, 3), (7, 3)))],
    markers: [(kind: Start, place: At(1, 1)), (kind: Exit, place: At(10, 6)), (kind: Custom("lever"), place: At(2, 5))]"#;
const DOOR: MapPoint = MapPoint { x: 7.0, y: 3.5 };

#[test]
fn a_patrol_and_a_trigger_are_drawn_and_a_lever_is_wired_to_its_door() {
    let mut rig = Rig::blank(YARD);
    rig.keys("Shift+P");
    for cell in [(2, 2), (5, 2), (5, 5)] {
        rig.click(cell);
    }
    assert!(rig.shows("double-click or right-click ends"));
    rig.right_click((9, 9));
    rig.keys("Escape");
    rig.press("Rectangle");
    rig.drag(&[(8, 1), (9, 2)]);
    rig.keys("Shift+W");
    let ends = [rig.point((2, 5)), rig.spot(DOOR)];
    rig.drag_points(&ends, PointerButton::Primary, Modifiers::NONE);

    let graph = rig.level().graph;
    let figures = graph
        .markers
        .iter()
        .filter_map(|marker| marker.figure.as_ref());
    let figures: Vec<_> = figures
        .map(|figure| (figure.shape, figure.corners().len()))
        .collect();
    assert_eq!(figures, [(MarkerShape::Path, 3), (MarkerShape::Rect, 4)]);
    assert_eq!(graph.doors[0].kind, DoorKind::Locked("lever".into()));
    assert_eq!(graph.markers[2].opens.as_deref(), Some("lever"));
    for _ in 0..3 {
        rig.keys("Ctrl+Z");
    }
    assert_eq!(rig.level().graph, Rig::blank(YARD).level().graph);
}

#[test]
fn a_reference_is_chosen_by_a_click_follows_a_door_s_name_and_is_a_problem_once_that_is_gone() {
    let mut rig = Rig::blank(YARD);
    rig.keys("M");
    rig.click((2, 5));
    rig.scroll_to("Add property");
    rig.press("Add property");
    rig.scroll_to("Property type");
    rig.choose("Property type", "Reference");
    rig.press("Choose…");
    rig.press_at(rig.spot(DOOR));
    let reference = |rig: &Rig| rig.level().graph.markers[2].props["property1"].clone();
    assert_eq!(reference(&rig), Prop::from(Reference::Door("door".into())));

    rig.keys("D");
    rig.press_at(rig.spot(DOOR));
    rig.scroll_to("Own name");
    rig.press("Own name");
    rig.keys("Ctrl+A");
    rig.type_line("portcullis");
    assert_eq!(
        reference(&rig),
        Prop::from(Reference::Door("portcullis".into()))
    );

    let door = [rig.spot(DOOR)];
    rig.drag_points(&door, PointerButton::Secondary, Modifiers::NONE);
    rig.until_idle();
    rig.press("Problems");
    rig.until_shown("refers to the door \"portcullis\", which is not in the level");
}
