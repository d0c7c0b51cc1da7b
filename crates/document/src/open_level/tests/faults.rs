//! The ways in which work could be lost, one at a time.

use std::path::Path;

use super::super::OpenRun;
use super::super::file::Fingerprint;
use super::*;

#[test]
fn opening_the_open_file_again_keeps_its_edits_by_any_path() {
    let mut rig = Rig::with_a();
    rig.dab(1, 1);
    fs::create_dir(rig.path("inner")).unwrap();
    rig.open("inner/../a.ron");
    rig.save();
    assert_eq!(rig.names(), ["a.ron"]);
    assert!(rig.active().question().is_none());
    assert!(is_floor(&rig.on_disk("a.ron"), 1, 1));
}

#[test]
fn a_save_that_waited_leaves_the_stroke_in_hand_alone() {
    let mut rig = Rig::with_a();
    rig.dab(1, 1);
    rig.active().save();
    rig.active().save();
    rig.press(Cell::new(2, 2));
    rig.settle();
    rig.active().release_tool();
    assert!(is_floor(rig.active().level(), 2, 2) && rig.active().is_unsaved());
}

#[test]
fn another_file_has_no_export_target_but_a_first_file_keeps_it() {
    let mut rig = Rig::new();
    let target = rig.target("a.json");
    rig.active().export(target.clone());
    rig.save();
    rig.answer(Answer::SaveTo(rig.path("first")));
    assert_eq!(rig.active().export_target(), Some(&target));
    rig.active().ask_where_to_save();
    rig.answer(Answer::SaveTo(rig.path("second")));
    assert_eq!(rig.active().export_target(), None);
    rig.open("first.ron");
    assert_eq!(rig.active().export_target(), Some(&target));
}

const COMMENTED: &str =
    "// About the level\n(\n  format: 1,\n  // About its size\n  size: (4, 4),\n)\n";

#[test]
fn comments_outlast_saves_and_a_crash() {
    let mut rig = Rig::new();
    fs::write(rig.path("c.ron"), COMMENTED).unwrap();
    rig.open("c.ron");
    rig.dab(1, 1);
    rig.save();
    rig.dab(2, 2);
    let orphan = rig.restart().remove(0);
    rig.workspace.recover(orphan);
    rig.save();
    let text = fs::read_to_string(rig.path("c.ron")).unwrap();
    assert!(text.starts_with("// About the level\n") && text.contains("// About its size\n"));
    assert!(is_floor(&rig.on_disk("c.ron"), 2, 2));
}

#[test]
fn a_comment_that_cannot_be_kept_is_asked_about_once() {
    let mut rig = Rig::new();
    let text = "(format: 1,\nsize: (4, /* tall */ 4))";
    fs::write(rig.path("c.ron"), text).unwrap();
    rig.open("c.ron");
    rig.dab(1, 1);
    rig.save();
    assert_eq!(
        rig.active().question(),
        Some(&Question::DropComments(vec![2]))
    );
    assert_eq!(fs::read_to_string(rig.path("c.ron")).unwrap(), text);
    rig.answer(Answer::Overwrite);
    rig.dab(2, 2);
    rig.save();
    assert!(is_floor(&rig.on_disk("c.ron"), 2, 2));
}

#[test]
fn what_an_edit_takes_along_is_told() {
    let mut rig = Rig::new();
    rig.workspace.start(hedgerow_testing::sample("boss-key"));
    rig.active().edit("Delete room", |level| {
        crate::document::edits::references::remove_rooms(level, |room| &*room.id == "boss");
    });
    let events = rig.workspace.take_events();
    assert!(
        matches!(&events[..], [Event::Said(text)] if text.contains("exit")),
        "{events:?}"
    );
}

/// The numbers are those that the first release wrote.
#[test]
fn fingerprints_never_change() {
    assert_eq!(Fingerprint::of("").0, 3476900567878811119);
    assert_eq!(
        Fingerprint::of("(format: 1, size: (4, 4))").0,
        10232939127299486926
    );
}

#[test]
fn a_recovery_copy_of_the_first_release_opens_and_saves_without_a_conflict() {
    let mut rig = Rig::new();
    fs::write(rig.path("old.ron"), "(format: 1, size: (4, 4))").unwrap();
    let note = serde_json::json!({
        "path": rig.path("old.ron"),
        "seen": 10232939127299486926_u64,
        "foreign": null,
        "base": rig.folder.path(),
    });
    fs::create_dir(rig.path("recovery")).unwrap();
    let copy = format!("// Unsaved work of {note}\n(format: 1, size: (4, 4), seed: 9)");
    fs::write(rig.path("recovery/level_00000000.ron"), copy).unwrap();
    let orphan = rig.restart().remove(0);
    rig.workspace.recover(orphan);
    rig.save();
    assert_eq!(rig.on_disk("old.ron").settings.seed, 9);
    assert!(rig.restart().is_empty());
}

#[test]
fn a_level_whose_file_is_spoilt_counts_as_unsaved() {
    let mut rig = Rig::with_a();
    fs::write(rig.path("a.ron"), "<<<<<<< ours").unwrap();
    rig.active().suspect_outside_change();
    rig.settle();
    assert!(rig.active().is_unsaved());
    rig.save();
    assert!(matches!(
        rig.active().question(),
        Some(Question::SaveConflict(_))
    ));
}

#[test]
fn a_target_that_was_stored_before_it_had_tiles_and_seeds_takes_their_defaults() {
    let stored = r#"(path: "a.tmx", format: tmx, cell_px: 40, expand: false)"#;
    let target: ExportTarget = hedgerow_core::store::from_ron(stored).unwrap();
    assert_eq!(target.tiles, hedgerow_formats::TileMode::Shared);
    assert!(target.markers);
    let mut level = hedgerow_testing::keep();
    assert!(!target.run && !target.passing);
    let run = target
        .floors(
            FILES,
            &OpenRun {
                level: level.clone(),
                file: LevelFile::untitled(FILES),
                others: Default::default(),
            },
        )
        .unwrap();
    assert_eq!(target.seeds.seeds(&level), [level.settings.seed]);
    assert_eq!(
        Vec::from_iter(target.files(&level, &run)),
        [Path::new("a.tmx")]
    );

    let note = String::new();
    level.stars = [hedgerow_core::level::Star { seed: 77, note }]
        .into_iter()
        .collect();
    let starred = ExportTarget {
        path: "a-{seed}.tmx".to_owned(),
        seeds: crate::open_level::Batch::Starred,
        ..target
    };
    assert_eq!(
        Vec::from_iter(starred.files(&level, &run)),
        [Path::new("a-77.tmx")]
    );
}

#[test]
fn an_export_names_the_next_floor_as_the_saved_level_does() {
    let mut rig = Rig::with_a();
    rig.active().edit("Choose the next floor", |level| {
        level.settings.next = Some("deep/b.ron".into())
    });
    fs::create_dir(rig.path("deep")).unwrap();
    rig.active().ask_where_to_save();
    rig.answer(Answer::SaveTo(rig.path("deep/a.ron")));
    let target = rig.target("a.json");
    rig.active().export(target);
    rig.settle();
    let export = fs::read_to_string(rig.path("a.json")).unwrap();
    assert!(export.contains(r#""next":"b.ron""#));
}
