//! Dropping, shaping, naming and keeping rooms.

use egui::{Modifiers, PointerButton::*};

use super::rig::Rig;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::shape::Cave;
use hedgerow_core::level::{Amount, DoorKind, Shape, ShapeKind, Within};
use hedgerow_testing::sketch;

const TWO_CAVES: &str = r#"rooms: [(id: "a", name: "West", at: (4, 7), shape: Cave(cells: 14)),
    (id: "b", name: "East", at: (15, 7), shape: Cave(cells: 14))], checks: ["cells(West) > 0"]"#;

fn cells(rig: &Rig, room: usize) -> Vec<Cell> {
    let layout = rig.layout();
    layout
        .size()
        .area()
        .cells()
        .filter(|&cell| {
            layout
                .room_at(cell)
                .is_some_and(|owner| owner.index() == room)
        })
        .collect()
}

#[test]
fn a_click_drops_a_room_of_each_shape() {
    let mut rig = Rig::with(&hedgerow_testing::blank(50, 14, ""));
    rig.keys("O");
    for (name, x) in [
        ("Cave", 5),
        ("Diamond", 16),
        ("Round", 26),
        ("Rect", 34),
        ("Painted", 45),
    ] {
        rig.press_at(rig.first_widget(name));
        rig.drag_with(&[(x, 6)], Primary, Modifiers::SHIFT);
    }
    let sizes: Vec<_> = rig
        .layout()
        .rooms()
        .map(|room| (room.name().into_owned(), room.cell_count()))
        .collect();
    assert_eq!(
        format!("{sizes:?}"),
        r#"[("Cave 1", 40), ("Diamond 1", 25), ("Round 1", 37), ("Rect 1", 24), ("Painted 1", 1)]"#
    );
}

