//! Saving, closing and recovering a theme's tab, and what happens to its files meanwhile.

use std::fs;

use super::rig::Rig;
use super::theme_rig::RULES;
use hedgerow_art::rules::Rulebook;

const FACE: (i32, i32) = (4, 2);

fn edited() -> Rig {
    let mut rig = Rig::in_theme();
    rig.press("Rule 1 of Stone");
    rig.click_tile(9);
    rig
}

fn on_disk(rig: &Rig) -> Rulebook {
    Rulebook::parse(&fs::read_to_string(rig.path("art/rules.ron")).unwrap()).unwrap()
}

#[test]
fn closing_asks_and_the_level_keeps_only_what_was_saved() {
    for (answer, tile) in [("Save", 9), ("Don't save", 1)] {
        let mut rig = edited();
        rig.keys("Ctrl+W");
        rig.press("Cancel");
        rig.keys("Ctrl+W");
        assert!(rig.shows("Save the changes to Theme art?"));
        rig.press(answer);
        rig.until_idle();
        assert_eq!(
            (rig.tabs(), rig.tile_at(FACE)),
            (vec!["level.ron".to_owned()], Some(tile))
        );
        assert_eq!(
            on_disk(&rig)
                .rules()
                .next()
                .unwrap()
                .1
                .tiles()
                .next()
                .unwrap()
                .id,
            tile
        );
    }
}

#[test]
fn rules_without_edits_reload_and_edited_ones_ask() {
    let mut rig = Rig::in_theme();
    rig.write("art/rules.ron", RULES.replace(r#"["1"]"#, r#"["5"]"#));
    rig.until_shown("are reloaded");
    assert_eq!(
        (rig.tile_at(FACE), rig.open().is_unsaved()),
        (Some(5), false)
    );
    rig.keys("Ctrl+Z");
    rig.write(
        "art/rules.ron",
        format!("// Mine.\n{}", RULES.replace(r#"["1"]"#, r#"["6"]"#)),
    );
    rig.until_shown("Another program has changed Theme art");
    rig.press("Keep mine");
    rig.keys("Ctrl+S");
    rig.press("Save anyway");
    rig.until_idle();
    assert_eq!(on_disk(&rig), Rulebook::parse(RULES).unwrap());
    assert!(!rig.open().is_unsaved());
}

#[test]
fn a_save_does_not_write_over_a_file_that_broke_meanwhile_unless_told() {
    let mut rig = edited();
    rig.write("art/rules.ron", "Rules(");
    rig.until_shown("the rules stay as they were");
    rig.keys("Ctrl+S");
    rig.until_shown("Overwrite");
    rig.press("Overwrite");
    rig.until_idle();
    assert_eq!(on_disk(&rig), *rig.book());
}

#[test]
fn a_theme_that_was_the_first_tab_reopens_on_its_level() {
    let mut rig = edited();
    rig.keys("Ctrl+S");
    rig.until_idle();
    let files = [rig.path("art/theme.ron"), rig.path("level.ron")];
    let stored = serde_json::json!({ "tabs": { "files": files, "active": files[0] } });
    rig.write("config/preferences.json", stored.to_string());
    let rig = rig.relaunch(&[]);
    assert_eq!(rig.tabs(), ["level.ron", "Theme art"]);
    assert_eq!(rig.open().name(), "Theme art");
}

#[test]
fn unsaved_rules_are_recovered_and_saved_ones_reopen() {
    let mut first = edited();
    let book = first.book();
    first.editor_mut().shut_down();
    let mut rig = first.relaunch(&[]);
    drop(first);
    assert_eq!(rig.tabs(), ["level.ron", "Theme art"]);
    rig.press("Recover");
    rig.until_idle();
    assert_eq!(rig.tabs(), ["level.ron", "Theme art"]);
    assert_eq!((rig.book(), rig.tile_at(FACE)), (book, Some(9)));
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(on_disk(&rig), *rig.book());
}

#[test]
fn an_export_says_that_it_lacks_the_unsaved_rules() {
    let mut rig = edited();
    rig.keys("Ctrl+Tab Ctrl+Shift+E Enter");
    rig.until_shown("without the changes in its tab");
}

#[test]
fn a_missing_sheet_and_a_rule_without_its_tile_are_problems_with_file_and_cause() {
    let mut rig = Rig::ruled();
    rig.press("Problems");
    rig.write("art/rules.ron", RULES.replace(r#"["1"]"#, r#"["99"]"#));
    rig.until_shown("has no tile 99");
    assert!(rig.shows("rules.ron"));
    fs::rename(rig.path("art/sheet.png"), rig.path("moved.png")).unwrap();
    rig.write("art/rules.ron", RULES);
    rig.until_shown("cannot draw the tileset");
    assert!(rig.shows("sheet.png"));

    rig.keys("F7");
    rig.press("Setup");
    rig.press("Replace…");
    rig.drop_file("moved.png");
    rig.until_idle();
    rig.press("Use it");
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(
        (&rig.open().themes().fault, rig.tile_at(FACE)),
        (&None, Some(1))
    );
}
