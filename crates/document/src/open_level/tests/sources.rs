//! What the editor writes spares what the level was made from, and tells what it should.

use super::*;
use hedgerow_core::level::RunFloor;
use hedgerow_core::store::Guard;
use hedgerow_formats::Pack;
use hedgerow_testing::FILES;

const LEVEL: &str = r#"(format: 2, size: (4, 4), uses: ["b.ron"], marker_types: [(name: "boss", picture: "boss.png")])"#;

#[test]
fn neither_an_export_nor_save_as_replaces_a_picture_or_a_kit() {
    let mut rig = Rig::new();
    fs::write(rig.path("c.ron"), LEVEL).unwrap();
    fs::write(rig.path("boss.png"), "the art").unwrap();
    let kit = fs::read(rig.path("b.ron")).unwrap();
    rig.open("c.ron");

    let target = rig.target("boss.png");
    rig.active().export(target);
    rig.settle();
    let events = rig.workspace.take_events();
    let is_refusal = |event: &Event| matches!(event, Event::Failed { error, .. } if error.to_string().contains("picture of a marker type"));
    assert!(events.iter().any(is_refusal), "{events:?}");

    let path = rig.path("b.ron");
    rig.active().save_as(path);
    rig.settle();
    let question = rig.active().question();
    assert!(
        matches!(question, Some(Question::SaveFailed(error)) if error.to_string().contains("a kit that the level uses"))
    );
    assert_eq!(fs::read(rig.path("boss.png")).unwrap(), b"the art");
    assert_eq!(fs::read(rig.path("b.ron")).unwrap(), kit);
}

#[test]
fn a_batch_tells_the_warnings_of_its_seeds() {
    let mut rig = Rig::new();
    let crowded =
        r#"(format: 2, size: (3, 3), rooms: [(id: "den", at: (1, 1), shape: Cave(cells: 50))])"#;
    fs::write(rig.path("c.ron"), crowded).unwrap();
    rig.open("c.ron");
    let mut target = rig.target("out/{seed}.json");
    target.seeds = Batch::Range { first: 4, count: 2 };
    rig.active().export(target);
    rig.settle();
    let events = rig.workspace.take_events();
    let is_told = |event: &Event| matches!(event, Event::Warned(text) if text.contains("Seeds 4 and 5 have warnings") && text.contains("den"));
    assert!(events.iter().any(is_told), "{events:?}");
}

#[test]
fn a_zip_opens_as_a_level_that_needs_a_file_of_its_own() {
    let mut rig = Rig::new();
    let level = rig.on_disk("a.ron");
    let first = RunFloor::first(
        FILES,
        level.clone(),
        Some(&rig.path("a.ron")),
        &rig.path(""),
    );
    let pack = Pack::of(FILES, first, None, &mut Guard::default());
    let zip = pack.unwrap().into_zip().unwrap();
    fs::write(rig.path("run.zip"), &zip).unwrap();
    rig.open("run.zip");
    assert_eq!(*rig.active().level(), level);
    rig.dab(1, 1);
    rig.save();
    assert_eq!(rig.active().question(), Some(&Question::WhereToSave));
    assert_eq!(fs::read(rig.path("run.zip")).unwrap(), zip);
}
