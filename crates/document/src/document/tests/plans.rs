//! The tools and the edits on a level that is a plan.

use proptest::prelude::*;

use super::rig::{Rig, spot};
use crate::document::edits::frame::Reframe;
use crate::document::edits::{made, references, rooms};
use crate::document::{Clip, LinkId, MarkerPlacing, Picked, Press, Tool, ToolContext, losses};
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Any, Fault, Level, MarkerKind, MarkerPlace};
use hedgerow_testing::{blank, cases, random_plan, sketch};

const PLAN: &str = r#"
    tables: [(name: "foes", entries: [(kind: Custom("imp"))])],
    patterns: [(id: "pair", entry: "one", rooms: [(id: "one", shape: Rect(width: 6, height: 6), row: 2)],
        markers: [(kind: Table("foes"), place: Each("one"))])],
    rooms: [(id: "gate", shape: Rect(width: 7, height: 7)), (id: "hall", name: "Hall", shape: Rect(width: 7, height: 7), count: 3),
        (id: "wing", shape: Pattern("pair")), (id: "crypt", shape: Rect(width: 6, height: 6), tags: ["goal"])],
    links: [(from: Any(named: ["gate", "hall"]), to: "hall"), (from: "gate", to: "wing"),
        (from: Any(named: ["hall"]), to: "crypt", door: Locked("skull"), key: Any(named: ["hall"]))],
    loops: [(from: Any(named: ["hall"]), to: Any(not: ["hall"]))],
    markers: [(kind: Start, place: In("gate")), (kind: Table("foes"), place: Any(named: ["hall"]), count: 3)],
    checks: ["rooms(hall) == 3", "cells(goal) > 0", "spent(foes) == 5", "cells(\"hall@2\") > 0", "cells(\"one@wing.1\") > 0"]"#;

fn plan() -> Level {
    blank(70, 60, PLAN)
}

fn middle(rig: &Rig, id: &str) -> (i32, i32) {
    let generated = rig.level().grown();
    let room = generated.level.room_index(id).unwrap();
    let is_bare = |cell: &Cell| generated.layout.markers().iter().all(|it| it.cell != *cell);
    let cell = generated.built_cells(room).skip(16).find(is_bare).unwrap();
    (cell.x, cell.y)
}

/// Drags with a button, and returns the first refusal.
fn refusal(rig: &mut Rig, path: &[(i32, i32)], erase: bool) -> Option<Fault> {
    let generated = rig.level().grown();
    let context = &mut ToolContext {
        document: &mut rig.document,
        generated: Some(&generated),
    };
    let mut outcome = rig.tools.press(
        context,
        Press {
            spot: spot(path[0]),
            erase,
            ..Press::default()
        },
    );
    for &cell in &path[1..] {
        outcome = outcome.and(rig.tools.drag(context, spot(cell)));
    }
    outcome.and(rig.tools.release(context)).err()
}

fn holds_its_checks(level: &Level) -> bool {
    Checks::of(level)
        .verdict(&Report::of(level.grown()))
        .failed_checks
        .is_empty()
}

#[test]
fn a_made_room_is_picked_by_its_item_and_an_edit_of_it_offers_to_keep_the_plan() {
    let mut rig = Rig::new(plan(), Tool::Room);
    let ((x, y), other) = (middle(&rig, "hall@2"), middle(&rig, "hall@3"));
    assert!(refusal(&mut rig, &[(x, y)], false).is_none());
    assert_eq!(rig.tools.picked, Picked::Room("hall".into()));
    rig.tools.marker_kind = MarkerKind::Rat;
    for (tool, path, erase) in [
        (Tool::Room, &[(x, y), (x + 3, y)][..], false),
        (Tool::Room, &[(x, y)], true),
        (Tool::Marker, &[(x, y)], false),
        (Tool::Link, &[(x, y), other], false),
    ] {
        rig.tools.tool = tool;
        let fault = refusal(&mut rig, path, erase).unwrap();
        assert!(
            made::is_offer(&fault) && fault.cause.contains("\"Hall 2\""),
            "{fault:?}"
        );
        assert_eq!(*rig.level(), plan());
    }
}

