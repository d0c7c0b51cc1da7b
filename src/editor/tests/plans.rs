//! A plan in the Graph view, and the forms of its rows, copies, choices and loops.

use egui::vec2;
use egui_kittest::kittest::Queryable;

use super::rig::Rig;
use hedgerow_core::level::{Amount, Any, DoorKind, Level, MarkerPlace, Pick};
use hedgerow_document::document::choices::{self, AnyRole};
use hedgerow_document::document::{LinkId, Picked};
use hedgerow_testing::blank;

pub const CHAIN: &str = r#"rooms: [(id: "a", name: "Gate", shape: Rect(width: 6, height: 5)),
    (id: "b", name: "Hall", shape: Rect(width: 6, height: 6)), (id: "c", name: "Crypt", shape: Rect(width: 5, height: 5))],
    links: [(from: "a", to: "b"), (from: "b", to: "c")]"#;

/// Three halls hang on the gate or on each other, and the crypt on the farthest of them.
pub const TREE: &str = r#"rooms: [(id: "a", name: "Gate", shape: Rect(width: 6, height: 5)),
    (id: "b", name: "Hall", shape: Rect(width: 6, height: 6), count: 3), (id: "c", name: "Crypt", shape: Rect(width: 5, height: 5))],
    links: [(from: Any(named: ["a", "b"]), to: "b"),
        (from: Any(named: ["b"], pick: Farthest), to: "c", door: Locked("skull"), key: Any(named: ["a"]))],
    markers: [(kind: Start, place: In("a"))]"#;

pub fn graph_of(fields: &str) -> Rig {
    let mut rig = Rig::with(&blank(56, 48, fields));
    rig.keys("F6");
    rig
}

pub fn links(level: &Level) -> Vec<String> {
    level
        .graph
        .links
        .iter()
        .map(|link| link.to_string())
        .collect()
}

/// The names of the rooms that are tinted.
fn tinted(rig: &Rig) -> Vec<String> {
    let (tools, derived) = (rig.open().tools(), rig.open().live().fresh().unwrap());
    let generated = &derived.report.generated;
    let role = tools
        .any_role
        .or_first_of(&rig.level().graph, &tools.picked)
        .unwrap();
    let rooms = choices::could_choose(generated, &tools.picked, role).into_iter();
    rooms
        .map(|room| generated.level.graph.rooms[room].label().to_string())
        .collect()
}

