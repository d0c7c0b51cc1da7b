//! Opening, saving and closing a level, and what happens when its file changes.

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use super::rig::Rig;
use hedgerow_core::grid::Size;
use hedgerow_document::open_level::Event;
use hedgerow_testing::blank;

#[test]
fn the_first_start_shows_the_manor_fitted_and_every_sample_opens() {
    let mut rig = Rig::launch(Rc::new(tempfile::tempdir().unwrap()), &[], [1024.0, 640.0]);
    assert_eq!(rig.level(), hedgerow_testing::sample("manor"));
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_file())
        .count();
    assert_eq!(crate::editor::samples::SAMPLES.len(), files);
    for (file, title, _) in crate::editor::samples::SAMPLES {
        for name in ["File", "Samples", title] {
            rig.press(name);
        }
        let level = hedgerow_testing::sample(file);
        assert!(rig.level() == level, "{file}");
        let view = rig.views().canvas.lens.unwrap().view();
        for room in level.grown().layout.room_bounds() {
            assert_eq!(view.union(room), view, "{file}");
        }
    }
}

#[test]
fn the_unsaved_mark_follows_saving_and_undoing() {
    let mut rig = Rig::edited();
    assert_eq!(rig.editor().title, "*level.ron – Hedgerow");
    rig.keys("Ctrl+S");
    rig.until_shown("Saved");
    assert_eq!(rig.on_disk("level.ron"), rig.level());
    for (keys, is_marked) in [
        ("N", true),
        ("Ctrl+Z", false),
        ("Ctrl+Z", true),
        ("Ctrl+Y", false),
        ("Ctrl+Shift+Z", true),
    ] {
        rig.keys(keys);
        assert_eq!(rig.editor().title.starts_with('*'), is_marked, "{keys}");
    }
}

#[test]
fn a_new_level_of_each_template_is_saved_under_a_typed_path_and_is_then_recent() {
    let mut rig = Rig::blank("");
    for (template, rooms) in [
        ("Empty", 0),
        ("Caves", 6),
        ("Roguelike rooms", 4),
        ("Hedge maze", 0),
    ] {
        rig.keys("Ctrl+N");
        rig.press(template);
        rig.enter("Width", "31");
        assert_eq!(
            (rig.level().size(), rig.level().graph.rooms.len()),
            (Size::new(31, 28), rooms)
        );
        rig.give_path("Ctrl+S", template);
        assert_eq!(rig.on_disk(&format!("{template}.ron")), rig.level());
    }
    for name in ["File", "Open recent", "Caves.ron"] {
        rig.press(name);
    }
    rig.until(|rig| rig.level() == rig.on_disk("Caves.ron"));
}

#[test]
fn closing_asks_first_and_can_save() {
    let mut rig = Rig::edited();
    rig.keys("Ctrl+Q Escape");
    assert!(!rig.editor().workspace.has_quit());
    rig.harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    rig.until_shown("Save the changes to level.ron?");
    rig.press("Save");
    rig.until(|rig| rig.editor().workspace.has_quit());
    assert_eq!(rig.on_disk("level.ron"), rig.level());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edits() {
    let mut rig = Rig::edited();
    let level = rig.level();
    std::os::unix::fs::symlink("/dev/full", rig.path("full.ron")).unwrap();
    for (name, cause) in [("gone/level.ron", "gone"), ("full.ron", "full")] {
        rig.give_path("Ctrl+Shift+S", name);
        rig.until_shown("The level was not saved");
        assert!(rig.shows(cause) && rig.level() == level && rig.open().document().is_unsaved());
        rig.keys("Escape");
    }
}

#[test]
fn a_clean_level_follows_its_file_and_an_edited_one_asks() {
    let mut rig = Rig::blank("");
    let write = |rig: &Rig, seed: u32| {
        rig.write(
            "level.ron",
            blank(20, 14, &format!("seed: {seed}")).to_text(),
        );
    };
    write(&rig, 1);
    rig.until(|rig| rig.level().settings.seed == 1);
    rig.click((1, 1));
    let mine = rig.level();
    write(&rig, 2);
    rig.until_shown("Another program has changed");
    assert_eq!(rig.level(), mine);
    rig.press("Load theirs");
    assert_eq!(rig.level().settings.seed, 2);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), mine);
}

