//! The editor on a host that can do only what a browser can.

use std::rc::Rc;

use tempfile::TempDir;

use super::rig::Rig;

fn browser() -> Rig {
    let folder = Rc::new(TempDir::new().unwrap());
    let fields = "markers: [(kind: Start, place: At(0, 0)), (kind: Exit, place: At(2, 0))]";
    let level = hedgerow_testing::level(&["...."], fields);
    std::fs::write(folder.path().join("level.ron"), level.to_text()).unwrap();
    Rig::in_a_browser(folder, &["level.ron"])
}

#[test]
fn what_the_host_cannot_do_is_offered_nowhere() {
    for (mut rig, is_offered) in [(Rig::blank(""), true), (browser(), false)] {
        rig.press("File");
        assert_eq!(rig.shows("Quit"), is_offered);
        rig.keys("Escape F1");
        rig.press("Search keys");
        rig.send([egui::Event::Text("source".to_owned())]);
        assert_eq!(rig.shows("Open the prefab's source"), is_offered);
    }
    let mut rig = browser();
    rig.keys("Ctrl+Q Alt+Q");
    assert!(!rig.editor().workspace.has_quit());
}

#[test]
fn a_key_that_the_host_keeps_has_another_and_cannot_be_given_to_a_command() {
    let mut rig = browser();
    rig.press("File");
    assert!(rig.shows("Alt+N") && !rig.shows("Ctrl+N"));
    rig.keys("Escape Ctrl+N");
    assert!(!rig.editor().has_dialog());
    rig.keys("Alt+N");
    assert!(rig.editor().has_dialog());

    rig.keys("Escape F1");
    rig.press("Key of Open…");
    rig.keys("F11");
    assert!(rig.shows("keeps that key"));
    assert!(rig.editor().preferences.keys.is_empty());
}

#[test]
fn a_level_is_played_to_its_exit_without_sdl2() {
    let mut rig = browser();
    rig.keys("F5");
    rig.until(|rig| rig.views().play.player.is_some());
    rig.keys("Right Right");
    rig.until(|rig| rig.views().play.player.as_ref().unwrap().session.game.won);
}
