//! The tables, the forms and the drawer, where they once got in a user's way.

use std::rc::Rc;

use egui::{Event, Modifiers, PointerButton::Primary, Pos2, Shape, Vec2, vec2};

use super::rig::Rig;
use hedgerow_core::level::{DoorKind, MarkerKind};
use hedgerow_testing::blank;

const WEST: &str =
    r#"rooms: [(id: "cave_mjq72pyj", name: "West", at: (4, 7), shape: Cave(cells: (10, 20)))]"#;

/// Sends each letter as a keyboard does: as a key and as text.
fn type_in(rig: &mut Rig, word: &str) {
    for letter in word.chars() {
        rig.keys(&letter.to_uppercase().to_string());
        rig.send([Event::Text(letter.into())]);
    }
    rig.keys("Enter");
}

fn with_picked_rat() -> Rig {
    let marker = "markers: [(kind: Rat, place: At(4, 7))]";
    let mut rig = Rig::blank(&format!("{WEST}, {marker}"));
    rig.press("Markers");
    rig.press("Rat");
    rig
}

#[test]
fn a_new_property_s_name_is_typed_at_once() {
    let mut rig = with_picked_rat();
    rig.press("Add property");
    type_in(&mut rig, "next");
    let level = rig.level();
    assert_eq!(
        Vec::from_iter(level.graph.markers[0].props.keys()),
        ["next"]
    );
    assert_eq!(level.settings.seed, 0);
}

#[test]
fn a_name_that_appears_in_a_form_is_typed_at_once() {
    let mut rig = with_picked_rat();
    rig.choose("Marker's kind", "Key");
    type_in(&mut rig, "onyx");
    assert_eq!(
        rig.level().graph.markers[0].kind,
        MarkerKind::Key("onyx".into())
    );
    rig.choose("Marker's kind", "Custom");
    type_in(&mut rig, "urn");
    assert_eq!(
        rig.level().graph.markers[0].kind,
        MarkerKind::Custom("urn".into())
    );

    rig.press("Rooms");
    rig.press("West");
    rig.press("On all its doors");
    rig.press("Locked");
    type_in(&mut rig, "iron");
    let level = rig.level();
    assert_eq!(
        level.graph.rooms[0].gate,
        Some(DoorKind::Locked("iron".into()))
    );
    assert_eq!(level.settings.seed, 0);
}

#[test]
fn a_name_that_appears_among_the_tools_leaves_the_keys_alone() {
    let mut rig = Rig::blank(WEST);
    rig.keys("M");
    rig.press_at(rig.first_widget("Key"));
    rig.keys(".");
    assert_eq!(rig.level().settings.seed, 1);
}

#[test]
fn a_room_s_id_is_shown_only_under_more() {
    let mut rig = Rig::blank(WEST);
    rig.press("West");
    assert!(!rig.shows("Room id") && !rig.shows("cave_mjq72pyj"));
    rig.press("More");
    rig.enter("Room id", "den");
    assert_eq!(&*rig.level().graph.rooms[0].id, "den");
}

#[test]
fn the_room_table_scrolls_under_a_dragged_row_both_ways() {
    let room = |x: i32| format!(r#"(id: "r{x:02}", at: ({x}, 1), shape: Cave(cells: 1))"#);
    let rooms: Vec<String> = (0..40).map(room).collect();
    let mut rig = Rig::with(&blank(40, 4, &format!("rooms: [{}]", rooms.join(", "))));
    let place = |rig: &Rig| {
        rig.level()
            .graph
            .rooms
            .iter()
            .position(|room| &*room.id == "r02")
    };
    let above = rig.widget("Markers");
    let below = rig.widget("Settings");
    for (edge, end, expected) in [(below, "r39", 39), (above, "r00", 0)] {
        assert!(!rig.shows(end));
        let from = rig.widget("r02");
        rig.hold(
            &[from, from + vec2(10.0, 0.0), edge],
            Primary,
            Modifiers::NONE,
        );
        for _ in 0..100 {
            rig.frame([]);
        }
        let to = rig.widget(end);
        rig.send([Event::PointerMoved(to)]);
        rig.let_go(to, Primary);
        assert_eq!(place(&rig), Some(expected));
    }
}

#[test]
fn a_cut_name_is_whole_in_its_tooltip() {
    let name = format!("{}ends here", "A very long name ".repeat(5));
    let mut rig = Rig::blank(&WEST.replace("West", &name));
    assert!(!rig.shows("ends here"));
    rig.send([Event::PointerMoved(rig.widget("A very long name"))]);
    rig.until_shown(&name);
}

#[test]
fn a_small_window_shows_five_checks() {
    let checks = r#"checks: ["rooms > 0", "rooms < 7", "rooms < 8", "rooms < 9", "rooms > 9"]"#;
    let level = blank(20, 14, &format!("{WEST}, {checks}"));
    let folder = Rc::new(tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("level.ron"), level.to_text()).unwrap();
    let mut rig = Rig::launch(folder, &["level.ron"], [1280.0, 720.0]);
    rig.press("Checks");
    let last_row = rig.widget("fails here");
    let status_bar = rig.widget("Zoom");
    assert!(last_row.y + 28.0 < status_bar.y);
}

/// Where the button of the first seed is on which West has fewer cells than `least`.
fn first_failing_seed_s_button(least: usize) -> Pos2 {
    let mut rig = Rig::blank(&format!(r#"{WEST}, checks: ["cells(West) >= {least}"]"#));
    let level = rig.level();
    let fails = |seed: &u32| level.generate(*seed).room(0).unwrap().cell_count() < least;
    let seed = (0..1000).find(fails).unwrap();
    rig.press("Checks");
    rig.until_surveyed("of 10,000 seeds");
    rig.widget(&seed.to_string())
}

#[test]
fn a_check_s_seeds_stay_put_however_many_fail() {
    let few_fail = first_failing_seed_s_button(11);
    let all_fail = first_failing_seed_s_button(99);
    assert_eq!(few_fail, all_fail);
}

/// From 0 for black to 1 for white.
fn swatch_lightness(rig: &Rig, paint: &str) -> f32 {
    let row = rig.widget(paint);
    for clipped in &rig.harness.output().shapes {
        if let Shape::Rect(swatch) = &clipped.shape
            && (swatch.rect.size() - Vec2::splat(18.0)).length() < 0.1
            && (swatch.rect.center().y - row.y).abs() < 2.0
        {
            return swatch.fill.intensity();
        }
    }
    panic!("{paint} has no swatch");
}

#[test]
fn the_wall_and_blank_swatches_differ_in_more_than_colour() {
    let rig = Rig::blank("");
    assert!(swatch_lightness(&rig, "Paint Wall") < 0.2);
    assert!(swatch_lightness(&rig, "Paint Blank") > 0.8);
}