#[test]
fn files_that_cannot_be_watched_are_warned_of_once() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    for name in ["a.ron", "b.ron"] {
        fs::write(folder.path().join(name), blank(20, 14, "").to_text()).unwrap();
    }
    hedgerow_testing::refuse_watches(folder.path());
    let mut rig = Rig::launch(folder, &["a.ron"], [1360.0, 850.0]);
    rig.until_shown("too many watches");
    assert!(rig.shows("will not reload"));

    let other = rig.path("b.ron");
    let workspace = &mut rig.editor_mut().workspace;
    workspace.open(other);
    workspace.wait_for_opening(Duration::from_secs(60));
    workspace.follow();
    let is_warning = |event: &Event| matches!(event, Event::Warned(_));
    assert!(!workspace.take_events().iter().any(is_warning));
    assert_eq!(rig.tabs(), ["a.ron", "b.ron"]);
}

#[test]
fn the_second_of_two_editors_on_one_file_never_overwrites_unasked() {
    let mut first = Rig::edited();
    let mut second = first.relaunch(&["level.ron"]);
    second.click((9, 9));
    first.keys("Ctrl+S");
    first.until_shown("Saved");
    second.until_shown("Another program has changed");
    second.keys("Escape Ctrl+S");
    second.until_shown("has been changed by another program");
    assert_eq!(first.on_disk("level.ron"), first.level());
    second.press("Overwrite");
    second.until_shown("Saved");
    first.until(|first| first.level() == second.level());
}

#[test]
fn opening_a_level_writes_nothing_beside_it() {
    let rig = Rig::blank("");
    fs::create_dir(rig.path("theirs")).unwrap();
    let text = "// mine\n(format: 1, size: (3, 3), theme: \"missing\")";
    fs::write(rig.path("theirs/map.ron"), text).unwrap();
    let mut rig = rig.relaunch(&["theirs/map.ron"]);
    rig.until_shown("The last good theme");
    rig.until_idle();
    assert_eq!(
        (
            fs::read_dir(rig.path("theirs")).unwrap().count(),
            &*fs::read_to_string(rig.path("theirs/map.ron")).unwrap()
        ),
        (1, text)
    );
}

#[test]
fn enter_alone_never_replaces_another_level() {
    let mut rig = Rig::blank("seed: 8");
    fs::write(rig.path("level.txt"), "###\n#.#\n").unwrap();
    rig.give_path("Ctrl+O", "level.txt");
    rig.keys("Ctrl+S Enter");
    rig.until_shown("level-2.ron");
    rig.give_path("Ctrl+Shift+S", "level.ron");
    rig.keys("Enter");
    rig.until_idle();
    assert_eq!(rig.on_disk("level.ron").settings.seed, 8);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_level_stays() {
    let mut rig = Rig::edited();
    let level = rig.level();
    fs::write(
        rig.path("bad.ron"),
        "(format: 1,\nsize: (3, 3),\ncolour: 2)",
    )
    .unwrap();
    rig.give_path("Ctrl+O", "bad.ron");
    assert!(rig.shows("bad.ron") && rig.shows("colour") && rig.level() == level);
}

#[test]
fn a_folder_that_cannot_be_read_says_why_and_can_be_left() {
    let mut rig = Rig::blank("");
    fs::write(rig.path("other.ron"), "").unwrap();
    // Permissions would not stop a test that runs as root, but a link to itself does.
    std::os::unix::fs::symlink("circle", rig.path("circle")).unwrap();
    rig.keys("Ctrl+O");
    for (folder, has_fault) in [("missing/", false), ("circle/", true)] {
        rig.keys("Ctrl+A");
        rig.send([egui::Event::Text(folder.to_owned())]);
        rig.until_idle();
        assert_eq!(rig.shows("This folder cannot be read"), has_fault);
    }
    assert!(rig.shows("symbolic links") && !rig.shows("other.ron"));
    rig.press("../");
    rig.until_shown("other.ron");
}
