use std::fs;
use std::rc::Rc;

use super::rig::{Rig, folders};
use crate::grid::Size;
use crate::level::Level;
use crate::testing::blank;

fn edited() -> Rig {
    let mut rig = Rig::blank("");
    rig.drag(&[(1, 1), (5, 1)]);
    rig
}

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
fn the_first_start_shows_the_manor_fitted_and_every_sample_opens() {
    let mut rig = Rig::launch(Rc::new(tempfile::tempdir().unwrap()), &[], [1024.0, 640.0]);
    assert_eq!(rig.level(), crate::testing::sample("manor"));
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels"))
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_file())
        .count();
    assert_eq!(crate::document::SAMPLES.len(), files);
    for (file, title, _) in crate::document::SAMPLES {
        for name in ["File", "Samples", title] {
            rig.press(name);
        }
        let level = crate::testing::sample(file);
        assert!(rig.level() == level, "{file}");
        let view = rig.views().canvas.lens.unwrap().view();
        for room in level.grown().layout.room_bounds() {
            assert_eq!(view.union(room), view, "{file}");
        }
    }
}

#[test]
fn the_unsaved_mark_follows_saving_and_undoing() {
    let mut rig = edited();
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
            (rig.level().size(), rig.level().rooms.len()),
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
    let mut rig = edited();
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
    let mut rig = edited();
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
        fs::write(
            rig.path("level.ron"),
            blank(20, 14, &format!("seed: {seed}")).to_text(),
        )
        .unwrap()
    };
    write(&rig, 1);
    rig.until(|rig| rig.level().seed == 1);
    rig.click((1, 1));
    let mine = rig.level();
    write(&rig, 2);
    rig.until_shown("Another program has changed");
    assert_eq!(rig.level(), mine);
    rig.press("Load theirs");
    assert_eq!(rig.level().seed, 2);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), mine);
}

