//! A floor that is taken out of its run to be polished, and paging through a run of several files.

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

    let mut rig = rig.relaunch(&["level-3.ron"]);
    assert_eq!(page(&mut rig, "PageUp"), ("level-3.ron".into(), 3));
    assert!(rig.shows("This level begins at depth 3"));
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

#[test]
fn the_export_of_a_run_tells_of_a_floor_that_is_not_saved() {
    let (mut rig, _) = kept_third_floor();
    rig.keys("N");
    page(&mut rig, "PageUp");
    rig.keys("Ctrl+Shift+E");
    rig.press("The whole run");
    rig.press("Export");
    rig.until_shown("It has level-3.ron as that was last saved");
}

#[test]
fn a_run_that_leads_back_is_not_followed_for_ever() {
    let mut rig = Rig::blank(r#"floors: 1, next: "level.ron""#);
    assert_eq!(page(&mut rig, "PageDown"), ("level.ron".into(), 2));
}
