//! Depths and runs: in the toolbar, the settings, the Seeds view, play and the export.

use super::rig::Rig;
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::grid::Size;
use hedgerow_core::level::Level;
use hedgerow_document::document::{Dice, Template};
use hedgerow_testing::blank;

/// A row of one or two rooms, which is one longer at each depth. The check fails on about a third of the floors.
fn cellars(fields: &str) -> Level {
    let rooms = r#"rooms: [(id: "entry", shape: Rect(width: (3, 5), height: 3)),
            (id: "cell", shape: Rect(width: 3, height: 3), row: (1, 2), per_depth: 1)],
        links: [(from: "entry", to: "cell")], checks: ["cells(entry) >= 12"]"#;
    blank(40, 32, &format!("{rooms}, {fields}"))
}

fn passes(level: &Level, seed: u32, depth: u32) -> bool {
    let floor = level.at_depth(depth).with_seed(seed);
    Checks::of(&floor)
        .verdict(&Report::of(floor.grown()))
        .passes()
}

#[test]
fn the_depth_is_no_edit_and_outlasts_undo_and_a_reload() {
    let level = cellars("floors: 3");
    let mut rig = Rig::with(&level);
    rig.keys(".");
    rig.keys("Ctrl+S");
    rig.until_idle();
    rig.press("Floor below");
    rig.keys("PageDown");
    assert!(rig.level().depth() == 3 && !rig.open().is_unsaved());
    assert!(*rig.layout() == level.at_depth(3).generate(1));
    rig.keys("Ctrl+Z");
    assert_eq!((rig.level().seed(), rig.level().depth()), (0, 3));
    rig.keys("Ctrl+Y");

    rig.write("level.ron", level.with_seed(8).to_text());
    rig.until(|rig| rig.level().seed() == 8);
    assert!(rig.level().depth() == 3 && !rig.open().is_unsaved());
}

#[test]
fn a_depth_at_which_the_plan_is_too_large_is_refused() {
    let mut level = cellars("floors: 1");
    level.graph.rooms.edit(1).per_depth.0 = 3000;
    let mut rig = Rig::with(&level);
    rig.enter("Depth", "900");
    assert!(rig.level().depth() == 1 && rig.shows("2,000"));
}

#[test]
fn the_depth_is_shown_once_a_level_has_floors() {
    let mut rig = Rig::blank("");
    assert!(!rig.shows("Floor below"));
    rig.command("Level settings");
    rig.scroll_to("Floors");
    rig.enter("Floors", "4");
    assert!(rig.level().settings.floors == Some(4) && rig.shows("Floor below"));
    rig.scroll_to("More");
    rig.press("More");
    rig.scroll_to("Nesting");
    rig.enter("Nesting", "5");
    assert_eq!(rig.level().settings.nesting, 5);
}

#[test]
fn every_new_level_has_floors() {
    for template in Template::ALL
        .into_iter()
        .filter(|template| template.usual_size().is_some())
    {
        let level = template.level(Size::new(40, 28), &mut Dice::keyed(1));
        assert!(level.settings.floors.is_some(), "{template:?}");
    }
}

#[test]
fn the_gallery_counts_graphs_and_judges_whole_runs() {
    let level = cellars("floors: 3");
    let failing = |depths: u32| {
        (0..12)
            .filter(|&seed| !(1..=depths).all(|depth| passes(&level, seed, depth)))
            .count()
    };
    assert!(failing(1) < failing(3));
    let mut rig = Rig::with(&level);
    rig.keys("F4");
    rig.enter("Seeds to try", "12");
    rig.until_shown(&format!("The level fails on {} of them", failing(1)));
    assert!(rig.shows("2 different graphs"));
    rig.press("Whole runs");
    rig.until_shown(&format!("The run fails on {} of them", failing(3)));
    rig.enter("Where", "cells(entry) >= 12");
    rig.until_shown(&format!("{} of 12 seeds", 12 - failing(3)));
}

#[test]
fn a_run_is_shown_floor_by_floor_with_a_metric_by_depth() {
    let level = cellars(r#"floors: 2, next: "below.ron""#);
    let mut rig = Rig::with(&level);
    rig.keys("F4");
    rig.enter("Seeds to try", "4");
    rig.press("Run");
    rig.until_shown("The run cannot be followed");
    rig.write("below.ron", cellars("floors: 1").to_text());
    rig.press("Run");
    rig.until_shown("3 floors, on 4 seeds");
    rig.choose("Metric to plot", "floor");
    let floor = |depth| level.at_depth(depth).generate(0).sizes.iter().sum::<u32>();
    rig.until_shown(&format!(
        "floor by depth: {}, {}, {}",
        floor(1),
        floor(2),
        floor(3)
    ));
    rig.press("Depth 2");
    assert_eq!(rig.level().depth(), 2);
}

#[test]
fn play_goes_down_every_floor_and_ends_where_the_run_leads_back() {
    let corridor = |fields: &str| {
        let markers = "markers: [(kind: Start, place: At(0, 0)), (kind: Exit, place: At(1, 0))]";
        blank(2, 1, &format!(r#"paint: [".."], {markers}, {fields}"#))
    };
    let mut rig = Rig::with(&corridor(r#"seed: 7, floors: 2, next: "below.ron""#));
    rig.write(
        "below.ron",
        corridor(r#"name: "Below", floors: 2, next: "level.ron""#).to_text(),
    );
    rig.keys("F5");
    for (depth, name) in (1..).zip(["", "", "Below", "Below"]) {
        let is_there = |rig: &Rig| {
            let player = rig.views().play.player.as_ref();
            player.is_some_and(|player| player.session.game.snapshot.depth == depth)
        };
        rig.until(is_there);
        let session = &rig.views().play.player.as_ref().unwrap().session;
        let snapshot = &session.game.snapshot;
        assert_eq!(
            (&*snapshot.name, snapshot.seed, session.leads_on),
            (name, 7, depth < 4)
        );
        rig.keys("Right");
    }
}

#[test]
fn the_passing_runs_of_a_range_are_exported() {
    let level = cellars("floors: 2");
    let mut rig = Rig::with(&level);
    rig.keys("PageDown");
    rig.keys("Ctrl+Shift+E");
    for name in ["A range", "The whole run", "Only passing", "Export"] {
        rig.press(name);
    }
    rig.until_shown("are left out");
    for seed in 0..10 {
        let is_passing = passes(&level, seed, 1) && passes(&level, seed, 2);
        let [first, second] = [1, 2].map(|depth| rig.path(&format!("level-{seed}-{depth}.json")));
        assert_eq!(
            [first.exists(), second.exists()],
            [is_passing; 2],
            "seed {seed}"
        );
        let names_second =
            |text: String| text.contains(&format!(r#""next":"level-{seed}-2.json""#));
        assert_eq!(
            std::fs::read_to_string(first).is_ok_and(names_second),
            is_passing
        );
    }
}