#[test]
fn dragging_a_made_room_while_the_others_stay_keeps_the_plan_in_the_same_step() {
    let mut rig = Rig::new(plan(), Tool::Room);
    rig.tools.holds_other_rooms = true;
    let ((x, y), gate) = (middle(&rig, "hall@2"), rig.cells("gate"));
    assert!(refusal(&mut rig, &[(x, y), (x + 1, y)], false).is_none());
    assert!(!rig.level().graph.is_a_plan() && rig.cells("gate") == gate);
    assert_eq!(rig.tools.picked, Picked::Room("hall@2".into()));
    assert!(
        losses(&plan(), rig.level())
            .unwrap()
            .contains("plan is now kept")
    );
    rig.document.undo();
    assert_eq!(*rig.level(), plan());
}

#[test]
fn a_brought_key_leads_to_its_link_and_a_rule_is_placed_by_the_listed_name() {
    let mut rig = Rig::new(plan(), Tool::Marker);
    let layout = rig.level().grown().layout;
    let key = layout
        .markers()
        .iter()
        .find(|it| it.kind().word() == "key")
        .unwrap()
        .cell;
    assert!(refusal(&mut rig, &[(key.x, key.y)], false).is_none());
    assert_eq!(
        rig.tools.picked,
        Picked::Link(LinkId::of(&rig.level().graph, 2))
    );
    assert!(made::is_offer(
        &refusal(&mut rig, &[(key.x, key.y)], true).unwrap()
    ));
    assert_eq!(*rig.level(), plan());

    (rig.tools.marker_kind, rig.tools.marker_placing) = (MarkerKind::Rat, MarkerPlacing::InRoom);
    rig.drag(&[middle(&rig, "hall@1")]);
    assert_eq!(
        rig.level().graph.markers[2].place,
        MarkerPlace::from(Any::named("hall".into()))
    );
}

#[test]
fn a_new_id_reaches_every_any_and_every_check() {
    let mut level = plan();
    let ids = [("hall", "den"), ("wing", "annex")].map(|(was, now)| (was.into(), now.into()));
    references::change_ids(&mut level, &ids.into_iter().collect());
    let wanted = PLAN.replace("hall", "den").replace("wing", "annex");
    let wanted = blank(70, 60, &wanted);
    assert_eq!(level.graph, wanted.graph);
    assert_eq!(Checks::of(&level).0, Checks::of(&wanted).0);
    assert!(holds_its_checks(&level));
}

#[test]
fn removing_a_room_takes_what_has_no_other_name_and_pasting_brings_it_back() {
    let mut rig = Rig::new(plan(), Tool::Select);
    let text = Clip::of_room(rig.level(), rig.room("hall")).to_text();
    rig.edit(|level| references::remove_rooms(level, |room| &*room.id == "hall"));
    let graph = &rig.level().graph;
    assert_eq!(
        (graph.links.len(), graph.loops.len(), graph.markers.len()),
        (1, 0, 1)
    );
    assert_eq!(
        rig.checks(),
        [
            "cells(goal) > 0",
            "spent(foes) == 5",
            "cells(\"one@wing.1\") > 0"
        ]
    );
    let told = losses(&plan(), rig.level()).unwrap();
    assert!(
        told.contains("2 checks") && told.contains("1 loop"),
        "{told}"
    );

    rig.paste(&text, (30, 30));
    let graph = &rig.level().graph;
    assert_eq!(
        (graph.links.len(), graph.loops.len(), graph.markers.len()),
        (3, 1, 2)
    );
    assert!(rig.checks().contains(&"rooms(hall) == 3") && holds_its_checks(rig.level()));
}

#[test]
fn a_pasted_room_brings_its_pattern_and_that_pattern_its_table() {
    let source = plan();
    let mut rig = Rig::new(blank(50, 50, ""), Tool::Select);
    rig.paste(
        &Clip::of_room(&source, source.room("wing").unwrap()).to_text(),
        (20, 20),
    );
    assert_eq!(rig.level().definitions, source.definitions);
    assert_eq!(rig.level().grown().layout.markers().len(), 2);
}

