//! The tools that paint, and what regrows under them.

use egui::{Event, Modifiers, PointerButton::*, pos2};

use super::rig::{Rig, button, key_events};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Paint;
use hedgerow_testing::flood;

#[test]
fn the_four_paints_and_the_eraser() {
    let mut rig = Rig::blank("");
    for (key, x) in [("1", 0), ("2", 1), ("3", 2), ("2", 3), ("4", 3)] {
        rig.keys(key);
        rig.drag(&[(x, 0), (x, 2)]);
    }
    rig.keys("E");
    rig.drag(&[(0, 1), (1, 1)]);
    rig.keys("B 1");
    rig.right_click((2, 2));
    assert_eq!(rig.paint(4, 3), [".#=_", "__=_", ".#__"]);
}

#[test]
fn a_whole_fast_stroke_in_one_frame_can_be_walked_and_is_one_step() {
    let mut rig = Rig::blank("");
    let points = [(1, 1), (17, 4), (3, 12)].map(|cell| rig.point(cell));
    let [down, up] = [(points[0], true), (points[2], false)]
        .map(|(at, is_down)| button(at, Primary, is_down, Modifiers::NONE));
    rig.send([
        Event::PointerMoved(points[0]),
        down,
        Event::PointerMoved(points[1]),
        Event::PointerMoved(points[2]),
        up,
    ]);
    let layout = rig.layout();
    let walked: Vec<Cell> = flood(Cell::new(1, 1), |from, to| layout.can_step(from, to))
        .into_iter()
        .map(|found| found.0)
        .collect();
    assert!(walked.contains(&Cell::new(17, 4)) && walked.contains(&Cell::new(3, 12)));
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), rig.on_disk("level.ron"));
}

#[test]
fn a_save_in_the_frame_of_a_stroke_has_the_stroke() {
    let mut rig = Rig::blank("");
    let (before, at) = (rig.level(), rig.point((3, 3)));
    let click = [true, false].map(|is_down| button(at, Primary, is_down, Modifiers::NONE));
    let save = key_events(egui::Key::S, Modifiers::COMMAND);
    rig.send(
        [Event::PointerMoved(at)]
            .into_iter()
            .chain(click)
            .chain(save),
    );
    rig.until_shown("Saved");
    assert_ne!(rig.level(), before);
    assert_eq!(rig.on_disk("level.ron"), rig.level());
}

#[test]
fn the_status_bar_has_no_id_for_a_hall() {
    let mut rig = Rig::blank("");
    rig.drag(&[(3, 3), (6, 3)]);
    rig.send([Event::PointerMoved(rig.point((4, 3)))]);
    assert!(rig.shows("painted floor in a hall"));
}

#[test]
fn every_painting_tool_commits_what_it_previewed_and_escape_cancels_it() {
    for tool in ["B", "E", "L", "P", "F"] {
        let mut rig = Rig::with(&hedgerow_testing::level(&["##########"; 8], ""));
        let before = rig.level();
        let points = [(1, 1), (8, 2), (5, 6)].map(|cell| rig.point(cell));
        rig.keys(tool);
        rig.hold(&points, Primary, Modifiers::NONE);
        let previewed = rig.level();
        assert_ne!(previewed, before, "{tool}");
        rig.keys("Escape");
        rig.let_go(points[2], Primary);
        assert_eq!(
            (rig.level(), rig.open().document().undo_label()),
            (before, None),
            "{tool}"
        );
        rig.drag_points(&points, Primary, Modifiers::NONE);
        assert_eq!(rig.level(), previewed, "{tool}");
    }
}

#[test]
fn a_stroke_survives_leaving_the_canvas() {
    let mut rig = Rig::blank("");
    let [start, end] = [(2, 0), (2, 2)].map(|cell| rig.point(cell));
    rig.hold(&[start, pos2(-30.0, start.y)], Primary, Modifiers::NONE);
    rig.frame([
        Event::PointerMoved(pos2(-30.0, end.y)),
        Event::PointerMoved(end),
    ]);
    rig.let_go(end, Primary);
    assert_eq!(rig.paint(4, 3), ["..._", "____", "..._"]);
}

#[test]
fn shift_click_draws_a_line_from_the_last_point_with_the_brush_s_size() {
    let mut rig = Rig::blank("");
    rig.keys("] ] [");
    rig.click((0, 0));
    rig.drag_with(&[(3, 0)], Primary, Modifiers::SHIFT);
    assert_eq!(rig.paint(6, 3), ["....._", "....._", "______"]);
}

