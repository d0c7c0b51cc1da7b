//! Importing an artist's rooms, and following their files.

use std::fs;
use std::path::Path;

use super::rig::Rig;
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Level, Prefab};
use hedgerow_testing::announce_change;

/// Writes three rooms and their tileset into the folder `rooms`.
pub fn write_rooms(rig: &Rig) {
    fs::create_dir(rig.path("rooms")).unwrap();
    for name in ["crypt.tmx", "mine.tmx", "smithy.tmx", "tiny.tsx"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/rooms")
            .join(name);
        fs::copy(file, rig.path("rooms").join(name)).unwrap();
    }
    let sheet = Picture::from_fn(203, 186, |x, y| [x as u8, y as u8, 90, 255]);
    sheet
        .write_png(&mut fs::File::create(rig.path("rooms/tiny.png")).unwrap())
        .unwrap();
}

fn rig_beside_rooms() -> Rig {
    let rig = Rig::blank("");
    write_rooms(&rig);
    rig
}

fn rig_with_rooms() -> Rig {
    let mut rig = rig_beside_rooms();
    rig.drop_file("rooms");
    rig.until_shown("Imported 3 rooms");
    rig.until_idle();
    rig
}

fn crypt(level: &Level) -> Prefab {
    level
        .all_definitions()
        .prefabs
        .iter()
        .find(|prefab| &*prefab.id == "crypt")
        .unwrap()
        .clone()
}

fn tombstone(level: &Level) -> u32 {
    crypt(level).layers.tiles[1]
        .cells
        .get(Cell::new(3, 4))
        .unwrap()
        .tiles[0]
        .tile
        .id
}

/// Saves a file as the artist's program would.
fn save(rig: &mut Rig, name: &str, text: &str) {
    fs::write(rig.path(name), text).unwrap();
    announce_change(&rig.path(name));
    rig.send([]);
    rig.until_idle();
}

fn repaint_tombstone(rig: &mut Rig) {
    let text = fs::read_to_string(rig.path("rooms/crypt.tmx")).unwrap();
    save(
        rig,
        "rooms/crypt.tmx",
        &text.replace("0,0,0,65,", "0,0,0,66,"),
    );
}

#[test]
fn one_drop_makes_a_kit_and_a_theme_that_the_level_uses() {
    let mut rig = rig_with_rooms();
    let settings = rig.level().settings;
    assert_eq!(
        (settings.uses.join(" "), &*settings.looks.theme),
        ("rooms.ron".to_owned(), "rooms-theme")
    );
    assert_eq!(
        (settings.wall_thickness, settings.corridor_width),
        ((2, 3), Some(2))
    );
    assert_eq!(rig.open().kit().named("rooms").len(), 3);
    assert!(rig.open().themes().theme.rules.is_some() && rig.open().themes().fault.is_none());

    rig.widget("Card Any rooms");
    rig.press("Card crypt");
    rig.press("Open crypt.tmx");
    assert_eq!(
        *rig.shell.handed_over.borrow(),
        [rig.path("rooms/crypt.tmx").canonicalize().unwrap()]
    );
    rig.keys("Ctrl+Z");
    assert!(rig.level().settings.uses.is_empty());
}

#[test]
fn a_source_that_the_system_does_not_open_is_told_of_with_the_cause() {
    let mut rig = rig_with_rooms();
    let refusal = std::io::Error::other("too many processes");
    rig.shell.refusal.replace(Some(refusal));
    rig.press("Card crypt");
    rig.press("Open crypt.tmx");
    assert!(rig.shows("crypt.tmx: too many processes"));
}

#[test]
fn a_save_in_the_artists_program_is_one_step_of_undo_and_is_saved_with_the_level() {
    let mut rig = rig_with_rooms();
    repaint_tombstone(&mut rig);
    assert_eq!(tombstone(&rig.level()), 65);
    rig.keys("Ctrl+Z");
    rig.until_idle();
    assert_eq!(tombstone(&rig.level()), 64);
    rig.keys("Ctrl+Y");
    rig.until_idle();
    assert_eq!(tombstone(&rig.level()), 65);
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(tombstone(&rig.on_disk("rooms.ron")), 65);

    save(&mut rig, "rooms/crypt.tmx", "<map");
    assert!(rig.shows("cannot be read anew"));
    assert_eq!(tombstone(&rig.level()), 65);
}

#[test]
fn a_weight_that_was_set_here_outlasts_the_artists_save() {
    let mut rig = rig_with_rooms();
    rig.press("Card crypt");
    rig.enter("Weight", "0.25");
    rig.until_idle();
    repaint_tombstone(&mut rig);
    assert_eq!(
        (tombstone(&rig.level()), crypt(&rig.level()).weight.number()),
        (65, 0.25)
    );
    rig.keys("Ctrl+Z");
    rig.until_idle();
    assert_eq!(
        (tombstone(&rig.level()), crypt(&rig.level()).weight.number()),
        (64, 0.25)
    );
}

#[test]
fn a_new_map_beside_the_rooms_is_offered() {
    let mut rig = rig_with_rooms();
    let text = fs::read_to_string(rig.path("rooms/mine.tmx")).unwrap();
    save(&mut rig, "rooms/pit.tmx", &text);
    rig.press("Add to the kit");
    rig.until_shown("Card pit");
    rig.until_idle();
    assert_eq!(rig.open().kit().named("rooms").len(), 4);
    assert_eq!(rig.on_disk("rooms.ron").definitions.prefabs.len(), 4);
    assert!(!rig.shows("Not now"));
}

#[test]
fn the_dialog_takes_tags_and_writes_nothing_until_it_is_accepted() {
    let mut rig = rig_beside_rooms();
    rig.command("Import rooms…");
    rig.drop_file("rooms/mine.tmx");
    rig.until_shown("1 room, and a theme");
    rig.press("Whole folder");
    rig.until_shown("3 rooms, and a theme");
    rig.enter("Tags of the rooms", "fight, dark");
    rig.press("Give this level the rooms' theme, walls and corridors");
    rig.until_idle();
    assert!(!rig.path("rooms.ron").exists());
    rig.press("Import");
    rig.until_idle();
    assert_eq!(crypt(&rig.level()).tags.join(" "), "fight dark");
    assert_eq!(rig.level().settings.wall_thickness, (1, 1));
}

#[test]
fn an_update_is_saved_with_any_level_that_uses_the_kit() {
    let mut rig = rig_with_rooms();
    rig.keys("Ctrl+S");
    rig.until_idle();
    rig.write("other.ron", rig.level().to_text());
    repaint_tombstone(&mut rig);
    rig.give_path("Ctrl+O", "other.ron");
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(tombstone(&rig.on_disk("rooms.ron")), 65);
}

#[test]
fn after_a_restart_the_theme_is_shown_on_the_level_and_not_on_its_kit() {
    let mut rig = rig_with_rooms();
    rig.drag(&[(3, 3), (6, 3)]);
    rig.keys("Ctrl+S");
    rig.until_idle();
    let rig = rig.relaunch(&["level.ron", "rooms.ron", "rooms-theme/theme.ron"]);
    assert!(rig.open().open_theme().is_some() && !rig.shows("shown on a sample"));
    assert_eq!(rig.level().size().width, 20);
}
