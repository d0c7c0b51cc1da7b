//! Several levels in one window, and text that is still being typed when a level is written or left.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton::Primary};

use super::rig::{Rig, button};
use crate::editor::commands::View;
use hedgerow_core::level::Paint;
use hedgerow_document::document::Tool;
use hedgerow_testing::blank;

fn two_tabs() -> Rig {
    let rig = Rig::blank("");
    fs::write(rig.path("other.ron"), blank(9, 9, "seed: 5").to_text()).unwrap();
    rig.relaunch(&["level.ron", "other.ron"])
}

fn begin_typing(rig: &mut Rig, field: &str, text: &str) {
    rig.press(field);
    rig.keys("Ctrl+A");
    rig.send([Event::Text(text.to_owned())]);
}

#[test]
fn each_tab_keeps_its_history_view_and_selection_and_the_tool_goes_along() {
    let mut rig = two_tabs();
    rig.keys("N Ctrl+A F3 Ctrl+Tab");
    assert_eq!(rig.editor().title, "level.ron – Hedgerow");
    assert_eq!(
        (rig.views().view, rig.open().tools().tool),
        (View::Design, Tool::Select)
    );
    assert!(
        rig.open().tools().selection.is_empty() && rig.open().document().undo_label().is_none()
    );
    rig.press("Tab other.ron");
    assert!(rig.views().view == View::Grow && !rig.open().tools().selection.is_empty());
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level().settings.seed, 5);
}

#[test]
fn switching_tabs_leaves_the_keys_to_the_map() {
    let mut rig = two_tabs();
    rig.keys("Ctrl+Tab Ctrl+Shift+Tab");
    assert_eq!(rig.editor().ctx.memory(|memory| memory.focused()), None);
}

#[test]
fn closing_a_tab_asks_about_that_level_alone() {
    let mut rig = two_tabs();
    rig.keys("N Ctrl+Tab");
    rig.press("Close other.ron");
    assert!(rig.shows("Save the changes to other.ron?"));
    rig.press("Don't save");
    assert_eq!(rig.tabs(), ["level.ron"]);
    rig.keys("Ctrl+W");
    assert_eq!(rig.tabs(), ["Untitled"]);
    assert_eq!(rig.on_disk("other.ron").settings.seed, 5);
}

#[test]
fn the_next_start_restores_the_tabs() {
    let mut rig = two_tabs();
    rig.keys("Ctrl+Tab");
    rig.editor_mut().shut_down();
    let rig = rig.relaunch(&[]);
    assert_eq!(rig.tabs(), ["level.ron", "other.ron"]);
    assert_eq!(rig.open().name(), "level.ron");
}

#[test]
fn a_level_opens_again_at_the_depth_at_which_it_was_left() {
    let mut rig = Rig::blank("floors: 5");
    rig.keys("PageDown PageDown Ctrl+W");
    rig.give_path("Ctrl+O", "level.ron");
    rig.until(|rig| rig.tabs() == ["level.ron"]);
    assert_eq!(rig.level().depth(), 3);
    rig.editor_mut().shut_down();
    let mut rig = rig.relaunch(&[]);
    assert_eq!(rig.level().depth(), 3);

    rig.keys("PageUp PageUp");
    rig.editor_mut().shut_down();
    assert_eq!(rig.relaunch(&[]).level().depth(), 1);
}

#[test]
fn tabs_of_one_name_show_their_folders() {
    let rig = Rig::blank("");
    for folder in ["mine", "theirs"] {
        fs::create_dir(rig.path(folder)).unwrap();
        rig.write(&format!("{folder}/run.ron"), "(format: 3, size: (4, 4))");
    }
    let rig = rig.relaunch(&["mine/run.ron", "theirs/run.ron"]);
    assert!(rig.shows("mine/run.ron") && rig.shows("theirs/run.ron"));
}

#[test]
fn preferences_without_tabs_reopen_the_last_level() {
    let mut rig = two_tabs();
    rig.until_idle();
    let old = serde_json::json!({ "recent": [rig.path("other.ron"), rig.path("level.ron")] });
    fs::write(rig.path("config/preferences.json"), old.to_string()).unwrap();
    assert_eq!(rig.relaunch(&[]).tabs(), ["other.ron"]);
}

#[test]
fn a_number_that_is_being_typed_is_exported_saved_and_left_in_its_own_tab() {
    let mut rig = two_tabs();
    rig.keys("Ctrl+E Enter");
    rig.until_idle();
    begin_typing(&mut rig, "Decor seed", "77");
    rig.keys("Ctrl+E");
    rig.until_idle();
    assert!(
        fs::read_to_string(rig.path("other.json"))
            .unwrap()
            .contains("\"decor_seed\":77")
    );

    begin_typing(&mut rig, "Decor seed", "78");
    rig.keys("Ctrl+S");
    rig.until_idle();
    assert_eq!(rig.on_disk("other.ron").settings.looks.decor.seed, 78);

    begin_typing(&mut rig, "Decor seed", "79");
    // A tap on a touchpad presses and lets go within one frame.
    let tab = rig.widget("Tab level.ron");
    rig.frame([Event::PointerMoved(tab)]);
    rig.send([true, false].map(|is_down| button(tab, Primary, is_down, Modifiers::NONE)));
    assert_eq!(
        (rig.open().name(), rig.level().settings.looks.decor.seed),
        ("level.ron".to_owned(), 0)
    );
    rig.keys("Ctrl+Tab");
    assert_eq!(rig.level().settings.looks.decor.seed, 79);
}

#[test]
fn quitting_in_the_middle_of_a_number_asks_about_it() {
    let mut rig = Rig::blank("");
    begin_typing(&mut rig, "Decor seed", "77");
    rig.keys("Ctrl+Q");
    assert!(rig.shows("Save the changes") && !rig.editor().workspace.has_quit());
}

#[test]
fn a_key_in_the_middle_of_a_stroke_keeps_the_stroke() {
    for key in ["N", "E", "Ctrl+S", "F3"] {
        let mut rig = Rig::blank("");
        let end = rig.point((3, 0));
        rig.hold(&[rig.point((0, 0)), end], Primary, Modifiers::NONE);
        rig.keys(key);
        rig.let_go(end, Primary);
        assert_eq!(rig.paint(4, 1), ["...."], "{key}");
    }
}

#[test]
fn the_fourth_key_of_an_azerty_keyboard_takes_blank() {
    let mut rig = Rig::blank("");
    rig.send([Event::Key {
        key: Key::Quote,
        physical_key: Some(Key::Num4),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    assert_eq!(
        rig.open().tools().material.clone(),
        hedgerow_document::document::Material::Paint(Paint::Blank)
    );
}

#[test]
fn browsing_from_a_form_fills_its_field_and_leaves_the_form_open() {
    let mut rig = Rig::blank("");
    rig.keys("Ctrl+E");
    rig.press("Browse…");
    rig.enter("Path", rig.path("chosen.txt").to_str().unwrap());
    assert!(rig.shows("Export to") && !rig.path("chosen.txt").exists());
    rig.keys("Enter");
    rig.until_shown("Exported");
    assert!(rig.path("chosen.txt").exists());
}