#[test]
fn shapes_are_filled_or_not_and_a_fill_stays_inside_them() {
    let mut rig = Rig::blank("");
    rig.keys("2 P");
    rig.drag(&[(0, 0), (1, 1)]);
    rig.press("Ellipse");
    rig.press("Outline");
    rig.drag(&[(2, 0), (8, 4)]);
    rig.keys("F 1");
    rig.click((5, 2));
    assert_eq!(
        rig.paint(9, 5),
        [
            "##_#####_",
            "####...##",
            "__#.....#",
            "__##...##",
            "___#####_"
        ]
    );
}

#[test]
fn the_picker_and_alt_click_take_paint_and_change_nothing() {
    let mut rig = Rig::with(&hedgerow_testing::level(&["#=._"], ""));
    rig.keys("I");
    rig.click((1, 0));
    assert_eq!(
        rig.open().tools().material,
        hedgerow_document::document::Material::Paint(Paint::Tunnel)
    );
    rig.drag_with(&[(0, 0)], Primary, Modifiers::ALT);
    assert_eq!(
        (
            rig.open().tools().material.clone(),
            rig.open().document().undo_label()
        ),
        (
            hedgerow_document::document::Material::Paint(Paint::Wall),
            None
        )
    );
}

#[test]
fn mirrors_repeat_paint_either_way_or_both() {
    let mut rig = Rig::with(&hedgerow_testing::blank(5, 4, ""));
    for (keys, cell) in [
        ("Shift+X", (0, 0)),
        ("Shift+Y 2", (1, 1)),
        ("Shift+X 3", (2, 0)),
    ] {
        rig.keys(keys);
        rig.click(cell);
    }
    assert_eq!(rig.paint(5, 4), ["._=_.", "_#_#_", "_#_#_", "__=__"]);
}

#[test]
fn rooms_regrow_under_the_brush_before_it_is_lifted() {
    let mut rig = Rig::blank(r#"rooms: [(id: "a", at: (5, 5), shape: Rect(width: 4, height: 4))]"#);
    rig.keys("2");
    rig.hold(
        &[rig.point((5, 5)), rig.point((8, 5))],
        Primary,
        Modifiers::NONE,
    );
    rig.send([]);
    assert_eq!(rig.layout().room(0).unwrap().cell_count(), 12);
}

#[test]
fn the_order_of_strokes_leaves_no_trace_and_far_decoration_stays() {
    let picture = |rig: &Rig, area| {
        let level = rig.level();
        let theme = rig.open().themes().theme.clone();
        let window = hedgerow_art::scene::Window::of(
            &rig.layout(),
            hedgerow_art::tiling::Decorator::new(level.settings.looks.decor, level.size()),
            area,
            &theme,
        );
        hedgerow_art::scene::Tiles::new(theme).render(
            &window,
            &hedgerow_art::scene::Layer::PICTURE,
            4,
        )
    };
    let [mut first, mut second] = [(); 2].map(|()| Rig::blank("flowers: 0.5"));
    let all = first.level().size().area();
    let far = hedgerow_core::grid::Area::sized(Cell::new(10, 0), 10, 14);
    let before = picture(&first, far);
    let strokes = [[(1, 1), (8, 1)], [(4, 0), (4, 9)]];
    for stroke in &strokes {
        first.drag(stroke);
    }
    for stroke in strokes.iter().rev() {
        second.drag(stroke);
    }
    assert!(picture(&first, all) == picture(&second, all) && picture(&first, far) == before);
}

#[test]
fn a_large_map_takes_paint_at_once_and_its_rooms_follow() {
    let mut rig = Rig::with(&hedgerow_testing::blank(
        700,
        600,
        r#"rooms: [(id: "a", at: (9, 9), shape: Cave(cells: 200000))]"#,
    ));
    rig.until(|rig| rig.open().live().fresh().is_some());
    rig.keys("2");
    rig.hold(&[rig.point((300, 300))], Primary, Modifiers::NONE);
    assert_eq!(
        rig.level().layers.paint.get(Cell::new(300, 300)),
        Some(Paint::Wall)
    );
    assert!(rig.open().live().fresh().is_none() && rig.shows("Rooms are growing"));
    rig.until(|rig| rig.open().live().fresh().is_some());
    assert_eq!(*rig.layout(), rig.level().generate(0));
}
