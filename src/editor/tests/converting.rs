//! Exporting and importing through their dialogs.

use std::fs;

use super::rig::Rig;
use hedgerow_testing::blank;

#[test]
fn export_again_is_remembered_for_each_level() {
    let mut rig = Rig::edited();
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

#[test]
fn a_tabletop_map_gets_the_cell_size_that_its_importer_assumes() {
    let mut rig = Rig::with(&blank(3, 2, ""));
    rig.keys("Ctrl+E");
    rig.press("uvtt");
    assert!(rig.shows("for 300 × 200 in all"));
    rig.press("png");
    assert!(rig.shows("for 120 × 80 in all"));
}

#[test]
fn a_range_of_seeds_is_exported_with_one_tileset() {
    let mut rig = Rig::edited();
    rig.keys("Ctrl+E");
    for button in ["tmj", "Shared", "A range"] {
        rig.press(button);
    }
    rig.keys("Enter");
    rig.until_shown("and 9 more seeds, with 2 files of tiles");
    for name in ["level-0.tmj", "level-9.tmj", "garden.tiles.png"] {
        assert!(rig.path(name).is_file(), "{name}");
    }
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
fn the_import_dialog_shows_tiles_as_pictures_and_can_leave_them_out() {
    for keeps_tiles in [true, false] {
        let mut rig = Rig::blank("");
        let mut picture = fs::File::create(rig.path("cave.png")).unwrap();
        let sheet = hedgerow_art::theme::Picture::filled(16, 12, [9, 9, 9, 255]);
        sheet.write_png(&mut picture).unwrap();
        let map = include_str!("../../../.fuzz/seeds/tiled/art.tmx");
        fs::write(rig.path("a.tmx"), map.replace("art/", "")).unwrap();
        rig.give_path("Ctrl+I", "a.tmx");
        rig.until_shown("kept the art");
        rig.press("Tile 5 is floor");
        rig.until_shown("walls as chosen, 3 floor cells");
        assert!(!rig.shows("floor = "));
        if !keeps_tiles {
            rig.press("Keep its own tiles");
            rig.until_idle();
        }
        rig.press("Import");
        assert_eq!(rig.paint(3, 2), ["#..", "#.#"]);
        assert_eq!(rig.level().layers.list.has_art(), keeps_tiles);
    }
}