#[test]
fn a_link_that_becomes_the_only_way_loses_its_chance() {
    let room = |id| format!(r#"(id: "{id}", shape: Rect(width: 5, height: 5))"#);
    let rooms = ["a", "b", "c"].map(room).join(", ");
    let links = r#"(from: "a", to: "b"), (from: "b", to: "c"), (from: "a", to: "c", chance: 0.5)"#;
    let before = blank(40, 40, &format!("rooms: [{rooms}], links: [{links}]"));
    let mut rig = Rig::new(before.clone(), Tool::Room);
    rig.edit(|level| references::remove_rooms(level, |room| &*room.id == "b"));
    assert!(
        losses(&before, rig.level())
            .unwrap()
            .contains("Every seed now has the link")
    );
}

#[test]
fn a_baked_plan_has_the_same_map_and_its_checks_on_names() {
    let mut rig = Rig::new(plan(), Tool::Room);
    let report = Report::of(rig.level().grown());
    rig.edit(|level| rooms::bake(level, &report));
    assert_eq!(sketch(&rig.level().generate(9)), sketch(report.layout()));
    assert!(rig.checks().len() == 4 && holds_its_checks(rig.level()));
}

#[test]
fn resizing_holds_the_floating_room_that_comes_after_a_row() {
    let rooms = r#"rooms: [(id: "row", shape: Rect(width: 5, height: 5), row: 3), (id: "cave", shape: Cave(cells: 40))]"#;
    for seed in 0..4 {
        let mut rig = Rig::new(blank(40, 30, rooms).with_seed(seed), Tool::Room);
        let origin = |level: &Level| {
            let generated = level.grown();
            generated
                .built(generated.level.room_index("cave").unwrap())
                .origin
        };
        let before = origin(rig.level());
        rig.edit(|level| Reframe::to(level.size().area().grown(9)).apply(level));
        assert_eq!(origin(rig.level()), before.map(|cell| cell.moved(9, 9)));
    }
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn random_edits_of_a_plan_are_undone_and_redone_to_the_byte(seed: u32) {
        super::edit_undo_and_redo(random_plan(seed).at_depth(1), seed, 40);
    }
}

#[test]
fn the_level_follows_a_new_id_in_one_of_its_patterns() {
    let with_id = |id: &str| {
        let fields = r#"patterns: [(id: "pair", entry: "ID", rooms: [(id: "ID", shape: Rect(width: 6, height: 6))])],
            rooms: [(id: "wing", shape: Pattern("pair")), (id: "shop", shape: Rect(width: 6, height: 6))],
            links: [(from: Any(named: ["ID"]), to: "shop")], markers: [(kind: Rat, place: Each("ID"))],
            checks: ["rooms(ID) == 1", "hops(ID, shop) == 1"]"#;
        blank(40, 30, &fields.replace("ID", id))
    };
    let (mut level, wanted) = (with_id("one"), with_id("porch"));
    let old = std::mem::replace(&mut level.definitions, wanted.definitions.clone());
    references::follow_ids_in_pattern(
        &mut level,
        &old.patterns[0],
        &wanted.definitions.patterns[0],
    );
    assert_eq!(level, wanted);
}

#[test]
fn a_link_back_to_an_optional_row_picks_the_link_that_leaves_it() {
    let fields = r#"rooms: [(id: "a", shape: Rect(width: 6, height: 6)), (id: "c", shape: Rect(width: 6, height: 6)),
            (id: "b", shape: Rect(width: 6, height: 6), row: 2, chance: 0.5)],
        links: [(from: "a", to: "b"), (from: "b", to: "c")]"#;
    let before = blank(40, 30, fields);
    let mut level = before.clone();
    let picked = crate::document::edits::links::add(&mut level, ["c".into(), "b".into()]);
    assert_eq!(picked.position(&level.graph), Some(1));
    assert_eq!(level, before);
}
