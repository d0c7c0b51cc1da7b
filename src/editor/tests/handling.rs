//! Baking, widening, the tables and typed paths, as a user meets them.

use egui::{Event, vec2};

use super::rig::Rig;
use hedgerow_testing::blank;

const PAIR: &str = r#"rooms: [(id: "a", name: "Hall", at: (30, 30), shape: Rect(width: 5, height: 5)),
        (id: "b", name: "Shop", at: (40, 30), shape: Rect(width: 5, height: 5))],
    links: [(from: "a", to: "b", cells: [(35, 32), (36, 32), (37, 32), (38, 32), (39, 32)])]"#;

#[test]
fn a_bake_keeps_the_view() {
    let mut rig = Rig::with(&blank(120, 120, PAIR));
    let view = |rig: &Rig| [rig.point((30, 30)), rig.point((44, 34))];
    let before = view(&rig);
    rig.command("Bake");
    assert!(rig.level().graph.links.is_empty() && rig.shows("Seed 0 is baked"));
    assert_eq!(view(&rig), before);
}

#[test]
fn a_kept_corridor_takes_the_width_of_its_form_or_is_named() {
    let mut level = blank(60, 60, PAIR);
    for y in [30, 34] {
        level
            .layers
            .paint
            .set((37, y).into(), hedgerow_core::level::Paint::Wall);
    }
    let mut rig = Rig::with(&level);
    rig.press("Links");
    rig.press("Hall to Shop");
    rig.choose("Link's width", "3 cells");
    assert_eq!(rig.level().graph.links[0].cells.as_ref().unwrap().len(), 15);
    rig.choose("Link's width", "5 cells");
    assert!(rig.shows(r#"from "Hall" to "Shop" cannot be 5 cells wide"#));
    assert_eq!(rig.level().graph.links[0].width, Some(3));
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), level);
}

#[test]
fn the_tables_show_chance() {
    let mut rig = Rig::blank(
        r#"rooms: [(id: "a", at: (1, 1), shape: Rect(width: 5, height: 5)),
            (id: "b", at: (9, 1), shape: Rect(width: 5, height: 5), chance: 0.7)],
        markers: [(kind: Key("iron"), place: In("a"), chance: 0.5), (kind: Rat, place: In("a"), count: (1, 3), chance: 0.125)]"#,
    );
    assert!(rig.shows(", 70%"));
    rig.press("Markers");
    assert!(rig.shows("50%") && rig.shows("1–3, 12.5%"));
}

#[test]
fn the_tables_keep_their_share_of_the_height_as_the_window_changes() {
    let rooms = (0..60).map(|room| format!(r#"(id: "den{room}", shape: Cave(cells: 2))"#));
    let mut rig = Rig::blank(&format!("rooms: [{}]", Vec::from_iter(rooms).join(",")));
    let rows_at = |rig: &mut Rig, height: f32| {
        rig.harness.set_size(vec2(1360.0, height));
        rig.send([]);
        rig.press("Rooms");
        (0..60)
            .take_while(|room| rig.shows(&format!("den{room}")))
            .count()
    };
    let in_a_low_window = rows_at(&mut rig, 640.0);
    let in_a_high_window = rows_at(&mut rig, 1200.0);
    assert!(
        in_a_low_window < 10 && in_a_high_window > 20,
        "{in_a_low_window} {in_a_high_window}"
    );
    assert_eq!(rows_at(&mut rig, 640.0), in_a_low_window);
}

#[test]
fn an_absolute_path_that_is_typed_replaces_the_folder() {
    let mut rig = Rig::blank("");
    std::fs::create_dir(rig.path("far")).unwrap();
    for (typed, saved) in [("far/one.ron", "far/one.ron"), ("two", "two.ron")] {
        rig.keys("Ctrl+Shift+S");
        for letter in rig.path(typed).to_str().unwrap().chars() {
            rig.frame([Event::Text(letter.into())]);
        }
        rig.keys("Enter");
        rig.until_idle();
        assert!(rig.path(saved).is_file(), "{saved}");
    }
    rig.keys("Ctrl+O");
    rig.send([Event::Paste(rig.path("far/one.ron").display().to_string())]);
    rig.keys("Enter");
    rig.until_idle();
    assert_eq!(rig.tabs(), ["two.ron", "one.ron"]);
}

#[test]
fn the_divider_under_the_tables_stays_where_it_is_dragged() {
    let mut rig = Rig::blank("");
    let tab = rig.widget("Why?");
    let divider = tab - vec2(0.0, 17.0);
    rig.drag_between(divider, divider + vec2(0.0, 100.0));
    let moved = rig.widget("Why?").y - tab.y;
    assert!((95.0..105.0).contains(&moved), "{moved}");
}
