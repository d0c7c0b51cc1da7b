//! Several levels at once.

use super::*;

fn both_edited() -> Rig {
    let mut rig = Rig::with_a();
    rig.dab(1, 1);
    rig.open("b.ron");
    rig.dab(2, 2);
    rig
}

#[test]
fn files_open_in_their_order_and_only_an_untouched_placeholder_gives_way() {
    let mut rig = Rig::new();
    for name in ["b.ron", "a.ron", "b.ron"] {
        rig.workspace.open(rig.path(name));
    }
    rig.settle();
    assert_eq!(rig.names(), ["b.ron", "a.ron"]);
    assert_eq!(rig.active().name(), "b.ron");

    let mut rig = Rig::new();
    rig.dab(1, 1);
    rig.open("a.ron");
    assert_eq!(rig.names(), ["Untitled", "a.ron"]);
}

#[test]
fn each_tab_has_its_own_history_and_recovery_copy() {
    let mut rig = both_edited();
    rig.dab(3, 3);
    rig.workspace.switch_by(1);
    rig.active().undo();
    rig.dab(4, 4);
    for orphan in rig.restart() {
        rig.workspace.recover(orphan);
    }
    for (name, floors) in [("a.ron", vec![4]), ("b.ron", vec![2, 3])] {
        rig.open(name);
        let level = rig.active().level().clone();
        assert_eq!(
            Vec::from_iter((0..SIDE).filter(|&at| is_floor(&level, at, at))),
            floors
        );
    }
}

#[test]
fn cancelling_at_any_tab_calls_quitting_off_and_keeps_all() {
    let mut rig = both_edited();
    rig.workspace.quit();
    rig.answer(Answer::Discard);
    assert_eq!(rig.active().name(), "a.ron");
    rig.answer(Answer::Cancel);
    assert!(!rig.workspace.has_quit());
    assert_eq!(rig.restart().len(), 2);
}

#[test]
fn quitting_leaves_no_copy_of_what_was_saved_or_given_up() {
    let mut rig = both_edited();
    rig.workspace.rescue();
    rig.workspace.quit();
    rig.answer(Answer::Discard);
    rig.answer(Answer::Save);
    assert!(rig.workspace.has_quit() && is_floor(&rig.on_disk("a.ron"), 1, 1));
    assert!(rig.restart().is_empty());
}

#[test]
fn closing_waits_for_an_export_and_the_last_tab_leaves_an_empty_one() {
    let mut rig = Rig::with_a();
    let target = rig.target("a.json");
    rig.active().export(target);
    rig.workspace.close(rig.workspace.active().id);
    rig.workspace.follow();
    assert_eq!(rig.names(), ["a.ron"]);
    rig.settle();
    assert_eq!(rig.names(), ["Untitled"]);
    assert!(rig.path("a.json").is_file());
}

#[test]
fn a_level_is_not_saved_over_the_file_of_another_tab() {
    let mut rig = both_edited();
    rig.active().ask_where_to_save();
    rig.answer(Answer::SaveTo(rig.path("a.ron")));
    assert!(matches!(
        rig.active().question(),
        Some(Question::SaveFailed(_))
    ));
    assert!(!is_floor(&rig.on_disk("a.ron"), 2, 2));
}
