//! Making a theme of rules: of a built-in one, of an LDtk project, and of an example map.

use std::fs;

use egui::{Modifiers, PointerButton};

use super::rig::Rig;
use super::theme_rig::sheet;
use hedgerow_art::theme::Picture;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::document::theme::doors::DoorSlot;

#[test]
fn a_built_in_theme_is_copied_and_gets_a_tileset_and_a_first_rule() {
    let mut rig = Rig::blank("");
    fs::write(rig.path("mine.png"), sheet()).unwrap();
    rig.keys("F7");
    rig.press("Copy it");
    rig.until_idle();
    assert_eq!(rig.tabs(), ["level.ron", "Theme level-theme"]);
    assert!(rig.shows("no rules yet") && rig.shows("shown on a sample"));
    assert!(rig.layout().room_count() > 0);
    rig.drop_file("mine.png");
    rig.enter("Tile width", "8");
    rig.until_idle();
    rig.press("Use it");
    rig.keys("Insert");
    rig.click_tile(6);
    rig.keys("Ctrl+S Ctrl+W");
    rig.until_idle();
    assert_eq!((rig.tabs().len(), rig.tile_at((1, 1))), (1, Some(6)));
}

#[test]
fn a_dropped_project_becomes_the_theme_of_the_level_in_one_step() {
    let mut rig = Rig::blank("");
    fs::create_dir(rig.path("art")).unwrap();
    fs::write(rig.path("art/cave.png"), sheet()).unwrap();
    fs::write(
        rig.path("rules.ldtk"),
        include_str!("../../../.fuzz/seeds/ldtk/rules.ldtk"),
    )
    .unwrap();
    rig.drop_file("rules.ldtk");
    rig.press("Make a theme");
    rig.until_shown(" rules in ");
    rig.press("Use it");
    rig.until_idle();
    assert_eq!(rig.tabs(), ["level.ron", "Theme level-theme"]);
    assert!(rig.book().rules().count() > 0 && rig.open().themes().fault.is_none());
    rig.keys("Ctrl+Tab Ctrl+Z");
    assert!(!rig.open().is_unsaved());
}

/// Rock is the tile 1, faces are 2, the floor is 3, and a 4 lies alone here and there on it.
fn example_map() -> String {
    let is_floor = |x: i32, y: i32| (2..7).contains(&(x % 8)) && (3..8).contains(&(y % 9));
    let tile = |place: i32| {
        let (x, y) = (place % 24, place / 24);
        match (is_floor(x, y), is_floor(x, y + 1)) {
            (true, _) if (x % 8, y % 9) == (3 + y / 9, 4 + x / 8) => "4",
            (true, _) => "3",
            (false, true) => "2",
            (false, false) => "1",
        }
    };
    let tiles = Vec::from_iter((0..24 * 18).map(tile)).join(",");
    format!(
        "<map orientation='orthogonal' width='24' height='18' tilewidth='8' tileheight='8'>\
         <tileset firstgid='1' name='set' tilewidth='8' tileheight='8' tilecount='4' columns='4'>\
         <image source='set.png' width='32' height='8'/></tileset>\
         <layer name='Map' width='24' height='18'><data encoding='csv'>{tiles}</data></layer></map>"
    )
}

#[test]
fn rules_are_learnt_from_a_map_whose_walls_are_proposed_without_a_tile_that_is_crossed_out() {
    let mut rig = Rig::ruled();
    let colours = [
        [40, 20, 20, 255],
        [60, 70, 110, 255],
        [240, 200, 140, 255],
        [240, 200, 140, 255],
    ];
    let mut picture = fs::File::create(rig.path("set.png")).unwrap();
    Picture::from_fn(32, 8, |x, _| colours[x as usize / 8])
        .write_png(&mut picture)
        .unwrap();
    fs::write(rig.path("example.tmx"), example_map()).unwrap();
    rig.command("New theme from a map");
    rig.drop_file("example.tmx");
    rig.until_shown(" rules in Map");
    rig.press("Tile 2 is wall");
    rig.until_idle();
    rig.press("Tile 2 is floor");
    rig.drag_points(
        &[rig.widget("Tile 4 is floor")],
        PointerButton::Secondary,
        Modifiers::NONE,
    );
    rig.until_idle();
    rig.press("Use it");
    rig.until_idle();
    let book = rig.book();
    assert!(
        book.rules()
            .flat_map(|(_, rule)| rule.tiles())
            .all(|tile| tile.id != 3)
    );
    assert_eq!(
        [(0, 0), (4, 2), (4, 4)].map(|cell| rig.tile_at(cell)),
        [Some(0), Some(1), Some(2)]
    );
    assert_eq!(rig.level().settings.wall_thickness, book.wall_thickness);
    assert_eq!(rig.picked_in_theme(), ThemePick::Door(DoorSlot::FIRST));
}
