//! A prefab's tab whose drawing cannot be saved, and a save from such a tab that fails.

use super::*;
use crate::document::Material;
use hedgerow_core::grid::Area;
use hedgerow_core::level::{PaintMap, PrefabCell};

const KIT: &str = r#"// Ours.
(format: 2, prefabs: [(id: "den", paint: ["...", "..."])])"#;

fn in_draft() -> Rig {
    let mut rig = Rig::new();
    rig.write("kits/kit.ron", KIT);
    rig.open("kits/kit.ron");
    rig.workspace.open_prefab(&"den".into());
    rig
}

/// The drawing is one wall and one socket.
fn with_no_floor() -> Rig {
    let mut rig = in_draft();
    rig.active().edit("Paint", |draft| {
        draft.layers.paint = PaintMap::filled(draft.size(), Paint::Blank);
        draft.layers.paint.set(Cell::new(1, 1), Paint::Wall);
        Material::Sign(PrefabCell::Socket).put(draft, &Area::of(Cell::new(2, 1)).into());
    });
    rig.settle();
    rig
}

fn is_asked_about_drawing(rig: &mut Rig) -> bool {
    matches!(rig.active().question(), Some(Question::DropDrawings(_)))
}

#[test]
fn it_is_never_called_saved_until_it_is_a_prefab_again() {
    let mut rig = with_no_floor();
    rig.workspace.save();
    rig.settle();
    let events = rig.workspace.take_events();
    assert!(!events.iter().any(|event| matches!(event, Event::Said(_))));
    assert!(rig.active().is_unsaved() && rig.tab("kit.ron").is_unsaved());
    rig.dab(1, 2);
    rig.workspace.save();
    rig.settle();
    assert!(!rig.active().is_unsaved() && !rig.tab("kit.ron").is_unsaved());
    assert!(rig.restart().is_empty());
}

#[test]
fn closing_its_tab_or_its_level_or_quitting_asks_once() {
    let close_level = |rig: &mut Rig| rig.workspace.close(rig.workspace.tabs()[0].id);
    let ways: [fn(&mut Rig); 3] = [Rig::close, close_level, |rig| rig.workspace.quit()];
    for leave in ways {
        let mut rig = with_no_floor();
        for answer in [Answer::Cancel, Answer::Discard] {
            assert_eq!(rig.names(), ["kit.ron", "Prefab den"]);
            leave(&mut rig);
            rig.settle();
            assert!(is_asked_about_drawing(&mut rig));
            rig.answer(answer);
        }
        rig.settle();
        assert!(rig.workspace.has_quit() || !rig.names().contains(&"Prefab den".to_owned()));
        assert!(rig.restart().is_empty());
    }
}

#[test]
fn it_comes_back_after_each_crash_and_leaves_no_trace_in_the_file() {
    let mut rig = with_no_floor();
    let drawing = rig.active().level().clone();
    for _ in 0..2 {
        let mut orphans = rig.restart();
        assert_eq!(orphans.len(), 1);
        rig.workspace.recover(orphans.remove(0));
        rig.settle();
        assert_eq!(rig.names(), ["kit.ron", "Prefab den"]);
        assert!(*rig.active().level() == drawing && rig.active().is_unsaved());
    }
    rig.dab(1, 2);
    rig.workspace.save();
    rig.settle();
    let text = fs::read_to_string(rig.path("kits/kit.ron")).unwrap();
    assert!(
        text.starts_with("// Ours.\nLevel(") && text.contains("\"#+\""),
        "{text}"
    );
}

#[test]
fn it_outlasts_the_deleting_of_its_prefab() {
    let mut rig = with_no_floor();
    let drawing = rig.active().level().layers.paint.clone();
    rig.workspace
        .owner_mut()
        .edit("Delete", |level| level.definitions.prefabs.remove(0));
    rig.settle();
    assert!(rig.active().level().layers.paint == drawing && rig.active().question().is_none());
}

#[test]
fn a_save_from_the_tab_that_fails_says_so_at_the_first_try() {
    let mut rig = in_draft();
    rig.dab(4, 5);
    rig.settle();
    // Permissions would not stop every user, and a missing folder does.
    fs::remove_dir_all(rig.path("kits")).unwrap();
    rig.workspace.save();
    rig.settle();
    let question = rig.active().question();
    assert!(matches!(question, Some(Question::SaveFailed(_))));
}
