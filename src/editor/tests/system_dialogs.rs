//! The system's file dialog, beside the editor's own.

use egui::Event;

use super::rig::Rig;
use hedgerow_document::shell::{Access, FileChoice};

/// With both dialogs for "Save as" open.
fn saving_as() -> Rig {
    let mut rig = Rig::edited();
    rig.editor_mut().preferences.system_dialogs = true;
    rig.keys("Ctrl+Shift+S");
    rig
}

#[test]
fn the_file_that_is_chosen_there_is_written() {
    let mut rig = saving_as();
    let request = rig.shell.answer(FileChoice::Chosen(rig.path("other.ron")));
    assert_eq!(
        (request.access, &*request.name),
        (Access::Write, "level.ron")
    );
    assert_eq!(request.folder, rig.folder.path());
    rig.until_shown("Saved");
    assert!(rig.on_disk("other.ron") == rig.level());
}

#[test]
fn cancelling_there_closes_the_editor_s_dialog_but_one_that_never_showed_does_not() {
    for (choice, stays_open) in [(FileChoice::Cancelled, false), (FileChoice::NotShown, true)] {
        let mut rig = saving_as();
        rig.shell.answer(choice);
        rig.send([]);
        assert_eq!(rig.editor().has_dialog(), stays_open);
    }
}

#[test]
fn a_typed_path_outlasts_it_and_may_begin_at_the_user_s_home() {
    let mut rig = saving_as();
    rig.keys("Ctrl+A");
    rig.send([Event::Text("~/typed.ron".to_owned())]);
    rig.shell.answer(FileChoice::Cancelled);
    rig.send([]);
    rig.keys("Enter");
    rig.until_shown("Saved");
    assert!(rig.on_disk("typed.ron") == rig.level());
}
