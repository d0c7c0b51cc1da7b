//! The kit: its panel, prefabs in tabs, and levels that share one.

use std::fs;
use std::rc::Rc;

use egui::vec2;

use super::rig::Rig;
use hedgerow_art::theme::Picture;
use hedgerow_core::level::{Field, MarkerKind, PrefabCell};

const KIT: &str = r######"Level(format: 2, marker_types: [(name: "urn", fields: {"gold": Int(1), "lid": Bool(false)})],
    prefabs: [(id: "cell", tags: ["fight"], paint: ["#####", "#...#", "#...#", "#####"])])"######;
const FLOOR: &str = r#"Level(format: 2, size: (24, 18), uses: ["kit.ron"],
    rooms: [(id: "r", at: (3, 3), shape: Prefab("fight"), turn: 0)])"#;

fn team(files: &[&str]) -> Rig {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    for (name, text) in [("kit.ron", KIT), ("one.ron", FLOOR), ("two.ron", FLOOR)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut rig = Rig::launch(folder, files, [1360.0, 850.0]);
    rig.keys("Shift+K");
    rig
}

fn cells(rig: &Rig) -> usize {
    rig.layout().room(0).unwrap().cell_count()
}

#[test]
fn a_prefab_is_painted_in_a_tab_and_every_level_that_uses_it_regrows() {
    let mut rig = team(&["one.ron", "two.ron"]);
    rig.double_click(rig.widget("Card cell"));
    assert_eq!(rig.tabs(), ["one.ron", "two.ron", "kit.ron", "Prefab cell"]);
    assert!(rig.shows("Turns and variants"));
    rig.keys("2");
    rig.click((6, 6));
    rig.keys("6");
    rig.click((7, 5));
    for tab in ["Tab one.ron", "Tab two.ron"] {
        rig.press(tab);
        assert_eq!(cells(&rig), 5);
        assert!(!rig.open().is_unsaved());
    }
    rig.press("Tab Prefab cell");
    rig.keys("Ctrl+S");
    rig.until_shown("Saved");
    assert_eq!(
        rig.on_disk("kit.ron").definitions.prefabs[0]
            .paint
            .get((2, 0).into()),
        PrefabCell::Socket
    );
}

#[test]
fn undo_in_the_kit_reaches_the_prefab_s_tab_which_closes_with_the_kit() {
    let mut rig = team(&["kit.ron"]);
    rig.double_click(rig.widget("Card cell"));
    let before = rig.level().layers.paint;
    rig.keys("2");
    rig.click((6, 6));
    rig.keys("Ctrl+Tab Ctrl+Z Ctrl+Tab");
    assert_eq!(rig.level().layers.paint, before);
    rig.press("Close kit.ron");
    assert_eq!(rig.tabs(), ["Untitled"]);
}

#[test]
fn a_kit_that_changes_on_disk_regrows_its_level_and_a_missing_one_loses_nothing() {
    let mut rig = team(&["one.ron"]);
    rig.write("kit.ron", KIT.replacen("#...#", "#..##", 1));
    rig.until(|rig| rig.open().live().fresh().is_some() && cells(rig) == 5);
    fs::remove_file(rig.path("kit.ron")).unwrap();
    hedgerow_testing::announce_change(&rig.path("kit.ron"));
    rig.until_shown("Cannot use the kit \"kit.ron\"");
    rig.keys(". Ctrl+S");
    rig.until_shown("Saved");
    rig.write("kit.ron", KIT);
    assert_eq!(
        rig.on_disk("one.ron")
            .generate(1)
            .room(0)
            .unwrap()
            .cell_count(),
        6
    );
}

#[test]
fn renaming_a_tag_in_the_kit_renames_it_in_the_levels_that_are_open() {
    let mut rig = team(&["one.ron", "kit.ron"]);
    rig.choose("Tag to show", "fight");
    rig.press("Card Any fight");
    rig.enter("Name in the kit", "battle");
    assert!(rig.shows("Every level that uses this kit follows"));
    rig.press("Tab one.ron");
    assert_eq!(
        rig.level().graph.rooms[0].shape.to_string(),
        r#"Prefab("battle")"#
    );
    assert_eq!(cells(&rig), 6);
}

#[test]
fn cards_are_dragged_onto_the_map_and_a_type_s_fields_have_their_widgets() {
    let mut rig = team(&["one.ron"]);
    rig.drag_between(rig.widget("Card cell"), rig.point((16, 10)));
    assert!(rig.layout().is_walkable((16, 10).into()));
    rig.press("Grounds");
    rig.drag_between(rig.widget("Card carpet"), rig.point((4, 4)));
    assert_eq!(rig.level().graph.rooms[0].ground, Some("carpet".into()));
    rig.press_at(rig.first_widget("Markers"));
    rig.drag_between(rig.widget("Card urn"), rig.point((5, 4)));
    rig.enter("gold", "50");
    rig.press("lid");
    let marker = rig.level().graph.markers[0].clone();
    assert_eq!(marker.kind, MarkerKind::Custom("urn".into()));
    assert_eq!(
        Vec::from_iter(marker.props.into_values()),
        ["50".into(), "true".into()]
    );
}

#[test]
fn a_room_is_made_a_prefab_and_moved_to_the_team_s_kit() {
    let mut rig = team(&["one.ron"]);
    rig.keys("O");
    rig.click((16, 10));
    let before = rig.layout().room(1).unwrap().cell_count();
    rig.keys("Ctrl+M");
    rig.type_line("grotto");
    rig.press("Move to kit");
    rig.press("kit.ron");
    assert!(rig.level().definitions.prefabs.is_empty());
    assert_eq!(rig.layout().room(1).unwrap().cell_count(), before);
    rig.press("Tab kit.ron");
    assert_eq!(&*rig.level().definitions.prefabs[1].id, "grotto");
}

#[test]
fn a_marker_type_gets_a_field_and_a_picture_from_a_sheet() {
    let mut rig = team(&["kit.ron"]);
    let mut sheet = fs::File::create(rig.path("sheet.png")).unwrap();
    Picture::filled(64, 32, [9, 9, 9, 255])
        .write_png(&mut sheet)
        .unwrap();
    rig.command("New marker type");
    rig.type_line("table");
    rig.press("Add field");
    rig.type_line("legs");
    rig.press("Choose…");
    rig.press("Picture file");
    rig.send([egui::Event::Text("sheet.png".into())]);
    let middle = rig.widget("Sheet");
    rig.drag_between(middle + vec2(10.0, 10.0), middle + vec2(150.0, 10.0));
    rig.press("Use it");
    let table = rig.level().definitions.marker_types[1].clone();
    assert_eq!(
        (&*table.name, &table.fields["legs"]),
        ("table", &Field::Int(0))
    );
    assert_eq!(
        (table.picture, table.crop),
        (Some("sheet.png".into()), Some((32, 16, 32, 16)))
    );
}

#[test]
fn the_next_floor_is_chosen_in_settings_and_opens_in_a_tab() {
    let mut rig = team(&["one.ron"]);
    rig.press("Choose a level…");
    rig.enter("Path", "two.ron");
    assert_eq!(rig.level().settings.next, Some("two.ron".into()));
    rig.press("two.ron");
    rig.until(|rig| rig.tabs().len() == 2);
}

#[test]
fn moving_onto_a_name_that_the_kit_has_asks_first() {
    let mut rig = team(&["one.ron"]);
    rig.press("Card cell");
    rig.press("Draw it only once");
    rig.press("Move to kit");
    rig.press("kit.ron");
    assert!(rig.shows("already has another prefab called \"cell\""));
    rig.press("Keep both");
    rig.press("Tab kit.ron");
    let kit = rig.level();
    let prefabs = kit
        .definitions
        .prefabs
        .iter()
        .map(|prefab| (&*prefab.id, prefab.once));
    assert_eq!(Vec::from_iter(prefabs), [("cell", false), ("cell_2", true)]);
}

#[test]
fn a_type_and_its_field_are_renamed_in_the_form_and_a_former_name_can_be_forgotten() {
    let mut rig = team(&["kit.ron"]);
    rig.press_at(rig.first_widget("Markers"));
    rig.press("Card urn");
    rig.enter("Name in the kit", "vase");
    rig.press("Remove field lid");
    rig.enter("Field name", "coins");
    let former = |rig: &Rig| Vec::from_iter(rig.level().renamed.iter().map(|old| old.was.clone()));
    assert_eq!(former(&rig), ["urn".into(), "gold".into()]);
    rig.press("Forget the name urn");
    assert_eq!(former(&rig), ["gold".into()]);
}

#[test]
fn a_drawing_with_no_floor_is_unsaved_and_is_asked_about() {
    let mut rig = team(&["kit.ron"]);
    rig.double_click(rig.widget("Card cell"));
    rig.keys("Ctrl+A Delete B 2");
    rig.click((6, 6));
    rig.keys("Ctrl+S");
    rig.until_shown("All else is written");
    assert!(!rig.shows("Saved") && rig.editor().title.starts_with('*'));
    rig.keys("Ctrl+W");
    rig.press("Keep drawing");
    assert_eq!(rig.tabs(), ["kit.ron", "Prefab cell"]);
    rig.keys("Ctrl+W");
    rig.press("Give it up");
    assert_eq!(rig.editor().title, "kit.ron – Hedgerow");
}
