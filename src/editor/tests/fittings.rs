//! Doors, markers, settings and problems.

use egui::{Modifiers, PointerButton::*, Pos2};

use egui_kittest::kittest::Queryable;

use super::rig::Rig;
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Connect, DoorKind, DoorPlace, MarkerKind, MarkerPlace};
use hedgerow_document::document::MapPoint;

/// Two rooms that meet between columns 5 and 6, on rows 1 to 9.
const NEIGHBOURS: &str = r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 9)),
    (id: "b", at: (6, 1), shape: Rect(width: 5, height: 9))]"#;

fn border(rig: &Rig, y: i32) -> Pos2 {
    rig.spot(MapPoint {
        x: 6.0,
        y: y as f32 + 0.5,
    })
}

fn door_rows(rig: &Rig) -> Vec<i32> {
    rig.layout()
        .doors()
        .iter()
        .map(|door| door.cells()[0].y)
        .collect()
}

#[test]
fn a_door_is_clicked_to_set_its_kind_key_and_state() {
    let mut rig = Rig::blank(NEIGHBOURS);
    rig.keys("D");
    rig.press_at(border(&rig, door_rows(&rig)[0]));
    assert!(rig.level().graph.doors.is_empty());
    rig.press("Locked");
    rig.enter("Key name", "jade");
    rig.press("Open");
    let door = rig.level().graph.doors[0].clone();
    assert_eq!(
        (door.place, door.kind, door.open),
        (
            DoorPlace::Between("a".into(), "b".into()),
            DoorKind::Locked("jade".into()),
            true
        )
    );
    rig.press("Leave it to the seed");
    assert!(rig.level().graph.doors.is_empty());
}

#[test]
fn a_door_is_pinned_joined_by_a_second_and_sealed() {
    let mut rig = Rig::blank(NEIGHBOURS);
    let chosen = door_rows(&rig)[0];
    let other = if door_rows(&rig)[0] < 5 { 8 } else { 2 };
    rig.keys("D");
    rig.drag_points(
        &[border(&rig, chosen), border(&rig, other)],
        Primary,
        Modifiers::NONE,
    );
    rig.keys("N");
    assert_eq!(door_rows(&rig), [other]);
    rig.press_at(border(&rig, 5));
    assert_eq!(door_rows(&rig), [other.min(5), other.max(5)]);
    for (y, left) in [(other, &[5][..]), (5, &[])] {
        rig.drag_points(&[border(&rig, y)], Secondary, Modifiers::NONE);
        assert_eq!(door_rows(&rig), left);
    }
    rig.keys("N");
    assert!(door_rows(&rig).is_empty() && rig.level().graph.doors[0].kind == DoorKind::Sealed);
}

#[test]
fn markers_of_every_kind_are_placed_moved_and_deleted() {
    let mut rig = Rig::blank(NEIGHBOURS);
    rig.keys("M");
    for (kind, x) in [
        ("Start", 1),
        ("Start", 2),
        ("Exit", 3),
        ("Key", 4),
        ("Rat", 5),
        ("Custom", 6),
    ] {
        rig.press_at(rig.first_widget(kind));
        rig.click((x, 2));
    }
    rig.drag(&[(3, 2), (9, 9)]);
    rig.right_click((5, 2));
    let placed: Vec<_> = rig
        .layout()
        .markers()
        .iter()
        .map(|marker| format!("{} {}", marker.kind().phrase(), marker.cell))
        .collect();
    assert_eq!(
        placed,
        [
            "start (2, 2)",
            "exit (9, 9)",
            "key \"brass\" (4, 2)",
            "marker \"marker\" (6, 2)"
        ]
    );
}

#[test]
fn a_marker_in_a_room_has_a_count_and_properties() {
    let mut rig = Rig::blank(NEIGHBOURS);
    rig.keys("M");
    rig.press("Rat");
    rig.press("In a room");
    rig.click((8, 4));
    rig.enter("Count", "3");
    rig.press("Add property");
    rig.press("Property name");
    rig.keys("Ctrl+A");
    for (text, key) in [("mood", "Tab"), ("<cross>", "Ctrl+S")] {
        rig.send([egui::Event::Text(text.into())]);
        rig.keys(key);
    }
    rig.until_shown("Saved");
    assert_eq!(rig.on_disk("level.ron"), rig.level());
    let marker = rig.level().graph.markers[0].clone();
    assert_eq!(
        (marker.kind, marker.place, marker.count),
        (MarkerKind::Rat, MarkerPlace::In("b".into()), 3.into())
    );
    assert_eq!(
        Vec::from_iter(marker.props),
        [("mood".to_owned(), "<cross>".into())]
    );
}

#[test]
fn the_settings_reach_the_level_and_a_slider_s_whole_drag_is_one_step() {
    let mut rig = Rig::blank("");
    rig.enter("Level name", "Moor");
    rig.press("Choose the theme");
    rig.press("Dungeon");
    rig.press("Connect");
    rig.press("Mixed");
    rig.enter("Extra links", "4");
    rig.enter("Wall thickness across", "2");
    rig.enter("Wall thickness down", "3");
    rig.enter("Odds of secret", "7");
    let level = rig.level();
    assert_eq!(level.settings.wall_thickness, (2, 3));
    assert_eq!(
        (
            level.name(),
            &*level.settings.looks.theme,
            level.settings.connect
        ),
        ("Moor", "dungeon", Connect::Mixed(Chance(250)))
    );
    assert_eq!(
        (level.settings.extra_links, level.settings.door_odds.secret),
        (4, 7)
    );
    rig.press("More");
    rig.scroll_to("Flowers");
    let label = rig
        .harness
        .get_all_by_label("Flowers")
        .map(|node| node.rect())
        .filter(|rect| rect.top() > 200.0);
    let slider = label
        .min_by(|a, b| a.left().total_cmp(&b.left()))
        .unwrap()
        .left_center()
        + egui::vec2(90.0, 0.0);
    rig.drag_points(
        &[0.0, 10.0, 20.0, 40.0].map(|dx| slider + egui::vec2(dx, 0.0)),
        Primary,
        Modifiers::NONE,
    );
    assert!(rig.level().settings.looks.decor.flowers.0 > 400);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), level);
}

#[test]
fn a_problem_names_the_room_and_the_obstacle_and_a_click_shows_the_place() {
    let fields = r#"rooms: [(id: "den", at: (1, 1), shape: Cave(cells: 9))], doors: [(place: At((3, 0), (3, 1)))]"#;
    let mut rig = Rig::with(&hedgerow_testing::level(&["####", "#__#", "####"], fields));
    rig.press("Problems");
    assert!(rig.shows("\"den\"") && rig.shows("painted wall"));
    rig.press("\"den\"");
    assert_eq!(
        rig.views().canvas.beacon.map(|beacon| beacon.0),
        Some(Cell::new(1, 1))
    );
    rig.press("Remove");
    assert!(rig.level().graph.doors.is_empty());
}

#[test]
fn choosing_the_castle_brings_the_kit_whose_things_it_draws() {
    let mut rig = Rig::blank(r#"uses: ["garden"]"#);
    for (theme, kit) in [("Castle", "dungeon"), ("Garden", "garden")] {
        rig.press("Choose the theme");
        rig.press(theme);
        assert_eq!(rig.level().settings.uses, [kit.into()]);
    }
}
