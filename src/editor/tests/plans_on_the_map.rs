//! A plan on the map, in the lists, in Grow and in Problems, and the forms of tables and depths.

use super::plans::TREE;
use super::rig::Rig;
use hedgerow_core::analysis::Stage;
use hedgerow_core::level::{Amount, MarkerKind, MarkerPlace, PerDepth};
use hedgerow_document::document::{LinkId, Picked};
use hedgerow_testing::blank;

fn open(fields: &str) -> Rig {
    Rig::with(&blank(56, 48, fields))
}

fn middle(rig: &Rig, id: &str) -> (i32, i32) {
    let layout = rig.layout();
    let room = layout.rooms().find(|room| room.id() == id).unwrap();
    let cell = layout.room_bounds()[room.index()].centre();
    (cell.x, cell.y)
}

#[test]
fn a_drag_of_a_made_room_offers_to_keep_the_plan_and_then_works() {
    let mut rig = open(TREE);
    rig.command("Room tool");
    let (x, y) = middle(&rig, "b@2");
    rig.drag(&[(x, y), (x + 2, y)]);
    assert_eq!(rig.open().tools().picked, Picked::Room("b".into()));
    assert!(rig.shows("Each seed makes \"Hall 2\" anew") && rig.shows("3 rooms"));
    rig.press("Keep this plan");
    assert!(!rig.level().graph.is_a_plan() && !rig.shows("Each seed makes"));
    rig.drag(&[(x, y), (x + 2, y)]);
    assert!(rig.level().room("b@2").unwrap().at.is_some());
}

#[test]
fn a_click_on_an_unmet_choice_picks_its_link() {
    let mut rig = open(&TREE.replace("pick: Farthest", "most_links: 1"));
    rig.press("Problems");
    rig.press("No other draw of the plan");
    let link = LinkId::of(&rig.level().graph, 1);
    assert_eq!(rig.open().tools().picked, Picked::Link(link));
}

#[test]
fn a_table_is_made_filled_renamed_and_spent_with_the_mouse() {
    let mut rig = open(TREE);
    rig.command("New table");
    rig.type_line("foes");
    rig.press("Add entry");
    rig.choose("Entry's kind", "Small key");
    rig.enter("Weight", "3");
    rig.enter("Cost", "2");
    assert!(rig.shows("75%") && rig.shows("25%"));

    rig.drag_between(rig.widget("Card foes"), rig.point(middle(&rig, "b@1")));
    rig.enter("Budget", "4");
    let rule = rig.level().graph.markers[1].clone();
    assert_eq!(rule.kind, MarkerKind::Table("foes".into()));
    assert_eq!(
        (rule.place, rule.count),
        (MarkerPlace::Each("b".into()), Amount::from(4))
    );
    let derived = rig.open().live().fresh().unwrap();
    assert_eq!(derived.report.generated.furniture.spent["foes"], 12);

    rig.press("Its table");
    rig.enter("Name in the kit", "beasts");
    assert_eq!(
        rig.level().graph.markers[1].kind,
        MarkerKind::Table("beasts".into())
    );
}

#[test]
fn a_marker_gets_its_depths_and_its_ground_from_its_form() {
    let mut rig = open(&TREE.replace("markers: [", r#"markers: [(kind: Rat, place: Each("b")), "#));
    rig.command("Marker tool");
    rig.press("each Hall");
    rig.press("More");
    rig.enter("Added per depth", "1.5");
    rig.choose("Marker's ground", "Planks");
    rig.press("Only at some depths");
    let rule = rig.level().graph.markers[0].clone();
    assert_eq!(
        (rule.per_depth, rule.on),
        (PerDepth(1500), Some("planks".into()))
    );
    assert!(!rule.depths.has(1) && rig.shows("absent"));
}

#[test]
fn grow_begins_with_the_expansion() {
    let mut rig = open(TREE);
    rig.keys("F3");
    rig.until(|rig| rig.open().live().newest_timeline().is_some());
    rig.keys("Home");
    rig.keys("Right");
    assert!(rig.shows("Room \"Gate\" is listed in the plan."));
    rig.keys("Right");
    assert!(rig.shows("Room \"Hall\" has 3 copies.") && rig.shows("could be chosen"));
    let timeline = rig.open().live().newest_timeline().unwrap();
    assert_eq!(
        timeline.stage(rig.views().grow.position),
        Some(Stage::Expand)
    );
}
