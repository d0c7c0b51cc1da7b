//! The window as a whole: view, keys, preferences and play.

use std::rc::Rc;

use egui::{Event, Modifiers, PointerButton::*, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::rig::Rig;
use crate::editor::commands::View;
use crate::editor::commands::{Action, TABLE};
use hedgerow_core::grid::Cell;
use hedgerow_document::document::Tool;
use hedgerow_testing::{level, sample};

#[test]
fn zoom_keeps_the_cell_under_the_pointer_and_drags_pan() {
    let mut rig = Rig::blank("");
    let fitted = rig.point((0, 0));
    let start = rig.point((4, 4));
    rig.hover((4, 4));
    rig.keys("+ +");
    rig.send([Event::Zoom(1.3)]);
    assert!(rig.point((4, 4)).distance(start) < 2.0 && rig.point((0, 0)).distance(fitted) > 100.0);
    let shift = vec2(-40.0, -30.0);
    rig.drag_points(&[start, start + shift], Middle, Modifiers::NONE);
    rig.send([super::rig::key_events(egui::Key::Space, Modifiers::NONE)[0].clone()]);
    rig.drag_points(&[start, start + shift], Primary, Modifiers::NONE);
    assert!(
        rig.point((4, 4)).distance(start + 2.0 * shift) < 3.0
            && !rig.open().document().is_unsaved()
    );
    rig.press("Minimap");
    assert_eq!(rig.views().canvas.camera.middle().x, 10);
    rig.keys("Ctrl+0");
    assert_eq!(rig.point((0, 0)), fitted);
}

#[test]
fn both_seeds_are_typed_stepped_rolled_and_undone() {
    let mut rig = Rig::blank("");
    let seeds = |rig: &Rig| {
        (
            rig.level().settings.seed,
            rig.level().settings.looks.decor.seed,
        )
    };
    rig.enter("Decor seed", "4294967295");
    rig.press("Previous decor seed");
    rig.keys(". . ,");
    assert_eq!(seeds(&rig), (1, u32::MAX - 1));
    rig.keys("N Shift+N");
    assert!(seeds(&rig).0 != 1 && seeds(&rig).1 < 1_000_000);
    rig.keys(&["Ctrl+Z"; 7].join(" "));
    assert_eq!(seeds(&rig), (0, 0));
}

#[test]
fn keys_and_preferences_outlast_the_editor() {
    let mut rig = Rig::blank("");
    rig.keys("F1");
    rig.press("Key of Open…");
    rig.keys("L");
    assert!(rig.shows("That key was taken from Line"));
    rig.keys("Escape G Ctrl+J");
    rig.command("Light");
    let edge = rig.views().canvas.lens.unwrap().rect.right_center();
    rig.drag_points(
        &[edge, edge - vec2(20.0, 0.0), edge - vec2(80.0, 0.0)],
        Primary,
        Modifiers::NONE,
    );
    rig.until_idle();
    let canvas = rig.views().canvas.lens.unwrap().rect;
    let mut rig = Rig::launch(rig.folder.clone(), &[], [1360.0, 850.0]);
    rig.keys("L");
    assert!(rig.shows("Open a level") && rig.open().tools().tool == Tool::Brush);
    assert!(
        rig.editor().preferences.grid
            && rig.editor().preferences.appearance == crate::editor::preferences::Appearance::Light
    );
    assert!(
        canvas.right() < edge.x - 70.0
            && (rig.views().canvas.lens.unwrap().rect.max - canvas.max).length() < 2.0
    );
}

#[test]
fn the_click_that_closes_a_menu_paints_nothing() {
    let mut rig = Rig::blank("");
    rig.press("Help");
    rig.click((15, 10));
    assert!(!rig.open().document().is_unsaved());
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut rig = Rig::blank(
        r#"rooms: [(id: "a", at: (5, 5), shape: Cave(cells: 20))], checks: ["suites == 1"]"#,
    );
    for keys in [
        "Alt+1 Alt+2 Alt+3 Alt+4 Alt+5 Alt+6 Alt+7 Alt+8",
        "F3 End",
        "F4",
    ] {
        rig.jobs.allow_background();
        rig.keys(keys);
        for _ in 0..4 {
            rig.until_idle();
        }
        rig.harness.run_steps(30);
        let delay = rig.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        assert_eq!(
            delay,
            std::time::Duration::MAX,
            "{keys}: {:?}",
            rig.editor().ctx.repaint_causes()
        );
    }
}

/// The harness also fails on a missing glyph, and on an input without a name.
#[test]
fn after_any_command_the_smallest_window_holds_its_buttons_apart() {
    let mut rig = Rig::launch(Rc::new(tempfile::tempdir().unwrap()), &[], [1024.0, 640.0]);
    for entry in TABLE.iter().filter(|entry| {
        !entry.name.starts_with("scale") && !["quit", "system_dialogs"].contains(&entry.name)
    }) {
        rig.editor_mut().apply(Action::Command(entry.command));
        rig.send([]);
        let buttons: Vec<_> = rig
            .harness
            .query_all_by_role(Role::Button)
            .map(|node| (node.rect(), node.accesskit_node().label()))
            // A tab holds the button that closes it, and the dot that links are dragged from lies on its node.
            .filter(|(_, name)| {
                let name = name.as_deref().unwrap_or_default();
                !name.starts_with("Tab ") && !name.starts_with("Link from ")
            })
            .collect();
        for (place, (rect, name)) in buttons.iter().enumerate() {
            assert!(
                rect.left() >= 0.0 && rect.right() <= 1024.0,
                "{name:?} is clipped after {}",
                entry.name
            );
            let is_layered = rig.editor().has_dialog()
                || rig.views().view == View::Seeds
                || !rig.views().overlays.shown().is_empty();
            let overlapped = buttons[..place]
                .iter()
                .find(|(other, _)| rect.bottom() < 610.0 && other.shrink(1.0).intersects(*rect));
            assert!(
                is_layered || overlapped.is_none(),
                "{name:?} overlaps {overlapped:?} after {}",
                entry.name
            );
        }
        rig.editor_mut().dialogs.retain(|_, _| false);
        rig.editor_mut().apply(Action::Answer(
            hedgerow_document::open_level::Answer::Cancel,
        ));
    }
}

#[test]
fn play_walks_to_the_exit_and_escape_comes_back_with_the_route() {
    let mut rig = Rig::with(&level(
        &["#####", "#.=.#", "#####"],
        "markers: [(kind: Start, place: At(1, 1)), (kind: Exit, place: At(3, 1))]",
    ));
    rig.keys("F3 F5");
    rig.until(|rig| rig.views().play.player.is_some());
    rig.keys("Right D");
    rig.until(|rig| rig.views().play.player.as_ref().unwrap().session.game.won);
    rig.keys("C Escape");
    assert_eq!(
        (rig.views().view, &*rig.clipboard.replace('.', "")),
        (View::Grow, "RR")
    );
    assert_eq!(
        rig.views().play.route(&rig.level()),
        [1, 2, 3].map(|x| Cell::new(x, 1))
    );
}

#[test]
fn play_starts_at_the_pointer_and_goes_on_to_the_next_seed() {
    let mut rig = Rig::with(&sample("cross-in-round"));
    rig.hover((0, 0));
    rig.keys("Shift+F5");
    assert!(rig.shows("is wall") && rig.views().view == View::Design);
    rig.hover((34, 30));
    let seed = rig.level().settings.seed;
    rig.keys("Shift+F5 N");
    rig.until(|rig| {
        rig.views()
            .play
            .player
            .as_ref()
            .is_some_and(|player| player.session.game.snapshot.seed == seed + 1)
    });
    assert_eq!(
        rig.views()
            .play
            .player
            .as_ref()
            .unwrap()
            .session
            .game
            .player
            .cell,
        Cell::new(34, 30)
    );
}
