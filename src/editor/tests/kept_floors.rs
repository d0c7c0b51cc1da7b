//! A floor that is taken out of its run to be polished, and paging through a run of several files.

use std::rc::Rc;

use tempfile::TempDir;

use super::plans::TREE;
use super::rig::Rig;
use hedgerow_core::level::{Level, Run, RunFloor};
use hedgerow_testing::blank;

use crate::desktop::Disk;

/// A run of five floors whose third has just been kept.
fn kept_third_floor() -> (Rig, Level) {
    let level = blank(56, 48, &format!("seed: 7, floors: 5, {TREE}"));
    let mut rig = Rig::with(&level);
    rig.keys("PageDown");
    rig.keys("PageDown");
    rig.command("Keep this floor");
    rig.until_idle();
    (rig, level)
}

fn place(rig: &Rig) -> (String, u32) {
    let file = rig.open().file().path.as_ref().unwrap();
    let name = file.file_name().unwrap().to_string_lossy();
    (name.into_owned(), rig.level().depth())
}

fn page(rig: &mut Rig, key: &str) -> (String, u32) {
    rig.keys(key);
    rig.until_idle();
    place(rig)
}

#[test]
fn a_kept_floor_gets_a_file_and_the_saved_run_has_the_same_maps() {
    let (rig, whole) = kept_third_floor();
    assert!(
        rig.shows(
            "level.ron (depths 1 to 2), level-3.ron (depth 3) and level-4.ron (depths 4 to 5)"
        )
    );
    assert_eq!(place(&rig), ("level-3.ron".into(), 3));

    let first = rig.on_disk("level.ron");
    let first = RunFloor::first(&Disk, first, Some(&rig.path("level.ron")), &rig.path(""));
    let run = Run::from_floor(&Disk, first).unwrap();
    assert_eq!(run.floors().len(), 5);
    for (depth, floor) in (1..).zip(run.floors()) {
        assert_eq!(floor.level.graph.is_a_plan(), depth != 3);
        let [now, before] = [&floor.level, &whole.at_depth(depth)].map(|level| level.grown());
        assert_eq!(now.layout.room_bounds(), before.layout.room_bounds());
    }
    // Whoever opens the file by itself sees the floor that was polished.
    assert_eq!(rig.on_disk("level-3.ron").depth(), 3);
}

#[test]
fn paging_goes_to_the_tab_that_serves_each_depth() {
    let (mut rig, _) = kept_third_floor();
    assert_eq!(page(&mut rig, "PageDown"), ("level-4.ron".into(), 4));
    assert_eq!(page(&mut rig, "PageUp"), ("level-3.ron".into(), 3));
    assert_eq!(page(&mut rig, "PageUp"), ("level.ron".into(), 2));

    let mut rig = rig.relaunch(&["level.ron"]);
    rig.enter("Depth", "5");
    rig.until_idle();
    assert_eq!(place(&rig), ("level-4.ron".into(), 5));

    assert!(!rig.shows("the run ends"));
    assert_eq!(page(&mut rig, "PageDown"), ("level-4.ron".into(), 6));
    assert!(rig.shows("the run ends at depth 5"));

    let mut rig = rig.relaunch(&["level-3.ron"]);
    assert_eq!(page(&mut rig, "PageUp"), ("level.ron".into(), 2));
}

#[test]
fn the_seed_goes_along_to_the_next_tab() {
    let (mut rig, _) = kept_third_floor();
    rig.enter("Seed", "12");
    page(&mut rig, "PageDown");
    assert_eq!(rig.level().seed(), 12);
    assert!(rig.shows("level-4.ron now has the run's seed, 12, in place of 7"));
    rig.keys("Ctrl+Z");
    assert_eq!(page(&mut rig, "PageUp"), ("level-3.ron".into(), 3));
    assert_eq!(rig.level().seed(), 7);
}

#[test]
fn a_restart_shows_the_tab_that_was_worked_in_and_not_the_last_that_asked_to_be_saved() {
    let (mut rig, _) = kept_third_floor();
    rename(&mut rig, "Polished");
    page(&mut rig, "PageDown");
    rig.keys("Ctrl+Q");
    rig.press("Save");
    rig.until_idle();
    assert_eq!(place(&rig.relaunch(&[])), ("level-4.ron".into(), 4));
}

#[test]
fn a_floor_that_no_level_leads_to_says_where_it_begins() {
    let (rig, _) = kept_third_floor();
    let mut rig = rig.relaunch(&["level-3.ron"]);
    std::fs::remove_file(rig.path("level.ron")).unwrap();
    assert_eq!(page(&mut rig, "PageUp"), ("level-3.ron".into(), 3));
    assert!(rig.shows("This level begins at depth 3"));
    export_the_run(&mut rig);
    assert!(rig.shows("It begins at depth 3"));
}

