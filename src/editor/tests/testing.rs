//! What a tester does.

use egui::vec2;

use super::rig::Rig;
use crate::editor::commands::View;
use hedgerow_core::analysis::{Moment, Stage, Timeline};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;
use hedgerow_testing::FILES;

const CAVES: &str = r#"connect: Corridors, rooms: [(id: "a", at: (4, 7), shape: Cave(cells: (10, 20))),
    (id: "b", at: (15, 7), shape: Cave(cells: 14))]"#;

fn position(rig: &Rig) -> usize {
    rig.views().grow.position
}

fn moment(rig: &Rig) -> Moment {
    Timeline::of(&rig.level()).moment(position(rig))
}

#[test]
fn the_timeline_plays_steps_jumps_and_scrubs() {
    let mut rig = Rig::blank(CAVES);
    let timeline = Timeline::of(&rig.level());
    rig.keys("F3");
    rig.until(|rig| position(rig) > 3);
    let stops = [
        ("Home", 0),
        ("Right", 1),
        ("Ctrl+Right", 2),
        ("Shift+Right", timeline.room_ends()[0].0),
        ("End", timeline.end()),
        ("Left", timeline.end() - 1),
    ];
    for (key, stop) in stops {
        rig.keys(key);
        assert_eq!(position(&rig), stop, "{key}");
        assert!(rig.shows(&timeline.sentence(&timeline.moment(stop))));
    }
    rig.press_at(rig.widget("Timeline") - vec2(250.0, 0.0));
    let scrubbed = position(&rig);
    assert_eq!(timeline.stage(scrubbed), Some(Stage::Grow));
    rig.drag(&[(0, 0), (5, 0)]);
    assert!(position(&rig) == scrubbed && rig.open().document().is_unsaved());
}

#[test]
fn growth_runs_until_a_cell_is_taken_or_a_room_stops_short() {
    let rooms = r#"rooms: [(id: "a", at: (0, 0), shape: Cave(cells: 9)), (id: "b", at: (4, 0), shape: Cave(cells: 3))]"#;
    let mut rig = Rig::with(&hedgerow_testing::level(&["___#___"], rooms));
    rig.keys("F3 Home");
    rig.press("a cell");
    rig.click((5, 0));
    rig.until(|rig| !rig.views().facts(&rig.level()).is_growth_running);
    assert!(
        matches!(moment(&rig), Moment::Take { step, .. } if step.cell == Cell::new(5, 0))
            && !rig.open().document().is_unsaved()
    );
    rig.press("a short room");
    rig.until_shown("and stops short");
}

#[test]
fn why_explains_a_cell_and_rewinds_to_its_step() {
    let mut rig = Rig::blank(CAVES);
    rig.keys("Q");
    rig.hover((0, 0));
    rig.until_shown("no room took it");
    rig.click((15, 7));
    rig.press("Rewind to this step");
    assert!(
        rig.views().view == View::Grow
            && matches!(moment(&rig), Moment::Take { step, .. } if step.cell == Cell::new(15, 7))
    );
    rig.command("Copy report");
    assert!(
        rig.clipboard.starts_with("hedgerow trace ")
            && rig.clipboard.contains("level.ron --seed 0")
    );
}

#[test]
fn the_rule_sheet_marks_a_rule_s_uses() {
    let mut rig = Rig::blank(CAVES);
    rig.press("Rule sheet");
    rig.press("NW corner_nw");
    assert!(rig.views().overlays.highlight.is_some() && rig.shows("crossing"));
    rig.keys("Escape");
    assert!(rig.views().overlays.highlight.is_none());
}

#[test]
fn the_tester_s_guide_finds_a_bad_seed_and_mends_the_level() {
    let mut rig = Rig::with(
        &Level::load(
            FILES,
            concat!(env!("CARGO_MANIFEST_DIR"), "/docs/samples/lost-key.ron"),
        )
        .unwrap(),
    );
    rig.press("Checks");
    rig.until_surveyed("fails on 106 of 10,000 seeds");
    rig.press("112");
    assert!(
        rig.level().settings.seed == 112
            && rig.views().canvas.beacon.is_some()
            && rig.shows("fails here")
    );
    rig.keys("2");
    rig.drag(&[(9, 4), (16, 4)]);
    rig.until_surveyed("holds on 10,000 seeds");
}

#[test]
fn checks_are_added_changed_and_removed_and_bad_ones_refused() {
    let mut rig = Rig::blank(CAVES);
    rig.press("Checks");
    rig.enter("Add a check", "cells(nowhere) > 3");
    assert!(rig.level().checks.is_empty() && rig.shows("nowhere"));
    rig.enter("Add a check", "suites == 1");
    rig.enter("Check", "suites == 2");
    assert!(rig.level().checks[0] == "suites == 2" && rig.shows("fails here (1)"));
    rig.press("Remove check");
    assert!(rig.level().checks.is_empty());
}

#[test]
fn the_strip_and_the_gallery_adopt_star_search_and_filter() {
    let mut rig = Rig::blank(CAVES);
    rig.press("Seed 3");
    assert_eq!(rig.level().settings.seed, 3);
    rig.keys("F4");
    rig.enter("Where", "cells(a) >= 20");
    let wanted: Vec<u32> = (0..1000)
        .filter(|&seed| rig.level().generate(seed).room(0).unwrap().cell_count() >= 20)
        .collect();
    rig.until_shown(&format!("{} of 1,000 seeds", wanted.len()));
    rig.press(&format!("Seed {}", wanted[1]));
    rig.press(&format!("Star seed {}", wanted[2]));
    rig.enter(&format!("Note on seed {}", wanted[2]), "roomy");
    let level = rig.level();
    assert_eq!(
        (
            level.settings.seed,
            level.stars[0].seed,
            &*level.stars[0].note
        ),
        (wanted[1], wanted[2], "roomy")
    );
    rig.until_shown("doors is 1");
    rig.press("doors is 1");
    let one_door = wanted
        .iter()
        .filter(|&&seed| level.generate(seed).doors().len() == 1)
        .count();
    assert!(one_door < wanted.len() && rig.shows(&format!("{one_door} of 1,000 seeds")));
    rig.press("Copy report");
    assert!(rig.clipboard.contains(
        "--seeds 0..1000 --where 'cells(a) >= 20' --where 'doors >= 1' --where 'doors <= 1'"
    ));
}

#[test]
fn a_search_is_cancelled_and_an_edit_drops_what_it_found() {
    let mut rig = Rig::blank(CAVES);
    rig.keys("F4");
    rig.enter("Where", "suites == 2");
    rig.enter("Seeds to try", "4000000000");
    rig.until_shown("Cancel");
    rig.press("Cancel");
    rig.until_shown("Start again");
    rig.editor_mut()
        .open_mut()
        .edit("Change settings", |level| {
            level.settings.connect = hedgerow_core::level::Connect::Off
        });
    rig.until_shown("Star seed 0");
}

#[test]
fn seeds_are_compared_and_their_heat_is_mapped() {
    let mut rig = Rig::blank(CAVES);
    rig.keys("F4");
    rig.until_shown("Compare seed 4");
    for name in [
        "Compare seed 2",
        "Compare seed 4",
        "Compare 2",
        "Add a decor seed",
        "Adopt C",
    ] {
        rig.press(name);
    }
    assert_eq!(
        (
            rig.level().settings.seed,
            rig.level().settings.looks.decor.seed
        ),
        (2, 1)
    );
    for name in ["Heat map", "belongs to a room"] {
        rig.press(name);
    }
    rig.until_shown("100.0% of 1,000 seeds");
}
