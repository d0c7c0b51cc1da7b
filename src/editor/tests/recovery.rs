//! Unsaved work after a crash or a panic, and damaged files of the editor's own.

use std::fs;
use std::rc::Rc;

use super::rig::{Rig, folders};
use hedgerow_core::level::Level;
use hedgerow_testing::FILES;

fn copies(rig: &Rig) -> Vec<std::path::PathBuf> {
    let files = fs::read_dir(folders(rig.folder.path()).recovery())
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        .collect()
}

#[test]
fn unsaved_work_comes_back_after_a_crash_even_untitled() {
    let mut rig = Rig::blank("");
    rig.keys("Ctrl+N Enter");
    rig.drag(&[(2, 2), (9, 5)]);
    let level = rig.level();
    rig.until(|rig| {
        copies(rig)
            .first()
            .is_some_and(|copy| Level::load(FILES, copy).unwrap() == level)
    });
    assert!(
        !rig.relaunch(&[]).shows("Recover"),
        "the copy of a running editor is its own"
    );
    let folder = rig.folder.clone();
    drop(rig);
    let mut rig = Rig::launch(folder, &[], [1360.0, 850.0]);
    rig.press("Recover");
    assert!(rig.level() == level && rig.open().document().is_unsaved());
    rig.give_path("Ctrl+S", "found.ron");
    rig.until(|rig| copies(rig).is_empty());
}

#[test]
fn the_copy_is_never_five_seconds_behind_and_needs_no_frame() {
    let mut rig = Rig::blank("");
    for row in 1..4 {
        // The second stroke comes while the worker of the first is waiting.
        rig.drag(&[(1, row), (5, row)]);
        rig.drag(&[(8, row), (12, row)]);
        rig.jobs.pass(std::time::Duration::from_secs(2));
        rig.jobs.run_slices();
        assert_eq!(Level::load(FILES, &copies(&rig)[0]).unwrap(), rig.level());
    }
}

#[test]
fn a_panic_writes_the_recovery_copy_first() {
    let mut rig = Rig::edited();
    let _task = rig
        .open()
        .workers()
        .start::<()>(|_| panic!("a worker's fault"));
    rig.until_shown("a worker's fault");
    assert_eq!(Level::load(FILES, &copies(&rig)[0]).unwrap(), rig.level());
    let fault = |editor: &mut crate::editor::app::Editor| {
        editor.apply(crate::editor::commands::Action::AdoptSeed(99));
        panic!("a fault while drawing")
    };
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| rig
            .harness
            .state_mut()
            .guarded(fault)))
        .is_err()
    );
    assert_eq!(
        copies(&rig)
            .iter()
            .map(|copy| Level::load(FILES, copy).unwrap().settings.seed)
            .collect::<Vec<_>>(),
        [99]
    );
}

#[test]
fn damaged_recovery_and_preferences_files_are_named_and_kept() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let folders = folders(folder.path());
    for (file, text) in [
        (folders.recovery().join("old.ron"), "Level(format: 1, si"),
        (folders.preferences(), "{\"grid\": 7"),
    ] {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let mut rig = Rig::launch(folder, &[], [1360.0, 850.0]);
    assert!(rig.shows("old.ron") && rig.shows("preferences.damaged"));
    rig.keys("Enter");
    assert!(copies(&rig).len() == 1 && folders.config.join("preferences.damaged").exists());
}

#[test]
fn damaged_preferences_that_cannot_be_copied_are_not_written_over() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let folders = folders(folder.path());
    // A folder is in the way of the copy.
    fs::create_dir_all(folders.config.join("preferences.damaged")).unwrap();
    let damaged = "{\"grid\": 7";
    fs::write(folders.preferences(), damaged).unwrap();
    let mut rig = Rig::launch(folder, &[], [1360.0, 850.0]);
    assert!(rig.shows("could not be read or copied") && !rig.shows("are kept as"));

    rig.editor_mut().preferences.grid = true;
    rig.until_idle();
    rig.editor_mut().shut_down();
    assert_eq!(fs::read_to_string(folders.preferences()).unwrap(), damaged);
}

#[test]
fn the_preferences_and_recovery_copies_of_each_release_open_whole() {
    for release in ["1.0", "1.1", "2.0"] {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        let folders = folders(folder.path());
        let stored = format!(
            "{}/tests/editor-files/{release}",
            env!("CARGO_MANIFEST_DIR")
        );
        // The stored files speak of levels in `/game`, and here those lie in the test's folder.
        let here = folder.path().to_str().unwrap().replace('\\', "/");
        for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
            let path = match entry.file_name().to_str().unwrap() {
                "preferences.json" => folders.preferences(),
                "recovery.ron" => folders.recovery().join("level_00000000.ron"),
                name => folder.path().join(name),
            };
            let text = fs::read_to_string(entry.path()).unwrap();
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace("/game", &here)).unwrap();
        }
        let mut rig = Rig::launch(folder, &[], [1360.0, 850.0]);
        assert_eq!(rig.tabs(), ["a.ron"], "{release}");
        assert!(!rig.editor().preferences.window.maximized);
        let work = Level::load(FILES, &copies(&rig)[0]).unwrap();
        rig.press("Recover");
        rig.keys("Ctrl+S");
        rig.until_shown("Saved");
        let saved = rig.on_disk("a.ron");
        assert!(
            saved.settings.seed == 1
                && saved.layers.paint == work.layers.paint
                && saved.graph.rooms == work.graph.rooms
        );
        rig.keys("Ctrl+E");
        rig.until_shown("Exported");
        assert!(rig.path("a.json").is_file());
    }
}