#[test]
fn keeping_a_floor_again_after_undo_replaces_no_file() {
    let (mut rig, _) = kept_third_floor();
    page(&mut rig, "PageUp");
    rig.keys("Ctrl+Z");
    assert_eq!(page(&mut rig, "PageDown"), ("level.ron".into(), 3));
    rig.command("Keep this floor");
    rig.until_idle();
    assert_eq!(place(&rig), ("level-3-2.ron".into(), 3));
    assert_eq!(
        rig.on_disk("level-3.ron").settings.next.as_deref(),
        Some("level-4.ron")
    );
}

fn export_the_run(rig: &mut Rig) {
    rig.keys("Ctrl+Shift+E");
    rig.press("The whole run");
    rig.press("Export");
    rig.until_shown("Exported");
}

fn exported(rig: &Rig, depth: u32) -> serde_json::Value {
    let text = std::fs::read(rig.path(&format!("level-{depth}.json"))).unwrap();
    serde_json::from_slice(&text).unwrap()
}

/// Gives the level in view another name, which is not saved.
fn rename(rig: &mut Rig, name: &str) {
    rig.command("Level settings");
    rig.enter("Level name", name);
}

#[test]
fn any_tab_of_a_run_exports_all_of_it_as_the_tabs_have_it() {
    let (mut rig, _) = kept_third_floor();
    page(&mut rig, "PageDown");
    rename(&mut rig, "Lower");
    page(&mut rig, "PageUp");
    rename(&mut rig, "Polished");
    rig.keys("N");
    export_the_run(&mut rig);
    for (depth, name) in (1..).zip(["", "", "Polished", "Lower", "Lower"]) {
        let floor = exported(&rig, depth);
        assert_eq!(floor["name"], name);
        assert_eq!(floor["depth"], depth);
        assert_eq!(floor["seed"], rig.level().seed());
    }
}

#[test]
fn every_floor_of_an_export_has_an_unsaved_kit_as_its_tab_has_it() {
    let folder = Rc::new(TempDir::new().unwrap());
    let kit = r#"(format: 3, prefabs: [(id: "nook", paint: ["...", "..."])])"#;
    let level = |fields: &str| {
        format!(
            r#"(format: 3, size: (9, 9), uses: ["kit.ron"], rooms: [(id: "a", shape: Prefab("nook"))], {fields})"#
        )
    };
    for (name, text) in [
        ("kit.ron", kit.to_owned()),
        ("level.ron", level(r#"floors: 1, next: "lower.ron""#)),
        ("lower.ron", level("floors: 1, first_depth: 2")),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut rig = Rig::launch(folder, &["level.ron", "kit.ron"], [1360.0, 850.0]);
    rig.editor_mut().open_mut().edit("Tag", |kit| {
        kit.definitions.prefabs.edit(0).tags.push("unsaved".into())
    });
    rig.keys("Ctrl+Tab");
    export_the_run(&mut rig);
    for depth in [1, 2] {
        assert_eq!(exported(&rig, depth)["rooms"][0]["tags"][0], "unsaved");
    }
}

#[test]
fn a_link_from_a_kept_floor_brings_the_whole_run_and_opens_on_that_floor() {
    let (mut from, _) = kept_third_floor();
    rename(&mut from, "Polished");
    from.command("Copy link");
    from.keys("Enter");
    from.until_shown("It names no site");

    let mut to = Rig::launch(Rc::new(TempDir::new().unwrap()), &[], [1360.0, 850.0]);
    to.editor_mut().open_link(&from.clipboard);
    to.until_idle();
    assert_eq!(place(&to), ("level-3.ron".into(), 3));
    assert_eq!(to.level().name(), "Polished");
    assert_eq!(page(&mut to, "PageUp"), ("level.ron".into(), 2));
}

#[test]
fn the_seeds_view_of_a_kept_floor_shows_the_whole_run() {
    let (mut rig, _) = kept_third_floor();
    rig.keys("F4");
    rig.press("Run");
    rig.until_shown("5 floors");
    assert!(rig.shows("Depth 1") && rig.shows("Depth 5"));
}

#[test]
fn a_run_that_leads_back_is_not_followed_for_ever() {
    let mut rig = Rig::blank(r#"floors: 1, next: "level.ron""#);
    assert_eq!(page(&mut rig, "PageDown"), ("level.ron".into(), 2));
}