#[test]
fn a_room_regrows_while_its_origin_or_its_size_is_dragged() {
    let mut rig = Rig::blank(r#"rooms: [(id: "a", at: (2, 2), shape: Rect(width: 3, height: 2))]"#);
    rig.keys("O");
    rig.hold(
        &[rig.point((2, 2)), rig.point((6, 5))],
        Primary,
        Modifiers::NONE,
    );
    rig.send([]);
    assert_eq!(cells(&rig, 0)[0], Cell::new(6, 5));
    rig.let_go(rig.point((6, 5)), Primary);
    rig.hold(
        &[rig.point((8, 6)), rig.point((10, 8))],
        Primary,
        Modifiers::NONE,
    );
    rig.send([]);
    assert_eq!(cells(&rig, 0).len(), 20);
    rig.let_go(rig.point((10, 8)), Primary);
    rig.keys("Ctrl+Z Ctrl+Z");
    assert!(!rig.open().document().is_unsaved());
}

#[test]
fn a_room_s_cells_are_painted_and_erased_by_hand() {
    let mut rig = Rig::with(&hedgerow_testing::blank(5, 3, ""));
    rig.keys("O");
    rig.press("Painted");
    rig.drag(&[(1, 0), (3, 0)]);
    rig.drag(&[(3, 1), (3, 2)]);
    rig.right_click((1, 0));
    assert_eq!(sketch(&rig.layout()), ["##aa#", "###a#", "###a#"]);
}

#[test]
fn the_form_sets_every_field_of_a_room() {
    let mut rig = Rig::blank(TWO_CAVES);
    rig.press("West");
    rig.press("Cells range");
    rig.enter("Cells at most", "30");
    rig.press("Floats");
    rig.press("On all its doors");
    rig.press("Locked");
    rig.enter("Key name", "iron");
    rig.press("Drag it out");
    rig.drag(&[(1, 2), (6, 9)]);
    rig.press("More");
    rig.enter("Margin", "2");
    let room = rig.level().graph.rooms[0].clone();
    assert_eq!(
        (room.at, room.within, room.margin),
        (None, Some(Within(1, 2, 6, 8)), 2)
    );
    assert_eq!(
        (room.shape, room.gate),
        (
            Shape::Cave(Cave {
                cells: Amount { min: 14, max: 30 }
            }),
            Some(DoorKind::Locked("iron".into()))
        )
    );
}

#[test]
fn typing_a_name_fires_no_keys_and_keeps_the_shape_and_the_checks() {
    let mut rig = Rig::blank(TWO_CAVES);
    let before = rig.layout();
    rig.press("West");
    rig.press("Room name");
    rig.keys("Ctrl+A");
    for letter in ["N", "B", "2"] {
        rig.send([egui::Event::Text(letter.into())]);
        rig.keys(letter);
    }
    rig.keys("Enter");
    let level = rig.level();
    assert_eq!(
        (
            &**level.graph.rooms[0].label(),
            level.settings.seed,
            &*level.checks[0]
        ),
        ("NB2", 0, "cells(NB2) > 0")
    );
    assert_eq!(sketch(&rig.layout()), sketch(&before));
    rig.keys("Ctrl+Z");
    assert!(!rig.open().document().is_unsaved());
}

#[test]
fn a_taken_id_is_refused_in_words() {
    let mut rig = Rig::blank(TWO_CAVES);
    rig.press("West");
    rig.press("More");
    rig.enter("Room id", "b");
    assert!(rig.shows("Duplicate room id") && !rig.open().document().is_unsaved());
}

#[test]
fn rooms_are_duplicated_reordered_and_deleted() {
    let mut rig = Rig::blank(TWO_CAVES);
    let names = |rig: &Rig| {
        rig.level()
            .graph
            .rooms
            .iter()
            .map(|room| room.label().to_string())
            .collect::<Vec<_>>()
    };
    rig.press("East");
    rig.keys("Ctrl+D");
    let (from, to) = (rig.widget("East 1"), rig.widget("West"));
    rig.drag_points(
        &[from, from.lerp(to, 0.5), to, to],
        Primary,
        Modifiers::NONE,
    );
    assert_eq!(names(&rig), ["East 1", "West", "East"]);
    rig.press("West");
    rig.keys("Delete");
    assert!(rig.shows("That also removed 1 check"));
    rig.right_click((15, 7));
    assert_eq!(names(&rig), ["East 1"]);
}

#[test]
fn one_room_is_kept_while_the_rest_is_rolled_and_the_other_way_round() {
    for keep in ["Pin seed", "Freeze"] {
        let mut rig = Rig::blank(TWO_CAVES);
        let [west, east] = [0, 1].map(|room| cells(&rig, room));
        rig.press("West");
        rig.press(keep);
        rig.keys("N");
        assert!(cells(&rig, 0) == west && cells(&rig, 1) != east, "{keep}");
        let east = cells(&rig, 1);
        rig.press("East");
        rig.press("Re-roll");
        assert!(cells(&rig, 0) == west && cells(&rig, 1) != east, "{keep}");
    }
}

#[test]
fn scattered_rooms_are_baked_into_what_every_seed_gives() {
    let mut rig = Rig::with(&hedgerow_testing::blank(40, 30, "connect: Mixed(0.5)"));
    rig.command("Scatter");
    rig.enter("Rooms to add", "6");
    let grown = rig.layout();
    assert_eq!(grown.listed_count(), 6);
    rig.command("Bake");
    rig.keys("N");
    assert!(
        rig.level()
            .graph
            .rooms
            .iter()
            .all(|room| room.shape.kind() == ShapeKind::Painted)
    );
    let facts = |layout: &hedgerow_core::layout::Layout| {
        let kinds: Vec<_> = layout
            .size()
            .area()
            .cells()
            .map(|cell| layout.kind(cell))
            .collect();
        (
            kinds,
            layout
                .doors()
                .iter()
                .map(hedgerow_core::layout::Door::cells)
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(facts(&rig.layout()), facts(&grown));
}