#[test]
fn the_second_of_two_editors_on_one_file_never_overwrites_unasked() {
    let mut first = edited();
    let mut second = first.relaunch(&["level.ron"]);
    second.click((9, 9));
    first.keys("Ctrl+S");
    first.until_shown("Saved");
    second.until_shown("Another program has changed");
    second.keys("Escape Ctrl+S");
    second.until_shown("has been changed by another program");
    assert_eq!(first.on_disk("level.ron"), first.level());
    second.press("Overwrite");
    first.until(|first| first.level() == second.level());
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
            .is_some_and(|copy| Level::load(copy).unwrap() == level)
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
fn a_panic_writes_the_recovery_copy_first() {
    let mut rig = edited();
    let _task = rig
        .open()
        .workers()
        .start::<()>(|_| panic!("a worker's fault"));
    rig.until_shown("a worker's fault");
    assert_eq!(Level::load(&copies(&rig)[0]).unwrap(), rig.level());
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
            .map(|copy| Level::load(copy).unwrap().seed)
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
fn export_again_is_remembered_for_each_level() {
    let mut rig = edited();
    rig.keys("Ctrl+E");
    rig.press("txt");
    rig.keys("Enter");
    rig.until_shown("Exported");
    assert!(
        fs::read_to_string(rig.path("level.txt"))
            .unwrap()
            .contains("#.....#")
    );
    rig.until_idle();
    let mut rig = rig.relaunch(&["level.ron"]);
    rig.keys("Ctrl+E");
    rig.until_shown("Exported");
    assert!(
        !fs::read_to_string(rig.path("level.txt"))
            .unwrap()
            .contains('.')
    );
}

#[test]
fn a_long_export_lets_the_brush_go_on_and_can_be_cancelled() {
    let mut rig = Rig::with(&blank(800, 800, ""));
    rig.keys("Ctrl+E");
    rig.press("png");
    rig.keys("Enter");
    rig.click((400, 400));
    assert!(rig.open().document().is_unsaved());
    rig.press("Cancel the export");
    rig.until_shown("The export was cancelled");
    assert!(!rig.path("level.png").exists());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_map_is_imported_after_a_question_and_never_overwritten() {
    let mut rig = Rig::blank("");
    let text = r#"{"roofs": [[0, 0, 0], [1, 1, 1]], "stones": [[1, 0, 1], [0, 0, 1]]}"#;
    fs::write(rig.path("town.json"), text).unwrap();
    let dropped = std::sync::Arc::new(Dropped(rig.path("town.json")));
    rig.harness.input_mut().dropped_files.push(dropped);
    rig.until_shown("3 floor cells");
    rig.press("stones");
    rig.until_idle();
    rig.press("Import");
    assert_eq!(rig.paint(3, 2), ["#.#", "..#"]);
    rig.give_path("Ctrl+S", "town.json");
    assert!(
        rig.shows("never overwritten")
            && fs::read_to_string(rig.path("town.json")).unwrap() == text
    );
}

#[test]
fn the_import_dialog_lists_layers_and_tiles_to_tick() {
    let mut rig = Rig::blank("");
    let layer =
        |name, gids| format!("<layer name='{name}'><data encoding='csv'>{gids}</data></layer>");
    let layers = layer("Walls", "1,2,2,0") + &layer("Pillars", "0,0,0,3");
    fs::write(
        rig.path("a.tmx"),
        format!("<map width='4' height='1'>{layers}</map>"),
    )
    .unwrap();
    rig.give_path("Ctrl+I", "a.tmx");
    rig.until_shown("3 tiles");
    for (tick, shown) in [
        ("Pillars", "0 floor cells"),
        ("Tile 2 is wall", "2 floor cells"),
        ("Tile 1 is tunnel", "1 tunnel cell"),
    ] {
        rig.press(tick);
        rig.until_shown(shown);
    }
    rig.press("Import");
    assert_eq!(rig.paint(4, 1), ["=..#"]);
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
    assert_eq!(rig.on_disk("level.ron").seed, 8);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_level_stays() {
    let mut rig = edited();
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
fn a_theme_is_made_from_an_autotile() {
    let mut rig = Rig::blank("");
    crate::store::replace(&rig.path("a2.png"), |out| {
        crate::theme::Picture::filled(32, 48, [9, 9, 99, 255]).write_png(out)
    })
    .unwrap();
    rig.command("New theme");
    rig.enter("The autotile picture", "a2.png");
    rig.until(|rig| rig.open().themes().theme.cell_px == 16);
}

#[test]
fn a_block_is_dragged_over_a_tileset_and_becomes_the_floor() {
    let mut rig = Rig::blank("");
    let sheet = crate::theme::Picture::from_fn(128, 128, |x, y| [x as u8, y as u8, 0, 255]);
    crate::store::replace(&rig.path("mine.png"), |out| sheet.write_png(out)).unwrap();
    rig.command("New theme from a tileset");
    rig.enter("The tileset", "mine.png");
    rig.until_shown("Drag the layout");
    rig.press("corners");
    rig.enter("Tile size", "16");
    rig.press("Floor");
    let middle = rig.widget("The sheet");
    let way = [
        middle - egui::vec2(5.0, 5.0),
        middle + egui::vec2(5.0, 5.0),
        middle + egui::vec2(6.0, 6.0),
    ];
    rig.drag_points(&way, egui::PointerButton::Primary, egui::Modifiers::NONE);
    rig.until_idle();
    rig.press("Use it");
    rig.until(|rig| rig.open().themes().theme.terrains.floor.is_some());
    let floor = rig
        .open()
        .themes()
        .theme
        .picture(crate::theme::Sprite::Floor, 0);
    assert_eq!(*floor, sheet.cropped(48, 32, 16, 16));
}

#[test]
fn a_new_theme_follows_its_sheet_and_outlasts_a_half_written_one() {
    let mut rig = Rig::blank("");
    let built_in = rig.open().themes().theme.clone();
    let serial = rig.open().live().fresh().unwrap().serial;
    rig.command("New theme");
    rig.keys("Enter");
    rig.until(|rig| !std::sync::Arc::ptr_eq(&rig.open().themes().theme, &built_in));
    let sheet = rig.path("level-theme/sheet.png");
    let good = rig.open().themes().theme.clone();
    let bytes = fs::read(&sheet).unwrap();
    fs::write(&sheet, &bytes[..bytes.len() / 2]).unwrap();
    rig.until_shown("The last good theme");
    assert!(rig.open().themes().theme == good);
    let mut picture = crate::theme::Picture::from_png(&bytes).unwrap();
    for pixel in &mut picture.pixels {
        pixel.swap(0, 1);
    }
    crate::store::replace(&sheet, |out| picture.write_png(out)).unwrap();
    rig.until(|rig| rig.open().themes().theme != good && rig.open().themes().fault.is_none());
    assert_eq!(
        (
            &*rig.level().looks.theme,
            rig.open().live().fresh().unwrap().serial
        ),
        ("level-theme", serial)
    );
}

#[test]
fn a_range_of_seeds_is_exported_with_one_tileset() {
    let mut rig = edited();
    rig.keys("Ctrl+E");
    for button in ["tmj", "Shared", "A range"] {
        rig.press(button);
    }
    rig.keys("Enter");
    rig.until_shown("and 9 more files");
    for name in ["level-0.tmj", "level-9.tmj", "garden.tiles.png"] {
        assert!(rig.path(name).is_file(), "{name}");
    }
}