#[test]
fn copies_take_over_what_needed_one_room_in_one_step() {
    let markers = r#"markers: [(kind: Rat, place: In("b")), (kind: Exit, place: In("b"))]"#;
    let mut rig = graph_of(&format!(
        "{}, {markers}",
        CHAIN.replace(r#""Hall","#, r#""Hall", at: (20, 20),"#)
    ));
    let before = rig.level();
    rig.press("Node Hall");
    rig.press("As copies");
    let level = rig.level();
    let hall = level.room("b").unwrap();
    assert_eq!(
        (hall.count, hall.at),
        (Some(Amount { min: 2, max: 3 }), None)
    );
    assert_eq!(links(&level)[1], r#"(from: Any(named: ["b"]), to: "c")"#);
    let farthest = Any {
        pick: Pick::Farthest,
        ..Any::named("b".into())
    };
    let places = Vec::from_iter(
        level
            .graph
            .markers
            .iter()
            .map(|marker| marker.place.clone()),
    );
    assert_eq!(places, [MarkerPlace::Each("b".into()), farthest.into()]);
    assert!(
        rig.shows("stands for several rooms now, so it floats") && rig.shows("Choice any Hall")
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), before);
}

#[test]
fn a_room_that_cannot_be_repeated_says_why_and_stays() {
    let mut rig = graph_of(&CHAIN.replace(r#"(from: "b", to: "c")"#, r#"(from: "c", to: "b")"#));
    let before = rig.level();
    rig.press("Node Hall");
    rig.press("As copies");
    assert!(rig.shows("only one link can lead to it"));
    assert_eq!(rig.level(), before);
}

#[test]
fn picking_a_choice_tints_the_rooms_that_it_could_choose() {
    let mut rig = graph_of(TREE);
    rig.press("Choice the farthest Hall");
    assert_eq!(tinted(&rig), ["Hall 1", "Hall 2", "Hall 3"]);
    assert!(rig.shows("On this seed 3 rooms would do"));
    rig.press("Choice skull key");
    assert_eq!(
        (rig.open().tools().any_role, tinted(&rig)),
        (AnyRole::Key, vec!["Gate".to_owned()])
    );
    rig.choose("Room's links", "Through room");
    rig.choose("Among rooms", "Gate");
    rig.press_at(rig.widget("Crypt"));
    assert!(rig.shows("\"Links\" leaves no room"));
}

#[test]
fn the_seeds_graph_picks_what_the_plan_lists() {
    let mut rig = graph_of(TREE);
    assert!(!rig.shows("Node Hall 2"));
    rig.keys("Shift+G");
    rig.press("Node Hall 2");
    assert_eq!(rig.open().tools().picked, Picked::Room("b".into()));
    let last = rig.layout().links()[3].rooms[0].index();
    rig.press_at(
        rig.widget(&format!("Node Hall {last}"))
            .lerp(rig.widget("Node Crypt"), 0.5),
    );
    let to_crypt = LinkId {
        from: None,
        to: "c".into(),
        number: 0,
    };
    assert_eq!(rig.open().tools().picked, Picked::Link(to_crypt));

    let before = rig.level();
    rig.drag_between(
        rig.widget("Node Crypt"),
        rig.widget("Node Crypt") + vec2(60.0, 0.0),
    );
    assert_eq!(rig.level(), before);
    rig.press("Plan");
    assert!(rig.shows("Choice the farthest Hall"));
}

#[test]
fn a_kept_plan_lists_the_seeds_rooms_and_leaves_its_map() {
    let mut rig = graph_of(TREE);
    let (plan, bounds) = (rig.level(), rig.layout().room_bounds().to_vec());
    rig.press("This seed");
    rig.press("Keep this plan");
    assert!(!rig.level().graph.is_a_plan() && rig.shows("Node Hall 3"));
    assert_eq!(rig.layout().room_bounds().to_vec(), bounds);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.level(), plan);
}

#[test]
fn links_change_their_turns_and_the_moved_one_stays_picked() {
    let mut rig = graph_of(TREE);
    rig.press("Choice the farthest Hall");
    rig.press("Link comes earlier");
    assert_eq!(&*rig.level().graph.links[0].to, "c");
    assert!(rig.shows("1 of 2") && rig.shows("no such room is joined to the start by then"));
    rig.drag_between(
        rig.widget("Crypt from farthest Hall"),
        rig.widget("Hall from any room"),
    );
    assert!(rig.shows("2 of 2"));
}

#[test]
fn a_link_has_a_chance_only_where_the_plan_holds_without_it() {
    let mut rig = graph_of(CHAIN);
    rig.press("Hall to Crypt");
    rig.command("Link on some seeds");
    assert!(rig.shows("nothing else joins its rooms"));
    rig.drag_between(rig.widget("Node Crypt"), rig.widget("Node Gate"));
    rig.press("When it is there");
    rig.press("Only on some seeds");
    rig.press("Only at some depths");
    assert_eq!(
        links(&rig.level())[2],
        r#"(from: "c", to: "a", chance: 0.5, depths: (2, 1000))"#
    );
}

#[test]
fn a_loop_is_added_changed_and_removed() {
    let mut rig = graph_of(TREE);
    rig.press("Node Hall");
    rig.press("Add a loop");
    assert_eq!(tinted(&rig).len(), 5);
    rig.choose("Link's door", "Secret");
    rig.enter("Loop's length", "9");
    rig.press("Any Hall");
    assert_eq!(tinted(&rig), ["Hall 1", "Hall 2", "Hall 3"]);
    let item = rig.level().graph.loops[0].clone();
    assert_eq!(
        (item.door, item.length, item.to),
        (Some(DoorKind::Secret), 9, Any::named("b".into()))
    );
    rig.press("Node Gate");
    rig.press("Choice up to 1 secret loop from any room to any Hall");
    rig.keys("Delete");
    assert!(rig.level().graph.loops.is_empty());
}

#[test]
fn a_marker_is_spread_over_any_rooms() {
    let mut rig =
        graph_of(&TREE.replace("markers: [", r#"markers: [(kind: Rat, place: Each("b")), "#));
    rig.press("Markers");
    rig.press("Rat");
    rig.press("Any");
    assert!(rig.level().graph.markers[0].place.any().is_some());
    assert_eq!(tinted(&rig), ["Hall 1", "Hall 2", "Hall 3"]);
}

#[test]
fn a_link_is_hung_and_brings_its_key_through_menus() {
    let mut rig = graph_of(CHAIN);
    rig.press("Hall to Crypt");
    rig.choose("Link's start", "Any room that…");
    rig.choose("Among rooms", "Gate");
    rig.press("Among rooms");
    rig.choose("Room's links", "Dead end");
    rig.choose("Room to take", "The farthest");
    rig.choose("Link's door", "Locked");
    rig.type_line("skull");
    rig.press("The seed hides it");
    rig.choose("On or off the main path", "Off the main path");
    let hung = r#"(from: Any(named: ["b", "a"], dead_end: true, pick: Farthest), to: "c""#;
    assert_eq!(
        links(&rig.level())[1],
        format!(r#"{hung}, door: Locked("skull"), key: Any(main_path: false))"#)
    );
    assert!(rig.shows("Choice the farthest dead end among Hall or Gate"));
    assert!(rig.shows("Choice skull key in any room off the main path"));

    // A door that is no lock has no key to bring.
    rig.harness.get_by_label("Link's door").scroll_to_me();
    for _ in 0..5 {
        rig.send([]);
    }
    rig.choose("Link's door", "Secret");
    assert_eq!(links(&rig.level())[1], format!("{hung}, door: Secret)"));
}

#[test]
fn a_row_grows_with_depth_and_closes_a_ring() {
    let mut rig = graph_of(CHAIN);
    rig.press("Node Hall");
    rig.press("In a row");
    rig.enter("Row of at most", "4");
    rig.enter("Added per depth", "0.5");
    rig.command("Keep to some depths");
    rig.enter("First depth", "1");
    rig.enter("Last depth", "3");
    assert!(
        rig.level()
            .to_text()
            .contains("row: (2, 4), per_depth: 0.5, depths: (1, 3)")
    );
    rig.drag_between(rig.widget("Node Hall"), rig.widget("Node Gate"));
    assert_eq!(links(&rig.level())[2], r#"(from: "b", to: "a")"#);
    rig.press("Node Hall");
    rig.press("In a row");
    assert!(rig.shows("linked twice"));
}
