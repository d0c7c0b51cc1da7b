//! Renaming in a kit, as open and closed levels meet it.

use super::*;
use hedgerow_core::level::{MarkerKind, MarkerType, NameKind, Rename};

const KIT: &str = r#"(format: 2, uses: ["dungeon"], grounds: [(name: "rug")],
    marker_types: [(name: "chest", light: 9, fields: {"gold": Int(25)}), (name: "urn")],
    prefabs: [(id: "den", tags: ["loot"], paint: ["....", "....", "...."])])"#;
const FLOOR: &str = r#"(format: 2, size: (20, 20), uses: ["kit.ron"],
    rooms: [(id: "r", at: (2, 2), shape: Prefab("den"), ground: "rug")],
    markers: [(kind: Custom("chest"), place: Each("loot"), count: 2, props: {"gold": "7"})],
    checks: ["markers(chest) == 2"])"#;

/// `a.ron` is open, `b.ron` is closed, and the kit is in view.
fn team() -> Rig {
    let mut rig = Rig::new();
    for (name, text) in [("kit.ron", KIT), ("a.ron", FLOOR), ("b.ron", FLOOR)] {
        rig.write(name, text);
    }
    rig.open("a.ron");
    rig.open("kit.ron");
    rig
}

fn rename(rig: &mut Rig, of: NameKind, was: &str, now: &str) -> bool {
    let (was, now) = (was.into(), now.into());
    let is_renamed = rig.workspace.rename_in_kit(&Rename { of, was, now });
    rig.settle();
    is_renamed
}

fn rename_type(rig: &mut Rig, was: &str, now: &str) {
    assert!(rename(rig, NameKind::MarkerType, was, now));
}

fn undo(rig: &mut Rig) {
    rig.active().undo();
    rig.settle();
}

/// Asserts that a floor knows the kit's chests by this name, in its marker and in its check.
#[track_caller]
fn assert_chests(level: &Level, name: &str) {
    assert_eq!(level.graph.markers[0].kind, MarkerKind::Custom(name.into()));
    assert_eq!(level.checks[0], format!("markers({name}) == 2"));
    let kit = hedgerow_core::level::Kit::of(level);
    assert_eq!(kit.marker_type(name).unwrap().light, 9);
}

#[test]
fn open_and_closed_levels_follow_every_kind_of_name_and_undo_takes_all_back() {
    let mut rig = team();
    let before = rig.tab("a.ron").level().to_text();
    for (of, was, now) in [
        (NameKind::Field("chest".into()), "gold", "coins"),
        (NameKind::MarkerType, "chest", "coffer"),
        (NameKind::Ground, "rug", "mat"),
        (NameKind::Prefab, "den", "lair"),
        (NameKind::Prefab, "loot", "rich"),
    ] {
        assert!(rename(&mut rig, of, was, now));
    }
    rig.save();
    let expected = before
        .replace("gold", "coins")
        .replace("chest", "coffer")
        .replace("rug", "mat")
        .replace("\"den", "\"lair")
        .replace("loot", "rich");
    assert_eq!(rig.tab("a.ron").level().to_text(), expected);
    assert_eq!(rig.on_disk("b.ron").to_text(), expected);
    for _ in 0..5 {
        assert!(!rig.tab("a.ron").is_unsaved());
        undo(&mut rig);
    }
    assert_eq!(rig.tab("a.ron").level().to_text(), before);
    assert_eq!(rig.tab("a.ron").document().undo_label(), None);
    rig.active().redo();
    rig.active().redo();
    rig.settle();
    assert_chests(rig.tab("a.ron").level(), "coffer");
    assert_eq!(
        rig.tab("a.ron").level().graph.markers[0].props["coins"],
        "7".into()
    );
}

#[test]
fn a_level_that_was_saved_anywhere_in_a_chain_follows_it_and_follows_it_back() {
    let mut rig = team();
    rename_type(&mut rig, "chest", "box");
    rig.open("a.ron");
    rig.save();
    rig.close();
    for (was, now) in [("box", "coffer"), ("coffer", "chest")] {
        rename_type(&mut rig, was, now);
        rig.save();
        assert_chests(&rig.on_disk("a.ron"), now);
        assert_chests(&rig.on_disk("b.ron"), now);
    }
}

#[test]
fn a_former_name_that_is_taken_again_means_its_new_bearer_and_open_levels_keep_their_things() {
    let mut rig = team();
    rename_type(&mut rig, "chest", "coffer");
    for taken in ["coffer", "torch"] {
        assert!(!rename(&mut rig, NameKind::MarkerType, "urn", taken));
    }
    rename_type(&mut rig, "urn", "chest");
    assert_chests(rig.tab("a.ron").level(), "coffer");
    assert!(rig.tab("a.ron").is_unsaved(), "its file still says chest");
    undo(&mut rig);
    undo(&mut rig);
    assert_chests(rig.tab("a.ron").level(), "chest");
}

#[test]
fn a_saved_rename_that_is_undone_reaches_the_levels_that_were_saved_with_it() {
    let mut rig = team();
    rename_type(&mut rig, "chest", "coffer");
    rig.save();
    for name in ["a.ron", "b.ron"] {
        rig.open(name);
        rig.save();
    }
    rig.close();
    rig.open("kit.ron");
    undo(&mut rig);
    assert_chests(rig.tab("a.ron").level(), "chest");
    assert!(rig.tab("a.ron").is_unsaved());
    rig.save();
    assert_chests(&rig.on_disk("b.ron"), "chest");
}

#[test]
fn giving_up_the_kit_s_edits_takes_the_rename_back_and_deleting_the_type_does_not() {
    let mut rig = team();
    rename_type(&mut rig, "chest", "coffer");
    rig.active()
        .edit("Delete", |level| level.definitions.marker_types.remove(0));
    rig.open("a.ron");
    assert_eq!(rig.active().level().checks[0], "markers(coffer) == 2");

    let mut rig = team();
    rename_type(&mut rig, "chest", "coffer");
    rig.close();
    rig.answer(Answer::Discard);
    assert_chests(rig.tab("a.ron").level(), "chest");
}

#[test]
fn a_level_s_history_follows_too() {
    let mut rig = team();
    rig.open("a.ron");
    rig.active()
        .edit("Delete", |level| level.graph.markers.remove(0));
    rig.open("kit.ron");
    rename_type(&mut rig, "chest", "coffer");
    rename_type(&mut rig, "urn", "chest");
    rig.open("a.ron");
    undo(&mut rig);
    assert_chests(rig.active().level(), "coffer");
}

#[test]
fn a_level_with_its_own_thing_of_the_new_name_keeps_the_two_apart() {
    let mut rig = team();
    let own = r#"marker_types: [(name: "coffer")], rooms"#;
    rig.write("b.ron", &FLOOR.replace("rooms", own));
    rename_type(&mut rig, "chest", "coffer");
    rig.save();
    assert_chests(&rig.on_disk("b.ron"), "chest");
}

#[test]
fn a_name_that_no_other_level_can_have_seen_is_not_remembered() {
    let mut rig = team();
    rig.active().edit("New", |level| {
        level
            .definitions
            .marker_types
            .push(MarkerType::new("thing".into()))
    });
    rename_type(&mut rig, "thing", "table");
    assert!(rig.active().level().renamed.is_empty());
}
