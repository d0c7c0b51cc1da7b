//! Making a theme in the editor, and following its files.

use std::fs;

use super::rig::Rig;
use hedgerow_testing::FILES;

#[test]
fn a_theme_is_made_from_an_autotile() {
    let mut rig = Rig::blank("");
    hedgerow_core::store::replace(
        FILES,
        &rig.path("a2.png"),
        hedgerow_core::store::Guard::NONE,
        |out| hedgerow_art::theme::Picture::filled(32, 48, [9, 9, 99, 255]).write_png(out),
    )
    .unwrap();
    rig.command("New theme");
    rig.enter("The autotile picture", "a2.png");
    rig.until(|rig| rig.open().themes().theme.cell_px == 16);
}

#[test]
fn a_block_is_dragged_over_a_tileset_and_becomes_the_floor() {
    let mut rig = Rig::blank("");
    let sheet = hedgerow_art::theme::Picture::from_fn(128, 128, |x, y| [x as u8, y as u8, 0, 255]);
    hedgerow_core::store::replace(
        FILES,
        &rig.path("mine.png"),
        hedgerow_core::store::Guard::NONE,
        |out| sheet.write_png(out),
    )
    .unwrap();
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
        .picture(hedgerow_art::theme::Sprite::Floor, 0);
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
    rig.write("level-theme/sheet.png", &bytes[..bytes.len() / 2]);
    rig.until_shown("The last good theme");
    assert!(rig.open().themes().theme == good);
    let mut picture = hedgerow_art::theme::Picture::from_png(&bytes).unwrap();
    for pixel in &mut picture.pixels {
        pixel.swap(0, 1);
    }
    hedgerow_core::store::replace(FILES, &sheet, hedgerow_core::store::Guard::NONE, |out| {
        picture.write_png(out)
    })
    .unwrap();
    rig.until(|rig| rig.open().themes().theme != good && rig.open().themes().fault.is_none());
    assert_eq!(
        (
            &*rig.level().settings.looks.theme,
            rig.open().live().fresh().unwrap().serial
        ),
        ("level-theme", serial)
    );
}

#[test]
fn terrains_of_a_godot_tileset_are_picked_by_name_and_added_to_the_theme() {
    let mut rig = Rig::blank("");
    let mut sheet = Vec::new();
    let picture = hedgerow_art::theme::Picture::from_fn(16, 12, |x, y| [x as u8, y as u8, 0, 255]);
    picture.write_png(&mut sheet).unwrap();
    rig.write("a.png", &sheet);
    rig.write(
        "a.tres",
        include_str!("../../../.fuzz/seeds/godot/four.tres"),
    );
    rig.command("New theme from a tileset");
    rig.enter("The tileset", r".\a.tres");
    rig.until_shown("Kept the animation of 1 tile");
    rig.press("Use it");
    rig.until(|rig| rig.open().themes().theme.terrains.walls.is_some());
    rig.command("New theme from a tileset");
    rig.enter("The tileset", "a.tres");
    rig.until_shown("Kept the animation of 1 tile");
    rig.choose("Terrain", "Lawn");
    rig.press("Floor");
    rig.press("Add to the theme in use");
    rig.until_shown("plain tiles fill whole cells");
    rig.until_idle();
    rig.press("Use it");
    rig.until(|rig| rig.open().themes().theme.terrains.floor.is_some());
    assert!(rig.open().themes().theme.terrains.walls.is_some());
}

#[test]
fn each_new_theme_is_offered_a_folder_that_is_free() {
    let mut rig = Rig::blank("");
    for folder in ["level-theme", "level-theme-2"] {
        rig.command("New theme");
        rig.keys("Enter");
        rig.until_idle();
        assert_eq!(&*rig.level().settings.looks.theme, folder);
    }

    let mut sheet = Vec::new();
    let picture = hedgerow_art::theme::Picture::from_fn(16, 12, |x, y| [x as u8, y as u8, 0, 255]);
    picture.write_png(&mut sheet).unwrap();
    rig.write("a.png", &sheet);
    rig.write(
        "a.tres",
        include_str!("../../../.fuzz/seeds/godot/four.tres"),
    );
    rig.command("New theme from a tileset");
    rig.enter("The tileset", "a.tres");
    rig.until_shown("Kept the animation of 1 tile");
    rig.press("Use it");
    rig.until_idle();
    assert_eq!(&*rig.level().settings.looks.theme, "level-theme-3");
}
